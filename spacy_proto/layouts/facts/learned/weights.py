"""The models' weights, and a model's verdict on a set of cues."""

import json
from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from spacy_proto.paths import LENGTH_WEIGHTS

from ...common.weights import BIAS

T = TypeVar("T")
Cues = set[str]
# For each model, the weight of each cue in a logistic regression.
Weights = Mapping[str, Mapping[str, float]]


@cache
def shipped_weights() -> Weights:
    return dict(json.loads(LENGTH_WEIGHTS.read_text(encoding="utf-8")))


def log_odds(model: Mapping[str, float], cues: Cues) -> float:
    # Sorted, since a sum of floats in a set's order would differ between runs.
    return model[BIAS] + sum(model.get(cue, 0.0) for cue in sorted(cues))


def likeliest(model: Mapping[str, float], candidates: Mapping[T, Cues], least: float) -> T | None:
    """The candidate with the best log odds, if those are above `least`."""
    odds = {candidate: log_odds(model, cues) for candidate, cues in candidates.items()}
    return max((each for each in odds if odds[each] > least), key=odds.__getitem__, default=None)
