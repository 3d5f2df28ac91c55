"""Finds tokens and spans by the offsets, in characters, that a Doc's data holds."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy

from . import store

if TYPE_CHECKING:
    from spacy.tokens import Doc


def token_ranges(doc: Doc, ranges: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """The tokens that each range of characters touches.

    An empty cell between two tokens gets the second, because `Doc.copy` fails on an empty span.
    """
    tokens = doc.to_array(["IDX", "LENGTH"]).astype("int64").reshape(-1, 2)
    wanted = numpy.asarray(ranges, dtype="int64").reshape(-1, 2)
    firsts = numpy.searchsorted(tokens.sum(axis=1), wanted[:, 0], side="right")
    firsts = numpy.minimum(firsts, len(doc) - 1)
    lasts = numpy.searchsorted(tokens[:, 0], wanted[:, 1], side="left")
    return list(zip(firsts.tolist(), numpy.maximum(firsts + 1, lasts).tolist(), strict=True))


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
