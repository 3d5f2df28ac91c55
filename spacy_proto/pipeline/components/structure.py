"""`proto_structure`: blocks, sentences, their normative keywords and their lead-ins."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy
from spacy.tokens import Doc

from spacy_proto.model.document import PROSE_KINDS, Block
from spacy_proto.readers import check_kind, parse_text
from spacy_proto.readers.common import limits
from spacy_proto.text.keywords import find_modalities
from spacy_proto.text.lead_ins import lead_in_chains, lead_in_text
from spacy_proto.text.sentences import split_sentences

from .. import patterns, store
from ..offsets import token_ranges
from .rule import RulePipe
from .spans import set_sentence_spans, split_tokens


class Structure(RulePipe):
    """Sets `doc.spans["sentences"]`, `doc._.kind` and `doc._.title`, and the places of spans.

    A Doc from `spacy_proto.read` brings its blocks; any other is read as RFC text or as prose.
    The text stays as it is, and only tokens inside box art are split.
    """

    _score_prefix = "proto_sentences"

    def __init__(self, name: str, kind: str | None) -> None:
        super().__init__(name)
        self.kind = check_kind(kind)

    def __call__(self, doc: Doc) -> Doc:
        data = store.get(doc)
        if data.get("given"):
            return doc
        blocks: Sequence[Block]
        whole = store.text(doc)
        if data:
            blocks = store.blocks(doc)
        else:
            document = parse_text(whole, self.kind)
            store.put_document(doc, document)
            data, blocks = store.get(doc), document.blocks
        _split_cells(doc, blocks)
        lead_ins = map(lead_in_text, lead_in_chains(blocks, whole))
        found = [
            (block.kind, sentence, lead_in)
            for block, lead_in in zip(blocks, lead_ins, strict=True)
            if block.kind in PROSE_KINDS
            for sentence in split_sentences(block)
        ]
        limits.check_count(len(found), limits.MAX_SENTENCES, "sentences")
        data["sentences"] = [
            store.sentence_record(start, end, text, find_modalities(text, data["kind"]), lead_in)
            for _, (start, end, text), lead_in in found
        ]
        set_sentence_spans(doc, [kind for kind, *_ in found])
        doc.spans.setdefault("fields", [])
        _mark_sentence_starts(doc, blocks)
        return doc

    def _found(self, doc: Doc) -> set[Hashable]:
        return {(span.start_char, span.end_char) for span in doc.spans.get("sentences", ())}


def _split_cells(doc: Doc, blocks: Iterable[Block]) -> None:
    """Split tokens such as `|U|A|P|` at the bars of box art, so that each flag can have a span."""
    bars = [
        (line.start + bar.start(), line.start + bar.end())
        for block in blocks
        if block.kind in ("artwork", "row")
        if any(patterns.BOX_BORDER.search(line.text) for line in block.lines)
        for line in block.lines
        for bar in patterns.CELL_BAR.finditer(line.text)
    ]
    indexes = {first for first, _ in token_ranges(doc, bars)}
    pieces = {index: patterns.BAR_OR_CELL.findall(doc[index].text) for index in indexes}
    split_tokens(doc, {index: parts for index, parts in pieces.items() if len(parts) > 1})


def _mark_sentence_starts(doc: Doc, blocks: Iterable[Block]) -> None:
    """Make `doc.sents` agree with the span group, unless an earlier component has set it."""
    if len(doc) < 2 or doc.has_annotation("SENT_START"):
        return
    others = [block.lines[0] for block in blocks if block.kind not in PROSE_KINDS]
    places = [(line.end - len(line.text.lstrip()), line.end) for line in others]
    firsts = [first for first, _ in token_ranges(doc, places)]
    firsts += [span.start for span in doc.spans["sentences"]]
    flags: Any = numpy.full(len(doc) + 1, -1, dtype="int64")
    flags[[0, *firsts]] = 1
    doc.from_array(["SENT_START"], flags[:-1].astype("uint64"))
