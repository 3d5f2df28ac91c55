"""Wording around names and versions."""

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
_MARKER = r"(?:versions?:?|ver\.|editions?|ed\.?|v\.?)"
_VERSION = (
    r"(\d{1,4}(?:[._]\d{1,2}){0,2})(?:[ce]\b|[- ]?bits?\b)?"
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
    r"(?i)\+|,? \(?(?:or|and) (?:an? |any )?(?:later|higher|newer|above|better|greater"
    r"|up\b|stronger|more)"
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
    r"|(?:of )?at least|is|of|up to(?: version)?)(?= v?\d)",
    " versions below 1.2",
)

# What is said of a list of names
_GENERIC = (
    r"(?:(?:radio|transceiver|adapter)s?"
    r"|(?:protocol|service|server|client|daemon|agent|algorithm|cipher|suite|version|standard"
    r"|connection|interface|port|function|feature|option|module|chip|mode|certificate|tunnel|key)s?"
    r"|support|access|encryption|hashing|security|authentication|mounting|certification|compliance"
    r"|functionality|capability|communication|tagging|modem|receiver|api|marked"
    r"|personal|enterprise|psk|sae)\b"
)
TAIL = rf"(?:[+)]|[- ]{_GENERIC}){{0,4}}"
_ADJECTIVE = (
    r"(?:insecure|unsecured?|unencrypted|legacy|obsolete|weak|old(?:er)?|plain"
    r"|outdated|deprecated|clear ?text)"
)
LEAD = (
    rf"(?: (?:the|an?|any|for|of|use|such as|like|including|e\.g\.,?|either|both|{_ADJECTIVE}"
    rf"|cryptographic|{_GENERIC}))"
    r"{0,6}[ :(]{1,3}$"
)
OFFER = (
    r"(?:support|offer|provide|implement|include|use|allow|accept|permit|contain|have"
    r"|run)(?:s|ed|d)?"
)
_IS = r"(?:is|are|was|were|has been|have been)"
OFF = r"(?:disabled|deactivated|(?:turned |switched )?off|inactive|closed)"
DISABLE = r"(?:disabl|deactivat)(?:e|ing)|(?:turn|switch) off"
DEFAULT = (
    r"(?:by default|per default|as (?:a |the )?(?:factory )?default|\(default\)"
    r"|as delivered|on delivery|out of the box|in the (?:factory|default))"
)
IN_LIST = pattern(
    rf"(?i){TAIL}(?: ?[,/&(+] ?| ?,? (?:and/or|and|or|nor|as well as) )(?:(?:an?|the"
    rf"|IEEE|{_ADJECTIVE}) ?)?",
    ", or ",
)
CLAUSE_BREAK = pattern(
    r"(?i);|\. |\b(?:but|however|whereas|while|because|so)\b"
    r"|(?<=supported),| and (?=(?:use|support|offer|provide)s\b)",
    "but",
)
# Each stance, by the words before a list and those after it. The first that fits counts.
STANCES = {
    "always on": (
        pattern(
            rf"(?i)(?:cannot|not possible to|no way to) (?:{DISABLE}){LEAD}", "cannot disable "
        ),
        pattern(
            rf"(?i){TAIL} (?:can(?:not| not) be {OFF}|{_IS} always (?:on|enabled|active))",
            " is always on",
        ),
    ),
    "off by default": (
        pattern(rf"(?i){OFF} by default{LEAD}", "Off by default: "),
        pattern(
            rf"(?i){TAIL}(?::| {_IS})? \(?(?:(?:{OFF}|not (?:enabled|active)) {DEFAULT}"
            rf"|default:? {OFF})",
            " is disabled by default",
        ),
    ),
    "on by default": (
        pattern(rf"(?i)enabled by default{LEAD}", "Enabled by default: "),
        pattern(
            rf"(?i){TAIL}(?::| {_IS})? \(?(?:enabled|activated|active|on|open) {DEFAULT}",
            " is on by default",
        ),
    ),
    "switchable": (
        pattern(rf"(?i)(?<!not )\b(?:{DISABLE})(?:(?:/| or )enable)?{LEAD}", "to disable the "),
        pattern(
            rf"(?i){TAIL} (?:can|may) (?:\w+ )?be (?:\w+(?: or | and |/))?{OFF}",
            " can be turned off",
        ),
    ),
    "lacks": (
        pattern(
            r"(?i)(?:\b(?:no|neither|instead of|rather than|in place of|removed|dropped|free "
            r"(?:of|from))"
            rf"|(?:(?:\bnot|cannot|never|no longer)(?: currently| yet)?) {OFFER}|(?:,"
            rf"|and) not|(?:delivered|supplied|ships|comes) without){LEAD}",
            "does not support the ",
        ),
        pattern(
            rf"(?i){TAIL}(?::| -| {_IS})? \(?(?:(?:currently )?(?:not|no longer|never) "
            r"(?:currently |yet )?"
            r"(?:supported|available|offered|provided|implemented|included|present|used|accepted|possible)"
            r"|unsupported|removed|dropped|none\b)",
            " are not supported",
        ),
    ),
    "off": (
        pattern(rf"(?i)\b(?:rejects|refuses){LEAD}", "refuses "),
        pattern(
            rf"(?i){TAIL} {_IS} (?:permanently |now )?(?:{OFF}|rejected|refused|blocked)",
            " is disabled",
        ),
    ),
}
BY_DEFAULT = pattern(rf"(?i){DEFAULT}", "By default")
STATE = pattern(rf"(?i){TAIL} {_IS} (?:(?P<on>enabled|activated|active|on\b)|{OFF})", " is off")
UNQUALIFIED = pattern(
    rf"(?i){TAIL} ?(?:$|[.,;)(|]|(?:and|{_IS}|any ?more|at all|since|as of|due"
    r"|for security|from|in (?:version|firmware|release|v?\d))\b"
    r"|(?:by|on|in|for) (?:the|this|these) (?:device|product|unit|model|version"
    r"|release|firmware|series))",
    " by this device",
)
NEGATION = pattern(
    r"(?i)\b(?:not|no|never|cannot|without|except|unlike|avoid|whether|replace\w*)\b", "not"
)
DOUBT_AFTER = pattern(
    r"(?i)://|[-_ ](?:supplicant|is an? (?:\w+ )?protocol|alg|pass-?through|helper"
    rf"|attack)|{TAIL} (?:\w+ ){{0,2}}(?:{_IS} (?:not|no longer|(?:considered "
    rf"|an? )?{_ADJECTIVE}|vulnerable)"
    r"|(?:should|must|do|does) not|cannot|will|is planned)\b",
    " is insecure",
)
CONDITION = pattern(r"(?i)\b(?:if|when|unless|once|until|ensure|make sure)\b", "If")
ONLY_BEFORE = pattern(rf"(?i)\b(?:(?:only|exclusively)(?: {OFFER}| over| via)?){LEAD}", "only ")
ONLY_AFTER = pattern(rf"(?i){TAIL} \(?(?:only|exclusively)\b", " only")
ROW_LABEL = pattern(r"(?i)(?:[^:]{0,60}: )?(?:supports? (?:for |of )?|IEEE ?)?", "Protocols: ")
NOT_THE_PRODUCT = pattern(
    r"(?i)(?:prohibited|blocked) port|port.forward|glossar|abbreviation|acronym"
    r"|references|trademark|open.source",
    "Glossary",
)
# Things that have no name: how a ban speaks of one, how a document has one, and how it has none.
DESCRIBED = {
    "fan": (
        pattern(r"(?i)fan-?less", "fanless"),
        pattern(
            r"(?i)\b(?:\d|two|four|cooling|redundant|swappable|internal) fans?\b|\bfan "
            r"(?:module|tray)",
            "2 fans",
        ),
        pattern(r"(?i)\bfan-?(?:less|free)\b|passive(?:ly)? cool|convection cool", "fanless"),
    ),
    "defaultpassword": (
        pattern(
            r"(?i)(?:default|universal|factory|factory-set) (?:password|credential)",
            "default password",
        ),
        pattern(
            r"(?i)(?:default|initial|factory)[^.]{0,60}\bpassword(?: is|:| =)? [\"'“(]?"
            r"(?:admin|root|password|\d{4,})\w*[\"'”)]?(?:$|[.,; ]*$|[.,;\"'”)]| and)"
            r"|\badmin ?/ ?admin\b",
            'The default password is "admin".',
        ),
        pattern(
            r"(?i)\bno (?:universal |factory )?default (?:password|credential)"
            r"|\b(?:unique|individual|device-specific) (?:default|initial|factory) password"
            r"|(?:ships|comes|delivered) with an? (?:unique|individual|random) password",
            "has no default password",
        ),
    ),
}

# A size that stands apart from its algorithm is moved to it.
KEY_SIZE_APART = pattern(
    r"\b(AES|RSA|ECC|ECDSA)((?: [a-z]{1,12}){0,9}?) (?:keys? |with |of )[a-z ]{0,30}?"
    r"(\d{3,4})[ -]?bits?\b(?: or (?:longer|more|higher))?",
    "RSA keys of 2048 bits",
)
