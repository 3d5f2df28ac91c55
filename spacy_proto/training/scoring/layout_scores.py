"""Scores layouts against the keys. A field is right if its name and width are, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from spacy.language import Language

from spacy_proto.layouts import find_layouts
from spacy_proto.model.layout import Field, Layout
from spacy_proto.model.results import DocWarning
from spacy_proto.pipeline.cues import CONTEXT, field_contexts
from spacy_proto.readers import read_file
from spacy_proto.rows.docs import classify_rows

from ..corpus.references import Row, read_references
from .baseline import cells_as_fields
from .errata_scores import score_errata
from .fact_scores import score_facts
from .layout_cases import Case, case_of

# Each key, and whether it labels what a parser needs beside the fields.
_KEYS = {
    "diagrams": False,
    "diagrams-full": True,
    "tables": False,
    "tables-full": True,
    "notations": True,
}
_DESCRIPTION_SLACK_LINES = 2


class _Results(NamedTuple):
    layouts: Sequence[Layout]
    warnings: Sequence[DocWarning]


def score_layouts(nlp: Language, assets: Path, documents: Path, split: str) -> dict[str, Any]:
    metrics = {}
    for name, has_facts in _KEYS.items():
        rows = _key(assets, name, split)
        cases = [case_of(row, _parse(documents / row["document"]).layouts) for row in rows]
        cases = [Case(case.gold, [_linked(nlp, each) for each in case.layouts]) for case in cases]
        metrics[name] = score_cases(cases) | (score_facts(cases) if has_facts else {})
    metrics["errata"] = score_errata(lambda path: _parse(path).warnings, assets, documents, split)
    return metrics


def _linked(nlp: Language, layout: Layout) -> Layout:
    """Linking only the figures of the key is far quicker than linking whole documents."""
    rows = [
        {"name": f.name, "bits": f.bits, "description": f.description and f.description.text}
        | {CONTEXT: context}
        for f, context in zip(layout.fields, field_contexts(layout), strict=True)
    ]
    links = zip(layout.fields, classify_rows(nlp, "fields", rows), strict=True)
    return replace(layout, fields=tuple(replace(f, category=link["label"]) for f, link in links))


def score_layout_baseline(assets: Path, documents: Path, split: str) -> dict[str, Any]:
    metrics = {}
    for name in ("diagrams", "diagrams-full"):
        cases = []
        for row in _key(assets, name, split):
            text = (documents / row["document"]).read_bytes().decode(errors="replace")
            cells = cells_as_fields(text.split("\n")[row["lines"][0] - 1 : row["lines"][1]])
            fields = tuple(Field(cell, bits=bits) for cell, bits in cells)
            cases.append(Case(row["fields"], [Layout(fields=fields)]))
        metrics[name] = _field_scores(cases)
    return metrics


def score_cases(cases: Sequence[Case]) -> dict[str, Any]:
    """A measure that the key has no labels for is left out."""
    pairs = [pair for case in cases for pair in case.matches()]
    described = [(gold, field) for gold, field in pairs if gold.get("description_line")]
    linked = [(gold, field) for gold, field in pairs if "category" in gold]
    outcomes = {
        "descriptions_found": [_is_near(gold, field) for gold, field in described],
        "category_acc": [gold["category"] == field.category for gold, field in linked],
        "category_acc_undescribed": [
            gold["category"] == field.category for gold, field in linked if not field.description
        ],
    }
    return _field_scores(cases) | {name: _share(each) for name, each in outcomes.items() if each}


def _key(assets: Path, name: str, split: str) -> Iterator[Row]:
    rows = read_references(assets / "labels" / f"{name}.jsonl")
    return (row for row in rows if row["split"] == split)


@cache
def _parse(path: Path) -> _Results:
    placed, warnings = find_layouts(read_file(path).blocks)
    return _Results([each.layout for each in placed], warnings)


def _field_scores(cases: Sequence[Case]) -> dict[str, Any]:
    counts = [(len(case.align()), len(case.gold), len(case.found)) for case in cases if case.gold]
    right, gold, found = map(sum, zip(*counts, strict=True))
    scores = {
        "rows": len(counts),
        "field_f": 2 * right / (gold + found),
        "exact_layouts": _share([len(set(count)) == 1 for count in counts]),
    }
    others = [bool(case.found) for case in cases if not case.gold]
    return scores | ({"false_layouts": _share(others)} if others else {})


def _is_near(gold: Row, field: Field) -> bool:
    line = field.description and field.description.line
    return bool(line and abs(line - gold["description_line"]) <= _DESCRIPTION_SLACK_LINES)


def _share(outcomes: Sequence[bool]) -> float:
    return sum(outcomes) / len(outcomes)
