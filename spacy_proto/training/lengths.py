"""Trains the models of `layouts/facts/learned/` on the keys' development rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from spacy_proto.layouts import find_layouts
from spacy_proto.layouts.facts.learned import cues
from spacy_proto.layouts.facts.learned.lengths import with_learned_lengths
from spacy_proto.layouts.facts.learned.weights import Cues, Weights
from spacy_proto.layouts.facts.lengths.find import needs_length
from spacy_proto.model.layout import Layout
from spacy_proto.readers import read_file

from .corpus.references import Row, read_references
from .project import Project
from .regression import FOLDS, fit, fold_of
from .scoring.fact_scores import score_facts
from .scoring.layout_cases import Case, case_of

_KEYS = ("diagrams-full", "diagrams-sizes")
_FEWEST_DOCUMENTS = 3  # that show a cue; a rarer one would only be learnt by heart


class Labelled(NamedTuple):
    """A labelled figure, with its layouts as the patterns alone leave them."""

    key: str
    document: str
    case: Case


class _Example(NamedTuple):
    model: str
    cues: Cues
    is_right: bool


def read_labelled(project: Project) -> list[Labelled]:
    rows: dict[str, list[tuple[str, Row]]] = defaultdict(list)
    for key in _KEYS:
        for row in read_references(project.label_file(key)):
            if row["split"] == "dev" and row["fields"]:
                rows[row["document"]].append((key, row))
    return [
        Labelled(key, name, case_of(row, layouts))
        for name, own in rows.items()
        for layouts in [_layouts(project.documents / name)]
        for key, row in own
    ]


def _layouts(path: Path) -> list[Layout]:
    return [without_guesses(each.layout) for each in find_layouts(read_file(path).blocks)[0]]


def without_guesses(layout: Layout) -> Layout:
    """Take back what the shipped weights have added."""
    fields = list(layout.fields)
    for index, field in enumerate(layout.fields):
        if (length := field.length_from) and length.assumed:
            fields[index] = replace(fields[index], length_from=None)
            extent = fields[length.index].measures
            if extent and extent.assumed and extent.includes == length.includes:
                fields[length.index] = replace(fields[length.index], measures=None)
    return replace(layout, fields=tuple(fields))


def train(figures: Sequence[Labelled]) -> Weights:
    examples: dict[str, list[tuple[str, _Example]]] = defaultdict(list)
    for figure in figures:
        for example in _examples(figure.case):
            examples[example.model].append((figure.document, example))
    return {model: _fit(each) for model, each in sorted(examples.items())}


def cross_validate(figures: Sequence[Labelled]) -> dict[str, Any]:
    """Score each key's lengths by the patterns alone, and with models that never saw their RFC."""
    folds = [fold_of(figure.document) for figure in figures]
    models = [
        train([figure for figure, its in zip(figures, folds, strict=True) if its != fold])
        for fold in range(FOLDS)
    ]
    cases: dict[str, list[Case]] = defaultdict(list)
    for (key, _, case), fold in zip(figures, folds, strict=True):
        guessed = [with_learned_lengths(layout, models[fold]) for layout in case.layouts]
        cases[f"{key}, patterns"].append(case)
        cases[f"{key}, with models"].append(replace(case, layouts=guessed))
    return {
        name: {key: round(value, 3) for key, value in score_facts(each).items() if "length" in key}
        for name, each in cases.items()
    }


def _examples(case: Case) -> Iterator[_Example]:
    if len(case.layouts) != 1:
        return
    fields, found_at = case.found, dict(case.align(by_width=False))
    seen = set()
    for number, index in found_at.items():
        if not needs_length(replace(fields[index], length_from=None)):
            continue
        length = case.gold[number].get("length_from")
        size = found_at.get(length["index"]) if length else None
        for candidate, shown in cues.length_candidates(fields, index).items():
            yield _Example("field", shown, candidate == size)
        if length and size is not None and size not in seen:
            seen.add(size)
            ends = [found_at.get(each, -1) for each in length["includes"] or ()]
            stated = range(ends[0], ends[1] + 1) if ends else range(0)
            for run, shown in cues.extent_candidates(fields, size, index).items():
                yield _Example("extent", shown, run == stated)
            if length["unit_bits"] in (8, None):
                yield _Example("octets", cues.octet_cues(fields[size]), length["unit_bits"] == 8)


def _fit(examples: Sequence[tuple[str, _Example]]) -> dict[str, float]:
    documents = defaultdict(set)
    for document, example in examples:
        for cue in example.cues:
            documents[cue].add(document)
    rows = [
        {cue: 1 for cue in each.cues if len(documents[cue]) >= _FEWEST_DOCUMENTS}
        for _, each in examples
    ]
    return fit(rows, [each.is_right for _, each in examples])
