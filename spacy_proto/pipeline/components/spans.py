"""Makes the two span groups from the stored sentences and fields."""

from collections.abc import Iterable, Sequence

import numpy
from spacy.tokens import Doc, Span

from .. import store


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


def set_sentence_spans(doc: Doc, block_kinds: Iterable[str]) -> None:
    places = [(sentence["start"], sentence["end"]) for sentence in store.get(doc)["sentences"]]
    doc.spans["sentences"] = [
        Span(doc, first, last, label=kind)
        for (first, last), kind in zip(token_ranges(doc, places), block_kinds, strict=True)
    ]


def set_field_spans(doc: Doc) -> None:
    """Make `doc.spans["fields"]` anew. Its members are copies, and cannot be changed in place."""
    fields = store.fields_by_id(doc)
    places = token_ranges(doc, [field["cell"] for field in fields.values()])
    doc.spans["fields"] = [
        Span(doc, first, last, label="field", kb_id=field["category"] or "", span_id=span_id)
        for (span_id, field), (first, last) in zip(fields.items(), places, strict=True)
    ]
