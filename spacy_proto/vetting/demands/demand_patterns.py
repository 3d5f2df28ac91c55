"""The forms of a requirement: bans, choices and examples."""

from spacy_proto.text.regex import pattern

from .patterns import DEFAULT, DISABLE, LEAD, OFF, OFFER, TAIL

_MODAL = r"(?:shall|must|should|may|will|(?:is|are|has|have) to)"
MODAL = pattern(rf"(?i)\b(?:{_MODAL}|can|is|are)\b", "shall")
CLAUSES = pattern(
    r"(?i);|(?<!e\.g)(?<!i\.e)(?<!min)(?<!max)\. (?=(?-i:[A-Z]))|\b(?:and|but)(?= "
    rf"(?:it )?{_MODAL}\b)"
    r"|(?:, and|,? but|,)(?= [\w./-]+(?: [\w./-]+)? (?:shall|must|is|are) (?:not"
    rf"|prohibited|forbidden|be {OFF}))",
    "SSH; no Telnet",
)
_PRESENT = (
    r"(?:supported|offered|provided|implemented|included|used|allowed|accepted"
    r"|acceptable|permitted|present|available|fitted|built in|integrated|delivered|supplied)"
)
BAN = pattern(
    rf"(?i)\b(?:{_MODAL} (?:not|never|neither)|does not|cannot) (?:support|offer"
    r"|provide|implement|include|use|contain|have"
    rf"|run|expose|employ|rely|depend|require|ship|come|be (?:{_PRESENT}|(?:delivered"
    r"|shipped|supplied|fitted|equipped) with))\b"
    rf"|\b(?:is|are) not {_PRESENT}|\bnot (?:allowed|permitted|to be used)|\b"
    r"(?:prohibited|forbidden|banned|disallowed)\b(?! (?:for use|or|and)\b)"
    r"|\b(?:have|has|contains?|uses?|be) no\b(?! (?:more|less|fewer|\w+er) than)"
    r"|\bfree (?:of|from)\b(?! charge)|\bfan-?less\b|\bunder no circ"
    rf"|^ ?(?:no|neither) (?!(?:more|less|fewer) than)(?:(?!.*\b{_MODAL}\b)|(?=.*\b"
    rf"(?:be {_PRESENT}|exist)))",
    "shall not offer Telnet",
)
# These forbid a named thing, but else ask for a protection: "shall not accept unsigned firmware".
REFUSAL = pattern(
    rf"(?i)\b{_MODAL} (?:(?:not|never) (?:accept|allow|permit|negotiate|fall back)"
    r"|reject|refuse|be (?:rejected|refused|removed)|not be (?:possible|required))",
    "shall reject",
)
SWITCHABLE = pattern(
    r"(?i)\b(?:(?:possible|able|ability|option|means) to|allow\w* (?:\w+ ){0,3}|can"
    rf"|support) ?(?:{DISABLE})"
    rf"|\b(?:can be|capable of being|able to be) {OFF}",
    "possible to disable",
)
OFF_BY_DEFAULT = pattern(
    rf"(?i)\b(?:be|is|are) {OFF}\b|\bnot be (?:enabled|active)|{OFF} {DEFAULT}", "be disabled"
)
EXCEPTION = pattern(r"(?i)\b(?:without|unless|except|other than)\b", "without")
UNPROTECTED = pattern(
    r"(?i)\b(?:unencrypted|unsecured?|plain|insecure|clear ?text) \n|\n without", "unencrypted \n"
)
EXAMPLE = pattern(
    r"(?i)\b(?:such as|(?<=, )as (?:with|in)\b|e\.g\b|for (?:example|instance)|like"
    r"|etc\b|or (?:an? |any )?(?:equivalent|comparable|similar|other|another))",
    "such as",
)
IS_PRESENT = pattern(
    rf"(?i)\w+(?: to)?(?: be)? (?:{_PRESENT}|required|mandatory|possible|needed|built"
    r"|fitted|integrated)",
    "shall be supported",
)
ENDS_NAME = pattern(
    rf"(?i){TAIL}(?:-based|-compliant|[- ]capable| profile \w)? ?(?:$|[^\w ](?!\d)|"
    rf"(?:{_MODAL}|be|is|are|and|or|for|to|with|in|on|as|at|by|over|via|of|that|which"
    r"|according|per|from|only|without|including|instead|rather|when|certified"
    r"|compliant|required|mount\w*|enabled|disabled|can|such|so)\b)",
    " server for",
)
# "Users shall not be allowed to ..." asks for a protection.
BANNED_ACT = pattern(
    r"(?i)\b(?:allowed|permitted|prohibited|forbidden) (?:to|from|without|unless)\b", "allowed to"
)
OTHER_THAN = pattern(r"(?i)\b(?:other than|except|but) $", "other than ")
OR_BEFORE = pattern(r"(?i)\w,? or (?:an? )?$", "a key or ")
OR_AFTER = pattern(rf"(?i){TAIL}(?:, [^,]{{1,30}}){{0,4}},? or \w", " server or a key")
OR = pattern(r"(?i)\bor\b|\(", "or")
PURPOSE = pattern(
    r"(?i)\b(?:(?<!support )for|in|(?<!rely )(?<!depend )on|over|via|through|anonymous"
    r"|unauthenticated)(?: the| an?)? $",
    "for the ",
)
ASKS_FOR = pattern(
    rf"(?i)\b(?:{OFFER}|compl\w+ with|conform\w* to|according to|certified(?: to)?){LEAD}",
    "support ",
)
