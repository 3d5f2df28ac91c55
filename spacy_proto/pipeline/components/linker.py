"""`proto_linker`: each field's category in the protocol knowledge base."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import srsly
from spacy.kb import InMemoryLookupKB
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_proto.paths import KNOWLEDGE_BASE

from .. import store
from ..cues import field_contexts
from .head import Head, HeadItem, Place, Scores, best_label, target_scores
from .spans import set_field_spans
from .trainable import GetExamples

# A description says what the field is at its start, and may go on for pages.
_LEAD_WORDS = 48


class Linker(Head):
    """Sets `span.kb_id_` on `doc.spans["fields"]`, and each Field's `category` and `score`.

    A field with no description is linked by its name and width.
    """

    _score_prefix = "link"

    def __init__(
        self, vocab: Vocab, model: Model, name: str, balance: float, encode_name: bool = True
    ) -> None:
        super().__init__(vocab, model, name, balance)
        self._encode_name = encode_name

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        knowledge_base: str | None = None,
    ) -> None:
        """`knowledge_base` is the path of a JSON file to use in place of the built-in one."""
        saved: Any = srsly.read_json(knowledge_base or KNOWLEDGE_BASE)
        # In `cfg`, the knowledge base is saved, pickled and sourced along with the weights.
        self.cfg["entities"] = saved["entities"]
        labels = [entity["id"] for entity in saved["entities"]]
        self._build(get_examples, nlp, labels)

    @property
    def kb(self) -> InMemoryLookupKB:
        """The categories as spaCy entities, with their aliases and frequencies in training."""
        kb = InMemoryLookupKB(self.vocab, entity_vector_length=0)
        meanings = defaultdict(list)
        for entity in self.cfg.get("entities", ()):
            kb.add_entity(entity["id"], self.cfg["frequencies"].get(entity["id"], 0), [])
            for alias in entity.get("aliases", ()):
                meanings[alias].append(entity["id"])
        for alias, entities in meanings.items():
            kb.add_alias(alias, entities, [1 / len(entities)] * len(entities))
        return kb

    def _items(self, doc: Doc) -> list[HeadItem]:
        store.require(doc, "layouts", self.name)
        return [
            HeadItem(tuple(field["cell"]), self._text_to_encode(field), field["name"])
            for field in store.fields_by_id(doc).values()
        ]

    def _document_contexts(self, doc: Doc) -> list[str]:
        return [context for layout in doc._.layouts for context in field_contexts(layout)]

    def _labelled(self, doc: Doc) -> dict[Place, Scores]:
        """Take each label from the span's `kb_id_`, because that is what a user corrects."""
        labelled = {}
        for span in doc.spans.get("fields", ()):
            field = store.field_with_id(doc, span.id_)
            if field and span.kb_id_:
                labelled[tuple(field["cell"])] = target_scores(span.kb_id_, field["scores"])
        return labelled

    def _annotate(self, doc: Doc, scores: Sequence[Scores]) -> None:
        for field, row in zip(store.fields_by_id(doc).values(), scores, strict=True):
            category = best_label(row)
            field.update(category=category, score=row[category], scores=row)
        set_field_spans(doc)

    def _text_to_encode(self, field: store.Record) -> str:
        """Write a field as "MAC (1 bit): ...", which shows a flag where "MAC" alone does not."""
        words = field["description"]["text"] if field["description"] else ""
        lead = " ".join(words.split(maxsplit=_LEAD_WORDS)[:_LEAD_WORDS])
        if not self._encode_name:
            return lead
        text: str = field["name"]
        if bits := field["bits"]:
            text += " (1 bit)" if bits == 1 else f" ({bits} bits)"
        return f"{text}: {lead}" if field["description"] else text
