"""What a length measures by a document's custom, where its own figure does not say."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from spacy_proto.model.layout import Layout

from ..plan import Member, Span
from .forms import member_for
from .stated_lengths import is_length, stated_span

_LEAST_WITNESSES = 2
_TELLING_HEADER = 3  # fields up to the length, which two figures do not share by accident


class _Custom(NamedTuple):
    """The length counts from `start_bits` to the end of the figure."""

    start_bits: int
    unit_bits: int
    added_bits: int = 0


class Customs:
    """How a document's figures use a length of one name and place, where they all agree."""

    def __init__(self, layouts: Iterable[Layout]) -> None:
        self._seen: dict[object, list[_Custom | None]] = defaultdict(list)
        for layout in layouts:
            members = [member_for(field) for field in layout.fields]
            for index in _lone_lengths(members):
                witnessed = list(_witnessed(members, index))
                for key in _keys(layout, index):
                    self._seen[key] += witnessed

    def span(self, layout: Layout, members: Sequence[Member], index: int) -> Span | None:
        if index not in _lone_lengths(members):
            return None
        seen = next((self._seen[key] for key in _keys(layout, index) if self._seen[key]), [])
        least = 1 if index >= _TELLING_HEADER else _LEAST_WITNESSES
        if len(seen) < least or len(set(seen)) > 1 or not (custom := seen[0]):
            return None
        starts = [0, *accumulate(field.bits or 0 for field in layout.fields[: index + 1])]
        if custom.start_bits not in starts:
            return None
        indexes = range(starts.index(custom.start_bits), len(members))
        return Span(indexes, custom.unit_bits, custom.added_bits)


def _lone_lengths(members: Sequence[Member]) -> list[int]:
    """Where a name stands twice, the figure draws several structures."""
    labels = [member.label for member in members]
    return [
        index
        for index, member in enumerate(members)
        if is_length(member) and member.source.offset is not None and member.bits
        if labels.count(member.label) == 1
    ]


def _keys(layout: Layout, index: int) -> list[object]:
    """The figure's own chapter is asked first, and then the whole document."""
    opening = tuple(field.bits for field in layout.fields[: index + 1])
    key = (layout.fields[index].name.lower(), opening)
    return [((layout.section or "").partition(".")[0], key), key]


def _witnessed(members: Sequence[Member], index: int) -> Iterator[_Custom | None]:
    """Nothing where the figure is silent, and None where its length measures only a part."""
    widths = [member.source.bits or 0 for member in members]
    if span := _given(members, index) or stated_span(members, index):
        is_to_end = all(each.is_padding for each in members[span.indexes.stop :])
        start_bits = sum(widths[: span.indexes.start])
        yield _Custom(start_bits, span.unit_bits, span.added_bits) if is_to_end else None
    elif constant := members[index].source.constant:
        # "Length = 8" in a figure of fixed size shows whether the header counts.
        is_fixed = all(m.bits and not (m.source.repeats or m.source.optional) for m in members)
        for start in (0, index + 1) if is_fixed else ():
            if 8 * constant.value == sum(widths[start:]):
                yield _Custom(sum(widths[:start]), 8)


def _given(members: Sequence[Member], index: int) -> Span | None:
    for length in (member.source.length_from for member in members):
        if length and length.index == index and length.includes and length.unit_bits:
            indexes = range(min(length.includes), max(length.includes) + 1)
            return Span(indexes, length.unit_bits, length.added_bits)
    return None
