"""The heads that label sentences: `proto_security` and `proto_claims`."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, ClassVar

from spacy.language import Language
from spacy.tokens import Doc

from spacy_proto.model.document import LABELLED_KINDS
from spacy_proto.model.tables import without_bars
from spacy_proto.text.answers import CLAIMING, Statement
from spacy_proto.text.stated import block_statements

from .. import store
from ..cues import block_contexts
from .head import Head, HeadItem, Place, Scores, best_label, target_scores
from .scores import Pair
from .trainable import GetExamples

# Encoded data, such as a program in base64, can be one sentence of megabytes.
_LONGEST_TEXT = 20_000


class SentenceHead(Head):
    _key: ClassVar[str]  # the extension that it sets

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
    ) -> None:
        """Without `labels`, they are the usual ones, or the gold data's where it has others."""
        self._build(get_examples, nlp, labels)

    def _sentences(self, doc: Doc) -> Sequence[store.Record]:
        data = store.require(doc, "sentences", self.name)
        return data["sentences"] if data["kind"] in LABELLED_KINDS[self._key] else ()

    def _items(self, doc: Doc) -> list[HeadItem]:
        return [
            HeadItem((each["start"], each["end"]), without_bars(each["text"][:_LONGEST_TEXT]))
            for each in self._sentences(doc)
        ]

    def _document_contexts(self, doc: Doc) -> list[str]:
        blocks, sentences = store.blocks(doc), self._sentences(doc)
        starts = [block.start for block in blocks]
        owners = [bisect_right(starts, each["start"]) - 1 for each in sentences]
        lead_ins = {n: each["lead_in"] for n, each in zip(owners, sentences, strict=True)}
        placed = block_contexts(
            blocks, map(lead_ins.get, range(len(blocks))), store.get(doc)["kind"]
        )
        contexts = {block.start: context for block, context in placed}
        return [contexts[starts[owner]] for owner in owners]

    def _labelled(self, doc: Doc) -> dict[Place, Scores]:
        return {
            (sentence["start"], sentence["end"]): target_scores(**sentence[self._key])
            for sentence in store.get(doc).get("sentences", ())
            if sentence[self._key]
        }

    def _annotate(self, doc: Doc, scores: Sequence[Scores]) -> None:
        for sentence, row in zip(self._sentences(doc), scores, strict=True):
            sentence[self._key] = {"label": best_label(row), "scores": row}
        if scores:
            for label in self.labels:
                doc.cats[f"{self._key}.{label}"] = max(row[label] for row in scores)


class Security(SentenceHead):
    """Sets `sent._.security`, with 5GSC's three classes, in specifications and plain text."""

    _key = _score_prefix = "security"
    _default_labels = ("security", "non_security", "undefined")


class Claims(SentenceHead):
    """Sets `sent._.claim`, what a product is said to have or do, in vendor documents and text."""

    _key = _score_prefix = "claim"
    _default_labels = ("cybersecurity", "device", "generic", "none")

    def _annotate(self, doc: Doc, scores: Sequence[Scores]) -> None:
        """Overrule the scores where the document itself says yes or no."""
        data = store.get(doc)
        if scores and "none" in self.labels and not data["given"]:
            statements = block_statements(store.blocks(doc), store.text(doc))
            indexes = (store.block_index(data, each["start"]) for each in data["sentences"])
            scores = [
                _as_stated(row, statements[n]) for row, n in zip(scores, indexes, strict=True)
            ]
        super()._annotate(doc, scores)

    @classmethod
    def score_pairs(cls, pairs: Sequence[Pair]) -> dict[str, Any]:
        """Add CyBERT's binary task: `none` against all other labels."""
        agreed = sum(
            found is not None and (gold == "none") == (found == "none") for gold, found in pairs
        )
        binary = agreed / len(pairs) if pairs else None
        return {**super().score_pairs(pairs), "claim_binary_acc": binary}


def _as_stated(scores: Scores, statements: Sequence[Statement]) -> Scores:
    """Make a no or a blank `none`, and let a yes choose among the other labels."""
    if not statements:
        return scores
    if all(each.stance not in CLAIMING for each in statements):
        return {label: float(label == "none") for label in scores}
    claims = {**scores, "none": 0.0}
    total = sum(claims.values())
    return {label: round(each / total, 4) for label, each in claims.items()} if total else scores
