"""The wording by which a field names a structure, and a text says what follows or ends."""

from spacy_proto.text.regex import pattern
from spacy_proto.text.sizes import NUMBER

# Names
WORD = pattern(r"[A-Za-z][A-Za-z0-9]*", "IPv6")
SUB = pattern(r"(?i)\bsub[- _](?=[a-z])", "Sub-TLV")
TLV = pattern(r"(?i)type[- /,]{1,2}length[- /,]{1,2}value(?: \(TLVs?\))?", "Type-Length-Value")
REMARK = pattern(r"[(\[]([^()\[\]]{0,80})[)\]]", "Lamps (see below)")
NOT_OF_NAME = pattern(
    r"(?i)\b(?:(?:zero|one|two|\d) or more|variable[- ](?:length|size)|(?:list|sequence|series) of"
    r"|(?:and|\+|with) padding|(?:when|if) (?:present|any|needed)|list$|[ijkmn]$)(?!\w)",
    "one or more Lamps",
)
MANY = pattern(r"(?i)\bor more\b|\blist\b|\(e?s\)", "Lamp(s)")
NAMED_FORMAT = pattern(r"(?i)\(([^()]{3,60}) (?:format|structure|encoding)\)", "To (Lamp format)")
HEADING_NUMBER = pattern(r"^(?:Appendix )?(?:[A-Z]|\d+)(?:\.\d+)*\.? +", "4.1. Lamps")
_NAME = r"((?:[\w/-]{1,30} ){0,4}?[\w/-]{1,30})"
INTRODUCED = pattern(
    rf"(?i)\b(?:format|structure|layout|encoding) (?:of|for) (?:the|an?|each|all|every) {_NAME}"
    r"(?= is\b| are\b| \(|[:,.])"
    r"|(?:^|, |\bwhere |\band )(?:(?:the|an?|each|every|all(?: such)?) |^"
    rf"(?!it |this |these )){_NAME}"
    r"(?: \([\w -]{1,12}\))? (?:is|are|has|have|takes?|consists?|looks|may|must|shall|uses?)\b",
    "Each lamp record has this form:",
)
INTRODUCES = pattern(r"(?i):$|\bfollow|\bbelow\b|\bfigure\b|\bshown\b", "as shown below")

# Descriptions
_SOME = r"(?:(?:zero|one|two|\d) or more|(?:list|sequence|series|set|array|number|collection) of)"
LIST_OF = pattern(rf"(?i)\b{_SOME} ([^.;:]{{1,80}})", "a list of lamps")
PREPOSITION = pattern(
    r"(?i),| (?:in|of|for|that|which|to|with|from|by|as|on|at|is|are|used|where) ", "lamps in use"
)
EACH = pattern(r"\bEach (?:instance|entry|item|element|of)\b", "Each instance has this form")
EACH_IS = pattern(r"Each [\w -]{1,30} (?:is|has)\b[^.]{0,60}:$", "Each lamp is as follows:")
ENCODED_AS = pattern(
    r"(?i)\b(?:encoded|formatted|represented|given) (?:as|in|using|by) (?:an?|the) ([^.;:,]{1,60})",
    "encoded as a Lamp Record",
)
CITATION = pattern(
    r"(?i)\b(section|appendix|figure) ([A-Z]?[\d.]{0,12}\d)\b(?!,? (?:of|in) \[?[A-Z]{3})",
    "see Section 4.2",
)
OF_FORMAT = pattern(r"(?i)\b(?:format|structure|encod|layout)", "the format is in")
COUNT_OF = pattern(
    r"(?i)(?:\b(?:number|count|num|no\.) (?:of )?|^# ?(?:of )?)([^.;]{1,90})", "# of"
)
IN_SECTION = pattern(r"(?i)\bin the ((?:[\w-]{1,20} ){1,2}section)\b", "in the lamp section")
COUNT = pattern(r"(?i)count$|^#|^num(?:ber)?\b", "Lamp Count")
DESCRIBED_AS_COUNT = pattern(
    r"(?i)^[^.]{0,60}\b(?:the number of|count\b)", "LC: the number of lamps"
)
NO_COUNT_OF_ITEMS = pattern(
    r"(?i)\bhops?\b|hop.?count|retr[ya]|octet|byte|time|len|size", "Hop Count"
)
ONE_LESS = pattern(
    r"(?i)\badditional number of|\bnumber of [^.]{1,60}\b(?:minus|less) (?:one|1)\b",
    "number of lamps minus 1",
)
IS_PRESENT = pattern(r"(?i)\b(?:present|follow(?:s|ed)|appended|included)\b", "is present")
IS_ABSENT = pattern(r"(?i)\b(?:not|no|absent|omitted)\b", "is not present")
USER_DATA = pattern(r"(?i)\bdata\b", "data message")

# What follows a header
AFTER_HEADER = pattern(
    r"(?i)\bheader\b(?: \([^()]{1,40}\))?,? (?:[\w,-]{1,20} ){0,6}?(?:followed by|and|plus) "
    r"([^.;]{1,120})",
    "a header followed by lamps",
)
HEADER_AND_LIST = pattern(
    rf"(?i)\bheader,? followed by (?:an? )?{_SOME} (?:other |nested )?([\w-]{{1,20}})",
    "a header followed by a sequence of lamps",
)
BEFORE_HEADER = pattern(
    r"(?i)\b((?:[\w()-]{1,20} ){0,6}[\w()-]{1,20}) follows? the (?:[\w-]{1,20} ){0,3}header\b",
    "Lamps follow the header",
)
MADE_OF = pattern(
    r"(?i)\b(?:payload|body|messages?|packets?|pdus?) (?:[\w,-]{1,20} ){0,3}?(?:consists? of"
    r"|composed of|made (?:up )?of|contains?|comprises?|built (?:using|from|of)|carr(?:y|ies)) "
    r"([^.;]{1,120})",
    "The body contains lamps",
)
CARRIES_ONE = pattern(
    r"(?i)\b(?:payload|body) (?:contains|carries) an? ((?:[\w-]{1,20} ){0,3}[\w-]{1,20})\.",
    "The payload contains a lamp frame.",
)
CLAUSE = pattern(r" (?:that|which|where|is|are|when|if|but) ", "lamps that are lit")
COMMON_HEADER = pattern(r"(?i)\b(?:common|fixed|base|generic) (?:\w{1,12} )?header", "base header")
POINTS_TO = pattern(
    r"(?i)\b(?:offset|location) (?:of|to) (?:\w{1,15} ){0,3}?\w{1,15}s?\b"
    r"(?: \w{1,15})?|\w{1,15} offset",
    "the offset of the first lamp",
)
COMPOUND = pattern(
    r"(?i)\b(?:multiple|several) ((?:[\w-]{1,15} ){1,3})(?:can|may) be (?:concatenated|stacked)\b",
    "Several lamp packets may be concatenated",
)
VALUE_FOR = pattern(
    r"\b(\d{1,5}) (?:is (?:reserved |used )?for|indicates|means) (?:an? )?"
    r"((?:[A-Z][\w-]{1,20} ?){1,4})",
    "2 is used for Lamp Sets",
)
CONTAINS = pattern(
    r"\bAn? ((?:[\w-]{1,20} ){1,4})contains (?:only |(?:zero|one) or more )([^.,;]{1,60})",
    "A Lamp Set contains only Lamps",
)
BODY = pattern(
    r"(?i)(?:[\w-]{1,20}[ _-]){0,2}(?:body|payload|contents?|value|data)\W*", "Message Body"
)
NEXT = pattern(r"(?i)^(?:next|nxt|first)(?![a-z])(?!.hop)", "Next Block")
END = pattern(
    r"(?i)^(?:the )?(?:end(?: of [\w -]{1,30}| ?(?:option|tlv|tag|marker))?|eoo?l)$", "End"
)
ENDS_AT_ZERO = pattern(
    r"(?i)\blist of (?:\w{1,15} ){1,8}?(?:terminated|ended) (?:by|with) (?:\w{1,8} ){0,3}?"
    r"(?:null|zero)",
    "The list of lamps is ended by a zero",
)
MAGIC = pattern(
    rf"(?i)\bfirst ({NUMBER}) (?:octets|bytes) of the ['\"]?([\w -]{{1,30}}?)['\"]? field\b"
    r"[^.]{0,200}?\b(magic \w+)",
    "The first two octets of the lamps field are a magic number",
)

# Lengths and padding
_OWN_FIELDS = r"(?:[\w,-]{1,20} ){0,7}?(?:(?:\w{1,12}-)?header|type|length|itself|this field|first)"
OF_WHOLE = pattern(r"(?i)\b(?:total|entire|whole|complete)\b", "the total length")
INCLUDING = pattern(rf"(?i)\binclu[ds]\w* (?:{_OWN_FIELDS}|all\b)", "including the header")
EXCLUDING = pattern(
    rf"(?i)(?:\bexclu[ds]\w*|\bnot (?:includ|count)\w*|\bwithout) {_OWN_FIELDS}",
    "not counting the header",
)
OF_REST = pattern(
    r"(?i)\b(?:following|follows?|remaining|remainder|rest of|after)\b"
    r"|\bof the (?:[\w-]{1,20} ){0,2}(?:value|data|body|payload|contents?)\b",
    "the length of the value",
)
OF_OWN = pattern(r"(?i)\b(?:length|size) of (?:this|the) ", "the length of this lamp")
OF_OTHER = pattern(r"(?i)\b(?:max|min|prefix|mask)", "Prefix Length")
IN_UNITS = pattern(
    rf"(?i)\b(?:(?:units?|multiples) of ({NUMBER}[- ](?:bit|octet|byte))"
    rf"|({NUMBER}[- ](?:bit|octet|byte))s? (?:words|units|multiples|increments))",
    "in 32-bit words",
)
IN_OCTETS = pattern(r"(?i)\b(?:in|of) (?:octets|bytes)\b", "in octets")
LENGTH_COUNTS = pattern(
    r"(?i)(?:\w{1,12}[- ])?length (?:\w{1,8} ){0,2}?(?P<not>does not |ex(?=clud))?"
    r"(?:count|include|clude|cover)s? (?:[\w-]{1,15} ){0,6}?(?:[\w-]{1,12}-)?"
    r"(?:type|kind|code|tag|header)\b",
    "The lamp length counts the type",
)
ESCAPE = pattern(
    r"\b(\d{1,3})[:,] [^.]{0,60}?\b(\d{1,2})-bit unsigned integer(?:[^.]{0,120}? minus (\d{1,5}))?",
    "If 14, a 16-bit unsigned integer follows",
)
OFFSET_OF_DATA = pattern(r"(?i)(?:data|payload) offset|(?:header|hdr) len(?:gth)?|ihl", "IHL")
PADDING = pattern(r"(?i)\bpad(?:s|ded|ding)?\b", "padded")
LESS_PADDING = pattern(
    r"(?i)\b(?:exclud|not includ|not count)\w{1,3} (?:\w{1,12} ){0,2}padding", "excluding padding"
)
FILLER = pattern(
    r"(?i)\b(?:pad[ -]?[1n]|^pad$|pad(?:ding)? options?|no.?op(?:eration)?|nop)\b", "Pad1"
)
FORMAT_AS_IN = pattern(
    r"(?i)\b(?:format|encoding) (?:as )?(?:(?:described|defined|specified|given|shown) )?in "
    r"section ([0-9]+(?:\.[0-9]+){0,6})\b(?!\.[0-9]| of\b)",
    "They use the format defined in Section 3.1.",
)
NOT_PADDED = pattern(r"(?i)\b(?:not|never) (?:\w+ )?(?:padded|aligned)|\bno padding", "not padded")
_SIZE = rf"{NUMBER}[- ]?(?:bit|octet|byte)"
BOUNDARY = pattern(
    rf"(?i)\bmultiples? of ({_SIZE})|\b({_SIZE})s?[- ](?:\(\w+[- ]\w+\) )?(?:word )?"
    r"(?:boundar|align)"
    rf"|\b(?:align\w*|padded) (?:to|on|at) (?:an? )?({_SIZE})",
    "a multiple of 4 bytes",
)

# Values
FAMILY = pattern(r"(?i)\baddr(?:ess)?[ ._-]*fam(?:ily)?\b|\bafi\b|^family$", "Address Family")
ADDRESS = pattern(r"(?i)\baddr(?:ess(?:es)?)?\b", "Lamp Address")
LIST_OF_IPV4 = pattern(
    rf"(?i)\b{_SOME} (?:internet|IPv4) addresses\b(?![ ,]*(?:and|or)\b)", "a list of IPv4 addresses"
)
NO_WHOLE_ADDRESS = pattern(r"(?i)prefix|link.layer|hardware|\bmac\b", "Address Prefix")
PREFIX_LENGTH = pattern(r"(?i)pre(?:fix)?[ _-]?len(?:gth)?|plen", "PrefixLength")
PREFIX_IN_WORDS = pattern(
    r"(?i)\bprefix\b[^.]{0,80}\b(?:multiple|number) of 32-bit words",
    "The prefix takes a number of 32-bit words",
)
DOMAIN_NAME = pattern(
    r"(?i)^(?:[\w<>-]{1,30}:? ){0,4}?(?:an?|the) (?:[\w-]{1,20} )?"
    r"(?:<?domain[- ]name|owner name|compressed name)",
    "HOST A domain name",
)
NAME_AS_LABELS = pattern(
    r"(?i)\bnames?\b[^.]{0,80}\b(?:sequence|series) of labels", "a name is a series of labels"
)
NAME_IN_WIRE_FORMAT = pattern(
    r"(?i)\b(?:domain|DNS)[- ]name\b.{0,200}\b(?:wire[- ]format|uncompressed|of labels)",
    "a domain name in wire format",
)

# What only prose describes
_OCTETS = rf"({NUMBER}[- ](?:bit|octet|byte))s?"
TYPE_AND_LENGTH = pattern(
    rf"(?i)\b(?:type|code|tag|kind)\b(?: field)?(?: is| of| has|:| -| \()? ?(?:an? )?{_OCTETS}"
    rf"\b.{{0,200}}?"
    rf"\blength\b(?: field)?(?: is| of| has|:| -| \()? ?(?:an? )?{_OCTETS}\b"
    rf"|\b{_OCTETS} (?:for the |of )?(?:[\w-]{{1,12}}[ -])?(?:type|code|tag|kind)\b.{{0,120}}?"
    rf"\b{_OCTETS} (?:[\w-]{{1,12}}[ -]){{0,3}}?length\b",
    "Type: 2 bytes Length: 2 bytes",
)
SIZE = pattern(rf"(?i)\b{_OCTETS}\b", "a 2-octet field")
OCTETS = pattern(r"(?i)octets|bytes", "octets")
TYPED_ENTRY = pattern(r"([\w -]{1,40}) \(([A-Za-z ]{2,30}) (\d{1,5})\):?", "Lamps (Type Code 2):")
EACH_IS_TUPLE = pattern(
    r"\bEach ([\w -]{1,40}?) is (?:[a-z-]{1,15} ){1,4}<([\w -]{1,40}(?:, [\w -]{1,40}){1,7})>",
    "Each lamp is a triple <lamp type, lamp length, lamp value>",
)
OF_FIELD = pattern(
    r"(?i)\bthe ((?:[\w-]{1,20} ){0,2}?[\w-]{1,20}) field\b", "Use of the Lamp field"
)
LINK_ADDRESS = pattern(
    r"(?i)\b(?:hardware|link.layer|mac) addr(?:ess)?( len(?:gth)?| size)?\b", "MAC address length"
)
OF_TYPE = pattern(
    r"\bThe ([\w-]{1,60}) (\w{1,12}) \((?:\2 )?(?:Code|Type) (\d{1,10})\)"
    r" is of (?:the )?type (\w{1,20})",
    "The Lamp-Id AVP (AVP Code 7) is of type Unsigned32",
)
NUMBER_TYPE = pattern(r"(?i)(unsigned|uint|integer|int)(8|16|32|64)", "Unsigned32")
TEXT_TYPE = pattern(r"(?i)utf8(?:string)?|text", "UTF8String")
SAME_FORMAT = pattern(
    r"(?:^|\. )(?:It|This \w{1,12}|Its (?:format|value)|The format)"
    r" (?:is (?:encoded |formatted )?(?:in )?the same (?:way )?as|is identical to"
    r"|has the same (?:format|encoding|syntax|structure) as) (?:that of )?(?:the )?"
    r"((?:[A-Z][\w-]{0,40} ?){1,5})",
    "It has the same format as the Lamp option",
)
NO_VALUE = pattern(r"(?i)no (?:value|data)\b", "No value")
NAMED_BIT = pattern(
    r"\b[Bb]it (\d{1,2})\)? of the ([\w .-]{1,40}?) (?:octet|byte|field) is the "
    r"([\w -]{1,30}?) (?:bit|flag)\b",
    "Bit 0 of the Lamp Flags octet is the Lit bit",
)
TWO_WIDTHS = pattern(
    rf"(?i)\blength(?: field)? is {_OCTETS}(?: long)? \(?"
    rf"(?:if|when) [\w ]{{0,20}}?(0|1|clear|set)\b"
    rf"\)?,? (?:or|and) {_OCTETS}",
    "the length is one octet if clear, and two octets if set",
)
TWO_FORMS = pattern(r"(\w{1,8}) ?= ?0:? (.{1,60}?) \1 ?= ?1:? (.{1,60})", "S=0 Size S=1 Value")
WHEN_FLAG = pattern(r"\b(?:When|If) (\w{1,8}) ?(?:=|is) ?([01])\b[^.]{0,200}:$", "When L=1, it is:")
NOT_SENT = pattern(r"(?i)^(?:not \w+|absent|omitted|none)$", "Not Sent")
ROW_OF_BOXES = pattern(r"^ *\|(?:[^|]{1,12}\|){2,32} *$", "| A | B | C |")

# Structs
STRUCT = pattern(r"\bstruct ?\{", "struct {")
MEMBER = pattern(r"\b([A-Za-z][\w.]{0,60}) (\w{1,60}) ?[<\[;]", "Lamp lamps<0..255>;")

# Checksums. These read lower-case text.
OTHER_CHECKSUM = pattern(
    r"\b(?:crc|fletcher|adler|xor\b|header only|covers only|(?:does not|doesn't) cover|not included"
    r"|starting (?:at|from|after))",
    "a fletcher sum",
)
ALL_OR_SOME = pattern(r"\ball,? (?:or )?(?:some|part)\b|\bor all\b", "some or all of the data")
