"""Scores layouts against the keys, and warnings against the errata."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from spacy.language import Language

from spacy_proto.layouts import find_layouts
from spacy_proto.model.layout import Field, Layout
from spacy_proto.model.results import DocWarning
from spacy_proto.readers import read_file
from spacy_proto.rows.docs import classify_rows

from .. import patterns
from ..corpus.reading import field_rows
from ..corpus.references import Row, plain_text, read_references
from ..project import Project
from .fact_scores import score_facts
from .field_scores import score_cases, score_fields
from .layout_cases import Case, case_of
from .structure_scores import score_structures

# Each key, and whether it labels what a parser needs beside the fields.
_KEYS = {
    "diagrams": False,
    "diagrams-full": True,
    "diagrams-fresh": True,
    "tables": False,
    "tables-full": True,
    "notations": True,
}
_WIDTH_WARNINGS = ("width-conflict", "row-width", "off-grid")


def score_layouts(nlp: Language, project: Project, split: str) -> dict[str, Any]:
    metrics = {}
    for name, has_facts in _KEYS.items():
        rows = _read_key(project, name, split)
        if not rows:
            continue
        cases = [case_of(row, *_parse(project.documents / row["document"])) for row in rows]
        cases = [replace(c, layouts=[_linked(nlp, each) for each in c.layouts]) for c in cases]
        metrics[name] = score_cases(cases)
        if has_facts:
            metrics[name] |= score_facts(cases)
        if has_facts and "lines" in rows[0]:
            metrics[name] |= score_structures(cases)
    return metrics | {"errata": score_errata(lambda path: _parse(path).warnings, project, split)}


def _linked(nlp: Language, layout: Layout) -> Layout:
    """Give the fields their categories. This is far quicker than linking whole documents."""
    links = zip(layout.fields, classify_rows(nlp, "fields", field_rows(layout)), strict=True)
    return replace(layout, fields=tuple(replace(f, category=link["label"]) for f, link in links))


def score_layout_baseline(project: Project, split: str) -> dict[str, Any]:
    """Score the baseline: whatever stands between two bars is a field, at two columns a bit."""

    def baseline_case(row: Row) -> Case:
        first, last = row["lines"]
        lines = plain_text(project.documents / row["document"]).split("\n")[first - 1 : last]
        cells = (cell for line in lines for cell in patterns.DIAGRAM_CELL.findall(line))
        fields = tuple(Field(c.strip(), bits=(len(c) + 1) // 2) for c in cells if c.strip())
        return Case(row["fields"], [Layout(fields=fields)])

    return {
        name: score_fields([baseline_case(row) for row in rows])
        for name in ("diagrams", "diagrams-full", "diagrams-fresh")
        if (rows := _read_key(project, name, split))
    }


def score_errata(
    find_warnings: Callable[[Path], Sequence[DocWarning]], project: Project, split: str
) -> dict[str, Any]:
    """Count the errata that correct a width in an RFC's diagram, and the share that we warn of.

    `contradictions` are those where the diagram, its ruler and its own text disagree. The others
    take another document, or knowledge of the protocol, to see.
    """

    def is_found(row: Row) -> bool:
        first, last = row["lines"]
        return any(
            warning.code in _WIDTH_WARNINGS and first <= (warning.line or 0) <= last
            for warning in find_warnings(project.documents / row["document"])
        )

    errors = [row for row in _read_key(project, "errata", split) if row["width_error"]]
    evident = [row for row in errors if row["contradicts_itself"]]
    metrics: dict[str, Any] = {}
    for name, rows in (("width_errors", errors), ("contradictions", evident)):
        metrics |= {name: len(rows), f"{name}_found": fmean(map(is_found, rows))}
    return metrics


def _read_key(project: Project, name: str, split: str) -> list[Row]:
    return [row for row in read_references(project.label_file(name)) if row["split"] == split]


class _Parsed(NamedTuple):
    layouts: Sequence[Layout]
    warnings: Sequence[DocWarning]


@cache
def _parse(path: Path) -> _Parsed:
    placed, warnings = find_layouts(read_file(path).blocks)
    return _Parsed([each.layout for each in placed], warnings)
