"""Scores whether layouts would cut a message rightly, whatever they call its fields."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import fmean
from typing import Any

from .layout_cases import Case

# A field's width, and whether it repeats.
_Box = tuple[int | None, bool]
# The widths of the fields in order, with a list's item once, as a tuple.
Shape = list[int | tuple[int | None, ...] | None]


def score_structures(cases: Sequence[Case]) -> dict[str, Any]:
    """The share of the reported layouts that are wrong in structure, and with no warning."""
    reported = [case for case in cases if case.layouts]
    if not reported:
        return {}
    wrong = list(map(is_wrong, reported))
    unwarned = [each and not case.is_warned for each, case in zip(wrong, reported, strict=True)]
    return {
        "reported": len(reported),
        "wrong_structure": fmean(wrong),
        "wrong_structure_unwarned": fmean(unwarned),
    }


def is_wrong(case: Case) -> bool:
    """Whether a boundary, a variable size or a list differs from the key's, or its being a format.

    A variable box takes the same octets whether or not it is known to hold a list.
    """
    gold, found = _boxes(case)
    return _shape(gold) != _shape(found) and _shape(_unlisted(gold)) != _shape(_unlisted(found))


def shapes(case: Case) -> tuple[Shape, Shape]:
    """The key's shape, and the one that was found."""
    gold, found = _boxes(case)
    return _shape(gold), _shape(found)


def _boxes(case: Case) -> tuple[list[_Box], list[_Box]]:
    gold = [(row["bits"], row.get("repeats", False)) for row in case.gold]
    return gold, [(field.bits, field.repeats) for each in case.formats for field in each.fields]


def _runs(boxes: Iterable[_Box]) -> list[tuple[list[int | None], bool]]:
    runs = groupby(boxes, key=lambda box: box[1])
    return [([bits for bits, _ in run], repeats) for repeats, run in runs]


def _unlisted(boxes: Iterable[_Box]) -> list[_Box]:
    """The boxes, with those lists that have no field of a fixed size as plain fields."""
    return [(bits, repeats and any(run)) for run, repeats in _runs(boxes) for bits in run]


def _shape(boxes: Iterable[_Box]) -> Shape:
    shape: Shape = []
    for run, repeats in _runs(boxes):
        if repeats:
            # How many of its items a list shows does not matter.
            items = (run[:size] for size in range(1, len(run) + 1))
            shape.append(tuple(next(one for one in items if one * (len(run) // len(one)) == run)))
        else:
            shape += run
    return shape
