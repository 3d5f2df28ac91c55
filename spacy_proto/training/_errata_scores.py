"""Scores the warnings of contradictions against the errata that were reported on RFC diagrams.

In the key, `width_error` says that the erratum corrects the width of a field or a row, and
`contradicts_itself` that the diagram, its ruler and its own text disagree on a width. The other
width errors take another document, or knowledge of the protocol, to see.
"""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from .._results import DocWarning
from ._references import Row, read_references

_CODES = ("width-conflict", "row-width", "off-grid")


def score_errata(
    find_warnings: Callable[[Path], Sequence[DocWarning]], assets: Path, documents: Path
) -> dict[str, Any]:
    """For each split, the width errors and the share of them that have a warning at the diagram."""
    warnings_of = cache(find_warnings)

    def is_found(row: Row) -> bool:
        first, last = row["lines"]
        return any(
            warning.code in _CODES and first <= (warning.line or 0) <= last
            for warning in warnings_of(documents / row["document"])
        )

    rows = [
        row for row in read_references(assets / "labels" / "errata.jsonl") if row["width_error"]
    ]
    metrics: dict[str, Any] = {}
    for split in ("dev", "test"):
        errors = [row for row in rows if row["split"] == split]
        evident = [row for row in errors if row["contradicts_itself"]]
        metrics[split] = {}
        for name, cases in (("width_errors", errors), ("contradictions", evident)):
            metrics[split][name] = len(cases)
            if cases:
                metrics[split][f"{name}_found"] = sum(map(is_found, cases)) / len(cases)
    return metrics
