"""The base of the heads that label sentences."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import ClassVar

from spacy.language import Language
from spacy.tokens import Doc

from spacy_proto.model.document import LABELLED_KINDS

from .. import store
from ..cues import block_contexts
from .head import GetExamples, Head, Item, Place, Scores, best_label, target
from .upstream import require

# Encoded data, such as a program in base64, can be one sentence of megabytes.
_LONGEST_TEXT = 20_000


class SentenceHead(Head):
    _key: ClassVar[str]  # the extension that it sets
    _default_labels: ClassVar[tuple[str, ...]]

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        """Without `labels`, they are the usual ones, or the gold data's where it has others."""
        counts = self._count_labels(get_examples())
        if labels is None:
            usual = set(counts) <= set(self._default_labels)
            labels = list(self._default_labels) if usual else sorted(counts)
        self._build(nlp, labels, counts)
        self._fit_ngrams(get_examples)

    def _sentences(self, doc: Doc) -> Sequence[store.Record]:
        data = require(doc, "sentences", self.name)
        return data["sentences"] if data["kind"] in LABELLED_KINDS[self._key] else ()

    def _items(self, doc: Doc) -> list[Item]:
        # Bars part the cells of a row, and labelled rows have none.
        return [
            Item((each["start"], each["end"]), each["text"][:_LONGEST_TEXT].replace(" | ", " "))
            for each in self._sentences(doc)
        ]

    def _own_contexts(self, doc: Doc) -> list[str]:
        placed = list(block_contexts(store.blocks(doc), store.get(doc)["kind"]))
        starts = [block.lines[0].start for block, _ in placed]
        return [placed[bisect_right(starts, each["start"]) - 1][1] for each in self._sentences(doc)]

    def _labelled(self, doc: Doc) -> dict[Place, Scores]:
        return {
            (sentence["start"], sentence["end"]): target(**sentence[self._key])
            for sentence in store.get(doc).get("sentences", ())
            if sentence[self._key]
        }

    def _annotate(self, doc: Doc, scores: Sequence[Scores]) -> None:
        for sentence, row in zip(self._sentences(doc), scores, strict=True):
            sentence[self._key] = {"label": best_label(row), "scores": row}
        if scores:
            for label in self.labels:
                doc.cats[f"{self._key}.{label}"] = max(row[label] for row in scores)
