"""The regular expressions that find a field's one fixed value."""

import re

from spacy_proto.layouts.role_patterns import RESERVED_WORD
from spacy_proto.text.numerals import DIGITS, NUMERAL
from spacy_proto.text.regex import pattern
from spacy_proto.text.sizes import SIZE, UNIT

# The label of a cell
ZERO_IN_WORDS = pattern(
    r"(?i)(?:.*[(,:-] ?|reserved )?(?:mbz|(?:(?:must|should) be |set to |all )?zero(?:e?s)?"
    r"|(?:(?:must|should) be|set to)(?: all)? (?:0'?s?|zeroe?s))(?:\)| ?\([^()]*\))?",
    "Spare (must be zero)",
)
ZERO_DIGITS = pattern(rf"(?i)0[0 ]*(?:{RESERVED_WORD})?", "0 0 0 Reserved")
LITERAL = pattern(
    rf"(?P<numeral>{DIGITS})(?: \(?(?i:{RESERVED_WORD})\)?| \([A-Za-z][^()]*\))?", "0x2A (Hello)"
)
SMALL_NUMBER = pattern(r"[0-9]{1,2}", "12")
NAME_EQUALS_VALUE = pattern(
    rf"[^=]*[^=<>!]==? ?(?:(?P<numeral>{DIGITS})\)?(?: ?\([^()=]*\))?"
    rf"|[A-Za-z][\w-]* ?[(=](?P<coded>{DIGITS})\)?)",
    "Kind = 3",
)
NOT_A_FIXED_VALUE = pattern(
    r"(?i)\b(?:if|when|default)\b|\((?:len|length|size) ?=", "Data (len = 4)"
)
NAME_AND_HEX = pattern(r"(?!.* (?:or|to) )[A-Za-z][^=0-9]* (0x[0-9A-Fa-f]+)", "Marker 0x7E")
NAME_COLON_VALUE = pattern(rf"[A-Za-z -]+(?:: ?|(?<! or) (?=[0-9]{{2}}))({DIGITS})", "Type: 3")
VALUE_IN_BRACKETS = pattern(rf"[^()]*[^\W_][^()]*[(\[] ?(?P<numeral>{DIGITS}) ?[)\]]", "Type (3)")

# The head of an entry, and what follows it
MARKER_OF_SENTENCE = pattern(r"^(?:[-o*+]|[0-9][0-9.]+) ", "o Kind")
MARKER_OF_LINE = pattern(r"^(?:[-o*+|]|[0-9][0-9.]+) +", "3.1.  Kind")
HEAD = pattern(r"[^:=]{1,60}?(?::| -+ |\s{2}|$)", "Kind: 3")
NAME_IN_HEAD = pattern(
    r"(?:[-o*+] )?([A-Za-z]{2,20}(?: [A-Za-z]{2,20}){1,5})", "Lamp Kind (4 bits)"
)
SIGN_OF_SENTENCE = pattern(r"(?i)\b(?:is|are|must|shall|should|has|set)\b|[.,]$", "Kind is 3")
VALUE_OR_SIZE = pattern(rf" ?(?:=|(?:{DIGITS})|\({SIZE})", " = 3")
C_BIT_FIELD = pattern(r"\w ?:[0-9]+;", "unsigned kind:4;")
ONLY_SPARE = pattern(
    r"(?i)(?:reserved|unused|spare)(?: for future \w+| bits?)?(?:[.;]|$)",
    "Reserved for future use.",
)
SPARE_BITS = pattern(
    rf"(?i)\b(?:{RESERVED_WORD}|undefined|remaining|other) (?:bits|flags)\b|\bbits are reserved",
    "The remaining bits",
)
SO_LONG = pattern(
    rf"(?i)\b({SIZE}) (?:in length|long)\b|\blength of ({SIZE})", "It is four octets long."
)
NUMBER_IN_BRACKETS = pattern(r"^[^0-9]* \(([0-9]{1,4})\)\.$", "The size in octets (8).")
FILLER_WORD = pattern(f"(?i){RESERVED_WORD}|pad", "The padding")
_VALUE = r"(?:(?:the |an? )?(?:fixed |constant |hex |decimal )*(?:value|constant)(?: of)?)"
SIZE_NOTE = pattern(
    rf"(?i)\(?(?:an? )?{SIZE}(?: (?:unsigned|integer|field|long|value(?! of)))*\)?(?=[-.,:; ]|$)",
    "(16 bits unsigned)",
)
OPENING_VALUE = pattern(
    rf"(?:= ?|(?i:{_VALUE}) )?(?P<numeral>{NUMERAL})"
    rf"|(?P<symbol>(?:[A-Z<][\w<>/-]* ){{1,5}})\((?P<coded>{DIGITS})(?:\)|(?=[;,] see))",
    "HELLO (3)",
)
COUNT_OF_SPARE_BITS = pattern(r" (?:reserved|unused) ", "3 unused bits")

# The number in the entry of a type or version
NUMBER = pattern(rf"(?<![\w-])(?:(?P<numeral>{DIGITS})(?!-)|[0-9][\w.-]*)", "It has type 7.")
TYPE_AND_NUMBER = pattern(
    r"(?i)\b(?:type|code ?point)(?: value)?(?: is| of)? [0-9]", "It is TLV type 7."
)
TYPE_OF_WHAT = pattern(r"\b([A-Z][a-z]+) Type $", "in Attribute Type ")
END_OF_CLAUSE = pattern(r"[.;] ", "It is 7; others are dropped")
NOT_A_CODE_AFTER = pattern(
    r" (?:[a-z]+s|or|to [0-9]|and (?:above|up))\b(?<! is)(?<! as)(?<!has)", " lamps"
)
THIS_VERSION = pattern(
    r"(?i:\b(?:this (?:\w+ )?(?:document|specification|memo)|current)\b[^.,;]{0,50}? version"
    rf"(?: number)?(?: is)?) (?P<numeral>{NUMERAL})",
    "This memo is about version 2",
)
OTHER_NUMBER = pattern(
    rf"(?i)\[[^\]]{{1,30}}\]|\b(?:sections?|figure|table|rfc|appendix|(?:sub)?clause)"
    r" ?[A-Z]?[0-9.]+(?: and [0-9.]+)?"
    rf"|{SIZE}|\b(?:octet|byte|bit)s? [0-9]+(?: ?(?:to|and|-) ?[0-9]+)?",
    "Section 4.1",
)
NOT_THE_CODE = pattern(
    rf"(?i)\b(?:{RESERVED_WORD}|not|means|indicates that|values|such as|same as|than)\b"
    r"|\bfrom [0-9]|\(\w+ is ",
    "values such as 7",
)

# Sentences that set a value
_MODAL = r"(?:must|shall|should|will)(?: always| all)?"
_PUT = (
    r"(?:set|sent|transmitted|initiali[sz]ed|(?:en)?coded|filled|cleared|fixed|equal|padded"
    r"|composed|left)(?: (?:to|as|with|at|of))?"
)
SETTING = pattern(
    r"(?:\b(?=\w)|(?==))(?:"  # a quick test of each place
    rf"(?i:(?:\b(?:(?:{_MODAL} be|is|are|{_MODAL}) (?:always |currently )?)?(?:always )?{_PUT}"
    rf"|\b(?:{_MODAL} be|is|are)(?: always| currently| also)?|\balways|\bequals|(?<![<>!=])="
    rf"|\b(?:{_MODAL} )?(?:has|have|contains?|carries|takes|with)(?= {_VALUE})"
    rf"|\b{_MODAL} contain|(?<=[(,] )(?=value)|(?<=\()(?=value))"
    rf" ?(?:{_VALUE} (?:= )?)?)(?P<numeral>{NUMERAL})(?: \((?:{NUMERAL})\))?"
    rf"|(?i:\b(?:{_MODAL} be |is |are )(?:zeroed|zero[- ]filled|cleared|clear\b)))",
    "must be set to 3",
)
_SENDER = (
    r"(?:\b(?:(?:the|an?|all) )?(?:[\w-]+ )?(?:sender|transmitter|originator|implementation)s?"
    r"(?: [\w ]{1,20} this (?:version|specification|document)(?: of [\w ]{1,30}?)?)?"
    r"|^(?:the|an?) (?:[\w-]+ ){0,2}?[\w-]+)"
)
_SETS_IT = (
    r"(?:must|shall|should) (?:set|initiali[sz]e) (it|them|th(?:is|ese) \w+|the(?: [\w-]+){1,4}?)"
)
_A_CODE = r"(?:The|An?) [^,.]{0,60}\b(?i:version|type)\b[^,.]{0,40}"
# Rarer wordings, each with the replacement that SETTING understands.
REWORDINGS = {
    pattern(rf"(?i){_SENDER} {_SETS_IT} to\b", "Senders must set it to 3"): r"\1 must be set to",
    pattern(
        r"(?i)^(?:currently|at present|in this case),? | in this case(?= is)", "Currently 3"
    ): "",
    pattern(r"(?i)[,;] in this case,? (?=[0-9])", "The kind, in this case 3"): "; it is ",
    pattern(rf"^({_A_CODE}), which is ", "The lamp type, which is 3"): r"\1; it is ",
    pattern(r"(?i)^(?:identifier|integer|both(?: are)?) (?=set to)", "Both set to 3"): "",
    pattern(r"(?i)^(?:\w+ )?(?:zero|null)-valued? \w+\.$", "Four zero-valued bytes."): "Set to 0.",
    pattern(r"(?i)^zero on (?=transmi|send)", "Zero on sending"): "Set to zero on ",
    pattern(r"(?i)^[0-9]+ (?=(?:reserved|unused) (?:bits|octets|bytes))", "3 unused bits"): "",
}

# What makes a value hold only sometimes
CONDITION = pattern(
    r"(?i)\b(?:if|when(?:ever)?|unless|otherwise|else|while|until|except|excluding(?! the)|cases?"
    r"|default|either|may"
    r"|can|example|e\.g|initial(?:ly)?|first|last|before|prior|during|then|once|after|whether"
    r"|comput\w+|calculat\w+|typically|usually|normally|recommended|minimum|maximum|only)\b",
    "by default",
)
CONDITION_ON_FILLER = pattern(r"(?i)\b(?:if|unless|otherwise|may|not be)\b", "unless lit")
NOT_A_CONDITION = pattern(
    r"(?i)\b(?:when|while|if) (?:being |it is |they are )?"
    r"(?:sen[dt]|transmit|receiv|originat|generat|writ|read)"
    r"|\b(?:if|when) (?:present|included),|\bunless otherwise|\b(?:may|can) be (?:ignored|used)",
    "when sending",
)
REASON = pattern(
    r"(?i)(?<=\w),? (?:so that|since|because|and (?:it |they )?must\b).*",
    "is 1 so that old lamps may skip it",
)
ON_RECEIPT = pattern(
    r"(?i)(?:,? and|[,;])(?: \w+){0,3} ignored\b.*|; otherwise.*", ", and ignored by lamps"
)
SCOPE = pattern(
    r"(?i)(?:for|in|on|with) (?!this|the (?:current|present))[^,]{1,80}, ", "For old lamps, it"
)
SET_OTHERWISE = pattern(
    r"(?i)\b(?:if|when)(?: \S+){0,4} set\b|\bdepend(?:s|ing) on"
    r"|\bset (?:it|this field) to (?!zero|0\b)"
    r"|\bset to (?:an?|the|one of) (?!value|constant)|\bset (?:if|when)\b"
    r"|\bcan be (?:set|[0-9])|\bbe set (?:in|by|for)\b",
    "set to the number of lamps",
)

# What follows a value
END_OF_VALUE = pattern(
    r"(?i)[.;)]*$|[.;)] |,? (?:and|but|as|per|see|which|indicating|since|because|(?:so )?that)"
    r"\b(?! [0-9])"
    r"|, (?!or\b)[a-z]"
    r"| ?[(\[]| (?:on|upon|when|by|at|in|for|during) (?:the |both |all )?"
    r"(?:(?:sen[dt]|transmi|origina)\w*\b(?! of)|(?:this|current)\b"
    r"|(?<=all )(?:header|message|packet)s\.|network (?:byte )?order|messages defined)",
    " on transmission",
)
FOR_A_MESSAGE = pattern(r" (?:for|to (?:indicate|identify|signify|denote)|-+|=) ", " for Hello")
ANOTHER_NUMBER = pattern(rf"(?:,|;|\band) (?:{DIGITS})", "for Hello, 4 for Bye")
ALTERNATIVE = pattern(
    rf"\b(?:or|through|plus) (?:{NUMERAL})|^ ?\([^()]*\),? (?:or|for|[-+*])", " or 4"
)
IGNORED_FOR = pattern(r"\bignored for\b", "and ignored for replies")
UNIT_OF_SIZE = pattern(rf"(?i)[- ]{UNIT}\b", "-bit")
OCTETS = pattern(r"(?i) \(?(?:octets?|bytes?)\)?", " (octets)")
MORE_TEXT = pattern(r"\. |, | \(", ", without the header")
VARIES = pattern(
    r"(?i)\b(?:variable|varies|depend\w*|plus|multiple|at least|or more)\b|[+*]", "plus the name"
)
OTHER_UNIT = pattern(r"(?i)\b(?:words?|units?|in bits|in [0-9]+)\b", "in words")

# What stands before the verb
_PRONOUN = (
    r"(?i:it|they|this|these|(?:this|these|the|its|all|whose)(?: \S+[- ](?:bit|octet|byte))?"
    r" (?:fields?|bits?|flag|octets?|bytes?|value)|value)"
)
_OF_THIS = r"(?: (?:of|for|in) (?:this|the) (?![^,;]{0,50}\b(?:field|bit|flag)\b)[^,;]{1,50})?"
IN_THIS_CASE = pattern(r"(?i)(?:for|in) this [^,]*,", "In this version,")
LIMIT = pattern(
    r"(?i)\b(?:min|max|minimum|maximum|total|bits? [0-9]+|significant)\b", "The maximum size"
)
LIST_OF_FIELDS = pattern(
    r"(?:For this \w+, )?(?:[Tt]he )?(.+?)(?: fields| bits| flags)?(?: are \w+ and)?",
    "The Kind and Hops fields",
)
LIST_SEPARATOR = pattern(r",? and |, ", "Kind and Hops")
CONJUNCTION = pattern(r"(?:,? (?:and|but|which|that)|[,;]| -+) ?$", "It is spare, and")
RELATIVE_PRONOUN = pattern(r"\b(?:which|that)\b", ", which")
OWN_SUBJECT = pattern(r"\b(?:is|are|be|has|have)\b|^(?:Bits|Octets|Other)\b", "Other bits")
NAMED_FIELD = pattern(
    r"\b[Tt]he ([A-Z][\w-]*)(?: [A-Z][\w-]*)* (?:field|bit|flag)", "the Hop Limit field"
)
SOME_BITS = pattern(r"(?i)\w+ (?:bits|flags|values)", "Unused bits")
PAD = pattern(r"(?i)pad", "Padding")
RESERVED = pattern(rf"(?i)\b{RESERVED_WORD}[0-9]?\b", "The spare bits")
OPENS_AS_RESERVED = pattern(
    rf"(?i)(?:an? |{_PRONOUN} (?:is |are )?)?(?:{SIZE} )?(?:currently )?{RESERVED_WORD}\b",
    "This field is unused and",
)


def subject(name: str, *, or_pronoun: bool) -> str:
    """Widen the pattern of a name to a subject: "Kind" to "the value of the 8-bit Kind field"."""
    named = (
        rf"(?:(?i:(?:the )?value of )?(?i:the |an? |this |its )?(?:{SIZE} )?[\"']?{name}[\"']?"
        rf"(?: ?\([^()]*\))?(?i:[- ](?:fields?|bits?|flag|value|number|octet))*(?: ?\([^()]*\))?)"
    )
    return rf"(?:{named}|(?i:the value of )?{_PRONOUN})" if or_pronoun else named


def clause_about(subject: str) -> re.Pattern[str]:
    """Finds a last clause that has only the subject so far: "..., and the Kind of this message"."""
    start = r"(?:^|[,;:] |\(|\b(?:and|but|that|with|[Ii]f|[Ww]hen|[Oo]therwise|then) )"
    return re.compile(rf"{start}{subject}{_OF_THIS}$")


def code_as_subject(name: str) -> re.Pattern[str]:
    """Matches a loose name for a type or version: "The lamp protocol version number"."""
    noun = rf"(?:{name}|version|type)(?: number| field| value)?"
    return re.compile(rf"(?:The|This) (?:[\w-]+ ){{0,4}}{noun}{_OF_THIS}")
