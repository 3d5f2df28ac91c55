"""The patterns of a diagram's drawing and labels, and of the sizes that the text gives."""

from spacy_proto.text.regex import pattern
from spacy_proto.text.sizes import NUMBER, OPEN_SIZE, SIZE, UNIT, VARIABLE

from ..role_patterns import STRUCTURE_WORD

# Rulers
RULER_NUMBER = pattern(r"(?<![^\s|])(?:\d+|[A-Fa-f])(?![^\s|])", "0 1 2 3")
RULER_WORDS = pattern(
    r"(?i)\b(?:bits?|octets?|bytes?|msb|lsb|offset|no|number)\b|[|:/#()+.]|<--.*", "Bit 0 1 2 3"
)
ONLY_NUMBERS = pattern(r"[\d\s|/]*", "0         1")
GAP_IN_RULER = pattern(r" *+\d[\d ]*+(\.\.\.?|//) +\d[\d ]*$", "0 ... 9 0 1")
DENSE_DIGITS = pattern(r"01234567|76543210", "0123456789012345")
OCTET_WORD = pattern(r"(?i)\b(?:octet|byte)", "Octet 0 1 2 3")

# Outlines
ONLY_DOTS = pattern(r"[\s.:~…|]+|\s*\W*etc\W*|\s+o", ". . .")
POINTERS = pattern(r"[\s|]*\^[\s^|]*|[\s|]*<-{2,}.*", "|<------ 4 octets ------>|")
DIGIT = pattern(r"\d", "0         1")
DASHES_PAST_CORNER = pattern(r"\+-{2,6}", "+---")
LIST_OR_COMMENT_MARK = pattern(r"\s*[+/]+ ?[\w*]", "// a remark")

# Margins and cells
MARGIN_OFFSET = pattern(r"\s*(\d{1,4})\s*", " 12 ")
SIZE_NOTE = pattern(rf"\({SIZE}", "(2 octets)")
CONDITION = pattern(r"(?i)\b(?:if|optional)\b", "if S = 1")
LETTER = pattern(r"\w", "Kind")
WORDS_THEN_DOTS = pattern(r"\w.*\.\.", "Readings ...")
WORD = pattern(r"[A-Za-z]{3}", "Trailer")
PLAIN_WORDS = pattern(r"[A-Z][A-Za-z -]*", "Probe Serial")
WORD_THEN_COLON = pattern(r"\w:$", "Trailer:")

# Kinds of box
ARROW = pattern(r"[-=]{2}>|<[-=]{2}|(?<!\S)[\^v](?!\S)", "Probe --> Hub")
TICKED_BORDER = pattern(r"(?:\+[-=]{1,3}){8,}\+", "+-+-+-+-+-+-+-+-+")
MARK_PER_BIT = pattern(r"(?:[A-Za-z01] ){3,}[A-Za-z01]", "0 1 x x")
EIGHT_BITS = pattern(r"[01]{8}", "00000101")

# Sizes beside a box that is not to scale
SIZE_CELL = pattern(
    rf"(?i)(?P<number>\d{{1,4}})(?P<unit> ?{UNIT})?|X'(?P<hex>[\dA-F]+)'"
    r"|var\w*\.?(?: length)?|\d+ ?(?:to|or|-) ?\d+(?: \w+)?|[nm]|string|"
    rf"(?:[-+ \d]|[a-z]\b)+ {UNIT}",
    "2 octets",
)
OCTETS = pattern(r"(?i)\b(?:octets|bytes)\b", "Sizes are in bytes.")
BITS = pattern(r"(?i)\bbits\b", "Sizes are in bits.")
MARGIN_HEADING = pattern(
    r"(?i)(?:(?:no\.?|number|#) of |length |size )?\W*(octets|bytes|bits)\W*$", "No. of octets"
)
ENDS_IN_EIGHT_BITS = pattern(r"\b[01]{8}$", "Kind 00000101")
FLAG_NAME = pattern(r"[*0]|[A-Z][A-Za-z/]{0,2}", "ACK")
PART_OF_MESSAGE = pattern(
    r"(?i)\b(?:type|len(?:gth)?\d?|flags?|reserved|version|code|opcode|checksum|CRC|FCS|sequence"
    r"|offset|ID|header|hdr|payload|trailer|pad(?:ding)?|data|label|tag|TLVs?|options|value)\b"
    r"|\b(?:item|entry|element|block|frame|record) #?n$",
    "Probe Header",
)
PART_OF_TABLE = pattern(
    r"(?i)\b(?:description|reference|meaning|name|RFC ?\d*|section|layer|MUST|is|are|the)\b",
    "Meaning",
)

# A line of names or sizes above a row of boxes
OPTION_HEADING = pattern(
    r"(?i)\s*(code|type|tag|kind|(?:sub-?)?opt\w*)\s+(len(?:gth)?)\b", "Code  Len   Sensor"
)
PHRASE = pattern(r"\S+(?: \S+)*", "Sensor Name")
LEADING_UNIT = pattern(r"(?i)^\s*(?:bits|octets|bytes)\b:?", "Bits:  4   12")
SAMPLE_NUMBER = pattern(r"(?i)\d+|0x[\da-f]+", "0x1f")
LATER_OCTET = pattern(r"(?i)[a-z]{1,2}(?:[2-9]|1\d|n)|\.*", "a2")
LAST_OCTET = pattern(r"(?i)[a-z]n", "an")
FIRST_AND_LAST_DIGIT = pattern(r"\|(\d) +(\d)(?=\|)", "|0     7|")

# Notes around the name in a cell
ORNAMENT = pattern(r"<-+|-+>|/{3,}|-{3,}|(?:- ){3,}|^// | //$", "<--- Readings --->")
CONTINUED = pattern(
    r"(?i)[(\[]\s*(?:cont(?:inued|'?d|inuation)?|con't|ctd)\b(?!, var)\.?\s*[)\]]?"
    r"|[-,]?\s*\b(?:continued|continuing|concluded|cont'?d\b\.?|cont\.|cont$|con't)|(?<=\w)\(c\)$",
    "Serial (cont.)",
)
DOTS_AT_BREAK = pattern(r"(?<=\w) ?\.{2,4} \.{2,4} ?(?=\w)", "Count... ...of Lamps")
REMARK = pattern(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)[)\]]", "Serial (8 octets)")
ASIDE = pattern(r"(?i)\(note\b.*|(?<=\w),? variable[- ]length(?:,| \().*", "Serial (Note 2)")
SAYS_OPTIONAL = pattern(
    r"(?i)\boptional\b(?![\w -]* len(?:gth)?\b)"
    r"|[(,]\s*(?:only |present )?(?:if|when)\b|if present|\(opt\.?\)|^\[[^\[\]]+\]$",
    "Serial (if present)",
)
LOWER_CASE = pattern("[a-z]", "n octets")
_ENDS = r"(?:[ML]S[BW]s?|(?:high|low)(?:e[rs]t?)?|upper|(?:most|least)[- ]significant)"
SLICE = pattern(
    rf"(?i) ?\((?:(?:\d+ )?(?P<end>{_ENDS})\b|(?:first|last|\d+(?:st|nd|rd|th)) (?:\w+ )?{UNIT}\b"
    rf"|{UNIT} \d)[^()]*\)|,? (?P<half>{_ENDS} (?:word|half|byte|octet)|[ML]SBs?)\b",
    "Serial (high word)",
)

# Values in a cell
CONSTANT = pattern(r"(?i)=.*|0x[\da-f]+|\d+|TB[AD]\d*", "0x1f")
# Also "Kind: 7", "Kind 0x07", "Length > 4", and anything after "Type:".
VALUE = pattern(
    r"(?:(?<![<>!=])\s*==?|(?<=\w)(?::? [<>]=? ?|: )(?=\d)|(?<=^Type): |(?<=^Length): "
    r"|(?:(?<=^Type)|(?<=^Code)) (?=\d{2,5}$)|(?:(?<=^C-Type)|(?<=^Class.Num)) (?=\d+$)"
    r"|(?<=[A-Za-z]) (?=0x[\dA-Fa-f]+$|[01]{8}$)(?<!\bor ))"
    r"(?![^()]*\)).*",
    "Kind = 7",
)
VARYING_VALUE = pattern(r"(?i)^len(?:gth)? ?[=:(] ?variable", "Length = variable")

# Sizes in a cell
FIXED_SIZE = pattern(
    rf"(?i)(?:(?:\w+, )?(?:length|len|size) ?[=:] ?|optional, )?{SIZE}"
    r"(?:, optional| long| each| if present| of zeros| (?:unsigned )?integer)?",
    "4 octets each",
)
VARYING_SIZE = pattern(
    rf"(?i).*\b{VARIABLE}.*|{OPEN_SIZE}|(?:\w+, )?(?:length|len|size) ?=.*|[\w ]*[*+/].* {UNIT}"
    rf"|\d+(?:/\d+)+|\d+ ?[*/].*\*.*|\d*\.\.+|\*|\w*len(?:gth)? {UNIT}|up to .* {UNIT}"
    r"|(?:\w+, )?(?:length|size) (?:depends|varies|is determined).*",
    "4 or 16 octets",
)
SIZE_IN_WORDS = pattern(r"(\d{1,3}) (?:32-bit )?words?", "2 words")
TRAILING_SIZE = pattern(
    rf"(?i)(?<=\S)(?: ?[-,:] ?| (?!(?-i:Variable)$))({OPEN_SIZE}|{SIZE}|{VARIABLE})$",
    "Serial - 8 octets",
)
TWO_WIDTHS = pattern(r"\b(\d{1,2}) or (\d{1,2}) bits", "Spare: 4 or 12 bits")
LEADING_SIZE = pattern(rf"(?i)(?:{SIZE}|(?P<open>{OPEN_SIZE})) of ", "8 octets of Serial")
SIZE_BEFORE_NAME = pattern(
    rf"(?i)(?:{SIZE}|(?P<open>{OPEN_SIZE})) (?!(?:\w+ )?\w+[^su]s\b|or\b)[a-z]", "32-octet Serial"
)
SIZE_BY_NAME = pattern(
    r"(?:^\W*|\(+)(?:\d+ ?\* ?)?(?P<name>[A-Za-z][\w -]{0,30}?)"
    r"(?: ?[-+*] ?\d+\)?)? (?:bits|octets|bytes)\b",
    "Serial (Count octets)",
)
SAYS_VARIABLE = pattern(
    r"(?i)\bvariable\b(?<!(?-i:[a-z] Variable)$)|\b(?:zero|one|two|0|1) or more\b"
    r"|^as much (?:of|as)\b|\[[012] ?\.\.+ ?n\]|\b(?:arbitrary|repeated)\b",
    "zero or more Readings",
)
VARYING_MARGIN_SIZE = pattern(rf"(?i){VARIABLE}|{OPEN_SIZE}", "variable")
FIXED_MARGIN_SIZE = pattern(rf"(?i)({SIZE}),?(?: if .*)?", "2 octets if S = 1")

# Cells that go on in the next row
# What is drawn on several rows under one name, and never as a list.
WIDE_FIELD = pattern(
    r"(?i)v6.*(?:addr|prefix)|^authentication$|(?:nonce|cookie|digest)$", "Probe Nonce"
)
SAMPLE_VALUE = pattern(r"0x[\dA-Fa-f]+|\d[-+*=\d ]*", "0x1f")
HEX_OR_BINARY = pattern(r"0x.*|[01]{8}", "00000101")
FIRST_SLICE = pattern(r"(?i)\((?:first|1st|\w+ 0\b)|MSB|high", "Serial (MSB)")
RUN_OF_ONE_MARK = pattern(r"\d(?: +\d)*|(\S)(?: +\1)*", "0 0 0")

UNFINISHED_NAME = pattern(
    r"\w \w.* (?:the|an?|of|on|upon|and|with|for|to|by)$", "Notes that depend on"
)
ENTRY_HEAD = pattern(
    r"(?:[o*-] +)?([A-Za-z][\w /-]{0,60}?)(?: ?[:(]|  | - |$)", "Lost Frames: 24 bits"
)
ALTERNATIVE = pattern(r"(?i)\s*-* ?or:? ?-*", "   or")

# Lists beside a diagram
BIT_LIST_ENTRY = pattern(
    r"(?i)\s*bits? +(\d{1,2})(?: ?(?:-|to|\.\.) ?(\d{1,2}))?(?: *[:-] | \(| {2})", "Bits 0-2: Kind"
)

# Sizes in a description, which may settle a width
_IS_A_BOUND = rf",? (?:or|to(?= {NUMBER}| n\b)|min|max|minimum|maximum|(?:for (?:an )?|\()IPv4)\b"
_ANY_SIZE = (
    rf"(?:0 or (?P<optional>{SIZE})|(?P<fixed>{SIZE})(?!{_IS_A_BOUND})"
    rf"|{VARIABLE}|{OPEN_SIZE}|{SIZE}{_IS_A_BOUND}|(?:zero|one|two|0|1) or more\b)"
)
STATED_SIZE = pattern(
    r"(?i)(?:[:(,]|\s-+\s|\s(?:is|are|contains|holds|carries|of length|this)\b)"
    rf"\s*(?:(?:an?|the|of) )?{_ANY_SIZE}",
    "The Serial field is 8 octets long",
)
SIZE_AFTER_NAME = pattern(rf"(?i)\W*(?:(?:an?|the|this) )?{_ANY_SIZE}", " (8 octets)")
ONE_OF_MANY = pattern(
    r"\)?[ ,]*(?:each|per|or|aligned|boundary|(?!this|is|address|contains)[a-z]+s)\b", " per sensor"
)
NOT_THE_SIZE = pattern(
    r"(?i)\b(?:list|sequence|series|array|set|vector|string) of\b|\beither\b"
    r"|\b(?:the|a) (?:maximum|minimum) ",
    "Readings: a list of",
)
LATER_SIZE = pattern(
    rf"\. (?:(?:(?:This|It) is an?|An?|This) (?={SIZE} (?:field|value|unsigned|integer))"
    rf"|(?:(?:This|The) field|It) is (?={SIZE}(?: long| in length| wide)?\.))(?P<size>{SIZE})",
    "The serial. A 4-octet field.",
)
SIZE_OF_ITEM = pattern(rf"(?i) {SIZE}", " 8-bit codes")
SIZE_OF_WHOLE = pattern(
    r"(?i): The (?:length|size) of th(?:e|is) (?:option|TLV|message|packet)$",
    "N: The length of this option",
)
PART_WORD = pattern(r"(?i)high|low|upper|part|most|least", "Serial (upper half)")

# Sizes that may contradict a drawing. These must be plain, where those above may be a guess.
PLAIN_SIZE = pattern(
    r"(?i)(?P<name>[^()]{1,70}?(?:\([^()]{1,40}\))?(?: field)?)"
    r"(?: ?(?P<bracket>\()| ?[:,] ?| -+ |(?<=field) is |(?<=..) )"
    r"(?:(?:this|it|the field)(?: field)? is )?(?:(?:an?|this|the) )?(?:unsigned )?"
    rf"(?P<size>{SIZE})",
    "Tag - a 16-bit number",
)
SIZE_AS_TYPE = pattern(
    r"(?i)(?P<name>[^():]{1,70}):(?P<bracket>)[^.:]{1,100} as an? (?:(?:un)?signed )?"
    rf"(?P<size>{SIZE})(?= (?:(?:un)?signed )?integer\.)",
    "Span: The time taken, as an unsigned 14-bit integer.",
)
# The size of an item, a bound, or one of several.
QUALIFIED = pattern(
    r"(?i)\)?[ ,]*(?:[+*/]|(?:each|per|or|to|of|for|if|when|plus|and|are|min\w*|max\w*|aligned"
    r"|boundary|(?:small|larg|short|long)er|more|less|(?!this|is|address|contains)[a-z]+s)\b)",
    " or more",
)
ANY_FIXED_SIZE = pattern(rf"(?i)\b{SIZE}", "It takes two octets.")
WORDED_AS_WIDTH = pattern(r"(?i)-|bit", "two-octet")

# Other wording of a description
DESCRIBED_AS_VARIABLE = pattern(
    r"(?i)\bvariable[- ](?:length|size|number)|\b(?:length|size)(?: [\w()]+){0,4} (?:is variable"
    r"|varies|depends|is dependent|is determined|(?:is )?(?:given|specified|indicated) (?:by|in))"
    r"|\b(?:algorithm|type|family)[- ]dependent\b|\bIPv4 or (?:an )?IPv6 (?:address|prefix)\b"
    r"|\b4 (?:octets|bytes) for (?:an )?IPv4|<(?:character-string|domain-name)>",
    "Its size depends on the sensor.",
)
DESCRIBED_AS_OPTIONAL = pattern(r"(?i)[^.:]{0,60}\([^()]*\boptional\b", "Serial (optional)")

# What follows the name of a length that has several values
VARYING_LENGTH = pattern(
    r"(?i)\W{0,6}(?:(?:\(?\d+[- ](?:bits?|octets?)\)?|the length(?: value| of [\w ]{1,40})?"
    r"|is|in (?:octets|bytes))\W{0,4}){0,4}"
    r"(?:(?<=[>≥])\d|(?<=[>≥][ =])\d|(?<=>= )\d"
    r"|variable|at least \d+ and no|up to \d|minimum length"
    r"|\d+ or \d+\b(?![- ]bit)|\d+ ?\+ ?[a-z]|\d+ for (?:an )?IPv4)",
    ": 4 or 16",
)
HINT_OF_OPEN_SIZE = pattern(
    r"(?i)variable|var(?:ies|int)|\\|\(i\)|SDNV|VLU|\bor\b|\d/\d|depend", "Kind (varint)"
)
STROKE_IN_NAME = pattern(r"^\||\|$|\+--|<\+|--[+']", "|flag")

# Names that hint at a width
NAME_OF_A_NUMBER = pattern(
    r"(?i)(?:^|[ _-])(?:type|(?:op)?code|flags?|checksum|version|sequence number)$", "Probe Type"
)
NAMED_AS_OCTET = pattern(r"(?i)\w[ (]+(?:\w+ )?(?:byte|octet)\)?$(?<!per octet)", "Kind octet")
IF_NEEDED = pattern(r"(?i)^potential|\b(?:as|if) (?:needed|required|necessary)", "Pad (as needed)")
ADDRESS_FAMILY = pattern(r"(?i)\bAFI$|\baddr(?:ess)? family$", "Hub AFI")
ANY_ADDRESS = pattern(
    r"(?i)(?!.*(?:v[46]|MAC|\bof\b))[\w -]*\b(?:address|prefix|locator)", "Hub Prefix"
)
REMARK_OR_STAR = pattern(r"(?<=\s)\([^()]*\)|\s\[[^\[\]]*\]|\*", "Serial [RFC0000]")
TEXT_NAME = pattern(r"(?i)(?:(.+) )?(name|string|text|value)", "Sensor Name")
LAST_ITEM = pattern(r"(?i)[ #_\[(-][nmk][\])]?$", "Reading #n")
IP_VERSION = pattern(r"IPv[46]", "Hub IPv4 Address")
IPV6_ADDRESS = pattern(r"(?i)\bIPv6\b.*\b(?:addr(?:ess)?|prefix)\b", "IPv6 Hub Prefix")
ONE_IPV6_ADDRESS = pattern(
    r"(?i)(?!.*(?:v4|\bor\b|list)).*\bIPv6 (?:\w+ )?address\b(?: \(\w\))?", "IPv6 Hub Address"
)
PREFIX_OR_MASK = pattern(r"(?i)prefix|mask", "Hub Prefix")
USUALLY_OCTETS = pattern(r"(?i)\b(?:type|len|length|size|code|checksum|port)\b", "Probe Type")

# Names whose box may be a placeholder: any whole row, the last row, or a box of several lines
STRUCTURE_NAME = pattern(
    r"(?i)^list of |TLVs? (?:for|of) |^(?:additional|other|more) (?:\S+ ){0,3}\w+[^su]s\b"
    r"|(?:TLVs?|\(e?s\)|\b(?:attributes|parameters|records|fields|identifiers|addresses|entries|layers"
    r"|FQDN|FEC|bitstream))$",
    "Probe TLVs",
)
PART_NAME = pattern(
    r"(?i)\b(?:(?P<always>object|message|packet|attribute|sub-data item"
    r"|(?:set|list) field)|header|trailer|chunk|element|record|parameter|option)$",
    "Probe Message",
)
NESTED_NAME = pattern(
    rf"(?i)\w[ _-](?:{STRUCTURE_WORD}|field|trailer|set)$(?<!type)(?<!cause)", "Probe Header"
)
AROUND_TITLE = pattern(
    r"(?i)^(?:(?:the )?(?:format|structure|layout) of )?(?:(?:the|an?) )?"
    r"| (?:format|structure|layout|encoding)$",
    "The Probe Header Format",
)
IN_OTHER_FORMAT = pattern(
    r"(?i)address.{0,20}\([\w-]+ format\)|\((?:TLV|text|string)\)", "Hub Address (Packed format)"
)
NUMBERED_IPV4_ADDRESS = pattern(r"(?i)\bIPv4 address[ #-]{0,2}[\dn]$", "IPv4 Address 2")
SIZED_BY_CIPHER = pattern(r"(?i)(?:\binitiali[sz]ation vector|\bIV|\bpublic key)$", "Probe IV")
COUNT_OF_ITEMS = pattern(
    r"(?i)^(?:(?:number|num|no\.?|#) ?(?:of )?(?:entries|elements|records|items|tuples)\b"
    r"|(?:entry|element|record|item|tuple) count$)",
    "Entry Count",
)
HINT_OF_LIST = pattern(r"(?i)[^su]s\b|list|entry|element|record|item|tuple", "Readings")
LONG_HEADER = pattern(r"(?i)(?:RTP|IP|IPv[46]|TCP|UDP) header", "UDP header")
CONTENT_NAME = pattern(
    r"(?i)(?:^|[ _-])(?:data|payload|body|values|extensions|RTP extension|\w*objects|list|string"
    r"|stream|datagram|contents?|PDU|SDU|public key|certificate)$|^options$|^payload \+",
    "Probe Data",
)
BLOB_NAME = pattern(
    r"(?i)(?:(?<!UDP )header|object|information|string|name|message|packet|frame|options"
    r"|signature|unit|fragment|prefix)(?: (?:\d+|n))?$",
    "Probe Signature",
)
