"""What is looked for in the names of fields and figures."""

from spacy_proto.text.regex import pattern

# Identifiers
REMARK = pattern(r"\([^()]*\)", "Hop Count (HC)")
WORD = pattern(r"[A-Za-z0-9]+", "IPv6 Header")
LETTER = pattern(r"[A-Za-z]", "0 R")
CAMEL_CASE_JOINT = pattern(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[a-z]{3})(?=[A-Z])", "HopCount")
NUMBER_SIGN = pattern(r"^# ?(?:of )?", "# of Lamps")
LEADING_BITS = pattern(r"^(?:[01] )+(?=[A-Za-z]{2})", "0 0 Spare")
BARE_VALUE = pattern(r"(?i)(?!x$)(?:[\s01x]*|0x[0-9a-f]+|[0-9]+(?: or [0-9]+)?)|[\W_]*", "0x2A")
ITEM_NUMBER = pattern(
    r"(?i)\s*[(\[<]\s*#?(?:[0-9]{1,3}|[ijkmn](?: ?[-+] ?[0-9])?)\s*[)\]>]"
    r"|(?:[ _-]#? ?|#|(?<=[a-z])(?<!ipv)(?=[0-9]))"
    r"(?:[0-9]{1,3}|[ijkmnxy](?: ?[-+] ?[0-9])?)(?![\w./-])"
    r"|^(?:first|second|third|last|[nkm]-?th|1st|2nd|3rd) ",
    "Address [n]",
)
TITLE_NOISE = pattern(
    r"(?i)^(?:(?:the|an?|[0-9]+(?:\.[0-9]*)+|example"
    r"|(?:format|structure|layout|outline) (?:of|for))\s+)+"
    r"|(?:\s+(?:formats?|layout|structure|encoding|field descriptions))+$| information element\b",
    "Format of the Lamp Report",
)
VAGUE_TITLE = pattern(
    r"(?i)introduction|overview|formats?|fields|description|general|syntax", "Syntax"
)

# Fields and figures
LOWER_LAYER = pattern(r"(?i).*\b(?:headers?|fields)\W*(?:\(.*\))?", "IP Header (20 octets)")
ANY_CONTENT = pattern(r"(?i)(?:\w+ )?(?:value|data|string|contents?)", "Option Value")
OF_ADDRESSES = pattern(r"(?i)address|mask|prefix|\bIP(?:v[46])?\b", "The lamp's IP address.")
LENGTH_OF_NO_FIELD = pattern(r"(?i)prefix|mask|max|min|^plen$", "Prefix Length")
NUMBER_OF = pattern(r"(?i)(?:# ?|num(?:ber)? )(?:of )?(.+)", "# of Lamps")
FIGURE_WORD = pattern(r"^fig(?:ure|\.)? *", "fig. 4")
DASH = pattern("[\u2010-\u2015]", "8.2\u20111")

# YAML
ID = pattern(r"[a-z][a-z0-9_]*", "hop_count")
NUMBER_OR_RANGE = pattern(r"(\w{1,600})(?: ?(?:-|\.\.) ?(\w{1,40}))?", "0x20-0x2F")
PLACE_PART = pattern(r"(line|page) (\d{1,9})|(section|figure) (.+)", "section 4.1")
OPENS_PROTOCOL_FILE = pattern(rb"(?m)^structures: *\r?$", b"root: packet\nstructures:\n")
