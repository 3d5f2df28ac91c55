"""Knowledge bases from JSON, and what can be asked of any of spaCy's."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from os import PathLike
from typing import Any

import srsly
from spacy.kb import InMemoryLookupKB, KnowledgeBase
from spacy.vocab import Vocab

from spacy_proto.errors import ModelError, ReadError, check_format
from spacy_proto.paths import CONCEPTS, KNOWLEDGE_BASE

from .ranked import NIL

Entity = dict[str, Any]
KBLoader = Callable[[Vocab], KnowledgeBase]
EmptyKB = Callable[[Vocab, int], KnowledgeBase]

_SCHEMA = 1
_SHIPPED: dict[object, Any] = {"categories": KNOWLEDGE_BASE, "concepts": CONCEPTS}


class DescribedKB(InMemoryLookupKB):
    """spaCy's knowledge base, with a description under each entity's id."""

    def __init__(self, vocab: Vocab, entity_vector_length: int = 0) -> None:
        super().__init__(vocab, entity_vector_length)
        self.descriptions: dict[str, str] = {}


def read_entities(source: str | PathLike[str]) -> list[Entity]:
    """The entities of "categories", "concepts" or a JSON file."""
    try:
        saved: Any = srsly.read_json(_SHIPPED.get(source) or str(source))
    except (OSError, ValueError) as error:
        raise ReadError(f'"{source}" is not "categories", "concepts" or a JSON file.') from error
    entities = saved.get("entities") if isinstance(saved, dict) else None
    if not (entities and isinstance(entities, list) and all(map(_is_entity, entities))):
        raise ReadError(
            f'{source} must have "entities": a list of objects, each with an "id" other than '
            f'"{NIL}", and perhaps a "description" and a list of "aliases", all of them texts.'
        )
    check_format(source, saved.get("schema", _SCHEMA), _SCHEMA, ReadError)
    if len({entity["id"] for entity in entities}) < len(entities):
        raise ReadError(f"{source} gives two entities the same id.")
    return entities


def _is_entity(entity: Any) -> bool:
    if not isinstance(entity, dict) or not isinstance(aliases := entity.get("aliases", []), list):
        return False
    texts = [entity.get("id"), entity.get("description") or "none", *aliases]
    return all(isinstance(text, str) and text for text in texts) and entity["id"] != NIL


def meanings_of(entities: Sequence[Entity]) -> dict[str, list[str]]:
    """For each alias, the ids of its entities."""
    meanings = defaultdict(list)
    for entity in entities:
        for alias in dict.fromkeys(entity.get("aliases", ())):
            meanings[alias].append(entity["id"])
    return dict(meanings)


def build_kb(
    entities: Sequence[Entity], vocab: Vocab, frequencies: Mapping[str, int] | None = None
) -> DescribedKB:
    kb = DescribedKB(vocab)
    for entity in entities:
        kb.add_entity(entity["id"], (frequencies or {}).get(entity["id"], 0), [])
        if description := entity.get("description"):
            kb.descriptions[entity["id"]] = description
    for alias, meanings in meanings_of(entities).items():
        kb.add_alias(alias, meanings, [1 / len(meanings)] * len(meanings))
    return kb


def listed(kb: KnowledgeBase, method: str) -> list[str]:
    """What `get_entity_strings` or `get_alias_strings` gives. A subclass may have neither."""
    return sorted(getattr(kb, method, list)())


def descriptions_of(kb: KnowledgeBase) -> Mapping[str, str]:
    return getattr(kb, "descriptions", {})


def vector_of(kb: KnowledgeBase, entity: str) -> Sequence[float]:
    """An entity's vector, or zeros. spaCy loses that of one added between a load and a save."""
    has_vectors = type(kb).get_vector is not KnowledgeBase.get_vector
    vector = list(kb.get_vector(entity)) if has_vectors and kb.entity_vector_length else []
    return vector if len(vector) == kb.entity_vector_length else [0.0] * kb.entity_vector_length


class PickledKB:
    """Unpickles as its knowledge base. spaCy's cannot be pickled, which `n_process` may need."""

    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb

    def __reduce__(self) -> tuple[Any, ...]:
        kb = self._kb
        tables = InMemoryLookupKB.to_bytes(kb) if isinstance(kb, InMemoryLookupKB) else None
        own = getattr(kb, "__dict__", {})
        return _unpickle, (type(kb), kb.vocab, kb.entity_vector_length, tables, own)


def _unpickle(kind: Any, vocab: Vocab, length: int, tables: bytes | None, own: Any) -> Any:
    kb = kind.__new__(kind)
    (InMemoryLookupKB if tables else KnowledgeBase).__init__(kb, vocab, length)
    if tables:
        InMemoryLookupKB.from_bytes(kb, tables)
    getattr(kb, "__dict__", {}).update(own)
    return kb


def describe(kb: KnowledgeBase) -> dict[str, Any]:
    """What a knowledge base's own saved form lacks. `empty_like` reads it."""
    return {
        "class": type(kb).__qualname__,
        "module": type(kb).__module__,
        "entity_vector_length": kb.entity_vector_length,
        "strings": listed(kb, "get_entity_strings") + listed(kb, "get_alias_strings"),
        "descriptions": kb.descriptions if isinstance(kb, DescribedKB) else {},
    }


def empty_like(saved: Mapping[str, Any], vocab: Vocab, make: EmptyKB | None) -> KnowledgeBase:
    """Make one of a saved class, which must be defined already: loading imports no code."""
    if make and saved["class"] != DescribedKB.__name__:
        return make(vocab, saved["entity_vector_length"])
    named = [each for each in _subclasses(KnowledgeBase) if each.__qualname__ == saved["class"]]
    # A script is `__main__` when it saves, and has another name when `--code` imports it.
    named.sort(key=lambda each: each.__module__ == saved["module"])
    for arguments in ({"entity_vector_length": saved["entity_vector_length"]}, {}) if named else ():
        with suppress(TypeError):
            kb = named[-1](vocab, **arguments)
            if isinstance(kb, DescribedKB):
                kb.descriptions = dict(saved["descriptions"])
            return kb
    raise ModelError(
        f"The linker's knowledge base is a {saved['class']}. Import that class before loading, "
        "and if it needs more than a Vocab and `entity_vector_length`, set `generate_empty_kb`."
    )


def _subclasses(base: type[KnowledgeBase]) -> Iterator[type[KnowledgeBase]]:
    for each in base.__subclasses__():
        yield each
        yield from _subclasses(each)
