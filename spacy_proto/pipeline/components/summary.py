"""`proto_summary`: the few sentences that sum up a document, or a part of one."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, to_numpy

from spacy_proto.model.results import Summary
from spacy_proto.summaries.choice import choose
from spacy_proto.summaries.features import Features, describe, targets
from spacy_proto.summaries.passage import Passage, PassageSentence, passage_within, place_sentences
from spacy_proto.summaries.words import shared_words

from .. import store
from .trainable import VersionedPipe
from .upstream import require

# Features, and the truths of their sentences and words.
Lesson = tuple[Features, tuple[Any, Any]]

# A passage has several times as many words as sentences.
_SENTENCE_LOSS_WEIGHT = 3.0
_ITEMS_A_LESSON = 100


class Summarizer(VersionedPipe):
    """Sets `doc._.summary`. It has its own small network, and needs only `proto_structure`."""

    def __init__(self, vocab: Vocab, model: Model, name: str, sentences: int) -> None:
        super().__init__(vocab, model, name)
        self.sentences = _checked(sentences)

    def summarize(self, part: Doc | Span, sentences: int | None = None) -> Summary:
        """Sums up a Doc, or the sentences that lie in a Span of it. The Doc is not changed."""
        wanted = self.sentences if sentences is None else _checked(sentences)
        doc = part if isinstance(part, Doc) else part.doc
        passage = self.passage_of(doc)
        if isinstance(part, Span) and len(part) < len(doc):
            passage = passage_within(passage, part.start_char, part.end_char)
        return self.summarize_passage(doc, passage, wanted)

    def summarize_passage(self, doc: Doc, passage: Passage, wanted: int) -> Summary:
        return store.to_summary(_summary_record(doc, self.choose_sentences(passage, wanted)))

    def passage_of(self, doc: Doc) -> Passage:
        data = require(doc, "sentences", self.name)
        found = ((each["start"], each["text"]) for each in data["sentences"])
        return Passage(data["title"] or "", place_sentences(store.blocks(doc), found))

    def choose_sentences(self, passage: Passage, wanted: int) -> list[PassageSentence]:
        self._require_weights()
        if (features := describe(passage, wanted)) is None:
            return []
        scores, word_scores = map(self.model.ops.sigmoid, self.model.predict(features))
        return choose(features, to_numpy(scores)[:, 0], to_numpy(word_scores), wanted)

    def predict(self, docs: Iterable[Doc]) -> list[list[PassageSentence]]:
        return [self.choose_sentences(self.passage_of(doc), self.sentences) for doc in docs]

    def set_annotations(
        self, docs: Iterable[Doc], scores: Sequence[Sequence[PassageSentence]]
    ) -> None:
        for doc, chosen in zip(docs, scores, strict=True):
            store.get(doc)["summary"] = _summary_record(doc, chosen)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.model.initialize()

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learns from the Docs that have a gold summary, which may be in any words."""
        examples = list(examples)
        validate_examples(examples, "Summarizer.update")
        lessons = [
            self.training_item(self.passage_of(example.predicted), reference)
            for example in examples
            if (reference := _text(example.reference))
        ]
        losses = {} if losses is None else losses
        losses[self.name] = losses.get(self.name, 0.0) + self.learn(list(filter(None, lessons)))
        if sgd:
            self.finish_update(sgd)
        return losses

    def training_item(self, passage: Passage, reference: str) -> Lesson | None:
        features = describe(passage, self.sentences)
        return None if features is None else (features, targets(features, reference))

    def learn(self, lessons: Sequence[Lesson]) -> float:
        """Gathers the gradient of the cross-entropy, and gives the squared error."""
        self._require_weights()
        ops, loss = self.model.ops, 0.0
        for features, truths in lessons:
            logits, backprop = self.model.begin_update(features)
            pairs = zip(logits, truths, strict=True)
            sentences, words = (ops.sigmoid(found) - ops.asarray(truth) for found, truth in pairs)
            scale = 1 / (_ITEMS_A_LESSON * len(lessons))
            backprop((sentences * scale * _SENTENCE_LOSS_WEIGHT, words * scale))
            loss += float((sentences**2).sum() + (words**2).sum()) * scale
        return loss

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        scores = [
            shared_words(_text(example.predicted), reference)
            for example in examples
            if (reference := _text(example.reference))
        ]
        return {"summary_f": sum(scores) / len(scores) if scores else None}


def _summary_record(doc: Doc, chosen: Sequence[Sentence]) -> store.Record:
    sentences = [
        {"text": each.text, "section": line.section, "page": line.page, "line": line.number}
        for each in chosen
        for line in [next(store.lines_from(store.get(doc), each.start))]
    ]
    return {"text": " ".join(each.text for each in chosen), "sentences": sentences}


def _text(doc: Doc) -> str:
    summary = store.get(doc).get("summary")
    return str(summary["text"]) if summary else ""


def _checked(sentences: int) -> int:
    if sentences < 1:
        raise ValueError(f"A summary needs at least one sentence, not {sentences}.")
    return sentences
