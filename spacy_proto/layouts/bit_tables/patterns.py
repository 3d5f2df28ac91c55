"""The patterns of bit tables, and of the text that explains their fields."""

from spacy_proto.text.regex import pattern
from spacy_proto.text.sizes import SIZE

from ..common.patterns import OCTET_LIST

# Headers and margins
BIT_WORD = pattern(r"(?i)\bbits?", "Bit 8")
OCTET_LABEL = pattern(r"(?i)(octet|byte)s? ?(\d|\(?[a-z]\b)|\d\w\w octet", "octet 3")
COUNT_HEADING = pattern(r"(?i)(number|no\.?) of|length|size", "Number of octets")
MARGIN_REMARK = pattern(r"(?i)(?!octet|byte|var|etc)[a-z]{3}", "Trailer")

# Cells
ELLIPSIS = pattern(r"[.…⋮: ]*[.…⋮:]|etc\.?", "...")
BITS_OR_NOTHING = pattern(r"[01 ]*", "0 0 1")
REST_OF_NAME = pattern(r"contents?|value|information", "contents")
CONTINUED = pattern(r"(?i)[(,]? ?\b(continued|cont'd|contd?\b\.?)\)?$", "Serial (continued)")
PART = pattern(
    r"(?i)\((?:\d{1,3}(?:st|nd|rd|th) (?:octet|byte)|(?:first|second|third|last) (?:octet|part)"
    r"|(?:octet|byte|part) \d{1,3}|[ML]SBs?|(?:high|middle|low)(?:er)?(?: part| octet| bits?)?)\)"
    r"|(?<=\w )(?:high|middle|low) part$|^(?:most|least) significant (?:octet|byte) of(?: the)? ",
    "Serial (2nd octet)",
)
FIRST_PART = pattern(r"(?i)\b1(?!\d)|first|MSB|high|most", "(high octet)")
NOTE_MARKS = pattern(r"^((?:[^()]|\([^()]*\))*?)(?: \d\)){1,9}$", "Serial 1) 2)")
WRAPPED_AT_HYPHEN = pattern(r"(?<=\w-) (?=\w)", "Wake- up")
CELL_REMARK = pattern(
    r"(?i)\((see )?notes?\b[^()]*\)|\(\d+ (bit|octet|byte)s?\)|\( ?=[^()]*\)", "Serial (see NOTE 2)"
)
VALUE = pattern(r"(?<=\S) ?=[^()]*(\([^()]*\)[^()]*)*$", "Kind = 7 (decimal)")
# 3GPP ends an extendable element with a row that stands for what later releases may add.
ROOM_FOR_EXTENSION = pattern(
    r"(?i)these octet.* present only if", "These octets are present only if agreed"
)

# Captions and clauses
CAPTION = pattern(
    r"(?i)(?:(?P<figure>Fig(?:ure|\.))|Table):? ?(?P<number>(?:[A-Z]{1,2}[.-]?)?\d(?:[\w.–-]*\w)?)"
    r"(?: ?/ ?3GPP T[SR] [\d.]+)?[ :.–—-]*(?P<name>.*)",
    "Figure 8.2-1: Probe Identity",
)
LENGTH_RANGE = pattern(
    r"minimum length of (\d{1,9}) octets?,? and (?:a )?maximum length of (\d{1,9}) octets",
    "a minimum length of 3 octets and a maximum length of 9 octets",
)
CLAUSE_NUMBER = pattern(r"[A-Z]?[\d.]+[A-Za-z]? ", "5.5.3 Probe Kind")
DESCRIPTION_OPENING = pattern(r"Description ?:", "Description: The kind of probe.")
FIELD_LENGTH = pattern(rf"(?i)Field length ?: ?({SIZE})\.?$", "Field length: 4 bits.")

# Sentences about a field
_VERB = (
    r"(is|are|shall|should|may|can|contains?|indicates?|identifies|specifies|defines|carries"
    r"|represents?|encodes?|consists|holds|gives|has)\b"
)
VERB_OR_BRACKET = pattern(rf"\b{_VERB}|\(", "The kind is coded as follows:")
CLAUSE_BEFORE_NAME = pattern(rf"[:.] |\b{_VERB}", "The probe has a flag")
WORDS_BEFORE_SUBJECT = pattern(
    r"(?i)(note ?\d*: )?((when|if) (present|included), )?"
    r"((bit|octet)s? \d+( ?(to|and|-|–|,) ?(bit )?\d+)*( of octet \w+)? ?[-–:,]? ?(- )?)?"
    r"(the (purpose|coding|encoding|value(?= of \w+ flag)) of )?(the |each )?[\"']?",
    "If present, the Serial",
)
BIT_OPENING = pattern(r"(?i)bits? \d", "Bit 3 is spare.")
AFTER_NAME = pattern(
    rf"(?i)[\"']?( (fields?|bits|values?|parameter)| (?P<flag>flag|bit))*"
    rf"($| ?[:,(|]| [-–] | {_VERB}| (in|of|from) octets? | This )",
    " field indicates the kind",
)
# The rest of a subject, which may list other fields, and a verb that says more than "is there".
AFTER_SUBJECT = pattern(
    rf"[\"']?( \([^()]*\))?((,| and| or| field or| field and) [^.:;]{{1,80}}? fields?)?"
    rf"( fields?( of [^.,:;]{{1,60}}?)?| flag| bit| values?)*"
    rf" (?!(shall|may) (not )?be present){_VERB}",
    " and Serial fields are random",
)
BEFORE_SUBJECT = pattern(r"(\b[Tt]he|,|\band|\bor) [\"']?$", "Here the ")
BEFORE_OBJECT = pattern(
    r"^Octets? .*\b(contain|indicate|encode|represent)s? (the|an?) $", "Octets 3 to 4 contain the "
)
ELEMENT = pattern(rf"(?i) (information element|IE)( type)? {_VERB}", " IE contains a serial number")
# These open with the element's name, which is often a field's too, but describe the whole.
ABOUT_THE_WHOLE = pattern(
    r"(?i)is a type \d information element|(coded|formatted) as (shown|depicted) in figure",
    "It is coded as shown in figure 3.",
)
ALTERNATIVES = pattern(r"\b(\w+)/(\w+)(?= )", "The UL/DL rate")
NOTE = pattern(r"(?i)\(?(?:see )?note ?(\d*)[:)]", "(see NOTE 2)")
# An item of a list whose line break was lost.
RUN_ON_ITEM = pattern(r"(?<=\.)-(?= Bit )", "It sleeps.- Bit 2")

# Sentences that give a field's place
PLACE = pattern(r"(?i)\((octets?|bits?) ", "Probe kind (octet 3)")
BIT_PLACE = pattern(r"\(octet (\d+), bit (\d)\)", "Wake flag (octet 3, bit 2)")
OCTET_PLACE = pattern(
    r"[^.:(]*(?:\(\w+\) )?\(octets? (\d+)( ?(to|and|-) ?(octet )?\d+)?\)$", "Serial (octets 4 to 7)"
)
OCTET_OPENING = pattern(
    rf"(?:The |(?:When|If) present, )?({OCTET_LIST})(?: \([^()]*\))?(?:,? (?:if|when) present,?)?"
    rf"(?: it)? (?!(?:shall|may) (?:not )?be present(?! and)){_VERB}",
    "Octets 4 to 7 contain the serial number.",
)
NUMBERED_BITS = pattern(
    r"Bits? (\d)(?: ?(?:to|and|-) ?(?:bit )?(\d))?(?: of octet (\d+))?"
    r"(?: ?[-–:] ?[A-Za-z]| represents? | indicates? )",
    "Bit 2 - Wake",
)

# Shorter forms of a name
BRACKETS = pattern(r" ?\(([^()]*)\)", "Wake flag (WF)")
INDEX = pattern(r"( digit)?[ _](\d+|[a-zN](\+1)?)$", "Serial digit 2")
LITERAL_BITS = pattern(r"^([01] )+", "0 0 Kind")
VALUE_UNIT = pattern(r"(?<=[Vv]alue) in .*", "Timer value in seconds")
GENERIC_END = pattern(r"(?i) (value|field|contents?|bit|flag)$", "Serial value")
