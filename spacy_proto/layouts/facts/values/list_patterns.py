"""The regular expressions that find the lists of a field's named values."""

from spacy_proto.text.numerals import DIGITS, NUMERAL
from spacy_proto.text.regex import pattern

# The rows of a list or table
_SPAN = rf"(?: ?(?:--?|–|\.\.+|(?:up )?to|through|,|and|or) ?(?:{DIGITS})){{1,8}}|\+"
_NUMBER = (
    rf"(?P<numeral>{DIGITS})(?P<span>(?:{_SPAN})(?=$|[ :|)])(?![ ]?(?:bit|octet|byte)))?"
    rf"(?: \((?:{DIGITS})\))?"
)
NUMBER_FIRST = pattern(
    rf"(?:(?P<word>[A-Za-z][\w-]{{0,20}}(?: [A-Za-z]{{1,10}}){{0,2}}?)(?P<link> ?= ?| set to | ))??"
    rf"\(?{_NUMBER}\)?(?!-[a-z])"
    r"(?:(?P<mark> *(?:-+>?(?![0-9])|–|—|=>?|:|\|) *| {2,})| |$)"
    # Further columns of numbers may stand before the name.
    r"(?:(?:[0-9][\w.]*|variable)(?: {2,}| *\| *)(?=\S))*(?P<name>.*)",
    "3 - Hello",
)
NAME_FIRST = pattern(
    rf"(?P<name>[^\s|](?:[^\s|]| (?![ |])){{0,150}}?)"
    rf"(?: {{2,}}| *[|=:] *| -+ | ?\.{{3,}} ?| (?=\())"
    # Columns of short names may stand before the number.
    r"(?:(?:(?<=  )|(?<=\| ))[A-Za-z][\w/-]{0,20}(?:,? [\w/-]{1,20})?(?: *\| +| {2,})){0,2}?"
    rf"\(?{_NUMBER}\)?(?:[,;.]?$|:? {{2}}| *\||: | -+ )",
    "Hello    3",
)
NUMBER_CELL = pattern(rf"\(?{_NUMBER}\)?", "4-255")
AMOUNT_CELL = pattern(r"[0-9][\w.]*|variable|[-=:]", "16")
BULLET = pattern(r" *(?:[-o*+•] +|\| *)?", "o  3 - Hello")
BIT_NUMBERS = pattern(r"[1-8](?:(?: \||:)? [1-8])*", "4 3 2 1")
ALL_ONES = pattern(r"1(?: 1)+", "1 1 1")
LETTER = pattern(r"[A-Za-z]", "Hello")
# Several pairs on a line are running text.
ANOTHER_PAIR = pattern(r"[,;] +[0-9]+ ?= ?[A-Za-z]|\. +[A-Z]+=[0-9]+ indicates", "off, 1 = on")
RUNNING_TEXT = pattern(
    r"\b(?:are|is|follows|include|be):| (?:is|are|be|to|of)$|\([0-9]+\),", "The default is"
)
UNIT_OR_OPERATOR = pattern(
    r"(?i)(?:bits?|octets?|bytes?|and|or|to|of|in|[-+*/])(?: |$|[.,)])", "octets long"
)
COLUMN_GAP = pattern(r" {3,}| {2}(?=[A-Z\[])| ?\|", "Hello   [RFC9999]")

# The lines above and between the rows
TABLE_BORDER = pattern(r"[-+=_|~ ]*", "+----+----+")
BIT_HEADER = pattern(r"(?:Bits? ?)?(?:[1-8](?: \||:)? ?)*", "Bits 3 2 1")
COLUMNS = pattern(r"[^.:] {2,}\S|\||: Values?\b", "Code   Meaning")
SHORT_NAME_COLUMN = pattern(r"^\([A-Za-z]{2,10}\) {2,}(?=[A-Z])", "(HLO)   Hello")
BETWEEN_HEADINGS = pattern(r" *\| *|  +", "Code | Meaning")
GAP_IN_NUMBERS = pattern(r"to(?::|$| \|)|\.\.\.|…", "...")
UNNAMED_VALUES = pattern(r"(?i)(?:reserved|unassigned|spare|for future)\b", "Reserved: the rest")

# Values in running text
_MEANS = (
    r"(?:(?:is used )?to )?(?:indicat(?:es?|ing)|means?|denot(?:es?|ing)|signif(?:y|ies)"
    r"|designates|specifies|represents|identifies)"
)
_NAME = r"(?P<name>[^\s,;.](?:[^,;.]|\.(?=\w)){0,120}?)"
_NEXT = (
    r"(?=[,;]|\.(?!\w)|$|\)(?: |$)(?<!\w\) )"
    rf"| (?:and|or|while|whereas) (?:\S+ ){{0,4}}?(?:\w+=)?(?:{NUMERAL}))"
)
WORDED_PAIRS = (
    pattern(
        rf"(?P<numeral>{DIGITS})(?: ?= ?| - (?=[A-Z]))(?![0-9]){_NAME}{_NEXT}", "0 = off, 1 = on"
    ),
    pattern(
        rf"(?P<numeral>{NUMERAL})(?: \([01]\))?\)?"
        rf"(?: for |,? (?:it |this )?{_MEANS} |(?<==[0-9]) (?=an? |the )){_NAME}{_NEXT}",
        "1 for a query and 2 for a reply",
    ),
    pattern(
        r"(?:^|(?<=: ))(?P<name>[A-Z][\w/-]*(?: [\w/-]+){0,4})(?:: | \()(?:[A-Z][\w-]*+ ?){1,3}= ?"
        rf"(?P<numeral>{DIGITS})[.)]",
        "Lit: Lamp State = 1.",
    ),
)
BRACKETED_PAIRS = (
    pattern(
        rf"(?P<numeral>{DIGITS}) \((?P<name>[A-Za-z][^()]{{1,60}})\)(?=[,;.]| or | and |$)",
        "0 (off)",
    ),
    pattern(
        rf"(?:^(?=\S+ \([0-9]+\), )|(?<=[:,.] )|(?<= are )|(?<= or )|(?<= and )|(?<=is a ))"
        r"(?!or |and |Possible |Values |The )"
        r"(?P<name>[A-Za-z][\w/-]*(?: (?!or |and )[\w/-]+){0,3})"
        rf" \((?P<numeral>{DIGITS})\)(?=[,;.]| or | and |$)",
        "Off (0), On (1)",
    ),
    pattern(
        r"\b(?:is(?: for)?|or|indicates?)(?: an?)? "
        r"(?P<name>[A-Za-z][\w/-]*(?: (?!is )[\w/-]+){0,4}?)"
        rf" \((?:\w+ ?= ?)?(?P<numeral>{DIGITS})\)",
        "whether it is a front (0) or back (1) door",
    ),
)
BEFORE_OTHER_NUMBER = pattern(
    r"(?i)(?:\b(?:bits?|section|figure|table|rfc|octets?|bytes?|than|version|and|to|by)"
    r"|[-+*/<>]) ?$",
    "see Section ",
)
BEFORE_VALUE = pattern(r"(?i)(?:\b(?:set|equal) to|(?:,|[a-z]\w+) and) $", "set to ")
FIELD_BEFORE_VALUE = pattern(r"\b(?!Value|Setting)([A-Z][\w-]*)(?: ?= ?| of )$", "a Mode of ")
FIELD_THAT_IS = pattern(
    r"\b(?:[Ii]f|[Ww]hen|[Uu]nless) the (?:[A-Z][\w-]* ){0,3}([A-Z][\w-]*) field is\b[^,;]{0,80}$",
    "if the Mode field is Day or ",
)
FOR_EXAMPLE = pattern(r"(?i)\be\.g\.|\bexample|\bsuch as\b|\bfor instance", "such as 3")
CLAUSE = pattern(
    r"^(?:that|to|when|if|value|decimal|hex|zero|one$|each|(?:all |any )?other)\b|="
    r"|\b(?:is|are|has|have|MUST|SHOULD|MAY|will)\b",
    "the lamp is lit",
)
ARTICLE = pattern(r"^(?:an?|the) ", "a query")
HYPHENATED_WORD = pattern(r"[\w-]+", "Sub-Type")

# The name in the text beside a number
FOOTNOTE_MARK = pattern(r"^\(?[*+#]+\)? +(?:-+ )?|^#define +", "(*) Hello")
BEFORE_VALUE_NAME = pattern(
    rf"(?i:(?:this )?(?:{_MEANS}|refers to))(?: to the [\w ]{{1,30}}(?= that))?"
    r"(?: that| if| an?| the)? |(?:for|if|is)(?: an?)? ",
    "indicates a query",
)
ENCLOSED = pattern(r"""\(((?:[^()]|\([^()]*\))+)\)|"([^"]+)"|'([^']+)'""", '"Hello"')
# A cell's text may lack a line, so that lower case follows a full stop.
END_OF_CLAUSE = pattern(r"(?<!\.[a-z])(?:;\s|[.;]$|\.\s+[a-z])", "Hello; it greets")
EXPLANATION = pattern(
    rf"\s-+\s|--|\s[–—]\s|:(?:\s|$)|\s[(\[]|, (?:where|which|the|and the) |{END_OF_CLAUSE.pattern}",
    "Hello - greets a lamp",
)
TRAILING_CONJUNCTION = pattern(r",? (?:and|or)$", "Hello, or")
UNNAMED = pattern(
    r"(?i)\W*(?:(?:this )?value )?(?:is |are |shall |must )?(?:reserved|unassigned|unused|spare"
    r"|not (?:be )?(?:used|assigned)|not be sent|to be assigned|undefined"
    r"|(?:for )?future|unallocated|void|deprecated|otherwise|if received)\b",
    "Reserved",
)
WHEN_USED = pattern(
    r"(?i)(?:(?:this|it)(?: \w+){0,2} (?:is|must|should|may)"
    r"|when|(?:used|set|sent) (?:when|if|to))\b",
    "Sent when a lamp is lit",
)
LONG_SENTENCE = pattern(
    r"(?=.* (?:is|are|has|have|must|shall|should|may|will) )(?:\S+ ){14}",
    "The lamp is lit as soon as the sun has set and the door of the hall is shut",
)

# Column headings
VALUE_HEADING = pattern(
    r"(?i)(?:(?:values?|codes?|types?|id|number|no\.?|#|hex|decimal|binary|encoding) ?)+(?:\(.*)?",
    "Code (hex)",
)
NAME_HEADING = pattern(r"(?i)\bname\b|meaning.*description", "Name")
POSITION_HEADING = pattern(
    r"(?i)\bbits?\b(?! ?(?:\| )?(?:values?|pattern))|\b(?:offset|octets?|bytes?|mask)\b", "Offset"
)
TOP_BIT = pattern(r"Bits?:? +([1-8])\b", "Bits 4 3 2 1")
PART_OF_MESSAGE = pattern(r"(?i)bits?|octets?|bytes?|type|length|bit [0-9]+\b.*", "octets")
BETWEEN_TITLES = pattern(r"  +|[|:]", "Table 3: Kinds")
TRAILING_VALUES = pattern(r"(?i) values?$", "Kind Values")
END_OF_HEADING = pattern(r"  | ?\||$", " | Meaning")

# The sentence that introduces a list
# Under a condition a list is one of several, which give the same numbers other meanings.
CONDITIONAL_LEAD = pattern(
    r"(?i)\bexample|\bdepend(?:s|ing) on|(?:-order|significant) (?:\w+ )?bits"
    r"|(?-i:\b(?:If|When) )",
    "depending on the Kind:",
)
ANNOUNCES_LIST = pattern(
    r"(?i)[^.]$|\b(?:follow\w*|below|table|these|values|depend\w*|example)\b", "They are:"
)
GENERAL_LEAD = pattern(
    r"(?i)(?:(?:the|following|possible|valid|defined|permitted|allowed|current(?:ly)?|its) )*values"
    r"(?: (?:are|as|follows|include|in|this|document|field|for|have|been|defined|currently))*[:.]",
    "Possible values are:",
)
BEFORE_FIELD_NAME = pattern(
    r"(?i)(?:^|\b(?:the|following|for|of|defined|valid|possible) )[\"']?$", "The following "
)
AFTER_FIELD_NAME = pattern(
    r"(?i)[\"']?(?: field| flag| bit)?(?: values?| codes)?"
    r"(?: (?:are|is|have|has|shall|can|may|that)\b|(?<=[sd]):$)",
    " field values are",
)
NAMED_FIELD = pattern(
    r"\b[Tt]he [\"']?((?:[A-Z][\w-]*[\"']? ){1,4})(?:sub-?)?field\b", "the Lamp Kind field"
)

# Fields and entries that have no list of values
NAME_WITHOUT_VALUES = pattern(
    r"(?i)flags|\bbits\b|mask|bit ?map|options$|capabilit|count$|offset$|checksum|sequence n",
    "Lamp Mask",
)
NAME_OF_QUANTITY = pattern(r"(?i)count\b|^num|#|offset|time", "Hop Count")
FIRST_ROW = pattern(r" [0-9]+ ?[-:=] ", "Kind: 0 - Plain")
SET_OF_FLAGS = pattern(
    r"(?i)\bbit[- ]?(?:flags|mask|map|vector)|\b(?:set of|following) flags", "a bit mask"
)
BIT_IS_SPARE = r"Bit\w{,20}isspare"  # follows a name, in a text reduced to its letters
FIXED_VALUE = pattern(
    r"(?i)\b(?:when the|must be|set to) (?!(?:set to )?(?:one of|an? |the value|\w+ed\b)"
    r"|(?<=to )0 unless)|\b(?:number|type|code) is [0-9]+\b(?![- ](?:bit|octet|byte))",
    "must be 3",
)

# Where an entry starts and ends
ENTRY_HEAD = pattern(r"\s*\S.{0,40}?(?:: +| {2,})", "Kind: 0 = off")
ROW_TITLE = pattern(r"\((?:octets?|bits?) [^()]{1,60}\)", "Lamp kind (octet 3)")
IN_TABLE = pattern(r" *[0-9]+(?:x\w+)? |.*\||.*  [0-9]+\n|.*\n *-+ +-[- ]+$", "3 | Kind")
DRAWING = pattern(r"\+-\+-\+-\+|0 +1 +2 +3 +4 +5 +6 +7", "+-+-+-+-+")

# Cited tables, figures and sections
EXAMPLE_TITLE = pattern(r"(?i)\bexample", "Example Codes")
MENTION_OF_VALUES = pattern(r"\b(?:values?|codes?|types|registry|IANA)\b", "Table 3 has the codes.")
VALUE_COLUMN = pattern(r"(?i)\b(?:values?|codes?)\b|^[-+=| ]*$", "Code  Meaning")
CITATION = pattern(
    r"(?i)\b(?P<kind>table|figure|section|(?:sub)?clause) "
    r"(?P<number>(?:[A-Z]\.)?[0-9][0-9a-z]{0,3}(?:[-.][0-9][0-9a-z]{0,3}){0,6})",
    "Table 3.1",
)
OTHER_DOCUMENT_AFTER = pattern(
    r",? (?:(?:of|in|from) (?:the )?(?:\[|RFC|3GPP|TS|[A-Z]{3})|\[)", " of [RFC9999]"
)
OTHER_DOCUMENT_BEFORE = pattern(r"(?:\]|RFC ?[0-9]+),? \(?$", "RFC 9999, ")
WIDE_GAP = pattern(r"[^.] {3,}\S", "3    Hello")

# Registries
REGISTRY_TITLE = pattern(
    r"(?i)\bIANA\b|\bregistr(?:y|ies)\b|\bassigned numbers|\bcode ?points", "IANA Considerations"
)
TITLE_OF_CODES = pattern(r"(?i)\b(?:types|codes|values)$", "Lamp Types")
_SYMBOL = r"[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\b"
SYMBOL = pattern(
    rf"(?:^|^\S+ |set to |= ?|: | is )({_SYMBOL})"
    r"|(?:set to |= ?)([A-Z][A-Z-]{2,})\b(?! [A-Za-z])",
    "It is set to OPTION_LAMP.",
)
SEVERAL_CODES = pattern(
    r"(?i)\b(?:types|codes|values) (?:are|is)\b|\bone of\b|\bset to [0-9]", "Two types are defined"
)
QUOTED_NAME = pattern(r'"([A-Z][^" ]* [^"]{3,80})"', 'the "Lamp Types" registry')
