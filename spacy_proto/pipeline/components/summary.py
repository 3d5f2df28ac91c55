"""`proto_summary`: the few sentences that sum up a document, or a part of one."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy

from spacy_proto.model.results import Summary
from spacy_proto.summaries.choice import choose
from spacy_proto.summaries.features import Features, describe, targets
from spacy_proto.summaries.passage import PassageSentence, SummaryPassage, place_sentences
from spacy_proto.summaries.words import shared_words
from spacy_proto.text.lead_ins import with_lead_ins

from .. import store
from .trainable import GetExamples, VersionedPipe

# A passage's features, and the targets for its sentences and words.
TrainingItem = tuple[Features, tuple[Any, Any]]

# A passage has several times as many words as sentences.
_SENTENCE_LOSS_WEIGHT = 3.0
_LOSS_DIVISOR = 100  # about the sentences and words of a passage


class Summarizer(VersionedPipe):
    """Sets `doc._.summary`. It has its own small network, and needs only `proto_structure`."""

    def __init__(self, vocab: Vocab, model: Model, name: str, sentences: int) -> None:
        super().__init__(vocab, model, name)
        self.sentences = _checked(sentences)
        self._is_untaught = False

    def initialize(self, get_examples: GetExamples, *, nlp: Language | None = None) -> None:
        self.model.initialize()
        self._is_untaught = True

    def summarize(self, part: Doc | Span, sentences: int | None = None) -> Summary:
        """Sum up a Doc, or the sentences that lie in a Span of it. The Doc is not changed."""
        wanted = self.sentences if sentences is None else _checked(sentences)
        doc = part if isinstance(part, Doc) else part.doc
        passage = self.passage_of(doc)
        if isinstance(part, Span) and len(part) < len(doc):
            passage = passage.within(part.start_char, part.end_char)
        return self.summarize_passage(doc, passage, wanted)

    def summarize_passage(self, doc: Doc, passage: SummaryPassage, wanted: int) -> Summary:
        return store.rebuild(Summary, _summary_record(doc, self.choose_sentences(passage, wanted)))

    def passage_of(self, doc: Doc) -> SummaryPassage:
        data = store.require(doc, "sentences", self.name)
        found = ((each["start"], each["text"], each["lead_in"]) for each in data["sentences"])
        return SummaryPassage(data["title"] or "", place_sentences(store.blocks(doc), found))

    def choose_sentences(self, passage: SummaryPassage, wanted: int) -> list[PassageSentence]:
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

    def _backprop(self, examples: list[Example], losses: dict[str, float]) -> bool:
        """Learn from the Docs that have a gold summary, which may be in any words."""
        items = [
            self.training_item(self.passage_of(example.reference), reference)
            for example in examples
            if (reference := _summary_text(example.reference))
        ]
        # A trained one is in most pipelines whose heads learn on.
        self._is_untaught &= not items
        if self._is_untaught:
            message = f"{self.name} has nothing to learn from: no gold Doc has a `doc._.summary`."
            warnings.warn(message, stacklevel=2)
        losses[self.name] += self.learn(list(filter(None, items)))
        return True

    def training_item(self, passage: SummaryPassage, reference: str) -> TrainingItem | None:
        features = describe(passage, self.sentences)
        return None if features is None else (features, targets(features, reference))

    def learn(self, items: Sequence[TrainingItem]) -> float:
        """Gather the gradient of the cross-entropy, and give the squared error."""
        self._require_weights()
        ops, loss = self.model.ops, 0.0
        for features, truths in items:
            logits, backprop = self.model.begin_update(features)
            pairs = zip(logits, truths, strict=True)
            sentences, words = (ops.sigmoid(found) - ops.asarray(truth) for found, truth in pairs)
            scale = 1 / (_LOSS_DIVISOR * len(items))
            backprop((sentences * scale * _SENTENCE_LOSS_WEIGHT, words * scale))
            loss += float((sentences**2).sum() + (words**2).sum()) * scale
        return loss

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        scores = [
            shared_words(_summary_text(example.predicted), reference)
            for example in examples
            if (reference := _summary_text(example.reference))
        ]
        return {"summary_f": sum(scores) / len(scores) if scores else None}


def _summary_record(doc: Doc, chosen: Sequence[PassageSentence]) -> store.Record:
    data = store.get(doc)
    sentences = [
        {"text": each.text, **store.place_at(data, each.start), "lead_in": each.lead_in}
        for each in chosen
    ]
    texts = with_lead_ins((each.lead_in, each.text) for each in chosen)
    return {"text": " ".join(texts), "sentences": sentences}


def _summary_text(doc: Doc) -> str:
    summary = store.get(doc).get("summary")
    return str(summary["text"]) if summary else ""


def _checked(sentences: int) -> int:
    if sentences < 1:
        raise ValueError(f"A summary needs at least one sentence, not {sentences}.")
    return sentences
