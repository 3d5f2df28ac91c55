"""Scores layouts against the key. A field is right if its name and width are, in order."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from spacy.language import Language

from .._api import make_doc
from .._results import Field, Layout
from ..readers import read_bytes
from ._baseline import cells_as_fields
from ._references import Row, digest, read_references

_REMARKS = re.compile(r"\(.*?\)|=.*")
_MARKS = re.compile(r"[\W_]")
_DESCRIPTION_SLACK_LINES = 2


class _Case(NamedTuple):
    gold: list[Row]
    found: Sequence[Field]

    def matches(self) -> list[tuple[Row, Field]]:
        """The longest common subsequence."""
        keys = [(name_digest(field.name), field.bits) for field in self.found]
        previous: list[list[tuple[Row, Field]]] = [[]] * (len(keys) + 1)
        for row in self.gold:
            current: list[list[tuple[Row, Field]]] = [[]]
            for index, key in enumerate(keys):
                if key == (row["name"], row["bits"]):
                    current.append([*previous[index], (row, self.found[index])])
                else:
                    current.append(max(previous[index + 1], current[-1], key=len))
            previous = current
        return previous[-1]


def name_digest(name: str) -> str:
    """The same for names that differ in case, punctuation, bracketed remarks or `= value`."""
    name = name.lower()
    return digest(_MARKS.sub("", _REMARKS.sub("", name)) or _MARKS.sub("", name))


def score_diagrams(nlp: Language, assets: Path, documents: Path, split: str) -> dict[str, Any]:
    cases: list[_Case] = []
    others: list[_Case] = []
    for row in _key(assets, "diagrams", split):
        first, last = row["lines"]
        found = [
            field
            for layout in _layouts(nlp, documents / row["document"])
            if (layout.first_line or 0) <= last and first <= (layout.last_line or 0)
            for field in layout.fields
        ]
        (cases if row["fields"] else others).append(_Case(row["fields"], found))
    pairs = [pair for case in cases for pair in case.matches()]
    described = [(gold, field) for gold, field in pairs if gold["description_line"]]
    bare = [(gold, field) for gold, field in pairs if not field.description]
    return {
        **_field_scores(cases),
        "false_layouts": _share([bool(case.found) for case in others]),
        "descriptions_found": _share([_is_near(gold, field) for gold, field in described]),
        "category_acc": _share([gold["category"] == field.category for gold, field in pairs]),
        "category_acc_undescribed": _share([gold["category"] == f.category for gold, f in bare]),
    }


def score_tables(nlp: Language, assets: Path, documents: Path, split: str) -> dict[str, Any]:
    cases = []
    for row in _key(assets, "tables", split):
        layouts = _layouts(nlp, documents / row["document"])
        found = next((layout.fields for layout in layouts if layout.figure == row["figure"]), ())
        cases.append(_Case(row["fields"], found))
    return _field_scores(cases)


def score_diagram_baseline(assets: Path, documents: Path, split: str) -> dict[str, Any]:
    cases = []
    for row in _key(assets, "diagrams", split):
        if row["fields"]:
            text = (documents / row["document"]).read_bytes().decode(errors="replace")
            cells = cells_as_fields(text.split("\n")[row["lines"][0] - 1 : row["lines"][1]])
            cases.append(_Case(row["fields"], [Field(name, bits=bits) for name, bits in cells]))
    return _field_scores(cases)


def _key(assets: Path, name: str, split: str) -> Iterator[Row]:
    rows = read_references(assets / "labels" / f"{name}.jsonl")
    return (row for row in rows if row["split"] == split)


@lru_cache(maxsize=8)
def _layouts(nlp: Language, path: Path) -> tuple[Layout, ...]:
    data, suffix = path.read_bytes(), path.suffix
    if suffix == ".zip":
        with ZipFile(path) as archive:
            member = next(name for name in archive.namelist() if name.endswith(".docx"))
            data, suffix = archive.read(member), ".docx"
    doc = nlp(make_doc(read_bytes(data, suffix), nlp), disable=["proto_claims", "proto_security"])
    return tuple(doc._.layouts)


def _field_scores(cases: Sequence[_Case]) -> dict[str, Any]:
    counts = [(len(case.matches()), len(case.gold), len(case.found)) for case in cases]
    right, gold, found = map(sum, zip(*counts, strict=True))
    return {
        "rows": len(cases),
        "field_f": 2 * right / (gold + found),
        "exact_layouts": _share([len(set(count)) == 1 for count in counts]),
    }


def _is_near(gold: Row, field: Field) -> bool:
    line = field.description and field.description.line
    return bool(line and abs(line - gold["description_line"]) <= _DESCRIPTION_SLACK_LINES)


def _share(outcomes: Sequence[bool]) -> float | None:
    return sum(outcomes) / len(outcomes) if outcomes else None
