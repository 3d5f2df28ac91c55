"""Wording by which a document names a requirement, and answers for it."""

from spacy_proto.text.regex import pattern

# Identifiers. "2A" is one part, so that "I2C" is not "I.2(c)".
ID_PART = pattern(r"[^\W\d_]+|\d{1,9}+(?:[A-Za-z](?![A-Za-z]))?", "2A")
ID_GAP = pattern(r"[ ._\-‐‑–()]{0,3}|,? (?:point |§ ?)?\(?", ")(")
# What shows that a number goes on, or began before
NUMBER_GOES_ON = pattern(r"[^\W_]|\.\d", ".5")
NUMBER_BEFORE = pattern(r"(?:\w|\d[.-])$", "4.")
ENHANCEMENT = pattern(r"[ ,:\-–_]{0,3}(?:RE[ .-]?\(?(\d\d?)\b\)?|\((\d\d?)\))", " RE(2)")
LIST_GAP = pattern(
    r"(?:,? (?:and|or|&) | ?[,/;+] ?)|( ?(?:[-–—…]|\.{2,3}) ?| (?:to|through) )", " to "
)
# These do not occur by chance: "CR 1.1" anywhere, and the others where they open a text.
DISTINCTIVE = pattern(r"[A-Za-z]{2,}[ _\-‐‑–]?\d+[._]\d", "CR 1.1")
DISTINCTIVE_OPENER = pattern(r"\d\.\d+[-‑–]\d|\d\) ?\([a-z]\b", "5.1-1")
PLAIN_NUMBER = pattern(r"[\d.]+", "1.1")

# The words before an identifier
CUE = pattern(r"(?i)\b(?:provisions?|requirements?|req\.?|controls?|part|annex) ?:? ?$", "Part ")
REFERENCE = pattern(r"(?i)\b(?:see|see also|refer to|cf\.|table|figure|section|chapter) $", "see ")
OPENING = pattern(
    r"\W*+(?:(?:\d[\d.:-]*+|[A-Z]{1,4}+|(?i:provision|requirement|req|control|annex|part|id))\W*+){0,5}",
    "4.2 Provision ",
)
_VERB = (
    r"(?i:\b(?:(?P<lacks>not|\w+n['’]t|cannot|fails? to)|(?P<partial>part(?:ial)?ly)"
    r"|(?P<planned>will|plan(?:s|ned)? to)|(?P<open>to|must|shall|should|for|of|in))"
    r"(?: yet| currently| fully)? )?"
    r"(?i:\b(?:meets?|fulfill?s?|satisf(?:y|ies)|implements?|supports?|address(?:es)?|covers?"
    r"|compl(?:y|ies|iant)|conform(?:s|ant)?)\b)"
)
VERB_BEFORE = pattern(
    rf"{_VERB}(?: (?:with|to|the|all|of|following|(?:requirement|provision|control)s?|[A-Z]{{2,}}"
    r"|[\d-]{3,}))*[:,]? $",
    "does not comply with ",
)
EXCEPTION = pattern(
    rf"{_VERB} all\b.*\b(?:except(?: for)?|exception of|apart from|other than):? $",
    "meets all but the last, except ",
)
# The words after it, up to an answer
VERB_AFTER = pattern(r"\b(?:is|are|has been|have been) (?=[a-z])|(?=will be )", "is met")
THIS_ONE = pattern(
    rf"{_VERB}(?: with| to)? (?:this|the) (?:requirement|control|provision)\b"
    r"|^(?:Th(?:is|e) )?(?i:requirement|control|provision) (?:is |has been |(?=will ))",
    "It meets this requirement.",
)
# What leads into a list of requirements that are met
ANNOUNCES_MET = pattern(
    rf"{_VERB}(?: with| to)?(?: all)?(?: of)? (?:the following|these|the \w+ (?:listed )?below)"
    r"|(?i:\bfollowing [^:]{0,60}\b(?:are|have been) (?:fully )?(?:met|fulfill?ed|implemented"
    r"|supported|satisfied)|^[\d. ]*(?:met|fulfill?ed|implemented|supported|satisfied) "
    r"(?:\w+ )?(?:requirements|controls|provisions))",
    "It meets the following:",
)

# Where an answer may start, after a title
BEFORE_ANSWER = pattern(r"^\W*+|(?:[:.)]| [-–—]) | (?=[A-Z])", ": ")

# Headers and labels, in lower case
ID_HEADER = pattern(
    r"(?:(?:tender |rf[pqi] )?(?:req(?:uirement)?|provision|control|clause)s?\.?"
    r"(?: ?(?:id|no\.?|number|ref\w*\.?|#))?)",
    "req. no.",
)
RESPONSE_HEADER = pattern(r"$|implementation|response|answer|solution|how\b", "how it is met")
# Under this stands the requirement's own text, and under the next, more about the same one.
DEMAND_LABEL = pattern(
    r"[\d. ]*(?:requirements?(?: text| description)?|control(?: text| description| statement)?"
    r"|(?:rationale and )?supplemental guidance|discussion|title)(?::|$)",
    "requirement:",
)
FIELD_LABEL = pattern(
    r"[\d. ]*(?:requirement|control|title|description|status|implement|complian|conform|support"
    r"|rationale|comment|remark|note|response|answer|result|evidence|justification|responsib"
    r"|solution|detail|part [a-z]\b)",
    "implementation status",
)
# Another list's identifier
ANY_ID = pattern(
    r"\W{0,3}(?:[A-Z]{2,4}[ -]?\d{1,2}\b(?:\.\d|[ :–-]+[A-Z]|$)|Provision \d)", "FR 2 Use"
)
COMPONENT_MUST = pattern(
    r"(?i)\b(?:components?|devices?|products?|systems?|manufacturers?) (?:must|should)\b"
    r"|\b(?:requires|demands|stipulates|specifies) that\b|\[(?:assignment|selection)\b",
    "Components must log it.",
)
# What shows that the sentence after a requirement is still the standard's
DEMAND_GOES_ON = pattern(
    r"\b(?:may|should|[Cc]omponents?|[Tt]his capability)\b", "It may be local."
)
NEGATION = pattern(r"\b(?:no|not|cannot|never)\b", "It does not lock.")
NAME_WORD = pattern(r"[^\W_]+", "log")
