"""The marks and the words by which vendors say yes and no."""

from .marks import CHECKED_BOXES, CROSSED_BOXES, EMPTY_BOXES, TICKS, USUAL_FORMS
from .regex import pattern

MARK = pattern(rf"[{''.join(USUAL_FORMS)}]\ufe0f?|(?<!\S)\[[ xX]\](?!\S)", "[x]")
# What stands around a lone mark: "Click ✗", "CR 3.1 ☐ Boot" and "Boot ✗ (planned)"
BEFORE_BUTTON = pattern(r"(?i)\b(?:click|press|tap|select|the|an?|by|with)(?: on)?$", "Click")
ITEM_LABEL = pattern(r"(?:[A-Z]{1,4}[ -]?)?\d{1,3}(?:\.\d{1,3}){0,4}\.?|[a-z]\.?", "CR 3.1")
REMARK = pattern(r" ?(?:[(\[]|[-–—] |\W*+$)", " (planned)")
# These are marks only in a choice such as "○ Yes ● No".
OFF_BUTTON = pattern(r"[○◯⚪]|\( \)", "( )")
ON_BUTTON = pattern(r"[●◉⦿⚫■▣]|\([xX•*]\)", "(x)")

# An answer, in lower case. A footnote's mark or a remark may follow it.
_MET = (
    r"(?:supported|fulfill?ed|met|implemented|compliant|complied|available|provided|included"
    r"|offered|present|satisfied|possible)"
)
_NOT = r"(?:not (?:yet |currently )?|no longer |currently not )"
_END = r"(?=[.!]?$| ?[*†‡¹²³^(\[,;–—]|:(?! ?\d)| -|\. (?!of\b)\D| (?:see|but|since|planned)\b)"
_YES = rf"yes|(?:fully )?{_MET}|compl(?:y|ies)|conforms|pass(?:ed)?"
_NO = (
    rf"no|unsupported|unavailable|unmet|non[- ]?(?:compliant|conform\w+)|{_NOT}{_MET}"
    r"|does not (?:comply|conform)|no support"
)
YES = pattern(rf"(?:{_YES}){_END}|[🟢👍☺]\ufe0f?$", "yes (since 2.0)")
NO = pattern(
    rf"(?:{_NO}){_END}|(?:×|[🔴👎☹]\ufe0f?|missing|excluded)$|{_NOT}{_MET} (?:in|on|by|at|yet)\b",
    "not implemented",
)
# Unlike "No", this says the same under any header.
DENIAL = pattern(r"not (?:yet )?(?:supported|implemented)|unsupported", "not supported")
NO_ANSWER = pattern(
    rf"(?:n/?a|n\.a|not applicable|tb[dc]|unknown|planned|(?:on (?:the )?)?roadmap)"
    rf"{_END}|coming soon|planned (?:for|in)\b|(?:in|under) development{_END}"
    r"|(?:\?|_{3,}|red (?:light|dot|circle)|(?:choose|select) an item\.?"
    r"|please (?:select|choose)\W*|(?:select|choose)(?:\.{3}|…| one))$",
    "n/a",
)
NOTHING = pattern(r"[-–—−/]{0,3}|none", "--")
# What these mean only under a header that asks for an answer
SHORT_YES = pattern(r"y|yes .*|true|c|fc|ok|full|[●•■+]", "y")
SHORT_NO = pattern(
    r"n|not (?!required|needed|only).*|no (?:support|longer)\b.*|false|nc|fail(?:ed|s)?|missing"
    r"|absent|none",
    "not in this release",
)
ONLY_AN_ANSWER = pattern(
    rf"(?i)(?:(?:[{TICKS}{CHECKED_BOXES}{EMPTY_BOXES}{CROSSED_BOXES}○●/] *)?"
    r"(?:yes|no|n/a)\b *){1,3}[☐☑☒]?\.?",
    "☐ Yes ☑ No",
)
# It only says what the marks mean: "✓ supported, ✗ not supported".
LEGEND = pattern(
    r"(?i)(?=\W|(?:legend|key):)"
    rf"(?>(?:\W*+(?:{_MET}|unsupported|unavailable|yes|not?|n/a|legend|key|means|indicates|is|the"
    r"|feature|function|fully|partly|partially|optional|standard|planned)\b)+)\W*+",
    "Key: ✓ = supported",
)
# What stands between a feature and its answer, in running text
BEFORE_ANSWER = pattern(r"[:?] | [-–—] | ?\(|\.{3} | (?=(?:Yes|No|Not|YES|NO|N/A)\b)", ": ")

# The header of a column, in lower case
ANSWER_HEADER = pattern(
    rf"(?:(?:is |are |vendor'?s? |supplier'?s? |product |feature |requirement |implementation )?"
    rf"(?:{_MET}|support|compl(?:iance|y|ies)|conform\w*|availability|fulfill?ment|answer"
    r"|response|result|status|verdict|y(?:es)? ?/ ?no?)"
    r"(?: status| by (?:the )?\w+)?) ?\??(?: ?\([^()]*\)| y(?:es)? ?/ ?no?)?[:*]?",
    "supported (y/n)",
)
# A yes or no here is about the requirement, a setting or a user, and not about the product.
OTHER_QUESTION = pattern(
    r"\b(?:requir(?:ed|es)|mandatory|optional|applicab\w+|applies|relevant|in scope|priority"
    r"|recommended|default|sl[ -]?(?:c[ -]?)?\d|security level|read\w*|writ\w+|editable|reboot"
    r"|restart|admin\w*|operator|guest|viewer|deprecated|comments?|remarks?|notes?)\b",
    "enabled by default",
)

ROW_NUMBER = pattern(r"(?:[A-Z]{1,4}[ .-]?)?\d[\d.-]*+[a-z]?\)?", "R-1.2")
QUESTION_HEADER = pattern(
    r"\b(?:features?|requirements?|questions?|capabilit(?:y|ies)|criteri(?:a|on)|controls?|items?"
    r"|functions?)$",
    "security feature",
)
# Over a first column, this says that the other headers are the features.
PRODUCT_HEADER = pattern(
    r"(?:model|product|device|variant|part|order|sku)s?(?: (?:name|number|no\.?|code))?", "sku"
)

# A feature
IEC_REQUIREMENT = pattern(r"\b(?:CR|EDR|HDR|NDR|SAR)[ -]?([1-7]\.\d\d?)\b", "EDR 3.14")
# To lack this is no weakness, and to have it no claim.
UNWANTED = pattern(
    r"(?i)(?:(?:has|uses|contains|any|factory) )?"
    r"(?:(?:default|universal|shared) (?:password|credential|account)|hard-? ?coded|back ?door"
    r"|known vulnerabilit|unencrypted|unauthenticated|unsigned firmware|(?:plain|clear)[- ]?text)",
    "Hard-coded keys",
)

# What leads into a list or a table
LIST_OF_LACKS = pattern(
    rf"(?i)\b(?:{_NOT}(?:supported|fulfill?ed|met|implemented|compliant|available|provided"
    r"|included|offered)"
    r"|(?:does|do)(?: not|n['’]t) (?:yet |currently )?(?:support|provide|offer|implement"
    r"|include|have)"
    r"|(?:unsupported|missing|planned|removed|unavailable) (?:security )?"
    r"(?:features?|functions?|functionality|capabilities)"
    r"|(?:are|is) unsupported|(?:has|have|is) no(?: support for)?(?=:)|lacks(?=:| the following))\b"
    r"|^[\d. ]*unsupported\b",
    "These ciphers are not yet supported:",
)
CONDITION = pattern(
    r"(?i)\b(?:if|when|unless|(?:for|in|on) the following (?!features|functions)|instead|except"
    r"|other than|supported (?:and|or|vs\.?)|and supported)\b",
    "If it fails:",
)
LIST_OF_FEATURES = pattern(
    rf"(?i)\b(?:{_MET}|supports|provides|offers|instead|alternatives?|workarounds?|use)\b",
    "Use these instead:",
)
