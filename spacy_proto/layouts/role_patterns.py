"""The wording of field names, for `field_roles`."""

from spacy_proto.text.regex import pattern

# Words for a structure that has a length field of its own.
STRUCTURE_WORD = (
    r"(?:(?:sub-?)*(?:option|tlv|object|attribute|parameter|element|block|structure|report|type)"
    r"|appsub-tlv|packet|message|msg|header|hdr|chunk|extension|ie|record|datagram|pdu|avp|lsa|frame"
    r"|unit|section|segment|payload|item|entry|cause|capability|descriptor|command|request|reply)"
)
RESERVED_WORD = r"(?:reserved|rese?r?v?e?d?|rsr?ve?d?|rsd|unused|spare|unassigned|not used|mbz)"

LENGTH = pattern(
    r"(?i)(?<!wave)(?<!sto)(?<!variable.)(?:length|len|size)"
    r"(?:[ _](?:msb|lsb|ext|byte))?(?:[\W\d]*$|\()"
    r"|^(?:total )?(?:length|size)[ _]of[ _]|^len |\bpad count$",
    "RDLENGTH",
)
LENGTH_OF_WHOLE = pattern(
    rf"(?i)(?:(?:total|{STRUCTURE_WORD})[ _-]*)*(?:length|len)\W*"
    rf"|.*\b{STRUCTURE_WORD}[ _-](?:length|len)",
    "Total Option Length",
)
# The names and cells of lengths and of the fields that they measure
LENGTH_OF_PART = pattern(
    r"(?i)(?:length|len|size) of (?:the )?(.+)|(.+?)[ _-]*(?:length|len|size)\W*", "Key Length"
)
PADDING = pattern(r"(?i)^(?!.*(?:\b(?:and|or|with|without)\b|\w ?[+/])).*\bpad(?:ding|s)?\b", "Pad")
RESERVED = pattern(
    rf"(?i)^[\W0]*(?:{RESERVED_WORD}|must be zero|zeroe?s?\W*$|zero\W*$)(?![a-z]|\.[a-z])",
    "0 Spare",
)
LITERAL = pattern(r"(?i)^\W*(?:$|(?:0x[0-9a-fn]+|\d+)(?![a-z\d]|[.-]\w| or more))", "0x2A")
CHECKSUM = pattern(r"(?i)(?:check ?|\bch?k?)sum(?!.*\b(?:type|coverage)\b)", "Header Checksum")
VERSION = pattern(r"(?i)(?:\b|_|(?-i:(?<=[a-z])(?=V)))vers?\b|(?<!con)version\b|^vn?$", "Ver")
CODE = pattern(
    r"(?i)(?<!proto)type|(?<!en)(?<!de)code(?!c)|\b(?:kind|tag|class|tlv|afi|protocol|magic|cookie)\b"
    r"|^opt(?:ion)?[_-]|^[bp]t$",
    "Opcode",
)
FLAGS = pattern(r"(?i)\bflags\b", "Lamp Flags")
ADDRESS = pattern(r"(?i)\baddr(?:ess)?\b(?! (?:family|count|type|code))", "Sensor Address")
AMOUNT = pattern(
    r"(?i)len\b|length|size\b|count\b|number of|#|(?:bytes|octets)$|offset|mtu", "Hop Count"
)
