"""Scores a mention's candidates and NIL: by fixed weights at first, and then by what it learns."""

from collections.abc import Mapping, Sequence
from heapq import nlargest
from math import log
from typing import Any, NamedTuple
from zlib import crc32

import numpy
from thinc.api import Optimizer

from .candidates import Candidates, Evidence, stems
from .knowledge_base import vector_of
from .mentions import Mention
from .ranked import NIL
from .spelling import key_of, words_of

# `python benchmarks/linking.py MIRROR --fit` gives these. Saved rankers hold changes to them.
WEIGHTS = {
    "exact": 1.5,
    "prior": 2.0,
    "near": 1.2,
    "ending": 0.1,
    "within": 2.1,
    "overlap": 1.5,
    "opening": 2.6,
    "name_described": 1.9,
    "text_described": 3.7,
    "fused": 2.3,
    "category": 3.6,
    "nil": 4.2,
    "nil_if_few": 4.2,
}
# A knowledge base of this many entities is taken to cover most mentions.
_MANY_ENTITIES = 250
# The logits by which the best exact alias leads all other candidates, at least.
_EXACT_LEAD = 2.0
# What a network that knows no categories is taken to say of every candidate.
_USUAL_CLOSENESS = 0.7, 0.7
_MOST_LEARNT = 5
_WORD_ROWS = 512
# An optimizer's usual steps are too small for inputs of unit length.
_SCALE = 5.0
_LEAST_ERROR = 0.05
_FEATURES, _VECTORS = "features", "vectors"


class Choice(NamedTuple):
    """A mention's candidates, NIL last, with their `features` (candidates, WEIGHTS)."""

    entities: list[str]
    features: numpy.ndarray
    inputs: numpy.ndarray  # the mention's vector and words
    kb_vectors: numpy.ndarray


def unit(vectors: Any) -> Any:
    return vectors / numpy.maximum(numpy.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def inputs_of(mention: Mention, vector: numpy.ndarray) -> numpy.ndarray:
    """The mention's hashed name and text, and then its vector, each of unit length."""
    name = mention.item.name
    bags = [key_of(name), *words_of(name)], stems(mention.item.text)
    rows = ([crc32(word.encode()) % _WORD_ROWS for word in bag] for bag in bags)
    counts = (numpy.bincount(each, minlength=_WORD_ROWS) for each in rows)
    return numpy.concatenate([*map(unit, counts), unit(vector)], dtype="float32")


def make_choice(
    index: Candidates,
    found: Mapping[str, Evidence],
    closeness: Sequence[Sequence[float]] | None,
    inputs: numpy.ndarray,
) -> Choice:
    """`closeness` has, for each candidate, the features "fused" and "category"."""
    centred = (
        numpy.reshape(closeness or [_USUAL_CLOSENESS] * len(found), (-1, 2)) - _USUAL_CLOSENESS
    )
    # Among a few entities a mention's own is less likely to be, unless one is spelt like it.
    fewness = max(0.0, 1 - log(index.size + 1) / log(_MANY_ENTITIES))
    rows = [
        [
            each.exact,
            each.prior,
            *each.likeness,
            *each.described,
            *close,
            0,
            fewness * (each.likeness.near > 0),
        ]
        for each, close in zip(found.values(), centred, strict=True)
    ]
    rows.append([*[0] * (len(WEIGHTS) - 2), 1, fewness])
    vectors = [*(vector_of(index.kb, each) for each in found), [0] * index.kb.entity_vector_length]
    return Choice([*found, NIL], numpy.array(rows, "float32"), inputs, unit(numpy.array(vectors)))


class Ranker:
    """A linear model. All that it learns starts at zero, and is added to the fixed weights.

    `shared` has changes to those weights, and a map from the knowledge base's own vectors to the
    inputs. `entities` has a vector for NIL and for each entity that it has erred on.
    """

    def __init__(self, saved: Mapping[str, Any] | None = None) -> None:
        self.shared, self.entities = (
            {key: numpy.array(array) for key, array in (saved or {}).get(part, {}).items()}
            for part in ("shared", "entities")
        )
        self._gradients: dict[tuple[bool, str], numpy.ndarray] = {}

    def to_dict(self) -> dict[str, Any]:
        return {"shared": self.shared, "entities": self.entities}

    def likeliest(self, inputs: numpy.ndarray) -> list[str]:
        """The entities that training speaks for most, which need no alias to be candidates."""
        scores = {key: each @ inputs for key, each in self.entities.items() if key != NIL}
        return [
            key for key in nlargest(_MOST_LEARNT, scores, scores.__getitem__) if scores[key] > 0
        ]

    def _embeddings(self, choice: Choice) -> numpy.ndarray:
        zeros = numpy.zeros_like(choice.inputs)
        own = numpy.stack([self.entities.get(entity, zeros) for entity in choice.entities])
        return own + choice.kb_vectors @ self.shared[_VECTORS] if _VECTORS in self.shared else own

    def _logits(self, choice: Choice) -> Any:
        weights = numpy.array([*WEIGHTS.values()]) + self.shared.get(_FEATURES, 0)
        return choice.features @ weights + _SCALE * self._embeddings(choice) @ choice.inputs

    def scores(self, choice: Choice) -> dict[str, float]:
        """The probability of each candidate. An exact alias wins, as with spaCy's own linker."""
        logits, is_exact = self._logits(choice), choice.features[:, 0] > 0
        if is_exact.any():
            lead = logits[is_exact].max() - logits[~is_exact].max()
            logits[is_exact] += max(0, _EXACT_LEAD - lead)
        return dict(zip(choice.entities, _softmax(logits).tolist(), strict=True))

    def learn(self, choice: Choice, gold: str, weight: float) -> tuple[float, numpy.ndarray]:
        """Gather the gradients of a cross-entropy. Gives it, and its gradient for the vector."""
        errors, truth = _softmax(self._logits(choice)), choice.entities.index(gold)
        loss = -weight * log(errors[truth] + 1e-12)
        errors[truth] -= 1
        errors *= weight
        self._add(False, _FEATURES, errors @ choice.features)
        errors *= _SCALE
        if choice.kb_vectors.any():
            self._add(False, _VECTORS, numpy.outer(errors @ choice.kb_vectors, choice.inputs))
        for entity, error in zip(choice.entities, errors, strict=True):
            # Adam would make a full step of the least error, for an entity that has few.
            if abs(error) > _LEAST_ERROR * _SCALE * weight:
                self._add(True, entity, error * choice.inputs)
        return loss, (errors @ self._embeddings(choice))[2 * _WORD_ROWS :]

    def _add(self, is_entity: bool, key: str, gradient: numpy.ndarray) -> None:
        total = self._gradients.get((is_entity, key), 0) + gradient
        self._gradients[is_entity, key] = total.astype("float32")

    def finish_update(self, sgd: Optimizer, ops: Any) -> None:
        for (is_entity, key), gradient in self._gradients.items():
            table = self.entities if is_entity else self.shared
            arrays = map(ops.asarray, (table.get(key, numpy.zeros_like(gradient)), gradient))
            table[key] = ops.to_numpy(sgd((id(table), key), *arrays)[0])
        self._gradients.clear()


def _softmax(logits: numpy.ndarray) -> Any:
    return numpy.exp(logits - numpy.logaddexp.reduce(logits))
