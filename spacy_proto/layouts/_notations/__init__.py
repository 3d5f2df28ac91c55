from collections.abc import Sequence

from .._placed import Found
from .._sheet import SheetLine


def find_notations(sheet: Sequence[SheetLine]) -> Found:
    return [], []
