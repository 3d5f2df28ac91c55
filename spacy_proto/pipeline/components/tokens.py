"""Splits the tokens of a Doc in place."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy
from spacy.tokens import Doc

from .spans import keeping_span_groups

_ANNOTATIONS = (
    *("SENT_START", "TAG", "POS", "MORPH", "LEMMA", "DEP"),
    *("ENT_IOB", "ENT_TYPE", "ENT_KB_ID", "ENT_ID"),
)


def split_tokens(doc: Doc, pieces: Mapping[int, Sequence[str]]) -> None:
    """`pieces` has the parts of each token that is to be split, by its index."""
    if not pieces:
        return
    if _is_bare(doc):
        _refill(doc, pieces)
        return
    with keeping_span_groups(doc), doc.retokenize() as retokenizer:
        for index, parts in pieces.items():
            heads: Any = [(doc[index], part) for part in range(len(parts))]
            retokenizer.split(doc[index], list(parts), heads)


def _is_bare(doc: Doc) -> bool:
    """Whether nothing but a tokenizer has marked its tokens."""
    hooks = doc.user_hooks or doc.user_span_hooks or doc.user_token_hooks
    return not (hooks or doc.spans or doc.tensor.size or any(map(doc.has_annotation, _ANNOTATIONS)))


def _refill(doc: Doc, pieces: Mapping[int, Sequence[str]]) -> None:
    """In one pass. The retokenizer goes through the whole Doc several times for each split."""
    counts = numpy.ones(len(doc), dtype="int64")
    counts[list(pieces)] = list(map(len, pieces.values()))
    ends = counts.cumsum().tolist()
    words, spaces, norms = numpy.repeat(doc.to_array(["ORTH", "SPACY", "NORM"]), counts, axis=0).T
    for index, parts in pieces.items():
        start, end = ends[index] - len(parts), ends[index]
        words[start:end] = [doc.vocab.strings.add(part) for part in parts]
        spaces[start : end - 1] = 0
        norms[start:end] = 0
    memory, kept = doc.mem, (doc.cats, doc.sentiment)
    Doc.__init__(doc, doc.vocab, words.tolist(), spaces.tolist(), user_data=doc.user_data)
    doc.from_array(["NORM"], norms)
    doc.cats, doc.sentiment = kept
    # A Token that someone still holds points into the old memory.
    doc.mem.refs.append(memory)
