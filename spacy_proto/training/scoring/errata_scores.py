"""Scores the warnings of contradictions against the errata that were reported on RFC diagrams.

In the key, `width_error` says that the erratum corrects the width of a field or a row, and
`contradicts_itself` that the diagram, its ruler and its own text disagree on a width. The other
width errors take another document, or knowledge of the protocol, to see.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from spacy_proto.model.results import DocWarning

from ..corpus.references import Row, read_references

_CODES = ("width-conflict", "row-width", "off-grid")


def score_errata(
    find_warnings: Callable[[Path], Sequence[DocWarning]], assets: Path, documents: Path, split: str
) -> dict[str, Any]:
    """The width errors, and the share of them that have a warning at the diagram."""

    def is_found(row: Row) -> bool:
        first, last = row["lines"]
        return any(
            warning.code in _CODES and first <= (warning.line or 0) <= last
            for warning in find_warnings(documents / row["document"])
        )

    rows = read_references(assets / "labels" / "errata.jsonl")
    errors = [row for row in rows if row["width_error"] and row["split"] == split]
    evident = [row for row in errors if row["contradicts_itself"]]
    metrics: dict[str, Any] = {}
    for name, cases in (("width_errors", errors), ("contradictions", evident)):
        metrics |= {name: len(cases), f"{name}_found": sum(map(is_found, cases)) / len(cases)}
    return metrics
