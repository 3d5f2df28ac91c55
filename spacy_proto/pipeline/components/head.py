"""The base of the three heads: predicting, learning and scoring a label for each item of a Doc."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, takewhile
from random import random
from typing import Any, ClassVar, NamedTuple

import numpy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy
from thinc.types import Floats2d

from spacy_proto.ml.wrapper import torch_module

from .. import store
from ..cues import BEFORE_SURROUNDINGS
from .encoder import Encoder, Encoding, encoding_of, is_encoded
from .scores import Pair, label_scores, textcat_scores
from .trainable import GetExamples, VersionedPipe

Place = tuple[int, int]
Scores = dict[str, float]

# Enough to rank by, and few enough that rounding noise between batches rarely shows.
_SCORE_DIGITS = 4
# Where the best two scores are closer, int8's noise could swap them, so floats decide.
_CLOSE_CALL = 0.05
# Each item takes several kilobytes while it is classified.
_ITEMS_AT_ONCE = 2048
# This share of the training items go without, so that a row with no context is as familiar.
_CONTEXT_DROPOUT = 0.5


class HeadItem(NamedTuple):
    """A sentence or a field. `place`, in characters, pairs it with its gold label."""

    place: Place
    text: str
    name: str = ""
    context: str = ""


def best_label(scores: Mapping[str, float]) -> str:
    return max(scores, key=scores.__getitem__)


def target_scores(label: str, scores: Mapping[str, float] | None) -> Scores:
    """The scores to learn: a teacher model's, or only the label if someone has corrected it."""
    return dict(scores) if scores and best_label(scores) == label else {label: 1.0}


def _names_and_texts(items: Sequence[HeadItem]) -> tuple[list[str], list[str]]:
    return [item.name for item in items], [item.text for item in items]


def _with_surroundings(item: HeadItem) -> str:
    """The sentence comes first, since an encoder may cut off the end."""
    around = item.context.partition(BEFORE_SURROUNDINGS)[2]
    return f"{item.text}\n{around}" if around else item.text


def _is_given(doc: Doc) -> bool:
    return bool(store.get(doc).get("given"))


class Head(VersionedPipe):
    """Labels sentences or fields. A row's weight is its label's frequency ** -`balance`."""

    _score_prefix: ClassVar[str]
    _task: ClassVar[str]  # its name on the command line

    def __init__(self, vocab: Vocab, model: Model, name: str, balance: float) -> None:
        super().__init__(vocab, model, name)
        self.cfg.update(labels=[], frequencies={})
        self._balance = balance
        # The heads that share its encoder, itself among them. The encoder sets this.
        self.peers: dict[str, list[Head]] = {}

    def _items(self, doc: Doc) -> list[HeadItem]:
        raise NotImplementedError

    def _document_contexts(self, doc: Doc) -> list[str]:
        """The cues of each item, as the document's own blocks or layouts give them."""
        raise NotImplementedError

    def _labelled(self, doc: Doc) -> dict[Place, Scores]:
        """The scores of each item that has a label, whether gold or predicted."""
        raise NotImplementedError

    def _annotate(self, doc: Doc, scores: Sequence[Scores]) -> None:
        raise NotImplementedError

    def items_in_context(self, doc: Doc) -> list[HeadItem]:
        items = self._items(doc)
        if not items or not self.model.attrs.get("reads_context"):
            return items
        if _is_given(doc):
            contexts = store.get(doc).get("contexts") or [""] * len(items)
        else:
            contexts = self._document_contexts(doc)
        return [item._replace(context=cues) for item, cues in zip(items, contexts, strict=True)]

    def _inputs(self, vectors: Floats2d, items: Sequence[HeadItem]) -> tuple[Any, ...]:
        if not self.model.attrs.get("reads_context"):
            return vectors, *_names_and_texts(items)
        cues = [item.context.partition(BEFORE_SURROUNDINGS)[0] for item in items]
        return vectors, *_names_and_texts(items), cues, self._surroundings(items)

    def _surroundings(self, items: Sequence[HeadItem]) -> list[str]:
        if not self.model.attrs.get("reads_surroundings"):
            return []
        return [item.context.partition(BEFORE_SURROUNDINGS)[2] for item in items]

    def _texts(self, items: Sequence[HeadItem]) -> list[str]:
        """What the encoder reads: the items, with their surroundings within them or after them."""
        if self.model.attrs.get("joins_surroundings"):
            return [_with_surroundings(item) for item in items]
        return [*(item.text for item in items), *filter(None, self._surroundings(items))]

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.cfg["labels"])

    def _build(self, examples: GetExamples, nlp: Language | None, labels: list[str]) -> None:
        """Count the gold labels, and make new weights that fit the pipeline's encoder."""
        gold = self._gold_items(examples())
        counts = Counter(best_label(scores) for _, scores in gold)
        earlier = takewhile(lambda each: each[1] is not self, nlp.components if nlp else [])
        if not (encoders := [pipe for _, pipe in earlier if isinstance(pipe, Encoder)]):
            raise ValueError(
                f"{self.name} needs proto_encoder to run before it. To start from the shipped one, "
                f"write the config with `python -m spacy_proto.training config {self._task}`; "
                "from random weights, with `python -m spacy init config config.cfg --force -p "
                f"proto_structure,proto_fields,proto_encoder,{self.name}`."
            )
        encoder = encoders[-1]
        self._forget_weights()
        self.cfg.update(labels=list(labels), frequencies=dict(counts), untaught=True)
        self._check_labels(counts)
        self.model.set_dim("nI", encoder.model.get_dim("nO"), force=True)
        self.model.set_dim("nO", len(labels), force=True)
        self.model.initialize()
        encoder.add_listener(self, self.name)
        if gold and (vote := torch_module(self.model).vote) is not None:
            items, golds = zip(*gold, strict=True)
            vote.fit(*_names_and_texts(items), self._truths(golds).tolist())

    def _check_labels(self, labels: Iterable[str]) -> None:
        if unknown := sorted(set(labels) - set(self.labels)):
            raise ValueError(
                f"The gold data has labels that {self.name} does not know: {', '.join(unknown)}. "
                f"Its labels are {', '.join(self.labels)}."
            )

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        docs = iter(stream)
        first = list(islice(docs, 1))
        if first and is_encoded(first[0]) and encoding_of(first, self.name).encoder.works_ahead:
            docs, batch_size = self._started(chain(first, docs)), 1
        else:
            docs = chain(first, docs)
        del first  # or it would stay in memory to the end
        yield from super().pipe(docs, batch_size=batch_size)

    def _started(self, docs: Iterable[Doc]) -> Iterator[Doc]:
        """Hold each Doc back until the next has come. Meanwhile, other threads encode it."""
        held: list[Doc] = []
        for doc in docs:
            with suppress(ValueError):  # `predict` raises it again, for spaCy's error handler
                encoding_of([doc], self.name).start(self._texts(self.items_in_context(doc)))
            yield from held
            held = [doc]
        yield from held

    def predict(self, docs: Iterable[Doc]) -> list[Floats2d]:
        """For each Doc, the probabilities (items, labels)."""
        per_doc = [(self.items_in_context(doc), encoding_of([doc], self.name)) for doc in docs]
        wanted: defaultdict[Encoding, list[str]] = defaultdict(list)
        for items, encoding in per_doc:
            wanted[encoding] += self._texts(items)
        for encoding, texts in wanted.items():
            self._check_encoder(encoding.encoder)
            encoding.encode(texts)
        # A Doc at a time, so that no score depends on the other Docs of a batch.
        return [self._probabilities(items, encoding) for items, encoding in per_doc]

    def _check_encoder(self, encoder: Encoder) -> None:
        self._require_weights()
        if fits := encoder.model.get_dim("nO") == self.model.get_dim("nI"):
            encoder.add_listener(self, self.name)
        if not fits or self.cfg["encoder"] != encoder.identity:
            raise ValueError(
                f"{self.name} was trained with another proto_encoder than the one before it. "
                "Take both from the same pipeline, or initialize and train this one again."
            )

    def _probabilities(self, items: Sequence[HeadItem], encoding: Encoding) -> Any:
        if not items:
            return numpy.zeros((0, len(self.labels)), dtype="float32")
        if self.cfg.get("untaught"):
            message = f"{self.name} has learnt from no labels, so its answers are random."
            warnings.warn(message, stacklevel=2)
        elif self.cfg.get("outdated"):
            warnings.warn(
                f"{self.name} has learnt nothing while its encoder was trained further, so its "
                "answers have changed. Give it labels too, remove it, or freeze the encoder.",
                stacklevel=2,
            )
        batches = minibatch(items, _ITEMS_AT_ONCE)
        return numpy.concatenate([self._batch_probabilities(each, encoding) for each in batches])

    def _batch_probabilities(self, items: Sequence[HeadItem], encoding: Encoding) -> Any:
        found = self._classify(encoding.vectors(self._texts(items)), items)
        best_two = numpy.sort(found, axis=1)[:, -2:]
        (close,) = numpy.nonzero(numpy.ptp(best_two, axis=1) < _CLOSE_CALL)
        doubtful = [items[index] for index in close.tolist()]
        if doubtful:
            exact = encoding.exact_vectors(self._texts(doubtful))
            if exact is not None:
                found[close] = self._classify(exact, doubtful)
        return found

    def _classify(self, vectors: Floats2d, items: Sequence[HeadItem]) -> Any:
        logits = self.model.predict(self._inputs(vectors, items))
        logits /= self.cfg.get("temperature", 1.0)
        return to_numpy(self.model.ops.softmax(logits))

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[Any]) -> None:
        labels = self.labels
        for doc, probabilities in zip(docs, scores, strict=True):
            rows = probabilities.astype("float64").round(_SCORE_DIGITS).tolist()
            self._annotate(doc, [dict(zip(labels, row, strict=True)) for row in rows])

    def _backprop(self, examples: list[Example], losses: dict[str, float]) -> bool:
        for example in examples:
            self._check_gold(example.reference)
        items = [item for item, _ in self._gold_items(examples)]
        if not items:
            # In a mixed corpus, many a batch has only another head's labels.
            others = self._other_heads() if self.cfg["frequencies"] else ()
            if examples and not any(head._gold_items(examples) for head in others):
                warnings.warn(
                    f"{self.name} has nothing to learn from: no Example of the batch has a label "
                    "for it in `cats`, in a span group or in an extension.",
                    stacklevel=2,
                )
            return False
        encoding = encoding_of([example.predicted for example in examples], self.name)
        self._check_encoder(encoding.encoder)
        items = [i._replace(context="") if random() < _CONTEXT_DROPOUT else i for i in items]
        vectors, backprop_encoder = encoding.begin_update(self._texts(items))
        logits, backprop = self.model.begin_update(self._inputs(vectors, items))
        loss, gradient = self.get_loss(examples, logits)
        backprop_encoder(backprop(gradient))
        self.cfg.pop("untaught", None)
        self.cfg.pop("outdated", None)
        losses[self.name] += loss
        return True

    def _other_heads(self) -> list["Head"]:
        return [head for heads in self.peers.values() for head in heads if head is not self]

    def _gold(self, doc: Doc) -> list[tuple[HeadItem, Scores]]:
        """Each labelled item of a gold Doc. The Doc to predict may be raw text, and have none."""
        gold = self._labelled(doc)
        items = self.items_in_context(doc) if gold else ()
        return [(item, gold[item.place]) for item in items if item.place in gold]

    def _check_gold(self, doc: Doc) -> None:
        """Warn of labels that `_gold` leaves out."""

    def _gold_items(self, examples: Iterable[Example]) -> list[tuple[HeadItem, Scores]]:
        return [each for example in examples for each in self._gold(example.reference)]

    def _truths(self, golds: Sequence[Scores]) -> numpy.ndarray:
        self._check_labels(label for gold in golds for label in gold)
        return numpy.array([[gold.get(label, 0.0) for label in self.labels] for gold in golds])

    def labelled_logits(self, examples: Sequence[Example]) -> tuple[Any, numpy.ndarray] | None:
        """The logits and truths of the labelled items of Docs that the pipeline has run on."""
        if not (aligned := self._gold_items(examples)):
            return None
        items, golds = zip(*aligned, strict=True)
        encoding = encoding_of([example.predicted for example in examples], self.name)
        inputs = self._inputs(encoding.vectors(self._texts(items)), items)
        return to_numpy(self.model.predict(inputs)), self._truths(golds)

    def get_loss(self, examples: Iterable[Example], scores: Any) -> tuple[float, Floats2d]:
        """Cross-entropy of the logits of the labelled items, and its gradient."""
        golds = [gold for _, gold in self._gold_items(examples)]
        ops, labels = self.model.ops, self.labels
        counts = numpy.array([self.cfg["frequencies"].get(label, 1) for label in labels])
        weights = counts ** -float(self._balance)
        weights *= counts.sum() / (counts @ weights)
        weighted = ops.asarray2f(self._truths(golds) * weights / len(golds))
        probabilities = ops.softmax(scores)
        loss = -(weighted * ops.xp.log(probabilities + 1e-12)).sum()
        return float(loss), probabilities * weighted.sum(axis=1, keepdims=True) - weighted

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        examples = list(examples)
        pairs = [pair for example in examples for pair in self._pairs(example)]
        scores = self._score(pairs)
        per_type = scores[f"{self._score_prefix}_per_type"]
        return scores | textcat_scores(examples, self._score_prefix, per_type)

    def _pairs(self, example: Example) -> list[Pair]:
        """Pair each gold item with its prediction. Finding items is the rule components' score."""
        self._check_gold(example.reference)
        doc, gold = example.predicted, self._gold(example.reference)
        # spaCy's own reader makes running text of given rows, each of which is to be read alone.
        is_alike = _is_given(doc) == _is_given(example.reference)
        predicted = self._labelled(doc) if gold and is_alike else {}
        others = [item for item, _ in gold if item.place not in predicted]
        if others and is_encoded(doc):
            rows = self._probabilities(others, encoding_of([doc], self.name)).tolist()
            for item, row in zip(others, rows, strict=True):
                predicted[item.place] = dict(zip(self.labels, row, strict=True))
        found = {place: best_label(scores) for place, scores in predicted.items()}
        return [(best_label(scores), found.get(item.place)) for item, scores in gold]

    def _score(self, pairs: Sequence[Pair]) -> dict[str, Any]:
        return self.score_pairs(pairs)

    @classmethod
    def score_pairs(cls, pairs: Sequence[Pair]) -> dict[str, Any]:
        return label_scores(cls._score_prefix, pairs)
