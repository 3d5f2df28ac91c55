"""`proto_summary`: the few sentences that sum up a document, or a part of one."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import minibatch
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy

from spacy_proto.model.results import Summary, SummarySentence
from spacy_proto.summaries.candidates import candidate_indexes
from spacy_proto.summaries.choice import choose
from spacy_proto.summaries.clusters import representatives
from spacy_proto.summaries.features import Features, describe, targets
from spacy_proto.summaries.generating import generate
from spacy_proto.summaries.methods import Draft, Method, joined, model_of
from spacy_proto.summaries.passage import PassageSentence, SummaryPassage, place_sentences
from spacy_proto.summaries.words import shared_words

from .. import store
from .trainable import GetExamples, VersionedPipe

# A passage's features, and the targets for its sentences and words.
TrainingItem = tuple[Features, tuple[Any, Any]]

# A passage has several times as many words as sentences.
_SENTENCE_LOSS_WEIGHT = 3.0
_LOSS_DIVISOR = 100  # about the sentences and words of a passage
# Text is generated several times as fast in batches.
_PASSAGES_AT_ONCE = 24


class Summarizer(VersionedPipe):
    """Sets `doc._.summary`. It has its own small network, and needs only `proto_structure`."""

    def __init__(self, vocab: Vocab, model: Model, name: str, sentences: int) -> None:
        super().__init__(vocab, model, name)
        self.sentences = _checked(sentences)
        self._is_untaught = False

    def initialize(self, get_examples: GetExamples, *, nlp: Language | None = None) -> None:
        self.model.initialize()
        self._is_untaught = True

    def summarize(
        self,
        part: Doc | Span,
        sentences: int | None = None,
        *,
        method: Method = "builtin",
        model: str | PathLike[str] | None = None,
    ) -> Summary:
        """Sum up a Doc, or the sentences that lie in a Span of it. The Doc is not changed.

        The methods "extractive" and "abstractive" use a pretrained `model`: a Hugging Face name
        or a folder. `ModelError` says why it cannot be had.
        """
        wanted = self.sentences if sentences is None else _checked(sentences)
        doc = part if isinstance(part, Doc) else part.doc
        passage = self.passage_of(doc)
        if isinstance(part, Span) and len(part) < len(doc):
            passage = passage.within(part.start_char, part.end_char)
        (draft,) = self.drafts([passage], wanted, method, str(model) if model else None)
        return placed(draft, passage, doc)

    def drafts(
        self, passages: Iterable[SummaryPassage], wanted: int, method: Method, model: str | None
    ) -> Iterator[Draft]:
        pretrained = load_summarizer(method, model)
        for batch in minibatch(passages, _PASSAGES_AT_ONCE):
            if method == "abstractive":
                yield from generate(batch, wanted, pretrained, self.choose_sentences)
            elif method == "extractive":
                yield from (Draft(_by_clusters(each, wanted, pretrained)) for each in batch)
            else:
                yield from (Draft(self.choose_sentences(each, wanted)) for each in batch)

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


def load_summarizer(method: Method, model: str | None) -> Any:
    """The pretrained model that a method needs, or None."""
    if not (name := model_of(method, model)):
        return None
    from spacy_proto.ml.summarizers import SentenceEncoder, TextWriter, load_once

    return load_once(SentenceEncoder if method == "extractive" else TextWriter, name)


def placed(draft: Draft, passage: SummaryPassage, doc: Doc) -> Summary:
    """Give each sentence its place. A generated one has at most a section."""
    if not draft.generated:
        return store.rebuild(Summary, _summary_record(doc, draft.quoted))
    section, *others = {each.section for each in passage.sentences}
    sentences = (SummarySentence(text, None if others else section) for text in draft.generated)
    return Summary(draft.text, tuple(sentences), generated=True, shortened=draft.shortened)


def _by_clusters(passage: SummaryPassage, wanted: int, encoder: Any) -> list[PassageSentence]:
    found = [passage.sentences[index] for index in candidate_indexes(passage.sentences, wanted)]
    if not found:
        return []
    vectors = encoder.vectors([each.text for each in found])
    return [found[index] for index in representatives(vectors, wanted)]


def _summary_record(doc: Doc, chosen: Sequence[PassageSentence]) -> store.Record:
    data = store.get(doc)
    sentences = [
        {"text": each.text, **store.place_at(data, each.start), "lead_in": each.lead_in}
        for each in chosen
    ]
    return {"text": joined(chosen), "sentences": sentences}


def _summary_text(doc: Doc) -> str:
    summary = store.get(doc).get("summary")
    return str(summary["text"]) if summary else ""


def _checked(sentences: int) -> int:
    if sentences < 1:
        raise ValueError(f"A summary needs at least one sentence, not {sentences}.")
    return sentences
