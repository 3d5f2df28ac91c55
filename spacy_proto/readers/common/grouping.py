"""Groups neighbouring lines, words or cells."""

from collections.abc import Callable, Iterable
from typing import TypeVar

_T = TypeVar("_T")


def grouped(items: Iterable[_T], belongs: Callable[[list[_T], _T], object]) -> list[list[_T]]:
    """Group neighbours. An item starts a new group unless `belongs(last_group, item)`."""
    groups: list[list[_T]] = []
    for item in items:
        if groups and belongs(groups[-1], item):
            groups[-1].append(item)
        else:
            groups.append([item])
    return groups
