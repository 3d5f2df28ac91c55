"""`proto_linker`: links fields, and any other spans, to the entities of a knowledge base."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import deepcopy
from heapq import nlargest
from typing import Any

import numpy
from spacy.language import Language
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_proto.model.layout import CATEGORIES

from .. import store
from ..linking.knowledge_base import (
    EmptyKB,
    KBLoader,
    build_kb,
    listed,
    meanings_of,
    read_entities,
)
from ..linking.mentions import (
    ENTS,
    Link,
    Mention,
    find_mentions,
    gold_mentions,
    place_of,
    spans_in,
    write_links,
)
from ..linking.ranked import MOST_RANKED, NIL
from .encoder import Encoder, Encoding, encoding_of, is_encoded
from .head import HeadItem, Place, Scores, best_label
from .ranking import RankingHead
from .scores import Pair
from .trainable import GetExamples

# Of the mentions' vectors, in a network that is trained for a knowledge base of the user's.
_VECTOR_WIDTH = 128
_SCORE_DIGITS = 4
_SETTINGS = ("spans", "threshold", "overwrite", "labels_discard")


class Linker(RankingHead):
    """Sets `span.kb_id_` and `span._.kb_ents`, and each parsed Field's `category` and `score`.

    The categories that its network was trained for are classes, of which every field has one.
    Any other entity must be found as a candidate, and a mention with no good one gets NIL.
    """

    NIL = NIL
    _score_prefix = "link"
    _task = "fields"

    def __init__(
        self,
        vocab: Vocab,
        model: Model,
        name: str,
        *,
        balance: float,
        encode_name: bool,
        spans: list[str] | None,
        threshold: float | None,
        overwrite: bool,
        labels_discard: list[str],
        generate_empty_kb: EmptyKB | None,
    ) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise ValueError(f"{name}'s threshold is from 0 to 1, not {threshold}.")
        super().__init__(vocab, model, name, balance, generate_empty_kb)
        self._encode_name = encode_name
        self.spans, self.threshold, self.overwrite = spans, threshold, overwrite
        self.labels_discard = list(labels_discard)
        self._configured = deepcopy(self._settings())

    def _settings(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _SETTINGS}

    def _record(self, exclude: Any) -> dict[str, Any]:
        """Also save the settings that were changed as attributes, which the config lacks."""
        changed = {k: v for k, v in self._settings().items() if v != self._configured[k]}
        return super()._record(exclude) | {"settings": changed}

    def _restore(self, record: Any, exclude: Any, fill: Any) -> None:
        super()._restore(record, exclude, fill)
        for key in _SETTINGS:
            if record and key in record["settings"]:
                setattr(self, key, record["settings"][key])

    def initialize(
        self,
        get_examples: GetExamples,
        *,
        nlp: Language | None = None,
        kb_loader: KBLoader | None = None,
        knowledge_base: str | None = None,
    ) -> None:
        """Make new weights. `knowledge_base` is a JSON file of other categories."""
        built_in = read_entities("categories")
        entities = read_entities(knowledge_base) if knowledge_base else built_in
        if kb_loader is not None:
            self.set_kb(kb_loader)
        elif knowledge_base:
            self.kb = build_kb(entities, self.vocab)
        self._restart()
        labels = [entity["id"] for entity in entities]
        if self._kb is not None and not set(labels) <= set(listed(self.kb, "get_entity_strings")):
            entities, labels = [], []
        # The project's corpus has a row for each built-in alias. Others are looked up.
        taught = meanings_of(built_in)
        untaught = [a for a, meant in meanings_of(entities).items() if meant != taught.get(a)]
        self.cfg.update(entities=entities, labels=labels, untaught_aliases=untaught)
        if self.classifies:
            self._build(get_examples, nlp, labels)
            return
        self._candidates()
        if nlp and any(isinstance(pipe, Encoder) for _, pipe in nlp.components):
            self._build(list, nlp, [str(index) for index in range(_VECTOR_WIDTH)])
            self.cfg.update(labels=[], untaught=False)

    def _keys(self) -> Sequence[str]:
        """The span groups to link. Categories would mean nothing for a recogniser's entities."""
        if self.spans is None:
            return ["fields"] if self.classifies else ["fields", "ruler", ENTS]
        return [self.spans] if isinstance(self.spans, str) else self.spans

    def _mentions(self, doc: Doc) -> list[Mention]:
        # proto_structure makes the group too, so there an empty one shows no ruler.
        is_ruled = "fields" in doc.spans and (doc.spans["fields"] or not store.get(doc))
        if self.spans is None and self.classifies and not is_ruled:
            store.require(doc, "layouts", self.name)
        return find_mentions(doc, self._keys(), self._encode_name)

    def items_in_context(self, doc: Doc) -> list[HeadItem]:
        return [mention.item for mention in self._mentions(doc)]

    def _encoding(self, docs: Sequence[Doc]) -> Encoding | None:
        """None for a linker with no network, which goes by words alone."""
        self._require_weights()
        if not self._has_network:
            return None
        encoding = encoding_of(docs, self.name)
        self._check_encoder(encoding.encoder)
        return encoding

    @property
    def _ranks(self) -> bool:
        """Whether the knowledge base has anything that the network has not learnt."""
        return self._kb is not None and (not self.classifies or self._candidates().size > 0)

    def predict(self, docs: Iterable[Doc]) -> list[Any]:
        """For each Doc, the `Link` at each place."""
        per_doc = [(self._mentions(doc), self._encoding([doc])) for doc in docs]
        wanted: defaultdict[Encoding | None, list[str]] = defaultdict(list)
        for mentions, encoding in per_doc:
            wanted[encoding] += [mention.item.text for mention in mentions]
        for encoding in filter(None, wanted):
            encoding.encode(wanted[encoding])
        return [self._links(mentions, encoding) for mentions, encoding in per_doc]

    def _links(self, mentions: Sequence[Mention], encoding: Encoding | None) -> dict[Place, Link]:
        if not mentions:
            return {}
        rows: list[Scores] = [{NIL: 1.0} for _ in mentions]
        if self._ranks:
            rows = [self._ranker.scores(choice) for choice in self._choices(mentions, encoding)]
        classes = self._classes(mentions, encoding)
        if self.classifies and encoding:
            # The categories share what is not some other candidate's.
            for row, shares in zip(rows, classes, strict=True):
                rest = row.pop(NIL)
                row.update({k: row.get(k, 0) + rest * v for k, v in shares.items()})
        else:
            rows = [
                {k: row[k] for k in [*nlargest(MOST_RANKED + 1, row, row.__getitem__), NIL]}
                for row in rows
            ]
        links = {}
        for mention, row, shares in zip(mentions, rows, classes, strict=True):
            link = self._link(mention, row)
            is_category = self.classifies and link.entity in CATEGORIES
            if not is_category and shares.keys() >= CATEGORIES:
                link = link._replace(category=max(sorted(CATEGORIES), key=shares.__getitem__))
            links[mention.item.place] = link
        return links

    def _classes(self, mentions: Sequence[Mention], encoding: Encoding | None) -> list[Scores]:
        """The network's own scores. Under another knowledge base, parsed fields still need them."""
        has_fields = any(each.description is not None for each in mentions)
        if not (encoding and self.labels and (self.classifies or has_fields)):
            return [{}] * len(mentions)
        found = self._probabilities([each.item for each in mentions], encoding)
        return [dict(zip(self.labels, row, strict=True)) for row in found.tolist()]

    def _link(self, mention: Mention, row: Scores) -> Link:
        if mention.span.label_ in self.labels_discard:
            return Link(NIL, {NIL: 1.0})
        scores = {entity: round(score, _SCORE_DIGITS) for entity, score in row.items()}
        entity = best_label(scores)
        if scores[entity] < (self.threshold or 0):
            return Link(NIL, {NIL: 0.0} | scores)
        return Link(entity, scores)

    def set_annotations(self, docs: Iterable[Doc], scores: Sequence[Any]) -> None:
        for doc, links in zip(docs, scores, strict=True):
            write_links(doc, self._keys(), links, self.overwrite)

    def _gold_mentions(self, examples: Iterable[Example]) -> list[tuple[Mention, Scores]]:
        """Where it links no entities, it still learns from those that have its own ids."""
        keys, own = (
            self._keys(),
            {*self.labels} if self._kb is None else self._candidates().entities,
        )
        return [
            gold for each in examples for gold in gold_mentions(each, keys, own, self._encode_name)
        ]

    def _gold_items(self, examples: Iterable[Example]) -> list[tuple[HeadItem, Scores]]:
        """NIL, and an entity that was added to the categories, are for the ranker alone."""
        others = {NIL}
        if self._ranks:
            others |= self._candidates().entities - set(self.labels)
        return [
            (mention.item, gold)
            for mention, gold in self._gold_mentions(examples)
            if not (self.classifies and gold.keys() & others)
        ]

    def _backprop(self, examples: list[Example], losses: dict[str, float]) -> bool:
        gold = self._gold_mentions(examples) if self._ranks else []
        if gold:
            encoding = self._encoding([example.predicted for example in examples])
            index = self._candidates()
            golds = [index.answer(best_label(scores)) for _, scores in gold]
            losses[self.name] += self._learn_links([each for each, _ in gold], golds, encoding)
            if not (self.classifies and self._gold_items(examples)):
                return True
        self._entity_vectors.clear()
        return super()._backprop(examples, losses)

    def labelled_logits(self, examples: Sequence[Example]) -> tuple[Any, numpy.ndarray] | None:
        return super().labelled_logits(examples) if self.classifies else None

    def _pairs(self, example: Example) -> list[Pair]:
        """A gold span that nothing found is linked now, as with spaCy's `use_gold_ents`."""
        doc, gold = example.predicted, self._gold_mentions([example])
        # spaCy's own reader makes running text of given rows, each of which is to be read alone.
        is_alike = (
            len({bool(store.get(each).get("given")) for each in (doc, example.reference)}) < 2
        )
        spans = spans_in(doc, self._keys()) if gold and is_alike else ()
        found = {place_of(span): span.kb_id_ for span in spans if span.kb_id}
        others = [mention for mention, _ in gold if mention.item.place not in found]
        if others and (is_encoded(doc) or not self._has_network):
            links = self._links(others, self._encoding([doc]))
            found |= {place: link.entity for place, link in links.items()}
        return [(best_label(scores), found.get(each.item.place)) for each, scores in gold]

    def _score(self, pairs: Sequence[Pair]) -> dict[str, Any]:
        return self.score_pairs(pairs) | ({} if self.classifies else link_scores(pairs))


def link_scores(pairs: Sequence[Pair]) -> dict[str, float]:
    """The scores of spaCy's own linker, in which a NIL that is right counts for nothing."""
    score = PRFScore()
    score.score_set(
        {(row, found) for row, (_, found) in enumerate(pairs) if found not in (NIL, None)},
        {(row, gold) for row, (gold, _) in enumerate(pairs) if gold != NIL},
    )
    micro = {f"nel_micro_{key}": value for key, value in score.to_dict().items()}
    return {"nel_score": score.fscore, **micro}
