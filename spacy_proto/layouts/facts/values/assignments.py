"""The values that sentences give a field: "Kind: 3", "It MUST be set to zero"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from spacy_proto.layouts.field_roles import Role, is_code, is_filler, is_length, is_padding, role_of
from spacy_proto.model.layout import Field
from spacy_proto.text.numerals import read_numeral
from spacy_proto.text.sizes import bits_in

from ..field_names import NO_NAME, name_pattern
from . import constant_patterns as patterns

_LONGEST_SENTENCE = 400
_WIDEST_CODE = 32


class Assignment(NamedTuple):
    """A value given to a field. It `is_firm` if it holds without a condition or an alternative."""

    value: int | None
    is_firm: bool


def opening_value(body: str, field: Field) -> Assignment | None:
    """The number with which an entry opens, as in "3 for Hello" or "HELLO (3)"."""
    found = patterns.OPENING_VALUE.match(body)
    if not found or (found["symbol"] and not is_code(field.name)):
        return None
    numeral, rest = found["numeral"] or found["coded"], body[found.end() :]
    if patterns.COUNT_OF_SPARE_BITS.match(rest):
        return None
    if numeral.lower() == "one" or (rest[:1] == "-" and rest[1:2] != " "):
        return None
    return Assignment(read_numeral(numeral, field.bits), _is_whole_value(rest, field, body))


def named_code(text: str, field: Field) -> Assignment | None:
    """The number in the entry of a type or version, where it can be nothing but the value."""
    if role_of(field.name) is Role.VERSION and (found := patterns.THIS_VERSION.search(text)):
        is_firm = not patterns.ALTERNATIVE.search(text[found.end() :][:40])
        return Assignment(read_numeral(found["numeral"], field.bits), is_firm)
    if not 1 < (field.bits or 0) <= _WIDEST_CODE:
        return None
    text = patterns.OTHER_NUMBER.sub("", text[:_LONGEST_SENTENCE])
    numbers = list(patterns.NUMBER.finditer(text))
    values = {read_numeral(found["numeral"] or "?", field.bits) for found in numbers}
    if len(values) != 1 or None in values:
        return None
    start, stop = numbers[0].span()
    whose = patterns.TYPE_OF_WHAT.search(text, max(start - 40, 0), start)
    if whose and " " in field.name and whose[1].lower() not in field.name.lower():
        return None
    clause = (
        patterns.END_OF_CLAUSE.split(text[:start])[-1]
        + patterns.END_OF_CLAUSE.split(text[start:])[0]
    )
    is_conditional = patterns.CONDITION.search(clause.replace("The only", ""))
    if (
        is_conditional
        or patterns.NOT_THE_CODE.search(clause)
        or patterns.NOT_A_CODE_AFTER.match(text, stop)
    ):
        return None
    return Assignment(values.pop(), True)


def drawn_size(text: str, fields: Sequence[Field], index: int, is_own: bool) -> int | None:
    """The octets that a text gives for the length at `index`, if the figure draws just so many.

    A sentence about the message, "It is four octets long", may or may not count the header. So it
    is taken only for the fields after the length.
    """
    text = text[:_LONGEST_SENTENCE]
    found = (patterns.NUMBER_IN_BRACKETS if is_own else patterns.SO_LONG).search(text)
    is_open = patterns.VARIES.search(text) or patterns.LIMIT.search(text.replace("total", ""))
    if not found or is_open or not all(each.bits and not each.optional for each in fields):
        return None
    bits = 8 * int(found[1]) if is_own else bits_in(found[found.lastindex or 0])
    drawn = [sum(each.bits or 0 for each in run) for run in (fields[index + 1 :], fields)]
    return bits // 8 if bits and bits in drawn[: 1 + is_own] else None


def without_size(body: str, field: Field) -> str:
    """Strip a leading "(8 bits)". A length keeps any size but its width, as that is its value."""
    for _ in range(2):
        body = body.lstrip(" :,.;|–—").removeprefix("- ").removeprefix("-- ")
        size = patterns.SIZE_NOTE.match(body)
        if not size or (is_length(field.name) and bits_in(size[0]) != field.bits):
            break
        body = body[size.end() :]
    return body.lstrip(" :,.;")


def assignments(sentence: str, field: Field, *, is_own: bool) -> Iterator[Assignment]:
    """The values that a sentence gives the field. In its own entry, "it" or no subject will do."""
    sentence, verbs = _reworded(sentence[:_LONGEST_SENTENCE])
    if not verbs:
        return
    plain = patterns.NOT_A_CONDITION.sub(
        " ", patterns.ON_RECEIPT.sub("", sentence) if is_filler(field.name) else sentence
    )
    plain = patterns.REASON.sub("", plain)
    is_conditional = bool(patterns.CONDITION.search(plain))
    for found in verbs:
        before, rest = sentence[: found.start()], sentence[found.end() :]
        numeral = found["numeral"] or "0"
        if _is_size(numeral, rest, field) or (numeral == "one" and "set" not in found[0]):
            continue
        if found[0].startswith("=") and not (is_code(field.name) or is_length(field.name)):
            continue
        value = read_numeral(numeral, field.bits)
        if value == 0 and _is_about_filler(before, field, is_own):
            yield Assignment(0, not patterns.CONDITION_ON_FILLER.search(plain))
        elif _is_subject(before, field, is_own):
            # What is initialized goes on to change.
            is_initial = "initiali" in found[0] and "must" not in sentence.lower()
            is_scoped = patterns.SCOPE.match(sentence) or (is_initial and not is_code(field.name))
            is_firm = not (is_conditional or is_scoped) and _is_whole_value(rest, field, sentence)
            yield Assignment(value, is_firm)
        elif is_own and is_conditional and not is_filler(field.name) and not is_code(field.name):
            yield Assignment(value, False)


@lru_cache(maxsize=256)
def _reworded(sentence: str) -> tuple[str, tuple[re.Match[str], ...]]:
    """A sentence in the usual words, and its verbs that set a value. Many fields ask of one."""
    for wording, replacement in patterns.REWORDINGS.items():
        sentence = wording.sub(replacement, sentence)
    return sentence, tuple(patterns.SETTING.finditer(sentence))


def _is_size(numeral: str, rest: str, field: Field) -> bool:
    """Whether the numeral is the field's width, as in "is 16 bits", and not its value."""
    unit = patterns.UNIT_OF_SIZE.match(rest)
    if not unit:
        return False
    return not is_length(field.name) or bits_in(numeral + unit[0]) == field.bits


def _is_whole_value(rest: str, field: Field, whole: str) -> bool:
    """Whether nothing after a number makes it part of a sum, a choice or a special case."""
    if patterns.ALTERNATIVE.search(rest) or patterns.IGNORED_FOR.search(rest):
        return False
    if is_length(field.name):
        if patterns.VARIES.search(whole):
            return False
        if unit := patterns.OCTETS.match(rest):
            rest = rest[unit.end() :]
            if patterns.OTHER_UNIT.search(whole) or patterns.MORE_TEXT.match(rest):
                return False
    if patterns.FOR_A_MESSAGE.match(rest) and is_code(field.name):
        return not patterns.ANOTHER_NUMBER.search(rest)
    return bool(patterns.END_OF_VALUE.match(rest))


def _is_about_filler(before: str, field: Field, is_own: bool) -> bool:
    """Whether a zero is given to padding or spare bits. In their own entry, any wording will do."""
    if is_filler(field.name):
        others = patterns.NAMED_FIELD.findall(before)
        if any(not is_filler(other) for other in others):
            return False
        word = patterns.PAD if is_padding(field.name) else patterns.RESERVED
        return is_own or bool(word.search(before))
    is_only_some = patterns.SOME_BITS.match(before) and field.bits != 1
    return is_own and bool(patterns.OPENS_AS_RESERVED.match(before)) and not is_only_some


def _is_in_list(before: str, name: str) -> bool:
    """Whether the name is one of several subjects: "The Kind and Hops fields are unused and"."""
    found = patterns.LIST_OF_FIELDS.fullmatch(before)
    items = patterns.LIST_SEPARATOR.split(found[1]) if found else []
    return len(items) > 1 and any(re.fullmatch(name, item) for item in items)


def _is_subject(before: str, field: Field, is_own: bool) -> bool:
    """Whether the words before a verb end in the field, or carry on a clause that began so."""
    # A name makes patterns of its own, which are slow to compile.
    name = name_pattern(field.name).pattern if name_pattern(field.name).search(before) else NO_NAME
    subject = patterns.subject(name, or_pronoun=is_own)
    before = before.rstrip(" (")
    if not before or (is_own and patterns.IN_THIS_CASE.fullmatch(before)):
        return is_own
    if patterns.LIMIT.search(before):
        return False
    if patterns.clause_about(subject).search(before) or _is_in_list(before, name):
        return True
    if not is_own:
        return False
    if is_code(field.name) and patterns.code_as_subject(name).fullmatch(before):
        return True
    joint = patterns.CONJUNCTION.search(before)
    if not joint or patterns.RELATIVE_PRONOUN.search(joint[0]):
        return bool(joint and re.fullmatch(subject, before[: joint.start()]))
    has_own_subject = patterns.OWN_SUBJECT.search(before)
    return bool(re.match(rf"{subject} ", before)) or not has_own_subject
