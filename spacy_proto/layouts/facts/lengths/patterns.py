"""The wording of lengths, counts and lists."""

from spacy_proto.layouts.role_patterns import STRUCTURE_WORD
from spacy_proto.text.regex import pattern
from spacy_proto.text.sizes import NUMBER, SIZE

# The things that a length may measure
STRUCTURE = pattern(rf"(?i)(?:^|[ -]){STRUCTURE_WORD}$", "Lamp option")
HEADER = pattern(r"(?i)\b(?:headers?|hdr)$", "fixed header")
MESSAGE = pattern(r"(?i)\b(?:packet|datagram|message|segment|pdu|frame)$", "Report message")
PACKET = pattern(r"(?i)\b(?:packet|datagram)$", "Lantern packet")
CARRIED = pattern(r"(?i)\b(?:upper[- ]layer|inner|encapsulated|embedded)\b", "inner packet")
PAYLOAD = pattern(r"(?i)\bpayload$", "Lantern payload")
OPTIONS = pattern(r"(?i)options|padding", "Options")
CONTENTS = pattern(
    rf"(?i)(?:{STRUCTURE_WORD}(?:'s)?[ -])?(?:value|data|body|contents?|payload)|.* contents",
    "option data",
)
LENGTH_ITSELF = pattern(r"(?i)|this|field|itself|(?:\S+[ -])?length|.*contained in this", "itself")
BEYOND_HEADER = pattern(r"(?i)^(?:\w+ )?data(?: octets)?$|payload|\bbody\b", "User Data")
THIS_FIELD = pattern(r"(?i)(?:this|the) field", "this field")
THIS_STRUCTURE = pattern(r"(?i)this |the current ", "this option")
VALUE = pattern(r"(?i)value|contents", "the value part")
LENGTH_OF_BODY = pattern(r"(?i)value|data|content|body", "Body Size")
TYPE = pattern(r"(?i)type|tag", "Lamp Tag")
TYPE_OR_LENGTH = pattern(r"(?i)(?<!-)\b(?:type|length)\b", "the 2-octet Type")

# The unit in which a length counts
_OCTET = r"(?:octet|byte)"
_WORD = r"(?:long ?words?|words?|units?|blocks?|multiples|increments|chunks|quantities)"
_UNIT = (
    rf"(?:(?:units?|multiples|increments|words|blocks) of {NUMBER}[- ]?"
    rf"(?:bit|{_OCTET})s?(?: {_WORD})?"
    rf"|(?:units? of )?(?:{NUMBER}[- ]?(?:bit|{_OCTET})s?(?: {_WORD})?|(?:bit|{_OCTET})s|{_WORD}))"
)
IN_UNIT = pattern(
    r"(?i)[,(]? ?(?:(?:expressed|measured|given|specified|counted) )?"
    r"(?:\bin (?:terms of |integer )?(?:(?:the |a )?number of )?|\bas (?:a|the) number of "
    r"|\bhas (?:the )?(?=units)|\bas (?:a )?(?=multiple))"
    rf"(?P<unit>{_UNIT}|multiple of {SIZE})\b(?! [0-9])\)?"
    rf"|(?<![0-9] )\((?P<noted>{_OCTET}s|bits)\)"
    rf"|(?:(?<=the )|(?<=total ))(?P<before>{_OCTET}|bit) (?=(?:length|size) of)",
    "in 32-bit words",
)
NUMBER_OF_UNITS = pattern(
    rf"(?i)\b(?:number of|count of|how many) (?:(?P<pad>pad(?:ding)?) )?(?P<unit>{_UNIT})\b"
    r"(?<!bit)(?<!byte)(?<!octet)"  # "3-byte items" are counted, and not measured
    r"(?: (?:(?:that are |contained |included |present |used )?(?:in|of|for|within)"
    r"|used by|that make up)\b)?",
    "the number of octets in",
)
OCTETS_BEYOND = pattern(
    r"(?i)(?:octets|bytes) (?:outside|beyond) the (?:range of the )?length",
    "Octets beyond the Length are dropped.",
)
UNIT_WORD = pattern(rf"(?i)\b{_WORD}\b", "two words")
SIZE_IN_OCTETS = pattern(rf"(?i){NUMBER}[- ]{_OCTET}", "the first 8 octets")

# A sentence that says what a length measures
LENGTH_OF = pattern(
    r"(?i)\b(?:lengths?|size)[ ,]+(?:of|for(?= the value))\b(?! (?:[0-9]|zero|at least))",
    "the size of the name",
)
SUBJECT_END = pattern(
    r"(?i)[.;:](?: |$)|,? ?\(|,? (?:in|within|that|which|is|are|to|from|as|if|when|where|with|for"
    r"|of (?:this|the)|(?:in|ex)clu\w+(?![\w-])|inclusive|not|but|without|minus|less"
    r"|contained|carried|(?<=, )encoded"
    r"|present|associated|prior|before|after|following|follows|starting|beginning|specified|used"
    r"|combined|it|i\.e|and (?:is|thus|must|may|has|can|therefore|does|shall|it))\b|$",
    "the name, which is text",
)
PLACE_OF_SUBJECT = pattern(
    r"(?i)^(?:the|all)(?: the)? (?:following|contained|included) ", "the following name"
)
# "The length of this TLV is variable" tells a size, and not what a field holds.
TELLS_A_SIZE = pattern(
    r"(?i) (?:is|are) (?:variable|from|between|at|always|a multiple|[0-9])", " is variable"
)
RESTATEMENT = pattern(r"(?i)\b(?:i\.e\.,? |that is, |^it is equal to )", "that is, the name")
NOT_A_SIZE = pattern(
    r"(?i)\b(?:max(?:imum|imal)?|min(?:imum)?|largest|smallest|original|reassembled|uncompressed"
    r"|if|when|example|depend\w*|than|exceeds?|previous|preceding|next|each|between)\b",
    "the maximum",
)
NOT_THE_SIZE_HERE = pattern(
    r"(?i)\bfragmented\b|\bthat are valid|\bbefore (?:fragm|compr)|\bdivided by|\btimes\b|\blog2?\b"
    r"|\bof significant (?:bits|bytes|octets)",
    "divided by four",
)
NO_SIZE_OF_THIS = pattern(
    r"(?i)\b(?:the max(?:imum)?|largest) (?:length|size) of|\bnumber of [0-9]+-\w+ (?!words|units)",
    "the maximum size of a reply",
)
CODED_SIZE = pattern(r"(?i)\blog ?2?\(|\blogarithm|\b2 ?(?:\^|\*\*) ?\(?[a-z]", "log2(size) - 5")
STARTING_AT = pattern(
    r"(?i)\b(?:(?:starting|beginning) (?:with|at|from)|from the (?:beginning|start) of)"
    r" (?:the first \w+ of )?(.{1,50}?)(?: field|[,.]| to | and |$)",
    "starting with the Kind field",
)
REST = pattern(
    r"(?i)\b(?:rest|remainder|remaining)\b|^(?:that )?follow(?:s|ing)?(?: this| the length|\.|$)",
    "the rest of the option",
)
ALL_FOLLOWING = pattern(
    r"(?i)all (?:the )?(?:following|subsequent) (?:\w+ )?(?:data|fields)",
    "all the following fields",
)
THAT_FOLLOWS = pattern(r" (?:that follows?|following)(?: this field)?(?:[.,]|$)", " that follows.")
ENTIRE = pattern(r"(?i)\b(?:entire|whole|complete|full|overall)\b", "the whole option")
TOTAL_MESSAGE = pattern(
    r"(?i)\btotal +(?:th(?:e|is) )?(?:\S+ )?(?:message|packet|datagram|PDU)$", "total lamp message"
)
SPELLED_TWICE = pattern(rf"(?i)\b{NUMBER} \(([0-9]{{1,3}})\)(?= ?{_OCTET})", "four (4) octets")
REMARK = pattern(r" ?\([^()]*\)", "the name (see below)")

# What is counted in or left out
CLAUSE_START = pattern(
    r"(?i)\b(?:(?P<out>exclu(?:ding|des?|sive of)"
    r"|(?:not|don't|doesn't|never) (?:includ|count)(?:e|es|ing|s)?"
    r"|without(?: counting| including)?|minus|less(?! than)|except(?: for)?|prior to"
    r"|(?:following|after)(?= th(?:e|is) ))"
    r"|includ(?:ing|es?)|inclusive of|counting|covers)\b(?!-):?",
    "not counting the Kind",
)
CLAUSE_END = pattern(
    r"(?i)[.;](?: |$)|,? (?:in|but|which|that|if|when|so|is|are|at|used|needed|required|of this"
    r"|between|and (?:is|thus|must|may|has|can|therefore|does|shall|it))\b|$",
    "the Kind, which is fixed",
)
PASSIVE = pattern(
    r"(?i)(?:^|, |; )(?P<names>[^,;]{1,80}(?:, [^,;]{1,40}){0,6}?) (?:is|are|(?:must|shall) ?)"
    r"(?P<out> ?not| never)?(?: ?be)? (?:included|counted|(?P<left>excluded))"
    r"(?: (?:in|from) (?:the|this) (?:\w+ )?(?:length|count)|(?(left)\.$|(?!)))",
    "The Kind is not counted in the length.",
)
GOES_ON = pattern(
    r"(?i)(?:note(?: that|:)? )?(?:it|this|(?:(?:the|this) )?(?:[\w-]+ ){0,4}(?:lengths?|len|value"
    r"|size|count)|the field)(?: field| value)?(?: also| does| must| shall| should)* "
    r"(?:not |never )?(?:includes?|excludes?|counts?|covers"
    r"|(?:is|are) (?:expressed |measured |given )?in)\b"
    r"|(?:in|expressed|measured|includes|excludes|including|excluding|does not|not including) ",
    "It also covers the Kind.",
)
AROUND_NAMES = pattern(r"(?i)\bthe (?:lengths?|sizes?) of |,?(?: and)?$", "the size of the Kind")

# Arithmetic
MINUS = pattern(
    rf"(?i)[ ,(]*(?:\bminus|\bless| -) ({NUMBER})\b(?![- ]?(?:bit|{_OCTET}))\)?",
    "the name, minus one",
)
ONE_LESS = pattern(
    r"(?i)\bone less than (the (?:length|size|number) of [^.,;(]*[^.,;( ])",
    "one less than the size of the name",
)
ADDEND_BEFORE = pattern(
    rf"(?i)\b({NUMBER})(?: {_OCTET}s?)?(?: \([^()]*\))? ?(?:\+|plus) ?"
    r"(?:the )?(?:total |cumulative )?$",
    "4 plus the ",
)
ADDEND_AFTER = pattern(rf"(?i),? ?(?:\+|\bplus) ?({NUMBER})\b(?![- ]?bit)", "the name plus 4")
ARITHMETIC = pattern(r"(?i)[+*]|\bplus\b| / ?[0-9]|\bsum of\b|\brounded\b", "the sum of")
MINIMUM = pattern(
    r"(?i)(?P<sign>>=?|\bminimum(?: of| (?:length |value )?is)?|\bat least)"
    r" ?(?P<least>[0-9]{1,3})\b",
    "Variable, minimum 3",
)
LIST_FORMULA = pattern(
    r"(?<![\w*+/.])(?:(?P<before>[0-9]{1,3}) ?\+ ?\(?)?"
    r"(?:(?P<factor>[0-9]{1,2}) ?(?:\*| x ) ?\(?(?:[a-z]\b|(?:the )?number of [a-z -]+)"
    r"|[a-z] ?\* ?(?P<times>[0-9]{1,2}))\)*(?: ?\+ ?(?P<after>[0-9]{1,3}))?(?=[,.;]| [a-z(]|$)",
    "4 + 2*n",
)

HOLDER_WORD = pattern(r"(?i)[ _-](?:value|data|contents?|string)\b", "Key Data")
# The length of a prefix says how many of its bits matter, and seldom how many are sent.
PREFIX = pattern(r"(?i)prefix|mask", "Prefix Length")
FORMULA_IN_CELL = pattern(
    r"(?i)[(,=] ?(?:(?P<factor>[0-9]{1,3}) ?\* ?)?"
    r"(?:\((?P<less>[\w-]{1,30}) ?\+ ?1\)|(?P<name>[a-z][\w -]{0,30}?))"
    r" (?P<unit>bits|octets|bytes)\)",
    "Keys (4*N octets)",
)
WHOLE = pattern(rf"(?i){STRUCTURE_WORD}|total", "Total")
# A template, which takes the pattern of a name: "The value of the Length field"
OPENS_WITH_FIELD = (
    r"(?i)(?:(?:the )?(?:value of the )?|.{{1,40}} contains an? (?:\S+ )?)"
    r"[\"']?(?:{})[\"']? field\b"
)

# Counts
COUNT_IN_NAME = pattern(
    r"(?i)(?:(?:number|num|no|nr|nb|count)(?:\.? of |[ ._-]+)"
    r"|# ?(?:of )?|(?-i:[Nn]um(?=[A-Z])))(.+)"
    r"|(.+?)[ _-]*(?:count|cnt)",
    "Number of Lamps",
)
COUNT_IN_TEXT = pattern(
    r"(?i)(?:(?:^|\b(?:the|total|a|indicates|specifies|contains)\b|[:)-]|\bbits?)"
    r" ?(?:number|count) of"
    r"|\bhow many) (.{1,80}?)"
    r"(?:[.,;:(]| (?:in|that|which|contained|included|present|follow\w*|are|is|to|for|within|listed"
    r"|carried|described|being|encoded|reported|given|of th\w+)\b|$)",
    "the number of lamps that follow",
)
NOT_A_COUNT = pattern(
    r"(?i)\b(?:max\w*|min\w*|if|when|where|depend\w*|determine|times)\b|[*+]", "the maximum"
)
COMPUTED = pattern(
    r"(?i)\b(?:multiplied|times|minus|plus|less one|deduced|calculated|determined|given by)\b",
    "minus one",
)
COUNTED_UNITS = pattern(r"(?i)\b(?:octets?|bytes?|bits|words|seconds)\b", "octets")
ITEM_WORD = pattern(
    r"(?i)\b(?:element|entry|record|block|item|tuple|pair|chunk|structure|group|set|range)$",
    "lamp record",
)
KIND_OF_ITEM = pattern(
    r"(?i) (?:identifiers|values|elements|entries|records|items|fields)$", "lamp identifiers"
)
IN_FIELD = pattern(
    r"\b(?:in|within) the ([\w -]{1,60}?)(?: field)?(?:[.,]|$)", "in the Lamps field."
)
NUMBER_OF = pattern(r"(?i)#|(?:number|num|no|nr)(?:\b|_|(?-i:[A-Z]))", "NumLamps")
SAYS_HERE = pattern(
    r"(?i)\b(?:follow\w*|contained|included|present|listed|carried|in th(?:is|e) (?:\w+ )?"
    r"(?:message|packet|list|option|TLV|record|object))\b",
    "in this message",
)

# Lists
MARKED_AS_LIST = pattern(
    r"(?i)\w\(e?s\)|\b(?:zero|one|0|1) or more\b|\b[0-2] ?(?:\.\.+|-|to) ?[nmk]\b|\brepeated\b",
    "Lamp(s)",
)
# Marks that count units or stand in the name of a count, and "(s)" for seconds.
MARKS_UNITS = pattern(r"(?i)octet|byte|\bbit|character|time|^(?:#|number) of ", "1 or more octets")
SIZE_OF_EACH = pattern(rf"(?i)s[ .]{{1,6}}\({SIZE} each\)", "more Lamps (4 octets each)")
NAMED_AS_LIST = pattern(
    r"(?i:\blist\b|\bTLV block\b)|(?:(?:[a-z]{2}(?<![isu])|[A-Z]{2})s|[A-Z]{4}(?<![ISU])S)"
    r"(?:$| (?:of|used|for) )",
    "Lamp List",
)
ONE_THING = pattern(
    r"(?i)(?:\b(?:flags|bits|octets|bytes|contents|fields|headers|zeroe?s|details|credentials"
    r"|series|alias|words|characters|seconds|diagnostics|has|follows|varies)|_values"
    r"|(?<!optional)(?<!length) parameters)(?:$| (?:of|used|for) )"
    r"|^opaque | list (?:TLV|string)$",
    "Lamp Flags",
)
DESCRIBED_AS_LIST = pattern(
    r"(?i)\b(?:(?:zero|one|0|1) or (?:more|several)|(?:list|sequence|series|array) of"
    r"|variable number of) (?!(?:\S+ ){0,3}\S*(?:octets|bytes|bits|characters|digits|labels))"
    r"(?:\S+ ){0,5}\S*s\b",
    "one or more lamps",
)
OF_OCTETS = pattern(
    r"(?i)^[^.]{0,50}\b(?:(?:zero|0) or more|variable number of) (?:octets|bytes)\b(?!,? each)",
    "It is zero or more octets.",
)
DIGITS = pattern(r"[0-9]+", "TS1")
SPEAKS_OF_ITEMS = pattern(
    r"(?i)\b(?:each|list of|(?:zero|one) or more|repeated)\b|\w\(es\)", "for each lamp"
)
SAID_TO_REPEAT = pattern(
    r"(?i)\b(?:this field|it) (?:is|may be|can be) repeated\b(?! (?:in|from|here))",
    "It may be repeated.",
)
ANY_INDEX = pattern(
    r"[ _-](?:[A-Z]|#[A-Za-z]{1,8})(?= \(|$)| ?\((?P<count>[\w #-]{1,30})\)$", "Lamp P"
)
MULTIPLE_OF = pattern(rf"(?i)\ba multiple of ({NUMBER})\b(?![- ]bit)", "a multiple of 16")
BULK = pattern(
    r"(?i)\b(?:data|payload|pad|padding|string|text|digit|digest|length|checksum)\b", "Lamp Data"
)
SIGN = pattern(r"digit|^'.'$", "first digit")  # one of the signs that spell a value
ELLIPSIS_ROW = pattern(
    r"[\s|:~/\\+]*(?:(?:\. ?){3,}|…|etc\.*)[\s|:~/\\+]*|[\s|]*[.:][\s|.:]*", "| ... |"
)

# Brackets in a figure's margin
BORDER = pattern(r"\+(?:-+\+)+", "+-+-+")
NAMED_AS_COUNT = pattern(r"(?i)(?<!hop )count$|^#|^num(?:ber)?\b", "Lamp Count")
