"""What the generators look for: in names, in the text that they quote, and in their own code."""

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
LENGTH_OF_NO_FIELD = pattern(r"(?i)prefix|mask|max|min|^plen$", "Prefix Length")
FIGURE_WORD = pattern(r"^fig(?:ure|\.)? *", "fig. 4")
DASH = pattern("[\u2010-\u2015]", "8.2\u20111")

# Quotations. A description is on one line, so only its wording parts a heading from the text.
_SIZE = r"(?:[0-9]+[- ](?:bits?|octets?|bytes?)|variable(?: length| size)?)"
SIZED_HEADING = pattern(
    rf"(?P<name>[^.:]{{1,60}}?)(?:(?::| -+) {_SIZE}(?: \([^()]{{1,40}}\))?[.:]?(?= [A-Z])"
    rf"| (?:\({_SIZE}\)|\((?:bit|octet)s? [^()]{{1,40}}\))(?::| -+)?(?= [A-Z])) ",
    "Hop Count (HC): 8 bits Counts the relays.",
)
TITLE_HEADING = pattern(
    r"(?P<name>[A-Z][\w/-]*(?: [A-Z][\w/-]*){0,5}(?: \([^()]{1,30}\))?)"
    r" (?=(?:The|This|An?) [\w\"'])",
    "Hop Count The number of relays.",
)
REST_OF_HEADING = r"(?: field)?(?: ?\([^()]{1,40}\))?(?P<mark>:| -+)? "  # after the field's name
AFTER_SUBJECT = pattern(
    r"(?![A-Z][a-z])(?i:is|are|field|bit|flag|must|shall|should|may|can|will|[a-z]+s)\b", "counts"
)
FLATTENED_TABLE = pattern(r"(?:\bBits? )?\S+ \| .*", "Bit 1 | lit")
CITED_PLACE = pattern(r"\b(line|page|section|figure) (?=[0-9])", "line 70")

# Generated Python
STRING = pattern(r'"(?:\\.|[^"\\])*"', '"lamp"')
STRING_OR_COMMENT = pattern(rf'(?s)""".*?"""|{STRING.pattern}|#[^\n]*', "# a remark")
STATEMENT = pattern(r"(if |(?:\w+=)?lambda [\w, ]+: |\w+ ?= ?)?(.*?)([,:]?)", "size = n + 1")
DEFINED_NAME = pattern(r"(?m)^(?:class |def )?(\w+)", "def varint(octets):")
USED_NAME = pattern(r"(?<![\w.])[A-Za-z_]\w*\b(?!=)", "checksum(pkt)")
COMMA = pattern(", ", "a, b")
OPERATORS = (  # the space before each, from the loosest to the tightest
    pattern(" (?=or )", "a or b"),
    pattern(" (?=and )", "a and b"),
    pattern(" (?=[-+] )", "a + b"),
    pattern(" (?=// )", "a // b"),
)

# Generated Kaitai. Taken are its own types, our shared ones, and classes that compiled code uses.
TAKEN_KAITAI_TYPE = pattern(
    r"(?:[usfb][0-9]+(?:[lb]e)?|strz?|quic_varint|vector[0-9]+|kaitai_.*|int_enum|string|object|map"
    r"|list|array_list|hash_map|integer)$",
    "u2be",
)
YAML_KEYWORD = pattern(r"(?i)y|n|yes|no|on|off|true|false|null", "off")
BARE_YAML_TEXT = pattern(r"(?i)[a-z_(][\w ().*/%+<>=,-]*", "length * 4")
COMMENT_MARK = pattern(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=[>/])|(?<=\])(?=[\]#])", "*/")
