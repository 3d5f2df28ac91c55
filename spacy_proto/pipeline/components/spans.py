"""Makes the two span groups from the stored sentences and fields."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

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


@contextmanager
def keeping_span_groups(doc: Doc) -> Iterator[None]:
    """Splitting tokens leaves the members of span groups on the wrong ones; this mends them."""
    before = {
        key: [(span.start_char, span.end_char, span.label, span.kb_id, span.id) for span in group]
        for key, group in doc.spans.items()
    }
    length = len(doc)
    yield
    if len(doc) != length:
        for key, spans in before.items():
            places = token_ranges(doc, [span[:2] for span in spans])
            for index, (*_, label, kb_id, span_id) in enumerate(spans):
                doc.spans[key][index] = Span(
                    doc, *places[index], label, kb_id=kb_id, span_id=span_id
                )


def set_sentence_spans(doc: Doc, block_kinds: Iterable[str]) -> None:
    places = [(sentence["start"], sentence["end"]) for sentence in store.get(doc)["sentences"]]
    doc.spans["sentences"] = [
        Span(doc, first, last, label=kind)
        for (first, last), kind in zip(token_ranges(doc, places), block_kinds, strict=True)
    ]


def set_field_spans(doc: Doc) -> None:
    """Members of a span group are copies, so the group is made anew when categories change."""
    fields = store.fields_by_id(doc)
    places = token_ranges(doc, [field["cell"] for field in fields.values()])
    doc.spans["fields"] = [
        Span(doc, first, last, label="field", kb_id=field["category"] or "", span_id=span_id)
        for (span_id, field), (first, last) in zip(fields.items(), places, strict=True)
    ]
