"""Finds a mention's candidates in a knowledge base: by alias, by spelling and by description."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from math import hypot, log
from typing import Any

from spacy.kb import KnowledgeBase
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.tokens import Doc, Span

from .knowledge_base import Entity, descriptions_of, listed, meanings_of
from .mentions import Mention
from .ranked import NIL
from .spelling import Likeness, Spellings, words_of

_MOST_BY_SPELLING = 12
_MOST_BY_DESCRIPTION = 4
_LEAST_PRIOR = 0.001
_STEM = 5


@dataclass
class Evidence:
    """What speaks for one candidate. `prior` is the log of its share of the likeliest one's."""

    exact: bool = False
    prior: float = 0.0
    likeness: Likeness = field(default_factory=Likeness)
    # How well its description fits the name, and the other words of the mention.
    described: tuple[float, float] = 0.0, 0.0


def stems(text: str) -> list[str]:
    words = (word for word in words_of(text) if word.isalpha() and word not in STOP_WORDS)
    return [word.removesuffix("s")[:_STEM] for word in words if len(word) > 1]


def state_of(kb: KnowledgeBase) -> tuple[Any, ...]:
    """Changes whenever an entity, an alias or a description is added."""
    sizes = (getattr(kb, method, int)() for method in ("get_size_entities", "get_size_aliases"))
    return *sizes, dict(descriptions_of(kb))


class Candidates:
    """An index of a knowledge base, but for the `categories` and aliases that a head has learnt.

    A subclass that cannot list its aliases gives only what its `get_candidates` does.
    """

    def __init__(
        self, kb: KnowledgeBase, categories: Sequence[Entity], untaught: Collection[str]
    ) -> None:
        self.kb, self.state = kb, state_of(kb)
        self.entities = set(listed(kb, "get_entity_strings"))
        self._learnt = {
            alias
            for alias, entities in meanings_of(categories).items()
            if {each.entity_ for each in self._look_up(alias) if each.prior_prob} == set(entities)
        } - set(untaught)
        self._categories = {entity["id"] for entity in categories}
        # Each entity's aliases, the likeliest to mean it first.
        self._aliases: dict[str, list[str]] = defaultdict(list)
        aliases = [alias for alias in listed(kb, "get_alias_strings") if alias not in self._learnt]
        found = [candidate for alias in aliases for candidate in self._look_up(alias)]
        for candidate in sorted(found, key=lambda each: -each.prior_prob):
            self._aliases[candidate.entity_].append(candidate.alias_)
        others = sorted(self.entities - self._categories)
        self.size = len({*others, *self._aliases})
        # The id of an entity with no alias is all the name that it has.
        self._unnamed = {entity for entity in others if entity not in self._aliases}
        self._spellings = Spellings([*aliases, *sorted(self._unnamed)])
        self._index_descriptions(others)

    def _look_up(self, alias: str) -> list[Any]:
        kb: Any = self.kb
        if hasattr(kb, "get_alias_candidates"):
            return list(kb.get_alias_candidates(alias))
        return list(kb.get_candidates(Doc(kb.vocab, words=[alias], spaces=[False])[:]))

    def _index_descriptions(self, entities: Iterable[str]) -> None:
        described = descriptions_of(self.kb)
        bags = {
            entity: stems(" ".join([described[entity], *self.names(entity)]))
            for entity in entities
            if described.get(entity)
        }
        counts = Counter(stem for bag in bags.values() for stem in set(bag))
        # Smoothed, so that a few entities weigh their words much as hundreds do.
        self._rarest = log(len(bags) + 100)
        self._rarity = {stem: self._rarest - log(count) for stem, count in counts.items()}
        self._by_stem: dict[str, dict[str, float]] = defaultdict(dict)
        for entity, bag in bags.items():
            for stem, weight in self._tfidf(bag).items():
                self._by_stem[stem][entity] = weight

    def _tfidf(self, bag: Iterable[str]) -> dict[str, float]:
        counts = Counter(bag).items()
        weights = {stem: (1 + log(n)) * self._rarity.get(stem, self._rarest) for stem, n in counts}
        norm = hypot(*weights.values())
        return {stem: weight / norm for stem, weight in weights.items()}

    def names(self, entity: str) -> list[str]:
        """An entity's aliases, or its id; nothing where the knowledge base lists neither."""
        return self._aliases.get(entity) or [entity] * (entity in self._unnamed)

    def answer(self, gold: str) -> str:
        """What the ranker is to choose: NIL leaves a category to the head."""
        is_absent = bool(self.entities) and gold not in self.entities
        return NIL if is_absent or gold in self._categories else gold

    def find(self, mention: Mention, also: Collection[str] = ()) -> dict[str, Evidence]:
        """The mention's candidates, and the entities in `also`."""
        own = list(self.kb.get_candidates(_spelt_in_full(mention)))
        exact = _priors(each for each in own if each.alias_ not in self._learnt)
        if own and not exact:
            return {entity: Evidence() for entity in also}
        for alias in () if own else self._spellings.same(mention.item.name):
            exact = _priors(self._look_up(alias)) | exact
        found = self._by_spelling(mention)
        for entity, prior in exact.items():
            found[entity] = Evidence(True, prior, Likeness(1.0, 1.0, 1.0, 1.0))
        name, text = stems(mention.item.name), stems(mention.item.text)
        by_name = self._by_description(name)
        by_text = self._by_description(stem for stem in text if stem not in name)
        # The words around a span choose among its candidates, but may tell of other things.
        for cosines in [by_name] if mention.description is None else [by_name, by_text]:
            also = [*also, *nlargest(_MOST_BY_DESCRIPTION, cosines, cosines.__getitem__)]
        for entity in also:
            found.setdefault(entity, Evidence())
        for entity, evidence in found.items():
            evidence.described = by_name.get(entity, 0.0), by_text.get(entity, 0.0)
        return found

    def _by_spelling(self, mention: Mention) -> dict[str, Evidence]:
        found: dict[str, Evidence] = {}
        similar = self._spellings.similar(mention.item.name, mention.description or "")
        for alias, likeness in sorted(similar, key=lambda each: -sum(each[1])):
            meanings = {alias: 0.0} if alias in self._unnamed else _priors(self._look_up(alias))
            for entity, prior in meanings.items():
                evidence = found.setdefault(entity, Evidence(prior=prior))
                evidence.likeness = Likeness(*map(max, evidence.likeness, likeness))
        for evidence in found.values():
            # A description usually opens with its field's name, which must not count twice.
            near, *_, opening = evidence.likeness
            evidence.likeness = evidence.likeness._replace(opening=opening * (1 - near))
        return dict(nlargest(_MOST_BY_SPELLING, found.items(), lambda each: sum(each[1].likeness)))

    def _by_description(self, bag: Iterable[str]) -> Mapping[str, float]:
        """The cosine of these stems and those of each entity's description and aliases."""
        cosines: dict[str, float] = defaultdict(float)
        for stem, weight in self._tfidf(bag).items():
            for entity, other in self._by_stem.get(stem, {}).items():
                cosines[entity] += weight * other
        return cosines


def _priors(candidates: Iterable[Any]) -> dict[str, float]:
    logs = {each.entity_: log(max(each.prior_prob, _LEAST_PRIOR)) for each in candidates}
    likeliest = max(logs.values(), default=0.0)
    return {entity: value - likeliest for entity, value in logs.items()}


def _spelt_in_full(mention: Mention) -> Span:
    """The mention's span, or a new one for a name that is wrapped or cut short in its cell."""
    span, words = mention.span, mention.item.name.split()
    if span.text == mention.item.name or not words:
        return span
    return Span(Doc(span.doc.vocab, words=words), 0, len(words), label=span.label)
