"""The values that sentences give a field: "Kind: 3", "It MUST be set to zero"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from spacy_proto.layouts.field_roles import Role, is_code, is_filler, is_length, role_of
from spacy_proto.layouts.role_patterns import RESERVED_WORD
from spacy_proto.model.layout import Field
from spacy_proto.text.numerals import DIGITS, HINT_OF_NUMERAL, NUMERAL, read_numeral
from spacy_proto.text.sizes import SIZE, UNIT, bits_in

from .rewordings import plainly
from .subjects import NO_NAME, mention

_LONGEST_SENTENCE = 400
_WIDEST_CODE = 16
_MODAL = r"(?:must|shall|should|will)(?: always| all)?"
_PUT = (
    r"(?:set|sent|transmitted|initiali[sz]ed|(?:en)?coded|filled|cleared|fixed|equal|padded"
    r"|composed|left)(?: (?:to|as|with|at|of))?"
)
_VALUE = r"(?:(?:the |an? )?(?:fixed |constant |hex |decimal )*(?:value|constant)(?: of)?)"
_VERB = re.compile(
    r"(?:\b(?=\w)|(?==))(?:"  # a quick test of each place
    rf"(?i:(?:\b(?:(?:{_MODAL} be|is|are|{_MODAL}) (?:always |currently )?)?(?:always )?{_PUT}"
    rf"|\b(?:{_MODAL} be|is|are)(?: always| currently)?|\balways|\bequals|(?<![<>!=])="
    rf"|\b(?:{_MODAL} )?(?:has|have|contains?|carries|takes|with)(?= {_VALUE})"
    rf"|\b{_MODAL} contain|(?<=[(,] )(?=value)|(?<=\()(?=value))"
    rf" ?(?:{_VALUE} (?:= )?)?)(?P<numeral>{NUMERAL})(?: \((?:{NUMERAL})\))?"
    rf"|(?i:\b(?:{_MODAL} be |is |are )(?:zeroed|zero[- ]filled|cleared|clear\b)))"
)
_HINT_OF_VALUE = re.compile(rf"{HINT_OF_NUMERAL}|(?i:clear)")
_CODE_CUE = re.compile(
    rf"(?:\(|: |= |\b(?:constant|value(?: of)?|type(?: of)?|[Tt]ype code"
    r"|[A-Za-z]+[-_][\w-]+|currently) )"
    rf"(?P<numeral>{DIGITS})(?:\)|\.?$|[.,;] | (?:has been|for|from|[A-Z]{{3}}|\())"
)
_THIS_VERSION = re.compile(
    r"(?i:\b(?:this (?:\w+ )?(?:document|specification|memo)|current)\b[^.,;]{0,50}? version"
    rf"(?: number)?(?: is)?) (?P<numeral>{NUMERAL})"
)
_NO_VALUE = re.compile(
    rf"(?i)\[[^\]]{{1,30}}\]|\b(?:sections?|figure|table|rfc|appendix) ?[A-Z]?[0-9.]+|{SIZE}"
)
_OF_RECEIVER = re.compile(r"(?i)(?:,? and|[,;])(?: \w+){0,3} ignored\b.*|; otherwise.*")
_SET_OTHERWISE = re.compile(
    r"(?i)\b(?:if|when)(?: \S+){0,4} set\b|\bdepend(?:s|ing) on"
    r"|\bset (?:it|this field) to (?!zero|0\b)"
    r"|\bset to (?:an?|the|one of) (?!value|constant)|\bset (?:if|when)\b"
    r"|\bcan be (?:set|[0-9])|\bbe set (?:in|by|for)\b"
)
_HARMLESS = re.compile(
    r"(?i)\b(?:when|while|if) (?:being |it is |they are )?"
    r"(?:sen[dt]|transmit|receiv|originat|generat|writ|read)"
    r"|\b(?:if|when) (?:present|included),|\bunless otherwise|\b(?:may|can) be (?:ignored|used)"
)
_CONDITION = re.compile(
    r"(?i)\b(?:if|when(?:ever)?|unless|otherwise|else|while|until|except|excluding(?! the)|cases?"
    r"|default|either|may"
    r"|can|example|e\.g|initial(?:ly)?|first|last|before|prior|during|then|once|after|whether"
    r"|comput\w+|calculat\w+|typically|usually|normally|recommended|minimum|maximum|only)\b"
)
_SPARE_CONDITION = re.compile(r"(?i)\b(?:if|unless|otherwise|may|not be)\b")
_SCOPE = re.compile(r"(?i)(?:for|in|on|with) (?!this|the (?:current|present))[^,]{1,80}, ")
_PRONOUN = (
    r"(?i:it|they|this|these|(?:this|these|the|its|all|whose)(?: \S+[- ](?:bit|octet|byte))?"
    r" (?:fields?|bits?|flag|octets?|bytes?|value)|value)"
)
_OF_THIS = r"(?: (?:of|for|in) (?:this|the) (?![^,;]{0,50}\b(?:field|bit|flag)\b)[^,;]{1,50})?"
_LIMIT = re.compile(r"(?i)\b(?:min|max|minimum|maximum|total|bits? [0-9]+|significant)\b")
_LISTED = re.compile(
    r"(?:For this \w+, )?(?:[Tt]he )?(.+?)(?: fields| bits| flags)?(?: are \w+ and)?"
)
_JOINT = re.compile(r"(?:,? (?:and|but|which|that)|[,;]| -+) ?$")
_ENDS = re.compile(
    r"(?i)[.;)]*$|[.;)] |,? (?:and|but|as|per|see|which|indicating|since|because)\b(?! [0-9])"
    r"|, (?!or\b)[a-z]"
    r"| ?[(\[]| (?:on|upon|when|by|at|in|for|during) (?:the |both |all )?"
    r"(?:(?:sen[dt]|transmi|origina)\w*\b(?! of)|(?:this|current)\b"
    r"|network (?:byte )?order|messages defined)"
)
_NAMES_MESSAGE = re.compile(r" (?:for|to (?:indicate|identify|signify|denote)|-+|=) ")
_ALTERNATIVE = re.compile(rf"\b(?:or|through|plus) (?:{NUMERAL})|^ ?\([^()]*\),? (?:or|for|[-+*])")
_VARIES = re.compile(r"(?i)\b(?:variable|varies|depend\w*|plus|multiple|at least|or more)\b|[+*]")
_OTHER_UNIT = re.compile(r"(?i)\b(?:words?|units?|in bits|in [0-9]+)\b")
_SIZE_NOTE = re.compile(
    rf"(?i)\(?(?:an? )?{SIZE}(?: (?:unsigned|integer|field|long|value(?! of)))*\)?(?=[-.,:; ]|$)"
)
_OPENING = re.compile(
    rf"(?:= ?|(?i:{_VALUE}) )?(?P<numeral>{NUMERAL})"
    rf"|(?P<symbol>(?:[A-Z<][\w<>/-]* ){{1,5}})\((?P<coded>{DIGITS})(?:\)|(?=[;,] see))"
)


class Assignment(NamedTuple):
    """`is_firm` says that the value holds without a condition or an alternative."""

    value: int | None
    is_firm: bool


def opening_value(body: str, field: Field) -> Assignment | None:
    """What an entry says by opening with a number, as in "3 for Hello" or "HELLO (3)"."""
    found = _OPENING.match(body)
    if not found or (found["symbol"] and not is_code(field.name)):
        return None
    numeral, rest = found["numeral"] or found["coded"], body[found.end() :]
    if re.match(r" (?:reserved|unused) ", rest):
        return None
    if numeral.lower() == "one" or (rest[:1] == "-" and rest[1:2] != " "):
        return None
    return Assignment(read_numeral(numeral, field.bits), _ends_firmly(rest, field, body))


def named_code(text: str, field: Field) -> Assignment | None:
    """The number in the entry of a type or version, where it can be nothing but the value."""
    if role_of(field.name) is Role.VERSION and (found := _THIS_VERSION.search(text)):
        is_firm = not _ALTERNATIVE.search(text[found.end() :][:40])
        return Assignment(read_numeral(found["numeral"], field.bits), is_firm)
    if not 1 < (field.bits or 0) <= _WIDEST_CODE:
        return None
    text = _NO_VALUE.sub("", text[:_LONGEST_SENTENCE])
    found = _CODE_CUE.search(text)
    if not found or len(re.findall(r"(?<![\w-])[0-9]", text)) > 1:
        return None
    sentence = text[text.rfind(". ", 0, found.start()) + 1 :].partition(". ")[0]
    if _CONDITION.search(sentence.replace("The only", "")) or re.search(
        rf"(?i)\b(?:{RESERVED_WORD}|not|means|indicates that|values|such as)\b", sentence
    ):
        return None
    return Assignment(read_numeral(found["numeral"], field.bits), True)


def is_set_otherwise(text: str) -> bool:
    """Whether an entry also speaks of a setting to which it gives no number."""
    return bool(_SET_OTHERWISE.search(text))


def without_size(body: str, field: Field) -> str:
    """A length that is "4 octets" but not 4 octets wide is giving its value."""
    for _ in range(2):
        body = body.lstrip(" :,.;|–—").removeprefix("- ").removeprefix("-- ")
        size = _SIZE_NOTE.match(body)
        if not size or (is_length(field.name) and bits_in(size[0]) != field.bits):
            break
        body = body[size.end() :]
    return body.lstrip(" :,.;")


def assignments(sentence: str, field: Field, *, is_own: bool) -> Iterator[Assignment]:
    """Only in a sentence of the field's own entry can the subject be "it", or be left out."""
    if not _HINT_OF_VALUE.search(sentence):
        return
    sentence = plainly(sentence[:_LONGEST_SENTENCE])
    if not (verbs := list(_VERB.finditer(sentence))):
        return
    plain = _HARMLESS.sub(
        " ", _OF_RECEIVER.sub("", sentence) if is_filler(field.name) else sentence
    )
    is_conditional = bool(_CONDITION.search(plain))
    for found in verbs:
        before, rest = sentence[: found.start()], sentence[found.end() :]
        numeral = found["numeral"] or "0"
        if _is_size(numeral, rest, field) or (numeral == "one" and "set" not in found[0]):
            continue
        if found[0].startswith("=") and not (is_code(field.name) or is_length(field.name)):
            continue
        value = read_numeral(numeral, field.bits)
        if value == 0 and _is_about_spare(before, field, is_own):
            yield Assignment(0, not _SPARE_CONDITION.search(plain))
        elif _is_subject(before, field, is_own):
            # What is initialized goes on to change.
            is_scoped = _SCOPE.match(sentence) or (
                "initiali" in found[0]
                and not is_code(field.name)
                and "must" not in sentence.lower()
            )
            is_firm = not (is_conditional or is_scoped) and _ends_firmly(rest, field, sentence)
            yield Assignment(value, is_firm)
        elif is_own and is_conditional and not is_filler(field.name) and not is_code(field.name):
            yield Assignment(value, False)


def _is_size(numeral: str, rest: str, field: Field) -> bool:
    unit = re.match(rf"(?i)[- ]{UNIT}\b", rest)
    if not unit:
        return False
    return not is_length(field.name) or bits_in(numeral + unit[0]) == field.bits


def _ends_firmly(rest: str, field: Field, whole: str) -> bool:
    """Whether nothing after a number makes it part of a sum, a choice or a special case."""
    if _ALTERNATIVE.search(rest) or re.search(r"\bignored for\b", rest):
        return False
    if is_length(field.name):
        if _VARIES.search(whole):
            return False
        if unit := re.match(r"(?i) \(?(?:octets?|bytes?)\)?", rest):
            rest = rest[unit.end() :]
            if _OTHER_UNIT.search(whole) or re.match(r"\. |, | \(", rest):
                return False
    if _NAMES_MESSAGE.match(rest) and is_code(field.name):
        return not re.search(rf"(?:,|;|\band) (?:{DIGITS})", rest)
    return bool(_ENDS.match(rest))


def _is_about_spare(before: str, field: Field, is_own: bool) -> bool:
    """What is said to be zero in the entry of spare bits is those bits, however it is put."""
    if is_filler(field.name):
        others = re.findall(r"\b[Tt]he ([A-Z][\w-]*)(?: [A-Z][\w-]*)* (?:field|bit|flag)", before)
        if any(not is_filler(other) for other in others):
            return False
        kind = r"pad" if role_of(field.name) is Role.PADDING else rf"\b{RESERVED_WORD}\b"
        return is_own or bool(re.search(f"(?i){kind}", before))
    opening = rf"(?i)(?:an? |{_PRONOUN} (?:is |are )?)?(?:{SIZE} )?(?:currently )?{RESERVED_WORD}\b"
    is_only_some = re.match(r"(?i)\w+ (?:bits|flags|values)", before) and field.bits != 1
    return is_own and bool(re.match(opening, before)) and not is_only_some


def _is_in_list(before: str, name: str) -> bool:
    """As Hops is in "The Kind and Hops fields are unused and"."""
    found = _LISTED.fullmatch(before)
    items = re.split(r",? and |, ", found[1]) if found else []
    return len(items) > 1 and any(re.fullmatch(name, item) for item in items)


def _is_subject(before: str, field: Field, is_own: bool) -> bool:
    """Whether the words before a verb end in the field, or carry on a clause that began so."""
    # A name makes patterns of its own, which are slow to compile.
    name = mention(field.name).pattern if mention(field.name).search(before) else NO_NAME
    named = (
        rf"(?:(?i:(?:the )?value of )?(?i:the |an? |this |its )?(?:{SIZE} )?[\"']?{name}[\"']?"
        rf"(?: ?\([^()]*\))?(?i:[- ](?:fields?|bits?|flag|value|number|octet))*(?: ?\([^()]*\))?)"
    )
    subject = rf"(?:{named}|(?i:the value of )?{_PRONOUN})" if is_own else named
    before = before.rstrip(" (")
    if not before or (is_own and re.fullmatch(r"(?i)(?:for|in) this [^,]*,", before)):
        return is_own
    if _LIMIT.search(before):
        return False
    start = r"(?:^|[,;:] |\(|\b(?:and|but|that|with|[Ii]f|[Ww]hen|[Oo]therwise|then) )"
    if re.search(rf"{start}{subject}{_OF_THIS}$", before):
        return True
    if _is_in_list(before, name):
        return True
    if not is_own:
        return False
    if is_code(field.name) and re.fullmatch(
        rf"(?:The|This) (?:[\w-]+ ){{0,4}}(?:{name}|version|type)"
        rf"(?: number| field| value)?{_OF_THIS}",
        before,
    ):
        return True
    joint = _JOINT.search(before)
    if not joint or re.search(r"\b(?:which|that)\b", joint[0]):
        return bool(joint and re.fullmatch(subject, before[: joint.start()]))
    has_own_subject = re.search(r"\b(?:is|are|be|has|have)\b|^(?:Bits|Octets|Other)\b", before)
    return bool(re.match(rf"{subject} ", before)) or not has_own_subject
