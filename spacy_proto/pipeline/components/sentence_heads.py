"""The heads that label sentences: `proto_security` and `proto_claims`."""

import warnings
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_proto.ml.wrapper import add_class, torch_module
from spacy_proto.model.document import LABELLED_KINDS, USUAL_LABELS, join_lines
from spacy_proto.model.tables import without_bars
from spacy_proto.text.answers import CLAIMING, Statement
from spacy_proto.text.stated import block_statements

from .. import store
from ..cues import block_contexts
from .head import Head, HeadItem, Place, Scores, best_label, target_scores
from .scores import Pair
from .spans import set_label_spans
from .stock_labels import StockLabels, own_labels, shared_labels
from .trainable import GetExamples

# Encoded data, such as a program in base64, can be one sentence of megabytes.
_LONGEST_TEXT = 20_000


class SentenceHead(Head):
    """A textcat for each sentence. It learns from its extension, `cats` or a span group."""

    _key: ClassVar[str]  # the extension and the span group that it sets
    _default_labels: ClassVar[tuple[str, ...]]
    _usual_negative_label: ClassVar[str]

    def __init__(self, vocab: Vocab, model: Model, name: str, balance: float) -> None:
        super().__init__(vocab, model, name, balance)
        self._added: list[str] = []

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        labels: list[str] | None = None,
        negative_label: str | None = None,
        spans_key: str = "sc",
    ) -> None:
        """Without `labels`, they are the added ones and the gold data's, or else the usual ones.

        `negative_label` is that of a sentence of no interest. `spans_key` names a gold span group.
        """
        self.cfg["spans_key"] = spans_key
        labels = list(labels or self._find_labels(each.reference for each in get_examples()))
        if len(labels) < 2:
            raise ValueError(f"{self.name} needs at least two labels, and has only {labels[0]}.")
        if negative_label not in (None, *labels):
            raise ValueError(f"negative_label must be one of {', '.join(labels)}.")
        self.cfg.update(labels=labels, negative_label=negative_label)
        self._build(get_examples, nlp, labels)

    def _find_labels(self, golds: Iterable[Doc]) -> list[str]:
        own: set[str] = set()
        shared: set[str] = set()
        for doc in golds:
            own.update(own_labels(doc, self._key).names, *self._labelled(doc).values())
            shared |= self._shared_labels(doc).names
        for head in self._other_heads():
            # One word, such as "security", may well be among a user's own labels.
            if len(theirs := shared.intersection(getattr(head, "_default_labels", ()))) > 1:
                shared -= theirs.difference(self._default_labels)
        found = own or shared
        if found <= set(self._default_labels) and not self._added:
            return list(self._default_labels)
        return [*self._added, *sorted(found.difference(self._added))]

    def add_label(self, label: str) -> int:
        """Add a label, and give 1, or 0 if it is there. A trained head keeps its answers."""
        if not isinstance(label, str) or not label:
            raise ValueError(f"A label is a string that is not empty, not {label!r}.")
        if label not in self._added:
            self._added.append(label)
        if label in self.labels:
            return 0
        self.cfg["labels"] = [*self.labels, label]
        if torch_module(self.model) is not None:
            add_class(self.model)
            counts = self.cfg["frequencies"]
            counts[label] = min(counts.values(), default=1)
        return 1

    @property
    def label_data(self) -> list[str]:
        return list(self.labels)

    @property
    def _negative_label(self) -> str | None:
        label = self.cfg.get("negative_label") or self._usual_negative_label
        return label if label in self.labels else None

    def _shared_labels(self, doc: Doc) -> StockLabels:
        return shared_labels(doc, {self.cfg.get("spans_key", "sc"), "sentences", self.name})

    def _gold(self, doc: Doc) -> list[tuple[HeadItem, Scores]]:
        """A span labels the sentences in it. With none it is a row, as a Doc with `cats` is."""
        cats, spans = self._stock_labels(doc)
        gold = self._labelled(doc)
        if cats and (gold or not spans):
            return [(_row(store.text(doc), 0), cats)]
        if not (gold or spans):
            return []
        is_read = "sentences" in store.get(doc)
        items = {item.place: item for item in self.items_in_context(doc)} if is_read else {}
        rows, text = {}, ""
        for start, end, label in spans:
            places = [(each["start"], each["end"]) for each in store.sentences_in(doc, start, end)]
            if not places or places[0] not in items:
                text = text or store.text(doc)
                row = _row(text[start:end], start)
                rows[row.place], places = row, [row.place]
            gold.update({place: target_scores(label, gold.get(place)) for place in places})
        items |= rows
        return [(items[place], scores) for place, scores in gold.items() if place in items]

    def _stock_labels(self, doc: Doc) -> StockLabels:
        """Its own, and the shared ones that it knows. The scores of `cats` add up to 1."""
        own, shared, known = own_labels(doc, self._key), self._shared_labels(doc), self.labels
        cats = own.cats or {name: score for name, score in shared.cats.items() if name in known}
        cats = {name: float(score) for name, score in cats.items() if score}
        if len(true := [name for name, score in cats.items() if score == 1]) > 1:
            raise ValueError(f"{self.name} gives a text one label, but `cats` has {true}.")
        total = sum(cats.values())
        spans = [each for each in shared.spans if each[2] in known]
        return StockLabels({name: n / total for name, n in cats.items()}, own.spans + spans)

    def _check_gold(self, doc: Doc) -> None:
        heads = [self, *self._other_heads()]
        if unknown := self._shared_labels(doc).names.difference(*(each.labels for each in heads)):
            warnings.warn(
                f"{self.name} leaves out gold labels that it does not know: "
                f"{', '.join(sorted(unknown))}. If they are meant for it, call `add_label`.",
                stacklevel=2,
            )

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
            store.get(doc).setdefault("ranks", {})[self._key] = self._ranked_labels()
        set_label_spans(doc, self._key)

    def _ranked_labels(self) -> list[str]:
        """The most notable first: the usual labels in their order, others from the rarest."""
        counts, negative = self.cfg["frequencies"], self._negative_label
        own = sorted(set(self.labels) - set(self._default_labels))
        own.sort(key=lambda label: counts.get(label, 0))
        usual = [label for label in self._default_labels if label in self.labels]
        return sorted(own + usual, key=lambda label: label == negative)


def _row(text: str, start: int) -> HeadItem:
    words = join_lines(text[:_LONGEST_TEXT].split("\n"))
    return HeadItem((start, start + len(text)), without_bars(words))


class Security(SentenceHead):
    """Sets `sent._.security`, with 5GSC's three classes, in specifications and plain text."""

    _key = _score_prefix = _task = "security"
    _default_labels = USUAL_LABELS[_key]
    _usual_negative_label = "non_security"


class Claims(SentenceHead):
    """Sets `sent._.claim`, what a product is said to have or do, in vendor documents and text."""

    _key = _score_prefix = "claim"
    _task = "claims"
    _default_labels = USUAL_LABELS[_key]
    _usual_negative_label = "none"

    def _annotate(self, doc: Doc, scores: Sequence[Scores]) -> None:
        """Overrule the scores where the document itself says yes or no."""
        data, negative = store.get(doc), self._negative_label
        if scores and negative and not data["given"]:
            statements = block_statements(store.blocks(doc), store.text(doc))
            indexes = (store.block_index(data, each["start"]) for each in data["sentences"])
            scores = [
                _as_stated(row, statements[n], negative)
                for row, n in zip(scores, indexes, strict=True)
            ]
        super()._annotate(doc, scores)

    def _score(self, pairs: Sequence[Pair]) -> dict[str, Any]:
        is_taught = self._negative_label in self.cfg["frequencies"]
        return self.score_pairs(pairs, self._negative_label if is_taught else None)

    @classmethod
    def score_pairs(cls, pairs: Sequence[Pair], negative: str | None = "none") -> dict[str, Any]:
        """Add CyBERT's binary task, the negative label against all others, if there is one."""
        agreed = sum(
            found is not None and (gold == negative) == (found == negative) for gold, found in pairs
        )
        binary = agreed / len(pairs) if pairs and negative else None
        return {**super().score_pairs(pairs), "claim_binary_acc": binary}


def _as_stated(scores: Scores, statements: Sequence[Statement], negative: str) -> Scores:
    """Give a no or a blank the negative label, and let a yes choose among the others."""
    if not statements:
        return scores
    if all(each.stance not in CLAIMING for each in statements):
        return {label: float(label == negative) for label in scores}
    claims = {**scores, negative: 0.0}
    total = sum(claims.values())
    return {label: round(each / total, 4) for label, each in claims.items()} if total else scores
