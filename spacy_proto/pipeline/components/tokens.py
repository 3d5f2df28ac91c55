"""Splits the tokens of a Doc in place."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy.tokens import Doc, Span

from ..spacy_internals import split_in_one_pass
from .spans import token_ranges

_ANNOTATIONS = (
    *("SENT_START", "TAG", "POS", "MORPH", "LEMMA", "DEP"),
    *("ENT_IOB", "ENT_TYPE", "ENT_KB_ID", "ENT_ID"),
)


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
