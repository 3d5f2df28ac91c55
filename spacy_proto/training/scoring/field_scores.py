"""Scores the fields of layouts. A field is right if its name and width are, in order."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from spacy_proto.model.layout import Field

from ..corpus.references import Row
from .layout_cases import Case

_DESCRIPTION_SLACK_LINES = 2


def score_cases(cases: Sequence[Case]) -> dict[str, Any]:
    """Score fields, descriptions and categories, as far as the key labels them."""
    pairs = [pair for case in cases for pair in case.matches()]
    described = [(gold, field) for gold, field in pairs if gold.get("description_line")]
    linked = [(gold, field) for gold, field in pairs if "category" in gold]
    outcomes = {
        "descriptions_found": [has_right_description(*pair) for pair in described],
        "category_acc": [gold["category"] == field.category for gold, field in linked],
        "category_acc_undescribed": [
            gold["category"] == field.category for gold, field in linked if not field.description
        ],
    }
    return score_fields(cases) | {name: fmean(each) for name, each in outcomes.items() if each}


def score_fields(cases: Sequence[Case]) -> dict[str, Any]:
    counts = [(len(case.align()), len(case.gold), len(case.found)) for case in cases if case.gold]
    right, gold, found = map(sum, zip(*counts, strict=True))
    scores = {
        "rows": len(counts),
        "field_f": 2 * right / (gold + found),
        "exact_layouts": fmean([len(set(count)) == 1 for count in counts]),
    }
    others = [bool(case.formats) for case in cases if not case.gold]
    return scores | ({"false_layouts": fmean(others)} if others else {})


def has_right_description(gold: Row, field: Field) -> bool:
    line = field.description and field.description.line
    return bool(line and abs(line - gold["description_line"]) <= _DESCRIPTION_SLACK_LINES)
