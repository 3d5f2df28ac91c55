"""The wording of general formats, checksums, the contents of a box and the names of fields."""

from spacy_proto.text.regex import pattern
from spacy_proto.text.sizes import NUMBER, SIZE

# General formats and their special cases.
GENERAL_TITLE = pattern(
    r"(?i)\b(?:generic|general|common|outline)\b|^(?:information element|IE|TLV|option) format$",
    "Generic Option Format",
)
HEADER_TITLE = pattern(
    r"(?i)\b(?:basic|base)\b|\b(?:header|(?:packet|message|PDU|frame|header) formats?)$",
    "Report Header",
)
KIND_OF_STRUCTURE = pattern(
    r"(?i)\b((?:sub-?){0,2}(?:TLV|option|object|attribute|parameter))s?\b", "Lamp Sub-TLV"
)
BODY_NAME = pattern(r"(?i)\b(?:value|data|contents?|body|payload)\b", "Option Data")

# Checksums. These read lower-case text.
INTERNET_CHECKSUM = pattern(
    r"one'?s?'?s?[- ]complement\)? (?:check)?sum|1'?s[- ]complement sum"
    r"|\b(?:internet|standard ip|ip-style) checksum|rfc[- ]?1071"
    r"|\balgorithm (?:is )?(?:(?:the )?same as|used (?:in|for)) (?:the )?ip(?:v4)?\b",
    "the one's complement sum of the report",
)
CRC_32C = pattern(r"\bcrc[- ]?32[- ]?c\b|castagnoli", "it uses crc32c")
FLETCHER = pattern(r"\bfletcher\b", "a fletcher checksum")
CHECKSUM_OF = pattern(
    r"\b(?:checksum|crc\S*) (?:is \w+ )?(?:of|over|for|covers)\b", "a checksum of it"
)
PSEUDO_HEADER = pattern(r"pseudo[- ]?header", "a pseudo-header comes first")
NO_PSEUDO_HEADER = pattern(
    r"\b(?:not|no|without)\b.{0,30}pseudo|pseudo[- ]?header is not (?:used|included)",
    "there is no pseudo-header",
)
FOR_IP_VERSION = pattern(
    r"(?:for|if|when|in|with|over) [^.]{0,30}?ipv([46])", "when sent over ipv6"
)
PROTOCOL_NUMBER = pattern(
    r"\b(?:next header|protocol)\b[^.]{0,60}\b(?:is|to|of) ([0-9]{1,3})\b", "its next header is 253"
)
PARTIAL_COVERAGE = pattern(
    r"\b(?:depending|coverage|first [0-9]+|only (?:on|over) the first)\b", "of the first 8 octets"
)
EXCLUDING = pattern(
    r"\b(?:exclud\w+|except(?:ing| for)?|not includ\w+)\b([^.;,]*)", "except for the tag field"
)
NOT_COVERED = pattern(
    r"\b(?:does not|doesn't) (?:cover|include)(?![^.,;]{0,30}pseudo)|\b(?:is|are) not included",
    "it does not cover the tag",
)
LAYER_BELOW = pattern(r" (?:the )?(?:ip|ipv[46]|udp) header", " the udp header")
STARTING_AT = pattern(
    r"\b(?:starting|beginning) (?:with|at|from) (.*?)(?:[.,;]| but | and |$)",
    "starting at the type",
)
OF_WHOLE_MESSAGE = pattern(
    r"\b(?:entire|whole|complete|payload)\b|\band (?:the )?(?:text|data)\b"
    r"|\b(?:of|over|on|in) (?:the|this) (?:[\w-]+ ){0,3}"
    r"(?:message|packet|datagram|segment)\b(?! header)",
    "the sum of the report message",
)
OF_HEADER = pattern(
    r"\b(?:of|over|on|in) (?:the|this) (?:[\w-]+ ){0,3}header\b", "the sum over this header"
)
ZERO_AS_ONES = pattern(
    r"\b(?:is|yields|of) (?:zero|0)\b[^.]{0,60}(?:all ones|ffff\b)", "a sum of zero becomes 0xffff"
)

# Sizes
ITEM_SIZE = pattern(
    rf"(?i)\b{SIZE} each\b"
    rf"|\b(?:list|sequence|series|array|or more) (?:of )?{NUMBER}[- ](?:bit|octet|byte) ",
    "A list of 16-bit codes",
)
ADDRESSES_OF_ONE_VERSION = pattern(
    r"(?i)(?!.*prefix|.*ipv4.*ipv6|.*ipv6.*ipv4).*\bIPv([46]) .*addr", "IPv6 Relay Addresses"
)
_BOUNDARY_SIZE = r"(?:16|32|64|2|4|8|four|eight)[- ](?:bit|octet|byte)s?"
BOUNDARY = pattern(
    rf"(?i)\b{_BOUNDARY_SIZE} (?:word )?(?:boundar|align)|\bmultiple of {_BOUNDARY_SIZE}",
    "Zeros up to a 32-bit boundary",
)

# The names of fields in a sentence.
BEFORE_NAME = pattern(
    r"(?i)^(?:(?:the|an?|this|these|its|any|all|both|of|following|subsequent|optional|included"
    r"|entire|whole|variable(?:[- ]length)?|enclosed|\w+-(?:octet|byte|bit)) )+",
    "the optional Stamp",
)
AFTER_NAME = pattern(
    r"(?i)(?: (?:fields?|itself|themselves|octets?|bytes?|portion|part))+$", "Stamp field itself"
)
BETWEEN_NAMES = pattern(r"(?i)(,? (?:and/or|and|or|nor|plus|as well as|\+|&) |, )", "Kind and Hops")
PLURAL = pattern(r"(?i)\(e?s\)|(?<=ss)es\b|(?<=x)es\b|(?<=[^\Ws])s\b", "Lamps")
QUOTE = pattern(r"[\"`<>*]|(?<!\w)'|'(?!s\b)", "the 'Kind' field")
ENDING_IES = pattern(r"ies\b", "Entries")
END_OF_HEAD = pattern(r"[:(]| -", "Kind: 8 bits")
END_OF_SUBJECT = pattern(r" (?:is|are|contains) ", "The Kind is fixed.")
