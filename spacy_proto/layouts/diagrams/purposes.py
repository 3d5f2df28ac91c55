"""Telling a format from a worked example, and from a sketch of how a message is put together.

No one cue settles it, so they are weighed. `training/kinds.py` fits the weights.
"""

import json
from collections.abc import Mapping
from functools import cache

from spacy_proto.model.layout import LayoutKind
from spacy_proto.paths import KIND_WEIGHTS

from ..common.weights import BIAS

# For each kind but "format", the weight of each cue in a logistic regression.
KindWeights = Mapping[LayoutKind, Mapping[str, float]]
_LEAST_LOG_ODDS = 0.5  # above even odds, since a format that is marked wrongly is not exported


@cache
def shipped_weights() -> KindWeights:
    return dict(json.loads(KIND_WEIGHTS.read_text(encoding="utf-8")))


def kind_of(cues: Mapping[str, float], weights: KindWeights) -> LayoutKind:
    """The likeliest kind, or "format" if no other is likely enough."""
    shown = {**cues, BIAS: 1}
    odds = {
        kind: sum(weight * shown[cue] for cue, weight in model.items())
        for kind, model in weights.items()
    }
    likely = (kind for kind in odds if odds[kind] > _LEAST_LOG_ODDS)
    return max(likely, key=odds.__getitem__, default="format")
