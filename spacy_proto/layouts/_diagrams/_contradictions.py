from collections.abc import Sequence

from ..._results import DocWarning
from .._sheet import SheetLine
from ._boxes import Box
from ._drawn import DrawnField
from ._widths import Described


def find_contradictions(
    sheet: Sequence[SheetLine], box: Box, drawn: Sequence[DrawnField], settled: Sequence[Described]
) -> list[DocWarning]:
    return []
