"""Trains the weights of `layouts/diagrams/purposes.py` on the labels `diagrams-kinds`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from spacy_proto.layouts.common.sheet import lay_out
from spacy_proto.layouts.diagrams.find import find_diagrams
from spacy_proto.layouts.diagrams.purpose_cues import with_last_kind
from spacy_proto.layouts.diagrams.purposes import KindWeights, kind_of
from spacy_proto.model.layout import LayoutKind
from spacy_proto.readers import read_file

from .corpus.references import read_references
from .project import Project
from .regression import FOLDS, fit, fold_of

_CUES: dict[LayoutKind, list[str]] = {
    "example": [
        *("example_in_title", "example_in_heading", "example_in_lead", "supposition", "definition"),
        *("values", "only_values", "announced_values", "samples", "share_of_samples"),
        *("after_example", "share_with_entries", "unscaled"),
    ],
    "sketch": [
        *("example_in_title", "layers_in_title", "definition", "no_value", "share_with_entries"),
        *("ruled", "unscaled", "unscaled_layers", "share_unsized", "divided_rows"),
        *("headers", "carrier", "no_layer", "plain_field", "share_with_sizes"),
    ],
}
# Set by hand: a figure that names no layer, or gives sizes, may be worth exporting, and a sketch is
# not exported. In the folds they raise the precision for sketches from 0.91 to 0.94.
_OVERRIDES: KindWeights = {"sketch": {"no_layer": -4.5, "share_with_sizes": -4.0}}
_PENALTY = 0.25
# The labelled figures were picked as doubtful. Those without these signs stand for all the
# others: they are presumed to be formats, and count for less.
_SIGNS = (
    *("example_in_title", "example_in_heading", "example_in_lead", "supposition"),
    *("samples", "headers", "unscaled"),
)
_PRESUMED_COUNT = 0.5


class Figure(NamedTuple):
    """A diagram of a labelled document. `label` is None if it has none."""

    document: str
    cues: Mapping[str, float]
    label: LayoutKind | None


def read_labelled(project: Project) -> list[Figure]:
    """All diagrams of the labelled documents, in their order."""
    labels: dict[str, dict[int | None, LayoutKind]] = defaultdict(dict)
    for row in read_references(project.label_file("diagrams-kinds")):
        labels[row["document"]][row["lines"][0]] = row["kind"]
    return [
        Figure(name, placed.cues, by_line.get(placed.layout.first_line))
        for name, by_line in labels.items()
        for placed in find_diagrams(lay_out(read_file(project.documents / name).blocks))[0]
    ]


def train(figures: Sequence[Figure]) -> KindWeights:
    weights: KindWeights = {}
    # One cue is the verdict on the figure before, so it is known only from the second round on.
    for _ in range(3):
        rows = [
            (cues, figure.label or "format", 1 if figure.label else _PRESUMED_COUNT)
            for figure, cues, _ in _judged(figures, weights)
            if figure.label or not any(cues[sign] for sign in _SIGNS)
        ]
        shown, labels, counts = zip(*rows, strict=True)
        weights = {
            kind: fit(
                [{name: float(cues[name]) for name in names} for cues in shown],
                [label == kind for label in labels],
                counts,
                _PENALTY,
            )
            | dict(_OVERRIDES.get(kind, {}))
            for kind, names in _CUES.items()
        }
    return weights


def cross_validate(figures: Sequence[Figure]) -> dict[str, dict[str, float]]:
    """Score the labelled figures with weights that never saw their RFC."""
    pairs = []
    for fold in range(FOLDS):
        weights = train([each for each in figures if fold_of(each.document) != fold])
        held_out = [each for each in figures if fold_of(each.document) == fold]
        pairs += [(each.label, kind) for each, _, kind in _judged(held_out, weights) if each.label]
    scores = {}
    for kinds in (("example",), ("sketch",), ("example", "sketch"), ("format",)):
        labelled, found = (sum(kind in kinds for kind in side) for side in zip(*pairs, strict=True))
        right = sum(label in kinds and kind in kinds for label, kind in pairs)
        scores[" or ".join(kinds)] = {
            "precision": round(right / max(found, 1), 3),
            "recall": round(right / max(labelled, 1), 3),
            "labelled": labelled,
        }
    return scores


def _judged(
    figures: Sequence[Figure], weights: KindWeights
) -> Iterator[tuple[Figure, Mapping[str, float], LayoutKind]]:
    """Each figure, with all its cues and the kind that the weights give it."""
    kind = None
    for figure in figures:
        cues = with_last_kind(figure.cues, kind)
        kind = kind_of(cues, weights)
        yield figure, cues, kind
