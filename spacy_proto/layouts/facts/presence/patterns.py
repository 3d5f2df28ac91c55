"""The regular expressions that find optional fields and their conditions."""

from spacy_proto.layouts.common.patterns import OCTET_LIST
from spacy_proto.text.regex import pattern
from spacy_proto.text.sizes import SIZE

# A quick test, which spares most sentences the slow ones
HINT_OF_PRESENCE = pattern(
    r"presen[tc]|included|provided|absent|omitted|exist|appear|optional", "is omitted"
)

# A figure's cells and notes
OPTIONAL_CELL = pattern(
    r"(?i)[(\[,] ?(?:opt\.?|optional|cond\.?|conditional(?:ly \w+)?) ?(?:[)\],;]|$)|\(optional "
    r"|\b(?:if|when) (?:any|present|needed|applicable|required|necessary|used)\b"
    r"|^\W*optional (?!.*\b(?:len|length|type|flags?|count|size|IE)\b[^)]*$)|[a-z] optional$",
    "Stamp (optional)",
)
CELL_CONDITION = pattern(
    r"(?:^(?=If .*, then )|[(\[,] ?(?:(?:only )?present )?|(?<= )present )"
    r"((?:only )?(?:[Ii]ff?|when) (?:[^(),\[\]]|\([^()]*\)|,(?= ?\d| or | and ))+)",
    "Stamp (if S is set)",
)
CITED_NOTE = pattern(r"(?i)\bnote ?(\d{1,2})|(?<= )(\d)\)(?= \d\)|$)", "Stamp (NOTE 2)")
NOTE = pattern(r"(?i)note ?(\d{1,2}) ?: (?:\d\) )?", "NOTE 2: It is rare.")
TAG = pattern(r"Tag\b", "Tag = 7")

# Text that calls a field optional
MAY_BE_ABSENT = pattern(
    r"(?i)(?P<before>.*?)(?:,? \(?(?:if|when) (?:present|included)\b(?! in)|(?<!\bif) (?:is|are)"
    r" optional\b| (?:may|can) be (?:omitted|absent)\b| (?-i:MAY) be (?:included|present)\b)"
    r"|(?:.*: )?(?:if|when) (?:present|included), (?P<after>.{1,80}?)"
    r" (?:is|are|shall|must|contains?|indicates?|specifies|carries)\b",
    "The Stamp, if present,",
)
CALLED_OPTIONAL = pattern(
    r"(?i)\b(?:the|this) optional ([^.,;]{0,60}?\b(?:field|parameter))\b",
    "the optional Stamp field",
)
OPTIONAL_AFTER_NAME = pattern(
    r"(?i)\W*(?:(?:[:(,-] ?)?0(?!, 1,)(?:, \d+)*,? or \d+ (?:bits|octets|bytes)\b"
    r"|(?:\([^()]*[,;] ?|\()optional[,;)]|(?P<adjective>(?:\([^()]*\)\W*)?"
    r"(?:this (?:field )?(?:is )?)?(?:an )?optional\b))",
    ": 0 or 4 octets",
)
ZERO_IF_UNUSED = pattern(
    r"(?i)\b(?:set to|be|filled with) (?:all )?(?:zero|0\b)", "filled with zeros"
)
UNNAMED_FLAG = pattern(r"(?i)\bthis (?:bit|flag)\b|^(?:if|when) set\b", "if this bit is set")
CONDITION_BEFORE_LIST = pattern(
    r"(?i)\b(?:if|when)\b.*(?:follows:|\bthat:?|\bthen:?)$", "If S is set, then:"
)

# The parts of a sentence about presence
_IF = r"(?:(?:if and )?only (?:if|when)|if|iff|when(?:ever)?|unless)"
IF = pattern(rf"(?i)\b{_IF}\b(?! (?:present|included|any|known)\b)", "only when")
BETWEEN_ALTERNATIVES = pattern(
    r"(?i); |,? (?:and |but )?(?=otherwise\b)|\.-? (?=Bit \d)", ", and otherwise"
)
IS_PRESENT = pattern(
    r"(?i)\b(?P<verb>(?:is|are|ha(?:s|ve) been|(?:shall|must|should|will|may|can)"
    r"(?: (?:not|only|also|then))* be)"
    r"(?: (?:not|only|also|then))*) (?P<state>present|included|provided|absent|omitted)\b"
    r"|\b(?P<bare>(?:(?:does|do) not |only )?(?:exists?|appears?)|(?:not |only )?present)"
    r"(?= (?:only|if|when|in|for)\b|[,.}]|$)"
    r"|\b(?:shall|must) be placed\b|^included(?= (?:only|if|when|in)\b)",
    "shall not be included",
)
# What may stand between "is present" and its condition.
TRAILING_CONDITION = pattern(
    rf"(?i)(?: at all| (?:in|within) (?:the|this|an?)(?: [\w-]+){{1,5}}?| and [^,;]{{1,80}}?)?"
    rf",? \(?(?P<condition>{_IF} (?!present\b|known\b).+)",
    " in the reply if S is set",
)
TRAILING_FOR = pattern(r"(?i) (?P<condition>(?:only )?for .+)", " only for replies")
END_OF_TRAILING_CONDITION = pattern(
    r"(?i),? (?:and|but) (?:it )?(?:is|are|must|shall|should|absent|not|contains?|indicates?)\b"
    r"|, (?:and|but|in which|which|as|i\.e\.|e\.g\.|then|else)[ ,]|\.(?: |$)|: ",
    "if S is set, and is",
)
THEN = pattern(r",? then\b(?! be )", ", then")
END_OF_LEADING_CONDITION = pattern(
    r"(?i),? (?:it|this)(?: bit| flag)? (?:indicates|means|signals)\b"
    r"""|,(?! \d+(?:,| or )| (?:or|and) | "[^"]{1,60}",? or """
    r"""| [\w-]{1,12}(?:,| or | and )[^,]{0,40} set\b)"""
    r"|(?<=[\d\"']) (?=the )|(?<=\bset) (?=the )",
    "If S is set, the Stamp",
)
INDICATES_THAT = pattern(
    r"(?i)(?:^|: |\bbit )([^:]{1,60}?) (?:indicates|means|signals) that ", "S=1 means that a Stamp"
)
SET_IF = pattern(
    r"(?i)\b(?:set bit \w |((?:set|cleared)(?: to \S+)?)(?: \([01]\))? )"
    r"(?:if|when|to indicate that) ",
    "set to 1 if a Stamp",
)
LISTED_VALUE = pattern(r"(?:^|[{,:] ?)([01]) ?[=:] ?(?=[^=:]*$)", "1: Stamp")
INDICATES_PRESENCE = pattern(
    r"(?i)\b(?:indicat|signal|specif|denot)\w* (?:the presence (?:or absence )?of (?P<what>[^.;]+)"
    r"|(?:whether|if|that)(?: or not)? (?P<who>[^.;,]{1,80}) (?:is|are|shall be) present\b)",
    "signals the presence of a Stamp",
)
VERB = pattern(r"(?i) (?:is|are|must|shall|contains|carries|holds)\b", "Stamp holds")
END_OF_SUBJECT = pattern(
    r"(?i) (?:in|within|after|following|at) |, which| \(see", "a Stamp in the reply"
)

# The names of fields
REMARK_IN_NAME = pattern(
    r"(?i)(?:,| \(| \[)[^,(]*\b(?:if|when)\b.*|^\(?optional\)? | \(optional\)$|\*+$",
    "Stamp (if S is set)",
)
SHORT_NAME_IN_CELL = pattern(r"\((\w+), (?:if|length)\b", "Time Stamp (TS, if any)")
TITLE_OF_FLAG = pattern(
    r"(?:[A-Z]\W+)?([A-Z][\w -]{2,40}?) (?:\((?:bit \d|[A-Z]{1,6}\))|(?:flag|bit)[.:])",
    "S: Stamp flag.",
)
BEFORE_NAME = pattern(
    rf"(?i)^(?:(?:the|an?(?= \w\w)|single|both|optional|following|fields?|{SIZE}) )+",
    "the optional Stamp",
)
ABBREVIATED = pattern(r"[^():,]+\(([^()]+)\)|\(([^()]+)\)", "Time Stamp (TS)")
DIRECTION = pattern(r"(?i)\b(?:(d)own|(u)p)link\b", "Downlink")
AFTER_NAME = pattern(
    r"(?i)(?: (?:fields?|parameters?|values?|information|flags?|bits?)|-flag|-bit"
    r"| (?:in|of) (?:the|this|octets?) [^,]{1,40}|,? if present)[, ]*$",
    "Stamp field",
)
ENDS_IN_FLAG = pattern(r"(?i)\b(?:bit|flag)s?$", "S bit")
PRESENT_FLAG = pattern(
    r"(?:[Tt]he )?([A-Z])[\w -]* [Pp]resent (?:[Bb]it|[Ff]lag)", "the Stamp Present bit"
)
CLAUSE_START = pattern(
    r"(?i)^|[,:=] ?|\b(?:then|that|and|but|if|when) |\bbits? (?=[A-Zthe])|(?<=[\d\"']) (?=the )"
    r"| (?-i:(?=The |This |An? ))",
    "then the Stamp",
)
THIS_FIELD = pattern(
    r"(?i)(?:this|these)(?: optional)?(?: [\w]+-(?:bit|octet|byte))? fields?|it", "this field"
)
OCTETS = pattern(rf"(?:[Tt]he )?({OCTET_LIST})(?: \([^()]*\))?", "octets 5 to 8")

# The comparison that a condition makes
_VALUE = r"""["']?(?P<value>\d{1,9}|0x[0-9a-f]{1,8}|zero|one|true|false)["']?(?: \([01]\))?"""
COMPARISON = pattern(
    r"(?i)(?P<who>.*?)(?:(?:^|,? )(?:is|are|has been))?(?:(?:^| )(?P<negated>not))?"
    rf"(?:(?:(?:^| )(?:set to|equal to|equals|(?:has )?(?:an?|the) value(?: of)?) | ?==? ?|^| )"
    rf"{_VALUE}|(?:^| )(?P<state>set|unset|clear|cleared))",
    "the S bit is set to 1",
)
OPENING_IF = pattern(
    r"(?i)^(?:(?:if and )?only )?(?:if|iff|when|whenever|(?P<unless>unless)) ", "unless S is set"
)
OR = pattern(" or (?:if )?", "S is set or if K is set")
RESTATED = pattern(r"(?i).*\((?:that is|i\.e\.),? ([^()]*)\)", "it is stamped (i.e. S=1)")
ANY_OF = pattern(
    r"(?i)^(?:(?:any )?one or more|any one|any|at least one|either)(?: of)? ",
    "at least one of S and K",
)
THIS_FLAG = pattern(r"(?i)(?:this|the) (?:bit|flag)|it|", "this bit")
BIT_POSITION = pattern(
    r"(?i),? bit \d+ of octet [^,]{1,8}$|^bit \d+(?= \()| \(bit \d+\)$|^bit (?=[a-z]$)",
    "S, bit 2 of octet 5",
)
OPERATOR = pattern(r"[<>!&|+*~^%≠≤≥]|/=| - ", "Size > 4")
MAYBE_BINARY = pattern(r"[01]{2,}", "10")
