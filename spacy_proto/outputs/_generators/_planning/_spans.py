"""What each length measures: by the layout, by its description, or by the document's custom."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from ...._results import Layout, Length
from .._plan import Form, Member, Message, Size, Span
from ._stated_lengths import counts_payload, is_length, stated_span

_OF_CONTENTS = re.compile(r"(?i)length of .*contents?")
_OF_PREFIX = re.compile(r"(?i)prefix|mask|max|min")
_IN_OCTETS = "The text gives no unit for it: it is taken to count octets."
_LEAST_WITNESSES = 2


class _Custom(NamedTuple):
    start_bits: int
    unit_bits: int
    added_bits: int


class Customs:
    """How a document's figures use a length of one name and place, where they all agree."""

    def __init__(self, layouts: Iterable[Layout]) -> None:
        self._seen: dict[object, list[_Custom | None]] = defaultdict(list)
        for layout in layouts:
            lengths = {f.length_from.index: f.length_from for f in layout.fields if f.length_from}
            for index, length in lengths.items():
                if length.includes and length.unit_bits and (key := _key(layout, index)):
                    self._seen[key].append(_custom(layout, length))

    def span(self, layout: Layout, index: int) -> Span | None:
        seen = self._seen.get(_key(layout, index), [])
        if len(seen) < _LEAST_WITNESSES or len(set(seen)) > 1 or not (custom := seen[0]):
            return None
        starts = [0, *accumulate(field.bits or 0 for field in layout.fields[: index + 1])]
        if custom.start_bits not in starts:
            return None
        indexes = range(starts.index(custom.start_bits), len(layout.fields))
        return Span(indexes, custom.unit_bits, custom.added_bits)


def _key(layout: Layout, index: int) -> object:
    if not 0 <= index < len(layout.fields) or layout.fields[index].offset is None:
        return None
    opening = tuple(field.bits for field in layout.fields[: index + 1])
    return (layout.section or "").partition(".")[0], layout.fields[index].name.lower(), opening


def _custom(layout: Layout, length: Length) -> _Custom | None:
    includes = length.includes or ()
    if max(includes) != len(layout.fields) - 1 or not length.unit_bits:
        return None
    start = sum(field.bits or 0 for field in layout.fields[: min(includes)])
    return _Custom(start, length.unit_bits, length.added_bits)


def find_spans(message: Message, customs: Customs | None) -> None:
    """An item of a list has no `customs`, and only the lengths that its layout gives."""
    given = {f.length_from.index: f.length_from for f in message.layout.fields if f.length_from}
    for index, member in enumerate(message.members):
        if not member.is_number or not (index in given or is_length(member)):
            continue
        span, note = _given(message, given[index]) if index in given else (None, None)
        if not span and customs:
            span, note = _inferred(message, index, customs)
        if span and _is_possible(message, member, span):
            member.span, member.values, member.is_signed = span, {}, False
            member.notes += [note] if note else []
        elif not member.source.constant and not _OF_PREFIX.search(member.label):
            member.notes.append("What it measures is not known, so it is not filled in.")


def settle_fixed_lengths(message: Message) -> None:
    """A length of nothing that varies is a constant, unless a payload adds to it."""
    for member in message.members:
        if not (span := member.span) or (size := message.size_of(span.indexes)).varying:
            continue
        if not member.source.constant:
            member.default = max(span.value_for(size.bits), 0)
        if not span.has_payload:
            member.span = None


def _given(message: Message, length: Length) -> tuple[Span | None, str | None]:
    if not length.includes or not 0 <= min(length.includes) <= max(length.includes) < len(
        message.members
    ):
        return None, None
    start, stop = min(length.includes), max(length.includes) + 1
    while stop < len(message.members) and message.members[stop].form is Form.ECHO:
        stop += 1
    span = Span(range(start, stop), length.unit_bits or 8, length.added_bits)
    if stop == len(message.members) and start <= length.index + 1:
        span = replace(span, has_payload=counts_payload(message.members[length.index]))
    return span, None if length.unit_bits else _IN_OCTETS


def _inferred(message: Message, index: int, customs: Customs) -> tuple[Span | None, str | None]:
    member = message.members[index]
    if span := stated_span(message.members, index):
        return span, None
    if member.source.constant:
        return None, None
    if index < 2 and _OF_CONTENTS.fullmatch(member.label):
        return Span(range(index + 1, len(message.members)), 8), _IN_OCTETS
    note = "It is taken to measure what it does in the document's other figures."
    return customs.span(message.layout, index), note


def _is_possible(message: Message, length: Member, span: Span) -> bool:
    """Whether the figure bears out what the text was read to say."""
    members = message.members[span.indexes.start : span.indexes.stop]
    if members and (members[0].shift or members[0].form is Form.ECHO):
        return False
    if span.indexes.stop < len(message.members) and message.members[span.indexes.stop].shift:
        return False
    # A varint's own size depends on its value.
    if length.form is Form.VARINT and (length in members or span.unit_bits != 8):
        return False
    size = Size.of(members)
    if span.unit_bits < 1 or size.bits % 8 or span.value_for(size.bits) > length.highest:
        return False
    if span.unit_bits > 1 and (span.unit_bits % 8 or span.added_bits % 8):
        return False
    if size.varying or span.has_payload or any(member.source.optional for member in members):
        return True
    return (size.bits - span.added_bits) % span.unit_bits == 0 and size.bits >= span.added_bits
