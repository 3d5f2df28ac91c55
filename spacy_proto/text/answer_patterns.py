"""The marks and the words by which vendors say yes and no."""

from .marks import USUAL_FORMS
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
# This answers for what follows it, and not for its row.
LABELLED_LIST = pattern(r"(?i)(?:not |un)?supported: .*, ", "Not supported: FTP, SMB")
# Unlike "No", this says the same under any header.
DENIAL = pattern(r"not (?:yet )?(?:supported|implemented)|unsupported", "not supported")
_QUALIFIED = rf"(?:yes|{_MET})[ ,(–—-]{{1,3}}"
_PARTLY = r"(?:part(?:ial(?:ly)?|ly)|in part|mostly|largely)"
PARTIAL = pattern(
    rf"(?:{_PARTLY}|limited|not (?:fully|completely))"
    rf"(?:[ -](?:{_MET}|compliance|complies|support|coverage|yes))?{_END}|\([✓✔xy]\)$"
    rf"|{_QUALIFIED}(?:(?:but |only )?{_PARTLY}|except|with (?:limitation|restriction|exception"
    r"|deviation))",
    "yes, with limitations",
)
PLANNED = pattern(
    rf"(?:planned|(?:on (?:the )?)?roadmap|(?:in|under) development|future(?: release)?){_END}"
    rf"|coming soon|planned (?:for|in)\b|(?:will|to) be (?:{_MET}|added)\b"
    rf"|{_QUALIFIED}(?:planned|in a (?:future|later))",
    "planned for may",
)
_OWNER = (
    r"(?:(?:operational |operating |it )?environment|customer|(?:system )?integrator|asset owner)"
)
_ANYONE = rf"(?:{_OWNER}|operator|(?:end[ -])?user|organi[sz]ation|system)"
DUTY = pattern(
    rf"(?:(?:(?:must|shall|to) be )?{_QUALIFIED})?"
    rf"(?:(?:by|through|in) (?:the )?{_OWNER}|(?:at|on) (?:the )?system level)(?:{_END}|\))"
    rf"|(?:the )?(?:{_ANYONE}(?:['’]s)? responsib\w+|responsibility of (?:the )?{_ANYONE}){_END}",
    "met by the environment",
)
NO_ANSWER = pattern(
    rf"(?:n/?a|n\.a|not (?:applicable|relevant|assessed)|out of scope|tb[dc]|unknown){_END}"
    r"|(?:\?|_{3,}|red (?:light|dot|circle)|(?:choose|select) an item\.?"
    r"|please (?:select|choose)\W*|(?:select|choose)(?:\.{3}|…| one))$",
    "n/a",
)
NOTHING = pattern(r"[-–—−/]{0,3}|none", "--")
PICTURE = pattern(r"^[⚠◐◑➖\U0001f300-\U0001faff]\ufe0f? (?=\w)", "🚧 planned")
# What these mean only under a header that asks for an answer
SHORT_YES = pattern(
    r"y|yes .*|true|c|fc|ok|full|complete|done|covered|standard|[●•■+]|(?:the )?(?:product|device"
    rf"|component)|(?:fully )?{_MET} (?:by|via|through|with|using|in|for|as|since)\b.*|🟢.*",
    "met by a tpm",
)
SHORT_NO = pattern(
    r"n|not (?!required|needed|only).*|no (?:support|longer)\b.*|false|nc|fail(?:ed|s)?|missing"
    r"|absent|none|gap|🔴.*",
    "not in this release",
)
SHORT_PARTIAL = pattern(rf"pc|shared|hybrid|(?:{_PARTLY} |[⚠🟡🟠🔶◐◑]).*", "pc")
SHORT_PLANNED = pattern(r"pending|in progress|to ?do|(?:planned |[🚧🔜⏳]).*", "in progress")
SHORT_DUTY = pattern(rf"(?:(?:{_MET} )?by )?(?:the )?{_ANYONE}|external|inherited", "customer")
SHORT_NOTHING = pattern(r"not (?:required|needed|applicable|relevant)\b.*", "not required")
# What follows the answer in "Yes, by a TPM"
AFTER_ANSWER = pattern(r"(?:[:,;.]| [-–—]) | ?\(| (?=(?:by|via|through|with|using|in) )", ", ")
ONLY_AN_ANSWER = pattern(
    rf"(?i)(?:(?:[{''.join(USUAL_FORMS)}○●/]\ufe0f? *)?"
    rf"(?:yes|no|n/a|(?:not |fully |{_PARTLY} )?{_MET}|{_PARTLY}|planned|not applicable)"
    r"\b *){1,5}[☐☑☒]?\.?",
    "☐ Yes ☑ No",
)
# It only says what the marks mean: "✓ supported, ✗ not supported".
LEGEND = pattern(
    r"(?i)(?=\W|(?:legend|key):)"
    rf"(?>(?:\W*+(?:{_MET}|unsupported|unavailable|yes|not?|n/a|legend|key|means|indicates|is|the"
    r"|feature|function|fully|partly|partially|optional|standard|planned)\b)+)\W*+",
    "Key: ✓ = supported",
)
# A code that a legend defines, before its meaning or after it: "PC = Partly", "Partly (PC)"
LEGEND_LABEL = pattern(r"(?i)(?:(?:legend|key|notes?|codes?|where):? )?", "Key: ")
CODE_BEFORE = pattern(
    r"""(?<![^ ,;(])["“']?(?:([A-Za-z]{1,2}|N/A|[A-Z]{3}(?= ?=))["”']?(?: ?[=:]| [-–—] | means )"""
    r"""|([^\w\s"“'(),;.:=]\ufe0f?)["”']?(?: ?[=:]| (?=[A-Za-z])))""",
    "PC = ",
)
CODE_AFTER = pattern(r"(?:^|[,;:] |\bor )([A-Za-z -]{2,30}) \(([A-Z]{1,3})\)", "Compliant (C)")
MEANING_OPENER = pattern(
    r"^(?:[\w-]+ ){0,3}(?:is|are) |^(?:feature|function|requirement) ", "it is "
)
LAST_OF_LIST = pattern(r"[,;](?: [^ ,;]++){1,3}$", "SSH, FTP")
BETWEEN_ANSWERS = pattern(r"[,;] | \| ", "; ")
# What stands between a feature and its answer, in running text
BEFORE_ANSWER = pattern(r"[:?] | [-–—] | ?\(|\.{3} | (?=(?:Yes|No|Not|YES|NO|N/A)\b)", ": ")

# The header of a column, in lower case
ANSWER_HEADER = pattern(
    rf"(?:(?:is |are |vendor'?s? |supplier'?s? |product |feature |requirement |implementation )?"
    rf"(?:{_MET}|support|compl(?:iance|y|ies)|conform\w*|availability|fulfill?ment|answer"
    r"|response|result|status|verdict|coverage|assessment|responsib\w+(?: role| party)?"
    r"|y(?:es)? ?/ ?no?)(?: status| level| code| statement| by(?: (?:the )?\w+)?)?) ?\??"
    r"(?: ?\([^()]*\)| \w{1,3}(?: ?/ ?\w{1,7}){1,4})?[:*]?",
    "supported (y/n)",
)
# Beside "Support", this is the requirement's own: mandatory or recommended.
VAGUE_HEADER = pattern(r"status", "status")
LEVEL_HEADER = pattern(r"(?:sl|security level)[ -]?(?:[ac][ -]?)?[1-4]", "sl-c 2")
REMARK_HEADER = pattern(
    r"\b(?:comments?|remarks?|notes?|details?|rationale|justification|evidence|implementation|how"
    r"|explanation|mitigations?|(?:counter)?measures?|workarounds?|recommend\w+|response|answer)\b",
    "vendor's remarks",
)
TITLE_HEADER = pattern(
    r"(?:(?:security|component|requirement|control) )?(?:title|name|text|requirement|question"
    r"|feature|control|provision)s?|requirement description",
    "requirement title",
)
# A yes or no here is about the requirement, a setting or a user, and not about the product.
OTHER_QUESTION = pattern(
    r"\b(?:requir(?:ed|es)|mandatory|optional|applicab\w+|applies|relevant|in scope|priority"
    r"|recommended|default|sl[ -]?(?:c[ -]?)?\d|security level|read\w*|writ\w+|editable|reboot"
    r"|restart|admin\w*|operator|guest|viewer|deprecated|measures|comments?|remarks?|notes?"
    # A security target's operations on its requirements
    r"|iter(?:ations?|ated)?|ref(?:ined|inements?)?|ass(?:ignments?)?|sel(?:ections?)?|extended)\b",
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
REQUIREMENT = pattern(r"\b[A-Z]{2,4}(?:[ -]?\d\.|-)\d\d?\b|\bshall\b|\?", "AC-7")
# A requirement's or a question's own wording. What a user "shall" do is advice, and what the
# TSF shall do is a security target's claim.
DEMAND = pattern(
    r"\?$|(?i:(?<!user )(?<!you )(?<!customer )(?<!operator )(?<!owner )(?<!integrator )"
    r"(?<!TSF )(?<!TOE )\bshall\b)",
    "Components shall log it.",
)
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
    r"|include|have|meet|fulfill?|satisfy|comply with)"
    r"|(?:unsupported|missing|removed|unavailable) (?:security )?"
    r"(?:features?|functions?|functionality|capabilities)"
    r"|(?:are|is) unsupported|(?:has|have|is) no(?: support for)?(?=:)|lacks(?=:| the following))\b"
    r"|^[\d. ]*unsupported\b",
    "These ciphers are not yet supported:",
)
LIST_OF_PLANS = pattern(
    rf"(?i)\b(?:(?:planned|upcoming|future) (?:security )?(?:features?|functions?|functionality"
    rf"|capabilities|work|enhancements)|(?:are|is) planned|will be (?:{_MET}|added)(?= in an? ))\b"
    r"|^[\d. ]*(?:(?:product |security )?roadmap|planned|coming soon)\b",
    "Planned features",
)
LIST_OF_DUTIES = pattern(
    rf"(?i)\b(?:(?:you|{_ANYONE}s?) (?:is|are|remains?) (?:solely )?responsible for"
    rf"|(?:your|{_OWNER}(?:['’]s)?) responsibilit(?:y|ies)"
    rf"|be {_MET} by the {_OWNER}|objectives for the {_OWNER})\b",
    "You are responsible for:",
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
