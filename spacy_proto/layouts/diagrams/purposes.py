"""Telling a format from a worked example, and from a sketch of how a message is put together.

No one cue settles it, so they are weighed. The weights are those of a logistic regression on
model-labelled figures, with the bar raised, since a format that is marked wrongly is not exported.
"""

from collections.abc import Mapping

from spacy_proto.model.layout import LayoutKind

_WEIGHTS: dict[LayoutKind, dict[str, float]] = {
    "example": {
        "example_in_heading": 4.3,
        "supposition": 3.2,
        "example_in_title": 3.0,
        "example_in_lead": 2.6,
        "after_example": 2.2,
        "values": 2.1,
        "samples": 1.8,
        "announced_values": 1.5,
        "share_of_samples": 1.0,
        "only_values": 1.0,
        "definition": -0.9,
        "share_with_entries": -3.0,
        "unscaled": -5.4,
    },
    "sketch": {
        "headers": 2.8,
        "unscaled": 2.4,
        "layers_in_title": 2.4,
        "share_unsized": 1.3,
        "example_in_title": 1.2,
        "carrier": 1.0,
        "unscaled_layers": 0.9,
        "no_value": 0.5,
        "definition": -0.4,
        "ruled": -1.6,
        "share_with_entries": -1.9,
        "divided_rows": -2.3,
        "plain_field": -3.1,
        # These two are set by hand: a sketch names layers, and gives no sizes.
        "no_layer": -4.5,
        "share_with_sizes": -4.0,
    },
}
_BARS: dict[LayoutKind, float] = {"example": 4.8, "sketch": 2.7}


def kind_of(cues: Mapping[str, float]) -> LayoutKind:
    """The kind whose cues pass its bar by most, or "format" if none does."""
    margins = {
        kind: sum(weight * cues[cue] for cue, weight in weights.items()) - _BARS[kind]
        for kind, weights in _WEIGHTS.items()
    }
    best = max(margins, key=margins.__getitem__)
    return best if margins[best] > 0 else "format"
