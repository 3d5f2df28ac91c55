"""The linker's base: a head with a knowledge base, whose candidates it ranks and learns from."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy
import srsly
from spacy.kb import KnowledgeBase
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, to_numpy

from spacy_proto.errors import check_format
from spacy_proto.ml.wrapper import hidden_vectors, torch_module

from ..linking.candidates import Candidates, state_of
from ..linking.knowledge_base import (
    EmptyKB,
    KBLoader,
    PickledKB,
    build_kb,
    describe,
    descriptions_of,
    empty_like,
    listed,
)
from ..linking.mentions import Mention
from ..linking.ranked import NIL
from ..linking.ranker import Choice, Ranker, inputs_of, make_choice, unit
from .encoder import Encoding
from .head import Head, HeadItem

_FORMAT = 1
_ALIASES_TO_ENCODE = 4


class RankingHead(Head):
    """Its `labels` are the categories that its network tells apart, if it was trained for any.

    Such a network stays as it is under another knowledge base, and compares each mention with
    its candidates. One with no labels learns the mentions' vectors along with the ranker.
    """

    def __init__(
        self, vocab: Vocab, model: Model, name: str, balance: float, empty_kb: EmptyKB | None
    ) -> None:
        super().__init__(vocab, model, name, balance)
        self._empty_kb = empty_kb
        # None stands for the categories in `cfg`, until somebody asks for them and may edit them.
        self._kb: KnowledgeBase | None = None
        self._restart()

    def _restart(self, ranker: Ranker | None = None) -> None:
        self._ranker = ranker or Ranker()
        self._index: Candidates | None = None
        self._entity_vectors: dict[tuple[str | None, str], tuple[Any, Any]] = {}

    @property
    def kb(self) -> KnowledgeBase:
        """The knowledge base. What is added to it counts at once, and is saved."""
        if self._kb is None:
            self._kb = build_kb(self.cfg.get("entities", ()), self.vocab, self.cfg["frequencies"])
        return self._kb

    @kb.setter
    def kb(self, kb: KnowledgeBase) -> None:
        if not isinstance(kb, KnowledgeBase):
            raise ValueError(f"{self.name} needs a spaCy KnowledgeBase, not {type(kb).__name__}.")
        fits = self._kb is not None and self._kb.entity_vector_length == kb.entity_vector_length
        has_all = set(self._ranker.entities) <= {NIL, *listed(kb, "get_entity_strings")}
        self._restart(self._ranker if fits and has_all else None)
        self._kb = kb

    def set_kb(self, kb_loader: KBLoader) -> None:
        """Link to `kb_loader(vocab)`. Training is kept if that has the entities trained for."""
        if not callable(kb_loader):
            raise ValueError(
                "set_kb takes a function from a Vocab to a KnowledgeBase, "
                f"not {type(kb_loader).__name__}."
            )
        self.kb = kb_loader(self.vocab)

    @property
    def classifies(self) -> bool:
        """Whether the knowledge base has all the network's categories, which then need no alias."""
        if self._kb is None:
            return True
        return bool(self.labels) and self._candidates().entities.issuperset(self.labels)

    def _candidates(self) -> Candidates:
        if not (
            self._index and self._index.kb is self.kb and self._index.state == state_of(self.kb)
        ):
            if getattr(self.kb, "is_empty", bool)():
                raise ValueError(
                    f"{self.name} has an empty knowledge base. Fill it, or use set_kb."
                )
            entities = set(listed(self.kb, "get_entity_strings"))
            categories = self.cfg.get("entities", ()) if entities >= set(self.labels) else ()
            self._restart(self._ranker)
            self._index = Candidates(self.kb, categories, self.cfg.get("untaught_aliases", ()))
        return self._index

    def _require_weights(self) -> None:
        if self.classifies:
            super()._require_weights()

    @property
    def _has_network(self) -> bool:
        return torch_module(self.model) is not None

    def _vectors(self, items: Sequence[HeadItem], encoded: Any) -> Any:
        if self.labels:
            return hidden_vectors(self.model, encoded, [item.name for item in items])
        return to_numpy(self.model.predict(self._inputs(encoded, items)))

    def _profiles(self, items: Sequence[HeadItem], encoded: Any) -> tuple[Any, Any]:
        """Each item's fused vector, and the roots of its categories' scores: both of length 1."""
        return unit(self._vectors(items, encoded)), numpy.sqrt(self._classify(encoded, items))

    def _entity_profile(self, entity: str, index: Candidates, encoding: Encoding) -> Any:
        """Read an entity as fields with its aliases and description. Alone, so no batch shows."""
        key = encoding.encoder.identity, entity
        if key not in self._entity_vectors:
            words = descriptions_of(index.kb).get(entity)
            names = index.names(entity)[:_ALIASES_TO_ENCODE] or [""]
            items = [
                HeadItem((0, 0), f"{name}: {words}" if words else name, name) for name in names
            ]
            encoded = encoding.encoder.model.predict([item.text for item in items])
            if key[0] != next(iter(self._entity_vectors), key)[0]:
                self._entity_vectors.clear()
            self._entity_vectors[key] = self._profiles(items, encoded)
        return self._entity_vectors[key]

    def _choices(
        self,
        mentions: Sequence[Mention],
        encoding: Encoding | None,
        golds: Sequence[str] = (),
        vectors: Any = None,
    ) -> list[Choice]:
        """Each mention's candidates, with its gold entity among them."""
        index, items, profiles = self._candidates(), [each.item for each in mentions], None
        if encoding and vectors is None:
            encoded = encoding.vectors(self._texts(items))
            if self.labels and not self.cfg.get("untaught"):
                profiles = self._profiles(items, encoded)
            vectors = profiles[0] if profiles else self._vectors(items, encoded)
        choices = []
        for row, mention in enumerate(mentions):
            inputs = inputs_of(mention, numpy.zeros(0) if vectors is None else vectors[row])
            also = [*self._ranker.likeliest(inputs), *golds[row : row + 1]]
            found = index.find(mention, [entity for entity in also if entity != NIL])
            closeness = None
            if encoding and profiles:
                pairs = (
                    zip(self._entity_profile(e, index, encoding), profiles, strict=True)
                    for e in found
                )
                closeness = [
                    [(theirs @ ours[row]).max() for theirs, ours in pair] for pair in pairs
                ]
            choices.append(make_choice(index, found, closeness, inputs))
        return choices

    def _learn_links(
        self, mentions: Sequence[Mention], golds: Sequence[str], encoding: Encoding | None
    ) -> float:
        vectors = None
        if encoding and not self.labels:
            items = [each.item for each in mentions]
            encoded, backprop_encoder = encoding.begin_update(self._texts(items))
            outputs, backprop = self.model.begin_update(self._inputs(encoded, items))
            vectors = to_numpy(outputs)
        choices = self._choices(mentions, encoding, golds, vectors)
        learnt = [
            self._ranker.learn(choice, gold, 1 / len(golds))
            for choice, gold in zip(choices, golds, strict=True)
        ]
        if vectors is not None:
            gradient, units = numpy.stack([each for _, each in learnt]), unit(vectors)
            gradient -= units * (gradient * units).sum(axis=1, keepdims=True)
            gradient /= numpy.linalg.norm(vectors, axis=1, keepdims=True)
            backprop_encoder(backprop(self.model.ops.asarray2f(gradient)))
            self.cfg.pop("outdated", None)
        return sum(loss for loss, _ in learnt)

    def finish_update(self, sgd: Optimizer) -> None:
        self._ranker.finish_update(sgd, self.model.ops)
        if self._has_network:
            super().finish_update(sgd)

    def __reduce__(self) -> tuple[Any, ...]:
        state = {key: getattr(self, key) for key in ("vocab", "model", "name", "cfg")} | vars(self)
        state.update(_kb=None if self._kb is None else PickledKB(self._kb), _index=None)
        return type(self).__new__, (type(self),), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        for key, value in state.items():
            setattr(self, key, value)

    def _record(self, exclude: Any) -> dict[str, Any]:
        has_kb = self._kb is not None and "kb" not in exclude
        kb = describe(self.kb) if has_kb else None
        return {"format": _FORMAT, "kb": kb, "ranker": self._ranker.to_dict()}

    def _restore(self, record: Any, exclude: Any, fill: Callable[[KnowledgeBase], Any]) -> None:
        """`record` is None for a linker that was saved before it could have another KB."""
        check_format(self.name, record["format"] if record else 0, _FORMAT)
        self._restart(Ranker(record and record["ranker"]))
        if "kb" in exclude:
            return
        self._kb = None
        if saved := record and record["kb"]:
            for text in saved["strings"]:
                self.vocab.strings.add(text)
            self._kb = empty_like(saved, self.vocab, self._empty_kb)
            fill(self._kb)

    def to_disk(self, path: str | Path, *, exclude: Any = ()) -> None:
        super().to_disk(path, exclude=exclude)
        srsly.write_msgpack(Path(path, "linking"), record := self._record(exclude))
        if record["kb"]:
            self.kb.to_disk(Path(path, "kb"))

    def from_disk(self, path: str | Path, *, exclude: Any = ()) -> Self:
        super().from_disk(path, exclude=exclude)
        record = srsly.read_msgpack(file) if (file := Path(path, "linking")).exists() else None
        self._restore(record, exclude, lambda kb: kb.from_disk(Path(path, "kb")))
        return self

    def to_bytes(self, *, exclude: Any = ()) -> bytes:
        saved: Any = srsly.msgpack_loads(super().to_bytes(exclude=exclude))
        saved["linking"] = self._record(exclude)
        if saved["linking"]["kb"]:
            saved["kb"] = self.kb.to_bytes()
        return bytes(srsly.msgpack_dumps(saved))

    def from_bytes(self, bytes_data: bytes, *, exclude: Any = ()) -> Self:
        super().from_bytes(bytes_data, exclude=exclude)
        saved: Any = srsly.msgpack_loads(bytes_data)
        self._restore(saved.get("linking"), exclude, lambda kb: kb.from_bytes(saved["kb"]))
        return self
