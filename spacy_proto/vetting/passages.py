"""Cuts a document into the passages that are weighed as evidence, each with its context."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from spacy.tokens import Doc

from spacy_proto.model.document import Block
from spacy_proto.model.results import Evidence
from spacy_proto.model.tables import without_bars
from spacy_proto.pipeline import store
from spacy_proto.text.answers import Statement
from spacy_proto.text.stated import LONGEST_ANSWERED_TEXT, block_statements

from . import passage_patterns as patterns
from .features import features_in

Answer = Literal["yes", "no", "partial", "planned", "blank"]

_ANSWERS: dict[str, Answer] = {"has": "yes", "lacks": "no", "no-claim": "blank"}
_STRUCK_OUT = {"none": 1.0}  # the scores of a sentence that a user has labelled
_LONGEST_CONTEXT = 120  # of each of its parts


class Passage(NamedTuple):
    """A sentence, a heading, a row, or one feature out of many.

    `text` is what a model reads, and lacks the `answer` that the document gives outright.
    "blank" is no claim: a header, an open question. `claim` has the pipeline's scores.
    """

    quote: Evidence
    text: str
    context: str = ""
    kind: str = "paragraph"
    answer: Answer | None = None
    claim: Mapping[str, float] | None = None


def passages_of(doc: Doc) -> Iterator[Passage]:
    """Yield the passages of a Doc that `proto_structure` has run on, in order."""
    data, blocks = store.get(doc), store.blocks(doc)
    sentences = defaultdict(list)
    for sentence in data["sentences"]:
        sentences[store.block_index(data, sentence["end"] - 1)].append(sentence)
    source, heading = doc.user_data.get("source"), None
    for index, said in enumerate(block_statements(blocks, store.text(doc))):
        block, own = blocks[index], sentences[index]
        if block.kind == "heading":
            quote = Evidence(block.text, 0.0, source, block.section, block.page, block.line)
            yield Passage(replace(quote, heading=heading), block.text, kind="heading")
            heading = block.text
        # A short block is quoted whole, as "Is it signed? No" is two sentences.
        is_whole = bool(said) and len(block.text) <= LONGEST_ANSWERED_TEXT
        cells = block.row.cells if block.row and (is_whole or len(own) == 1) else None
        for sentence in own[:1] if is_whole else own:
            text = block.text if is_whole else sentence["text"]
            if patterns.CONTENTS_LINE.search(text[-20:]):
                continue
            place = store.place_at(data, sentence["start"])
            around = {"lead_in": sentence["lead_in"], "cells": cells, "heading": heading}
            quote = Evidence(text, 0.0, source, **place, **around)
            claim = sentence["claim"] and sentence["claim"]["scores"]
            whole = Passage(
                quote, without_bars(text), _context(quote, block), block.kind, None, claim
            )
            stated = (
                said if is_whole else [Statement(text, x) for x in sorted({y for _, y in said})]
            )
            for each in _answered(whole, stated):
                yield from _parted(each)


def _context(quote: Evidence, block: Block) -> str:
    parts = [quote.heading, quote.lead_in]
    if block.row and not quote.cells:
        parts.append(block.row.cells[0].text)
    return " > ".join(dict.fromkeys(each[-_LONGEST_CONTEXT:] for each in parts if each))


def _answered(whole: Passage, said: Sequence[Statement]) -> Iterator[Passage]:
    is_struck = whole.claim == _STRUCK_OUT
    for subject, stance in said:
        answer = "blank" if is_struck and stance == "has" else _ANSWERS[stance]
        yield whole._replace(text=without_bars(subject) or whole.text, answer=answer)
    if not said:
        yield whole


def _parted(whole: Passage) -> Iterator[Passage]:
    features = [] if whole.answer == "blank" else features_in(whole.text)
    for feature, text in features:
        yield whole._replace(quote=replace(whole.quote, feature=feature), text=text)
    if not features:
        yield whole
