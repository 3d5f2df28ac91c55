"""Finds tokens and spans by the offsets, in characters, that a Doc's data holds."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from . import store

if TYPE_CHECKING:
    from spacy.tokens import Doc


def token_ranges(doc: Doc, ranges: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """The tokens that each range of characters touches.

    An empty cell between two tokens gets the second, because `Doc.copy` fails on an empty span.
    """
    found, length = [], store.text_length(doc)
    for start, end in ranges:
        last = min(max(end, start + 1), length)
        span: Any = doc.char_span(min(start, last - 1), last, alignment_mode="expand")
        first = min(span.start, len(doc) - 1)
        found.append((first, max(span.end, first + 1)))
    return found


def member_at(group: Any, position: int) -> int | None:
    """The index of the span that holds a character, in a group that is in order."""
    index = bisect_right(group, position, key=lambda span: span.start_char) - 1
    return index if index >= 0 and position < group[index].end_char else None


def number_fields(doc: Doc) -> None:
    """Give the fields' spans their ids again: JSON has none, and joined Docs repeat them."""
    fields, group = store.fields_by_id(doc), doc.spans.get("fields", [])
    ids = defaultdict(list)
    places = token_ranges(doc, [field["cell"] for field in fields.values()])
    for place, span_id in zip(places, fields, strict=True):
        ids[place].append(span_id)
    for index, span in enumerate(group):
        if span.label_ == "field" and (waiting := ids[span.start, span.end]):
            span.id_ = waiting.pop(0)
            group[index] = span
