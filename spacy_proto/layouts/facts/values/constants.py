"""The one value that a sender puts in a field: from its cell, its entry or the prose around."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from spacy_proto.layouts.common.names import name_key
from spacy_proto.layouts.common.strokes import find_rules
from spacy_proto.layouts.field_roles import Role, is_code, is_filler, is_length, role_of
from spacy_proto.model.document import Line
from spacy_proto.model.layout import Field, Value
from spacy_proto.text.numerals import read_numeral
from spacy_proto.text.patterns import SPACED_BITS

from ..context import Context, PlacedSentence
from ..field_names import name_pattern
from . import constant_patterns as patterns
from .assignments import (
    Assignment,
    assignments,
    drawn_size,
    named_code,
    opening_value,
    without_size,
)
from .enums import own_values
from .registered import registered_code

_LONGEST_LABEL = 200
_WIDEST_NUMBER = 64
_OPENING_SENTENCES = 3
_SENTENCES_BEFORE = 4
_OTHER_FIGURE_REACH = 60

_Statement = tuple[Assignment, Line]


def read_constants(context: Context, fields: Sequence[Field]) -> list[Field]:
    """Give each field the `constant` that its cell shows, or else the one that the text states."""
    drawn = _drawn_constants([each.label[:_LONGEST_LABEL] for each in context.evidence], fields)
    around = cache(lambda: _prose_about(context))
    read: list[Field] = []
    for index, (field, value) in enumerate(zip(fields, drawn, strict=True)):
        constant = field.constant
        if constant is None and value is not None:
            constant = _value_at(value, context.evidence[index].cell)
        elif constant is None and not field.values:
            constant = _written_constant(context, index, field, around)
            if not constant and (code := registered_code(context, index, [*read, field])):
                constant = None if own_values(context, index, field) else code
        read.append(field if constant is None else replace(field, constant=constant))
    return read


def _value_at(value: int, line: Line) -> Value:
    return Value(value, page=line.page, line=line.number)


def _drawn_constants(labels: Sequence[str], fields: Sequence[Field]) -> list[int | None]:
    """The value that each cell shows, as "Type = 3", "0x2A" and "MBZ" do."""
    bracketed = [
        (int(found["numeral"]), field.bits)
        for label, field in zip(labels, fields, strict=True)
        if (found := patterns.VALUE_IN_BRACKETS.fullmatch(label))
        and found["numeral"].isdecimal()
        and field.bits
    ]
    sizes = sum(bits in (number, 8 * number) for number, bits in bracketed)
    gives_sizes = 2 * sizes > len(bracketed)
    numbers = [int(label) for label in labels if patterns.SMALL_NUMBER.fullmatch(label)]
    steps = {second - first for first, second in pairwise(numbers)}
    # Cells marked 1, 2, 3 are being counted.
    is_numbered = len(numbers) > 2 and steps in ({1}, {-1})
    return [
        None if is_numbered and label.isdecimal() else _constant_in_cell(label, field, gives_sizes)
        for label, field in zip(labels, fields, strict=True)
    ]


def _constant_in_cell(label: str, field: Field, gives_sizes: bool) -> int | None:
    if patterns.ZERO_IN_WORDS.fullmatch(label) or patterns.ZERO_DIGITS.fullmatch(label):
        return 0
    if field.bits is None:
        return None
    if found := patterns.LITERAL.fullmatch(label):
        is_spaced = SPACED_BITS.fullmatch(found["numeral"])
        if is_spaced and len(found["numeral"].split()) != field.bits:
            return None
        return read_numeral(found["numeral"], field.bits)
    if found := patterns.NAME_EQUALS_VALUE.fullmatch(label):
        if patterns.NOT_A_FIXED_VALUE.search(label):
            return None
        return read_numeral(found["numeral"] or found["coded"], field.bits)
    coded = patterns.NAME_COLON_VALUE.fullmatch(label) if is_code(field.name) else None
    if found := coded or patterns.NAME_AND_HEX.fullmatch(label):
        return read_numeral(found[1], field.bits)
    if found := patterns.VALUE_IN_BRACKETS.fullmatch(label):
        value = read_numeral(found["numeral"], field.bits)
        if not found["numeral"].isdecimal() or (value == 0 and is_filler(field.name)):
            return value
        # A bare number may also be a size, or the index of a repeated item.
        if not gives_sizes and (is_code(field.name) or is_length(field.name)):
            return value
    return None


def _written_constant(
    context: Context, index: int, field: Field, around: Callable[[], Sequence[PlacedSentence]]
) -> Value | None:
    """The value that the text gives a field, if everything that is said of it agrees."""
    if field.bits is None and not is_filler(field.name):
        return None
    stated = list(_stated_in_entry(context, index, field))
    if not stated and _is_usually_fixed(field):
        if is_filler(field.name):
            stated = [(a, line) for a, line in _stated_in_prose(context.prose, field) if a.is_firm]
        elif context.name_counts[name_key(field.name)] == 1:
            stated = list(_stated_in_prose(around(), field))
    values = {assignment.value for assignment, _ in stated}
    firm = next((line for assignment, line in stated if assignment.is_firm), None)
    if firm is None or len(values) > 1 or (value := values.pop()) is None:
        return None
    # The number in the entry of a long field is a size or an index, unless it fills the field.
    if (field.bits or 0) > _WIDEST_NUMBER and value and value.bit_length() != field.bits:
        return None
    return None if own_values(context, index, field) else _value_at(value, firm)


def _is_usually_fixed(field: Field) -> bool:
    holds_whole_tlv = field.name.endswith("TLV") and (field.bits or 0) >= 32
    is_a_code = is_code(field.name) and not holds_whole_tlv
    return is_a_code or is_length(field.name) or is_filler(field.name)


def _stated_in_entry(context: Context, index: int, field: Field) -> Iterator[_Statement]:
    sentences = context.description_of(index)
    if not sentences or patterns.C_BIT_FIELD.search(sentences[0].text):
        return
    # The entry of an earlier message gives that message's type.
    is_earlier = (
        context.figure and sentences[0].line.start < context.sheet[context.reach.start].source.start
    )
    if (
        is_earlier
        and role_of(field.name) is Role.CODE
        and context.entry(index)
        and context.entry(index)[0].section != context.layout.section
    ):
        return
    body = _after_head(sentences[0], field)
    is_entry = body is not None
    is_spare = body and patterns.ONLY_SPARE.match(without_size(body, field))
    is_one_of_many = not field.name or context.name_counts[name_key(field.name)] > 1
    if is_spare or (is_one_of_many and patterns.SPARE_BITS.search(sentences[0].text)):
        field = replace(field, name="Reserved")
    # A mention is a sentence like any other, but what follows it may go on with "It".
    is_own = is_entry or bool(context.own_description(index))
    if body is not None:
        head = sentences[0].text.removesuffix(body)
        sentences = _as_drawn([sentences[0]._replace(text=body), *sentences[1:]], head, field)
    whole = " ".join(each.text for each in sentences)
    is_of_type = is_own or patterns.TYPE_AND_NUMBER.search(sentences[0].text)
    if is_of_type and is_code(field.name) and (code := named_code(whole, field)):
        yield code, sentences[0].line
    if is_length(field.name) and (size := drawn_size(whole, context.layout.fields, index, is_own)):
        yield Assignment(size, True), sentences[0].line
    # The entry may also speak of a setting to which it gives no number.
    is_setting = not (is_filler(field.name) or is_length(field.name))
    if is_setting and patterns.SET_OTHERWISE.search(whole):
        yield Assignment(None, False), sentences[0].line
    for number, (text, line) in enumerate(sentences):
        if is_entry:
            text = without_size(text, field)
            if opening := opening_value(text, field):
                yield opening, line
            is_entry = not text
        is_about_it = is_own and (number > 0 or body is not None)
        # Deep in the entry of an ordinary field, a value is that of some case under discussion.
        is_aside = number >= _OPENING_SENTENCES and not _is_usually_fixed(field)
        for value, is_firm in assignments(text, field, is_own=is_about_it):
            yield Assignment(value, is_firm and not is_aside), line


def _as_drawn(sentences: list[PlacedSentence], head: str, field: Field) -> list[PlacedSentence]:
    """Put the box's name, "MjVer", where an entry uses the one that heads it, "Major Version"."""
    found = patterns.NAME_IN_HEAD.match(head)
    if not found or not field.name or name_pattern(field.name).search(head):
        return sentences
    name = name_pattern(found[1])
    return [each._replace(text=name.sub(lambda _: field.name, each.text)) for each in sentences]


def _after_head(sentence: PlacedSentence, field: Field) -> str | None:
    """The first sentence of an entry without the name that heads it. None if it has no head."""
    text = patterns.MARKER_OF_SENTENCE.sub("", sentence.text)
    line = patterns.MARKER_OF_LINE.sub("", sentence.line.text.strip())
    head = patterns.HEAD.match(line)
    words = " ".join(head[0].split()) if head else ""
    is_sentence = patterns.SIGN_OF_SENTENCE.search(words)
    named = name_pattern(field.name).match(text)
    if named and patterns.VALUE_OR_SIZE.match(text[named.end() :]):
        return text[named.end() :]
    if words and not is_sentence and text.startswith(words) and len(words.split()) <= 8:
        return text[len(words) :]
    return None


def _stated_in_prose(sentences: Iterable[PlacedSentence], field: Field) -> Iterator[_Statement]:
    name = patterns.FILLER_WORD if is_filler(field.name) else name_pattern(field.name)
    for text, line in sentences:
        if name.search(text):
            yield from ((each, line) for each in assignments(text, field, is_own=False))


def _prose_about(context: Context) -> list[PlacedSentence]:
    """The title, and the nearby sentences that cannot be about another figure of the section."""
    sheet, figure, section = context.sheet, context.figure, context.layout.section
    first = context.evidence[0].cell
    before = [sentence for sentence in context.prose if sentence.line.start < first.start]
    after = context.prose[len(before) :]
    title = [PlacedSentence(context.layout.name, first)] if context.layout.name else []
    if not figure:
        return title
    later = sheet[figure.stop + 2 : figure.stop + _OTHER_FIGURE_REACH]
    earlier = sheet[max(figure.start - _OTHER_FIGURE_REACH, 0) : max(figure.start - 2, 0)]
    if any(line.section == section and find_rules(line.text) for line in earlier):
        before = before[-1:]
    if any(line.section == section and find_rules(line.text) for line in later):
        after = []
    return [*title, *before[-_SENTENCES_BEFORE:], *after]
