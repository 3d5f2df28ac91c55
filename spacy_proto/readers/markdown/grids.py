"""Reads a pipe table that draws bits. It cannot merge cells, so a name is repeated or left out."""

from collections.abc import Sequence

from ..common.builder import DrawnCell, grid_line
from ..common.grids import count_drawn_rows, ruler_in
from ..common.grouping import grouped
from ..common.markup import MarkupBlock

_COLUMN = 720  # twentieths of a point
_HEADER_DEPTH = 3


def read_grid(table: Sequence[list[str]], numbers: Sequence[int]) -> MarkupBlock | None:
    """The drawing in the rows on those lines, or None if its cells do not stand under its bits."""
    table = table[: count_drawn_rows(table)]
    top = next((i for i, texts in enumerate(table[:_HEADER_DEPTH]) if ruler_in(texts)), None)
    if top is None:
        return None
    bits = [column for column, text in enumerate(table[top]) if text[-1:].isdigit()]
    body = table[top + 1 :]
    if len(bits) < 8 or not body or not all(_fills(texts, bits) for texts in body):
        return None
    # "A | B | | |" may have been pushed to the left, unless a label beside it shows otherwise.
    is_labelled = any(text for texts in body for text in texts[bits[-1] + 1 :])
    shapes = ["".join("x" if texts[column] else " " for column in bits) for texts in body]
    is_packed = any(shape.startswith("xx") and shape.endswith(" ") for shape in shapes)
    if is_packed and not is_labelled and not any(" x" in shape for shape in shapes):
        return None
    grid = [_boxes(texts, bits if index != top else []) for index, texts in enumerate(table)]
    lines = [grid_line(row)._replace(number=n) for row, n in zip(grid, numbers, strict=False)]
    return MarkupBlock("grid", lines, grid=grid)


def _fills(texts: list[str], bits: list[int]) -> bool:
    """Whether a row has its octet beside the bits. Some converters push all cells to the left."""
    if len(texts) <= bits[-1] or not texts[bits[0]]:
        return False
    return any(texts[: bits[0]]) or any(texts[bits[-1] :])


def _boxes(texts: list[str], bits: list[int]) -> list[DrawnCell]:
    def goes_on(box: list[int], column: int) -> bool:
        is_repeated = texts[column] == texts[box[0]] and len(texts[column]) > 1
        return box[0] in bits and column in bits and (is_repeated or not texts[column])

    return [
        DrawnCell(texts[box[0]], box[0] * _COLUMN, (box[-1] + 1) * _COLUMN)
        for box in grouped(range(len(texts)), goes_on)
    ]
