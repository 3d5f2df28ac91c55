"""Wording around names and versions, and the forms of a requirement."""
# ruff: noqa: E501

from spacy_proto.text.regex import pattern

SIGNS = str.maketrans(
    dict.fromkeys("−–—‒‐‑－", "-")
    | dict.fromkeys("º˚", "°")
    | {"℃": "°C", "℉": "°F", "～": "~", "…": "...", "、": ",", "，": ",", "：": ":", "’": "'"}
    | {"×": "x", "μ": "µ", "®": "", "™": "", "*": "", "`": ""}
)
WORD = pattern(r"[a-z]{3,}", "latency")

# Names
PIECE = pattern(r"[A-Za-z]+?(?=[vV]\d)|[A-Za-z]+|\d+", "SNMPv3")
JOINT = pattern(r" ?[-./_(]? ?", "-")
ACRONYM = pattern(r"[a-z]?[A-Z][a-z]*[A-Z][A-Za-z]*?(?=[vV]\d|s?\b)|[A-Z]{2,}\d*\b", "GOOSE")
STANDARD = pattern(
    r"(?:IEC|EN|ISO|IEEE|UL|RFC|ETSI|MIL-STD)(?:[ /](?:IEC|EN|TS|Std))?[ -]?"
    r"(\d{3} \d{3}\b|\d{3,5}(?:[-.]\d{1,3}[A-Za-z]{0,2}){0,3})|(802\.\d\d?[A-Za-z]{0,2})",
    "EN 61000-6-2",
)
LONGER_NUMBER = pattern(r"[-.]\d", "-3")
_MARKER = r"(?:versions?:?|ver\.|editions?|ed\.?|v\.?)"
_VERSION = (
    r"(\d{1,4}(?:\.\d{1,2}){0,2})(?:[ce]\b|[- ]?bits?\b)?"
    r"(?![\da-z%]|[.,]\d{3}|\.[\dx]| ?(?:x\b|[gm]hz|[gmk]b|v\b|ports?|seconds|char))"
)
FIRST_VERSION = pattern(
    rf"(?i)(?: protocols?| encryption|\))?:? ?[-(_]?({_MARKER} ?)?{_VERSION}", " version 1.2"
)
NEXT_VERSION = pattern(
    rf"(?i) ?(?:(to|through|-)|,? ?(?:and|or|nor)|[,/&]) ?(?:{_MARKER} ?)?{_VERSION}", ", v2c"
)
_SIZES = r"((?:\d{3,4}(?:[- ]?bits?)?(?:/|,? or |,? and |, )){0,3}\d{3,4})[- ]?bits?"
KEY_SIZE_BEFORE = pattern(rf"(?i)\b{_SIZES} $", "128-bit ")
KEY_SIZE_AFTER = pattern(rf"(?i)(?: \(?[a-z]+:?){{0,9}}? \(?{_SIZES}", " keys of 2048 bits")
DIGITS = pattern(r"\d+", "128")
OR_LATER = pattern(
    r"(?i)\+|,? \(?(?:or|and) (?:an? |any )?(?:later|higher|newer|above|better|greater|up\b|stronger|more)"
    r"| (?:as a |at a )?minimum",
    " or later",
)
OR_EARLIER = pattern(r"(?i),? \(?(?:or|and) (?:earlier|lower|older|below)", " and older")
AT_LEAST = pattern(r"(?i)(?:at least|minimum(?: of)?|min\.|≥|>=) ?$", "at least ")
BELOW = pattern(
    r"(?i)(?:below|before|prior to|(?:older|lower|earlier|less|shorter) than|<) ?$", "below "
)
BOUND_BETWEEN = pattern(
    r"(?i)(?: protocol)?(?: versions?)? (?:(below|before|prior to|(?:older|lower|earlier) than)"
    r"|(?:of )?at least|is|of)(?= v?\d)",
    " versions below 1.2",
)

# What is said of a list of names
_GENERIC = (
    r"(?:(?:protocol|service|server|client|daemon|agent|algorithm|cipher|suite|version|standard"
    r"|connection|interface|port|function|feature|option|module|chip|mode|certificate|tunnel|key)s?"
    r"|support|access|encryption|hashing|security|authentication|mounting|certification|compliance"
    r"|functionality|capability|communication|tagging|modem|receiver|api|marked|personal|enterprise|psk|sae)\b"
)
_TAIL = rf"(?:[+)]|[- ]{_GENERIC}){{0,4}}"
_ADJECTIVE = r"(?:insecure|unsecured?|unencrypted|legacy|obsolete|weak|old(?:er)?|plain|outdated|deprecated|clear ?text)"
_LEAD = (
    rf"(?: (?:the|an?|any|for|of|use|such as|like|including|e\.g\.,?|either|both|{_ADJECTIVE}"
    rf"|cryptographic|{_GENERIC}))"
    r"{0,6}[ :(]{1,3}$"
)
_OFFER = r"(?:support|offer|provide|implement|include|use|allow|accept|permit|contain|have|run)(?:s|ed|d)?"
_IS = r"(?:is|are|was|were|has been|have been)"
_OFF = r"(?:disabled|deactivated|(?:turned |switched )?off|inactive|closed)"
_DISABLE = r"(?:disabl|deactivat)(?:e|ing)|(?:turn|switch) off"
_DEFAULT = r"(?:by default|per default|as (?:a |the )?(?:factory )?default|\(default\)|as delivered|on delivery|out of the box|in the (?:factory|default))"
IN_LIST = pattern(
    rf"(?i){_TAIL}(?: ?[,/&(+] ?| ?,? (?:and/or|and|or|nor|as well as) )(?:(?:an?|the|IEEE|{_ADJECTIVE}) ?)?",
    ", or ",
)
CLAUSE_BREAK = pattern(r"(?i);|\. |\b(?:but|however|whereas|while|because|so)\b", "but")
# Each stance, by the words before a list and those after it. The first that fits counts.
STANCES = {
    "always on": (
        pattern(rf"(?i)(?:cannot|not possible to|no way to) (?:{_DISABLE}){_LEAD}", "cannot disable "),
        pattern(rf"(?i){_TAIL} (?:can(?:not|'t| not) be {_OFF}|{_IS} always (?:on|enabled|active))", " is always on"),
    ),
    "off by default": (
        pattern(rf"(?i){_OFF} by default{_LEAD}", "Off by default: "),
        pattern(
            rf"(?i){_TAIL}(?::| {_IS})? \(?(?:(?:{_OFF}|not (?:enabled|active)) {_DEFAULT}|default:? {_OFF})",
            " is disabled by default",
        ),
    ),
    "on by default": (
        pattern(rf"(?i)enabled by default{_LEAD}", "Enabled by default: "),
        pattern(rf"(?i){_TAIL}(?::| {_IS})? \(?(?:enabled|activated|active|on|open) {_DEFAULT}", " is on by default"),
    ),
    "switchable": (
        pattern(rf"(?i)(?<!not )\b(?:{_DISABLE})(?:(?:/| or )enable)?{_LEAD}", "to disable the "),
        pattern(rf"(?i){_TAIL} (?:can|may) (?:\w+ )?be (?:\w+(?: or | and |/))?{_OFF}", " can be turned off"),
    ),
    "lacks": (
        pattern(
            rf"(?i)(?:\b(?:no|neither|instead of|rather than|in place of|removed|dropped|free (?:of|from))"
            rf"|(?:(?:\bnot|n't|cannot|never|no longer)(?: currently| yet)?) {_OFFER}|(?:,|and) not|(?:delivered|supplied|ships|comes) without){_LEAD}",
            "does not support the ",
        ),
        pattern(
            rf"(?i){_TAIL}(?::| -| {_IS})? \(?(?:(?:currently )?(?:not|no longer|never) (?:currently |yet )?"
            r"(?:supported|available|offered|provided|implemented|included|present|used|accepted)"
            r"|unsupported|removed|dropped|none\b)",
            " are not supported",
        ),
    ),
    "off": (
        pattern(rf"(?i)\b(?:rejects|refuses){_LEAD}", "refuses "),
        pattern(rf"(?i){_TAIL} {_IS} (?:permanently |now )?(?:{_OFF}|rejected|refused|blocked)", " is disabled"),
    ),
}  # fmt: skip
BY_DEFAULT = pattern(rf"(?i){_DEFAULT}", "By default")
UNQUALIFIED = pattern(
    rf"(?i){_TAIL} ?(?:$|[.,;)(|]|(?:and|{_IS}|any ?more|at all|since|as of|due|for security|from|in (?:version|firmware|release|v?\d))\b"
    r"|(?:by|on|in|for) (?:the|this|these) (?:device|product|unit|model|version|release|firmware|series))",
    " by this device",
)
NEGATION = pattern(
    r"(?i)\b(?:not|no|never|cannot|without|except|unlike|avoid|whether)\b|n't", "not"
)
DOUBT_AFTER = pattern(
    rf"(?i)://|[-_ ](?:supplicant|is an? (?:\w+ )?protocol|alg|pass-?through|helper|attack)|{_TAIL} (?:\w+ ){{0,2}}(?:{_IS} (?:not|no longer|(?:considered |an? )?{_ADJECTIVE}|vulnerable)"
    r"|(?:should|must|do|does|will) not|cannot)\b",
    " is insecure",
)
CONDITION = pattern(r"(?i)\b(?:if|when|unless|once|until|ensure|make sure)\b", "If")
ONLY_BEFORE = pattern(rf"(?i)\b(?:(?:only|exclusively)(?: {_OFFER}| over| via)?){_LEAD}", "only ")
ONLY_AFTER = pattern(rf"(?i){_TAIL} \(?(?:only|exclusively)\b", " only")
ROW_LABEL = pattern(r"(?i)(?:[^:]{0,60}: )?(?:supports? (?:for |of )?|IEEE ?)?", "Protocols: ")
NOT_THE_PRODUCT = pattern(r"(?i)(?:prohibited|blocked) port|port.forward|glossar|abbreviation|acronym|references|trademark|open.source", "Glossary")
# Things that have no name: how a ban speaks of one, how a document has one, and how it has none.
DESCRIBED = {
    "fan": (
        pattern(r"(?i)fan-?less", "fanless"),
        pattern(r"(?i)\b(?:\d|two|four|cooling|redundant|swappable|internal) fans?\b|\bfan (?:module|tray)", "2 fans"),
        pattern(r"(?i)\bfan-?(?:less|free)\b|passive(?:ly)? cool|convection cool", "fanless"),
    ),
    "defaultpassword": (
        pattern(r"(?i)(?:default|universal|factory|factory-set) (?:password|credential)", "default password"),
        pattern(
            r"(?i)(?:default|initial|factory)[^.]{0,60}\bpassword(?: is|:| =)? [\"'“(]?"
            r"(?:admin|root|password|\d{4,})\w*[\"'”)]?(?:$|[.,; ]*$|[.,;\"'”)]| and)|\badmin ?/ ?admin\b",
            'The default password is "admin".',
        ),
        pattern(
            r"(?i)\bno (?:universal |factory )?default (?:password|credential)"
            r"|\b(?:unique|individual|device-specific) (?:default|initial|factory) password",
            "has no default password",
        ),
    ),
}  # fmt: skip

# Requirements
_MODAL = r"(?:shall|must|should|may|will|(?:is|are|has|have) to)"
MODAL = pattern(rf"(?i)\b(?:{_MODAL}|can|is|are)\b", "shall")
CLAUSES = pattern(
    rf"(?i);|(?<!e\.g)(?<!i\.e)(?<!min)(?<!max)\. (?=(?-i:[A-Z]))|\b(?:and|but)(?= (?:it )?{_MODAL}\b)"
    rf"|(?:, and|,? but|,)(?= [\w./-]+(?: [\w./-]+)? (?:shall|must|is|are) (?:not|prohibited|forbidden|be {_OFF}))",
    "SSH; no Telnet",
)
_PRESENT = r"(?:supported|offered|provided|implemented|included|used|allowed|accepted|acceptable|permitted|present|available)"
BAN = pattern(
    rf"(?i)\b(?:{_MODAL} (?:not|never|neither)|does not|cannot) (?:support|offer|provide|implement|include|use|contain|have"
    rf"|run|expose|employ|rely|depend|require|ship|come|be (?:{_PRESENT}|(?:delivered|shipped|supplied|fitted|equipped) with))\b"
    rf"|\b(?:is|are) not {_PRESENT}|\bnot (?:allowed|permitted|to be used)|\b(?:prohibited|forbidden|banned|disallowed)\b(?! (?:for use|or|and)\b)"
    r"|\b(?:have|has|contains?|uses?|be) no\b(?! (?:more|less|fewer|\w+er) than)|\bfree (?:of|from)\b(?! charge)|\bfan-?less\b|\bunder no circ"
    rf"|^ ?(?:no|neither) (?!(?:more|less|fewer) than)(?:(?!.*\b{_MODAL}\b)|(?=.*\b(?:be {_PRESENT}|exist)))",
    "shall not offer Telnet",
)
# These forbid a named thing, but else ask for a protection: "shall not accept unsigned firmware".
REFUSAL = pattern(
    rf"(?i)\b{_MODAL} (?:(?:not|never) (?:accept|allow|permit|negotiate|fall back)|reject|refuse|be (?:rejected|refused|removed)|not be (?:possible|required))",
    "shall reject",
)
SWITCHABLE = pattern(
    rf"(?i)\b(?:(?:possible|able|ability|option|means) to|allow\w* (?:\w+ ){{0,3}}|can|support) ?(?:{_DISABLE})"
    rf"|\b(?:can be|capable of being|able to be) {_OFF}",
    "possible to disable",
)
OFF_BY_DEFAULT = pattern(
    rf"(?i)\b(?:be|is|are) {_OFF}\b|\bnot be (?:enabled|active)|{_OFF} {_DEFAULT}", "be disabled"
)
EXCEPTION = pattern(r"(?i)\b(?:without|unless|except|other than)\b", "without")
UNPROTECTED = pattern(r"(?i)\b(?:unencrypted|unsecured?|plain|insecure|clear ?text) \n|\n without", "unencrypted \n")
EXAMPLE = pattern(
    r"(?i)\b(?:such as|(?<=, )as (?:with|in)\b|e\.g\b|for (?:example|instance)|like|etc\b|or (?:an? |any )?(?:equivalent|comparable|similar|other|another))",
    "such as",
)
IS_PRESENT = pattern(
    rf"(?i)\w+(?: to)?(?: be)? (?:{_PRESENT}|required|mandatory|possible|needed|built|fitted|integrated)",
    "shall be supported",
)
ENDS_NAME = pattern(
    rf"(?i){_TAIL}(?:-based|-compliant|[- ]capable| profile \w)? ?(?:$|[^\w ](?!\d)|(?:{_MODAL}|be|is|are|and|or|for|to|with|in|on|as|at|by|over|via|of|that|which"
    r"|according|per|from|only|without|including|instead|rather|when|certified|compliant|required|mount\w*|enabled|disabled|can|such|so)\b)",
    " server for",
)
# "Users shall not be allowed to ..." asks for a protection.
BANNED_ACT = pattern(r"(?i)\b(?:allowed|permitted|prohibited|forbidden) (?:to|from|without|unless)\b", "allowed to")
OTHER_THAN = pattern(r"(?i)\b(?:other than|except|but) $", "other than ")
OR_BEFORE = pattern(r"(?i)\w,? or (?:an? )?$", "a key or ")
OR_AFTER = pattern(rf"(?i){_TAIL}(?:, [^,]{{1,30}}){{0,4}},? or \w", " server or a key")
OR = pattern(r"(?i)\bor\b|\(", "or")
PURPOSE = pattern(r"(?i)\b(?:(?<!support )for|in|(?<!rely )(?<!depend )on|over|via|through|anonymous|unauthenticated)(?: the| an?)? $", "for the ")
ASKS_FOR = pattern(
    rf"(?i)\b(?:{_OFFER}|compl\w+ with|conform\w* to|according to|certified(?: to)?){_LEAD}",
    "support ",
)
