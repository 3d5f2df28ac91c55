"""The wording of titles, of the names of type fields, and of statements of their values."""

from spacy_proto.text.regex import pattern

# Kinds of structure
_MESSAGE = r"messages?|msg|packets?|pdus?|datagrams?|segments?"
KIND = pattern(
    r"(?i)(?:(?<![a-z])|(?-i:(?<=[a-z]{2})(?=[A-Z][a-z])))(?P<sub>(?:sub[- _]?){0,3})"
    rf"(?:(?P<message>{_MESSAGE})|(?P<tlv>type.length.value)|(?P<option>opt(?=[-_ ]))"
    r"|(?P<other>tlv|option|object|attribute|parameter|chunk|cause|payload|record|extension|avp"
    r"|item|element|lsa|capability|block|tag|frame)s?)(?![a-z])",
    "Lamp Sub-TLVs",
)
AFTER_SUBJECT = pattern(r"(?i) (?:for|of|in|with|without|to|from|-) |[:,]| \d", "TLV for Lamps")
SYMBOL = pattern(r"(?![A-Z]+_(?:TYPE|CODE|LEN|LENGTH)$)[A-Z]+_[A-Z_\d]+$", "OPTION_LAMP")
OF_WHAT_IS_CARRIED = pattern(r"(?i)payload len|next header", "Payload Length")
PLURAL = pattern(r"[A-Za-z]s$", "Lamp Options")
EXAMPLE = pattern(r"(?i)(?<!for )\bexamples?\b", "Two examples follow.")
FORMAL = pattern(r"\bstruct\b|\{\s", "struct { uint8 lamp; } Report;")
GENERAL_TITLE = pattern(r"(?i)\b(?:generic|general|common|basic|base|fixed|header)\b", "Base Form")
HEADER = pattern(r"(?i)\bheader\b", "Common Header")
NAMED_HEADER = pattern(r"(?i)(?:the )?(\w+) (?:fixed|common|base|basic) header", "LP Fixed Header")
OVER = pattern(r"(?i) over ", "Lamps over Wires")
# Titles of what carries a protocol or only shows it, unless that is the document's subject.
OTHER_LAYER = pattern(
    r"(?i)\b(?:pseudo|examples?|sample|outer|inner|ethernet|user datagram|udp"
    r"|(?:ip|ipv[46]|tcp)(?= header))\b(?! payload)",
    "Pseudo-header",
)

# Titles and the names of values
WORD = pattern(r"[A-Za-z0-9]+", "IPv6")
PLAIN_WORD = pattern(
    r"the|an|of|for|format|layout|structure|encoding|definition|body|header|section|field|class"
    r"|value|type|code|id|number|num|length|len|size",
    "format",
)
REMARK = pattern(r"[(\[]([^()\[\]]{0,80})[)\]]", "Lamp Report (LR)")
BETWEEN_NAMES = pattern(r",? (?:and|or) |, ?|/| -+ |: ", "Ping and Pong")
NUMBER_IN_TITLE = pattern(r"\((0x[0-9A-Fa-f]{1,8}|\d{1,5})\)$", "Lamp Report (7)")

# Names of fields
KEY_NAME = pattern(
    r"(?i)\b(?:command|cmd|op|operation|function|pt|ot|(?:message|msg|parameter|option|element"
    r"|attribute|extension)[ _-]?(?:id|num|number))\W*$",
    "Command",
)
NEXT = pattern(r"(?i)^(?:next|nxt)(?![a-z])(?!.hop)", "Next Block")
SUBTYPE = pattern(r"(?i)\w[ _-]?type$", "Sub-Type")
BODY = pattern(
    r"(?i)value|data|content|body|payload|message|info|specific|dependent|fragment", "Lamp Data"
)
OPEN_TO_CASES = pattern(r"(?i)flags|specific|depend|varies", "Type-Specific Bits")
BY_TYPE = pattern(r"(?i)(?:type|code|command|message)[- ](?:specific|dependent)", "Type-Specific")
NUMBERED_NAME = pattern(r"(?i)(.{4,40})[ _-]num(?:ber)?", "Class-Num")
PLAIN_KEY = pattern(r"(?i)type|code|kind|id", "Type")
FULL_NAME = pattern(r"^[\w-]{1,12} \(([A-Za-z][A-Za-z -]{3,30}?)(?: - |[,)])", "LT (Lamp-Type)")

# Numbers
_NUMBER = r"(?:0[xX][0-9A-Fa-f]{1,8}|\d{1,10})(?!\w|\.\d)"
_RANGE = rf"{_NUMBER}(?:(?:\.\.|-| through | to ){_NUMBER})?"
_NO_UNIT = r"(?![ -]?(?:bits?|octets?|bytes?)\b)"
_WHICH = r"(?: ?\([^()]{1,60}\)| for (?:(?! and | or )[^,.;=]){1,60})?"
_CODES = rf"{_RANGE}{_NO_UNIT}{_WHICH}(?:(?:,? (?:or|and) |, ){_RANGE}{_NO_UNIT}{_WHICH}){{0,12}}"
CODE = pattern(
    rf"(?P<low>{_NUMBER})(?:(?:\.\.|-| through | to )(?P<high>{_NUMBER}))?(?P<which>{_WHICH})",
    "3 for lamps",
)
CODES_IN_LABEL = pattern(
    rf"(?:^|[(=] ?)(?P<codes>{_RANGE}(?:(?: or |, ?|/){_RANGE}){{0,12}})\)?$", "3 or 4"
)
# What follows a field's name where its value is stated.
STATED_CODES = pattern(
    r"(?i)(?: (?:field|value|number|code|point)s?| \(i\)| \(\d+\)(?= ?=)){0,2}"
    r"(?: (?:for|of) (?:the|this|an?) [^.=]{1,60}?(?= is ))?"
    r"(?: ?(?:==?|:)| (?:(?:is|are|must be)(?: set to| equal to)?|set to|of))?"
    rf"(?: [a-z-]{{3,20}} \(| ?\(| ?)(?P<codes>{_CODES})",
    " field is set to 7",
)
CODES_IN_ENTRY = pattern(rf"(?:^|[=:(] ?|\b(?:is|to|be) )(?P<codes>{_CODES})", "LAMP_REPORT (7)")
NUMBER_IN_BOX = pattern(r" ?\((\d{1,5})\)", "| Lamp Type (2) |")
LAST_WORD = pattern(r"([A-Za-z][\w-]{0,30}) $", "the Lamp ")
SMALL_WORD = pattern(r"(?i)the|an?|its|with|of|and|or|has|have|is|for|o|as|by|uses?", "with")

ONE_OCTET_LONG = pattern(
    r"(?i)\bits length is (?:1|one) (?:octet|byte)\b|\bno length (?:or|and|nor) (?:value|data)"
    r"|\b(?:is|of|occupies) (?:only |just )?a single[- ](?:octet|byte)(?: option|\.)",
    "and its length is 1 octet",
)
ENTRY_FOR_LENGTH = pattern(r"(?:^|[\d,;] )Length ?[:=]", "Length: 4")
FORMULA = pattern(r"^(?:\d+|[A-Za-z])(?: ?[-+*] ?(?:\d+|[A-Za-z]))*$", "x + 4")

# Lists of codes
LENGTH_COLUMN = pattern(r"(?i)\blen(?:gth)?\b", "Kind  Length  Meaning")
BETWEEN_CELLS = pattern(r" {2,}|\.{3,}|\t|\|| [-=]+ |: ", "7  Lamp")
NUMBER_CELL = pattern(rf"({_NUMBER})(?:(?:-| to )({_NUMBER}))?(?:[.,]? ([A-Za-z].*))?", "7 Lamp")
UNIT = pattern(r"(?:bit|octet|byte)s?(?:$|[ .,)])", "octets.")
NAME_AND_NUMBER = pattern(rf"([A-Za-z][^()]{{0,60}}) \(({_NUMBER})\),?", "Lamp (7)")

# Second headers
FOLLOWS_HEADER = pattern(
    r"(?i)\b(?:follows|comes (?:right )?after) the ((?:[\w-]+ ){1,3}header)",
    "follows the base header",
)
HEADER_FOLLOWED = pattern(r"(?i)\bheader,? followed by\b", "the base header followed by")
