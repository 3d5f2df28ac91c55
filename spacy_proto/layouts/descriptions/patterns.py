"""The regular expressions that find the descriptions of fields."""

from spacy_proto.text.regex import pattern
from spacy_proto.text.sizes import SIZE, VARIABLE

# The line that opens an entry
_VERBS = (
    r"is|are|was|has|have|MUST|SHOULD|SHALL|MAY|must|should|shall|may|can|will|contains?|carries"
    r"|(?:specifi|identifi|indicat|defin|provid|giv|denot|encod|describ|determin|includ|serv)es"
    r"|(?:hold|represent|consist|allow|tell|list|show|refer|mean|signal|convey)s"
    r"|carry|specify|identify|indicate|define|provide|represent|starts?|codes|equals"
)
VERB = pattern(rf"\b(?:{_VERBS})\b", "holds")
LIST_MARKER = pattern(
    r"(?:[-o*+•]|\(?(?:\d{1,2}|[a-z])[.)]|-?[ivx]{1,4}[.)]|\d+(?:\.\d+)+\.?)\s+", "(a) Kind"
)
BIT_NUMBERS = pattern(r"(?i)bits? \d+(?: ?(?:-|to|\.\.) ?\d+)?\s*[-:,]?\s+", "Bits 0-3: Kind")
NUMBER_COLUMN = pattern(r"\d{1,2} {3,}(?=[A-Z]{1,5} {3,}[A-Z][a-z])", "3    ACK    Received")
SHORT_NAME = pattern(r"[A-Z]{1,5}", "ACK")
BIT_ENTRY = pattern(r"[Bb]its? \d[-.\d ]{0,8}:", "Bit 3: Lit")
HEAD = pattern(
    rf"""(?x)(?P<head>(?:(?:[^(:]|\([^()]*\))\w*+)+?)
    (?: \s*:(?!:) | \s+-+(?:\s|$) | --|\s*[–—] | \s\s | \s*=\s* | ,?\s+(?={SIZE})
      | (?<=\))\s(?=[A-Z][a-z]) | (?P<stop>\.(?:\s|$)) | (?P<end>$) )""",
    "Kind: 8 bits",
)
SENTENCE_OPENING = pattern(
    r"(?:The|This|An|Each|These)\b.*|A (?!bit|flag|field)[a-z].*", "The lamp"
)
PROSE_HEAD = pattern(
    r"(?:If|When|Unless) .*[^a-z]|.* (?:the|an?|first|last|by|of|in|with|follows)"
    r"|[a-z]+ and the .*",
    "Lamps are lit as follows",
)
ARTICLE_AND_SIZE = pattern(rf"A {SIZE}", "A 16-bit count")
SOURCE_CODE = pattern(r"\w->\w| := |\w\(.*\);$|[{}],?$|::=|^[+<|][-=]{3}|[-=]{3}>?\|", "lamp->wick")
LAST_WORD_RUNS_ON = pattern(r" (?:the|an?|of|to|in|as|for|by|with|is|are)$", "one of the")
COLUMN_GAP = pattern(r"(?<=\S) {3,}", "Kind    8")
NAME_AND_COLON = pattern(r"(?:[A-Z][\w-]*+ ?){1,4}: +\S", "Wick Size: in mm")
JUSTIFYING_GAP = pattern(r"  (?<=[\w,]  )(?=[a-z])", "lamps  are  lit")
DOUBLE_SPACE = pattern(r"(?<=\S)  (?=\S)", "lamps  burn")
SPACE_BEFORE_CAPITAL = pattern(r"\w [A-Z]", "Brightness In lux")
TWO_COLUMNS = pattern(r" *+(\S++(?: \S++){0,5})(?: {2,}(\S.*))?", "Wick Size    In mm")
START_OF_NAME = pattern(r"[A-Z(]", "Size")
TABLE_BORDER = pattern(r"[-+=|_ ]{4,}", "+----+----+")
COLON_BEFORE_SENTENCE = pattern(r":(?<=[\w)\]\"']:)\s+(?=[A-Z\"'{])", "Kind: The sort of lamp.")

# What a sentence is about
_NOUN = r"(?:field|bit|flag)s?\b"
SUBJECT = pattern(
    rf"(?:The (?:value|contents?|format|meaning) (?:of|(?:stored |carried )?in) )?"
    rf"([^.:;]{{1,120}}?),? (?:{_VERBS})\b",
    "The value of Hops is halved.",
)
THE_FIELD = pattern(
    rf"\b[Tt]he ((?:(?![Tt]he )[^\s.:;]+ ){{0,14}}?[^\s.:;]+[- ]{_NOUN})", "and the Hop Limit field"
)
VERB_AFTER_NAME = pattern(
    rf"(?: ?\([^()]{{1,40}}\))?(?:, [^,.]{{1,40}},)? (?:{_VERBS})\b", " (HL) holds"
)
END_OF_CLAUSE = pattern(r"(?:[,;]|\b(?:and|then|that|but|so|where|while)) $", "In a reply, ")
START_OF_CLAUSE = pattern(
    r"(?i)(?:if|when|for|in|as|because|since|note|these|it|there|all)\b", "If the lamp"
)
PRONOUN = pattern(r"This(?: [a-z\d]|$)|.* this (?:field|bit|flag)$", "This field")
SIZE_THEN_NAME = pattern(
    rf"^An? (?:{SIZE}|{VARIABLE}) ([^,.:;]{{1,40}}?)(?:[,.;:]|$| that | which )",
    "A 16-bit lamp number.",
)

# What may be cut from a name, and what parts several names
WORDS_AROUND_NAME = pattern(
    rf"(?i)^(?:(?:the|this|an?|each|both) (?!{_NOUN}))?(?:{SIZE} )?"
    r"(?:optional |\w+ (?:marked|labell?ed) )?"
    r"|, (?:if|when|which) .*| (?:value|contents?)$|,? (?:that|which)$",
    "The optional Hops value",
)
NAME_SEPARATOR = pattern(r",? (?:and|or|and/or|&) |, ?|[/&]", "Kind and Hops")
INDEX_RANGE = pattern(r"(?i)[ \[(#]*\d ?(?:-|\.\.+|to|through) ?(?:\d+|[nmk])[\])]?$", "Lamp 1..n")
NOUN_BEFORE_NAME = pattern(r"(?i)^(?:bit|flag|field) (?=[a-z])", "flag L")
NOUN_AFTER_NAME = pattern(
    r"(?<=\S) (?:parameter|octet|byte|nibble|sub-?field|word)s?$", "Kind octet"
)
ACRONYM_BEFORE_FIELD = pattern(r"^[A-Z]{2,} (?=.+ Field$)", "LCP Kind Field")
WORDS_BEFORE_LETTER = pattern(r"^[a-z ]+ (?:flag|bit) (?=[A-Z]$)", "lit flag L")
OF_THE_STRUCTURE = pattern(
    r"(?i) (?:of|for|in) (?:the|this) (?:\S+ )?(?:\S*TLV|option|object|message)$"
    r"|(?<= field) (?:of|in) (?:the|this|an?) .*",
    "Length of the Lamp TLV",
)

# What follows the head of an entry or a row
ALIAS = pattern(
    r"(?:\s*[-:])?\s+((?:[A-Z][\w-]*+ ?){1,5}(?:\(\w+\))?)(?:[.:,(]|$)", ": Lit. Set at dusk."
)
HEAD_BEFORE_VALUE = pattern(
    r"(?i)(?:type|length|value|code|note|(?:\w+ )?name)$|\W?(?:0x|\d\d)", "Type"
)
ONLY_A_STATUS = pattern(
    r"(?: {3,}|\()(?:Mandatory|Optional|Conditional)\b.{0,12}$", "Wick Size   Optional"
)
# What a table of code points has beside a name: a number, and who defines it.
ONLY_A_CODE = pattern(
    r"(?i)(?: (?:0x[\da-f]+|[\d.-]+|\[[^]]*]|this (?:document|RFC)|RFC ?\d+|section))+",
    " 12 [RFC9999]",
)
PHRASE = pattern(r"[A-Za-z]{2,} [a-z]{2,}|[A-Z][a-z]+ [A-Z][a-z]", "relays left")
COLUMN_TITLES = pattern(r"(?: [A-Z#][\w-]*){1,5}", " Size Meaning")
USUAL_COLUMN_TITLE = pattern(
    r"(?i) (?:description|meaning|name|purpose|reference|value)s?$", "Field Description"
)

# Matching names with entries
ENDS_IN_FLAG = pattern(r"(?i)\b(?:flag|bit)$", "Lit flag")
LAST_BUT_ONE = pattern(r"(?<= [NnMmKk])-1$", "Lamp N-1")
ANY_INDEX = pattern(r"(?<=[a-z]{2})[ _]#?(?:\d{1,2}|[A-Za-z])$", "Lamp P")
EVERYDAY_WORD = pattern(r"[a-z]{1,4}|length|value|number", "rule")
QUALIFIER = pattern(r" (?:of|or|for) ", "Length of Data")
LEADING_OPTIONAL = pattern(r"(?i)^optional ", "Optional TLVs")
BLANK_CELL = pattern(r"[x ]*|[0 ]*", "0 0 0")
LEAD_IN = pattern(
    r"(?i)\b(?:where|notes?|fields|follows?|following|example|figure|see|description)\b"
    r"|^(?-i:[a-z]+) \S+ \S|^\W",
    "Where",
)
FLAG_LETTERS = pattern(r"[A-Z]{1,3}", "ACK")
GLOSSARY_TITLE = pattern(r"(?i)\bfields\b|\bfield (?:definition|description)", "Field Definitions")

# The bit numbers and sizes with which an entry opens
_BITS = r"[Bb]its? (\d{1,3})(?: ?(?:-+|to|\.\.|and) ?(\d{1,3}))?"
OPENING_BIT_NUMBERS = pattern(rf"^{_BITS}(?: ?:|$)|^[^.:(]{{1,60}}\({_BITS}\)", "Kind (bits 4-7)")
RUN_OF_BITS = pattern(
    r"(?i)(?:In [^,]{1,40}, )?the (?:(?P<count>\w+) )?"
    r"(?:(?P<first>first|leftmost|upper|top|high(?:er)?[- ]order|most[- ]significant)"
    r"|(?P<next>next|following)"
    r"|last|remaining|final|lower|low(?:er)?[- ]order|least[- ]significant)"
    r" (?:(?P<later_count>\w+)[- ])?(?P<unit>bit|flag|octet|byte)s?\b",
    "The next 4 bits are spare.",
)
SIZES_AFTER_NAME = pattern(
    rf"(?i)[^.:(]{{1,60}}?(?:\([^()]{{1,20}}\))? ?[:(-] ?(?:an? )?({SIZE})"
    rf"(?: (?:and|or|\+) ({SIZE}))?",
    "Flags (8 bits)",
)
NAME_OF_A_BIT = pattern(r"[^.:(]{1,40}[A-Za-z][- ]bit ?[-:] ", "Lit bit: set at dusk")
NAME_OF_A_SIZE = pattern(r"(?i)len|size", "Length: 4 octets")

# Where a description ends
RULER = pattern(r" *+(?:0 1 2 3 4 5|0 {10,}1\b)", "0 1 2 3 4 5 6 7")
REFERS_BACK = pattern(
    r"(?:Its?|This (?:is|field|bit|flag|value)|(?:When|If) (?:set|clear|not|it|this|\w ?= ?\d))\b",
    "When set, it burns.",
)
NAME_OF_A_MESSAGE = pattern(r"(?i)\b(?:format|header|message|packet|frame|example)$", "Lamp Header")
FIELD_AS_SUBJECT = pattern(r"The ((?:[A-Z][\w-]* ){1,4})field\b", "The Hop Limit field")
ONLY_A_SIZE = pattern(rf"(?i)\W*(?:(?:{SIZE}|{VARIABLE})[^.]{{0,30}})?", ": 8 bits")
LETTER = pattern(r"[^\W\d_]", "L")

# Entries that serve several figures
OWN_VALUE = pattern(
    r"(?i)^[^.:]{0,40}?[:=-]?(?<!bit)(?<!bits)(?<!\d to)(?<!\d and)"
    r" +(?:0x)?\d+\b(?![- ]?(?:bit|octet|byte))"
    r"|\b(?:set to|must be|is|equal to|value(?: of)?) (?:0x)?\d+\b(?![- ]?(?:bit|octet|byte))"
    r"|\bTBD|[A-Z] \(\d{2,}\)",
    "Kind: 5",
)
# Every message has its own meaning for these; other distinctive names mean one thing in a document.
VARYING_NAME = pattern(
    r"(?i)len|size|type|code|value|data|flags|addr|prefix|option|param|TLV|object|payload",
    "Lamp Data",
)
TELLS_MESSAGES_APART = pattern(
    r"(?i)^(?:(?:sub-?)?type|code|len|length|value|data|flags)$", "Sub-Type"
)

# How a checksum is computed
CHECKSUM_DEFINITION = pattern(
    r"(?i)\bchecksum (?:field )?is .{0,60}\bcomplement sum of\b"
    r"|\b(?:CRC-?32c|Fletcher)(?: checksum)? (?:is \w+ )?(?:of|over)\b",
    "The checksum is a complement sum of all words.",
)
CHECKSUM_METHOD = pattern(r"(?i)complement|\b(?:internet|standard|fletcher|adler|CRC)", "a CRC")

# Passing mentions of a field
_IS = r"(?: ?= ?| is | of | value (?:is |of )?| )"
NAME_OF_TYPE = pattern(r"(?i)(?:(?:message|sub|TLV|option)[- ]?)?type", "Sub-Type")
TYPE_CODE = pattern(
    rf"(?i)\b(?:type|code point)(?: of the [\w -]{{1,40}}?)?{_IS}\(?\d", "Its type is 7."
)
STATED_LENGTH = pattern(
    rf"(?i)^(?!The (?!length|value)[\w -]{{1,30}} field is).*?"
    rf"(?:\blength{_IS}\d|\b(?:octets|bytes) (?:in length|long)\b)",
    "It is 4 octets long.",
)
SPARE_BITS = pattern(
    r"(?i)\b(?:reserved|unused|unassigned|undefined|remaining|other)\b.{0,20}\b(?:bits|flags)\b"
    r".{0,80}\b(?:zero|0|ignored|reserved)\b"
    r"|\b(?:bits|flags)\b.{0,40}\bare (?:\w+ )?(?:reserved|unused)",
    "The other flags are unused.",
)
RANGE_OF_BITS = pattern(r"\b[Bb]its \d+ ?(?:through|to|-) ?\d", "Bits 3 to 9")
WHAT_IT_CARRIES = pattern(
    r"^(?:This|The) (?:value field of th(?:is|e) )?(?:[\w-]+ ){0,5}?"
    r"(?i:(?:sub-?)?(?:TLV|option|attribute|object|AVP|element|parameter|payload|extension)|value)"
    r"(?: value| body| field)? (?:may (?:also )?contain|contains|carries|specifies|holds"
    r"|consists of|provides|lists|advertises|indicates|identifies|is a list)\b",
    "This option carries a serial.",
)
NAME_AND_NUMBER = pattern(r"[A-Za-z][\w .-]{0,30}: +(\d{1,10})\b", "Hops: 12")
BINARY_CELL = pattern(r"[01](?: [01])*", "0 1 1")
LONGER_WORD = pattern(r"[^\W_]{2,}", "Item 2 Len")
# Templates, which take the pattern of a name
TYPE_NUMBER = rf"(?i)\btype{_IS}{{}}\b"  # type = 7
SIZE_THEN_WORD = (  # a 14-bit lamp number
    r"(?i)\b(?:an?|next|first|last) (?:{size})s?\b(?: provide an?| of)?"
    r"(?: [\w-]+){{0,2}} (?:{words})"
)
IN_STATEMENT = r"^(?!If |When |.* not |.* is shown ).*?{}"
MARKED_AS_NAME = (  # the Hops field
    r"""(?:(?<=["'(])|(?:^|\b[a-z]+,? |\b(?:The|An?|If|When) |[,;(] ?)){}"""
    r"""(?:["')]|(?: \([^()]*\))?[- ](?i:field|bit|flag)s?\b| ?=)"""
)
AFTER_NOUN = r"\b(?i:field|bit|flag) {}(?![- ][A-Z][a-z])"  # flag L
OPENS_SENTENCE = r"^(?:(?:The|An?|Each) (?:\d+[- ]\w+ |optional )?)?(?:{})s?\b(?! [A-Z][a-z])"
SUBJECT_OF_CLAUSE = rf", (?:the )?(?:{{}})s? (?:{_VERBS})\b"  # If it is dark, Wick Size is ...
LISTED_WITH_OTHERS = (  # Kind, Hops and Size
    r"^(?=.*?, .*?(?:, | and )|.*? and [A-Z]).*?"
    r"(?:{name}(?:,? and |, )(?:the )?(?:{others})\b|\b(?:{others})(?:,? and |, )(?:the )?{name})"
)
