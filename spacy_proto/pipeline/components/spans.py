"""Brings a Doc's tokens and its two span groups into line with the stored sentences and fields."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy
from spacy.tokens import Doc, Span

from .. import store
from ..spacy_internals import split_in_one_pass

_ANNOTATIONS = (
    *("SENT_START", "TAG", "POS", "MORPH", "LEMMA", "DEP"),
    *("ENT_IOB", "ENT_TYPE", "ENT_KB_ID", "ENT_ID"),
)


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


def split_tokens(doc: Doc, pieces: Mapping[int, Sequence[str]]) -> None:
    """Replace the token at each index by its parts, and keep span groups where they were."""
    if not pieces:
        return
    if _is_bare(doc):
        split_in_one_pass(doc, pieces)
        return
    members = {
        key: [((span.start_char, span.end_char), span.label, span.kb_id, span.id) for span in group]
        for key, group in doc.spans.items()
    }
    with doc.retokenize() as retokenizer:
        for index, parts in pieces.items():
            heads: Any = [(doc[index], part) for part in range(len(parts))]
            retokenizer.split(doc[index], list(parts), heads)
    # The retokenizer leaves the members of span groups on the wrong tokens.
    for key, spans in members.items():
        ranges = token_ranges(doc, [place for place, *_ in spans])
        for index, (_, label, kb_id, span_id) in enumerate(spans):
            doc.spans[key][index] = Span(doc, *ranges[index], label, kb_id=kb_id, span_id=span_id)


def _is_bare(doc: Doc) -> bool:
    """Whether nothing but a tokenizer has marked its tokens."""
    hooks = doc.user_hooks or doc.user_span_hooks or doc.user_token_hooks
    return not (hooks or doc.spans or doc.tensor.size or any(map(doc.has_annotation, _ANNOTATIONS)))
