"""The cells and rows of a table, as every reader gives them."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TableCell:
    """A cell's text, on one line, and the header of its column.

    `column` counts from 0, and the cell covers `columns` of them. A cell that is merged down
    stands in each of its rows, with `from_above` set in all but the first.
    """

    text: str
    column: int
    columns: int = 1
    from_above: bool = False
    header: str | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """A row's cells, empty ones too. Rows of one table have the same number as their `table`."""

    table: int
    cells: tuple[TableCell, ...]
    is_header: bool = False


def row_text(cells: Sequence[TableCell]) -> str:
    """Write a row for reading: "Fuel: Oil" for two cells, "a | b | c" for more.

    An empty cell between others holds its place if its column has a header, so that
    "Secure boot | | Yes" is not taken for a yes in the second column.
    """
    filled = [index for index, cell in enumerate(cells) if cell.text]
    if not filled:
        return ""
    shown = [cell.text for cell in cells[filled[0] : filled[-1] + 1] if cell.text or cell.header]
    if len(shown) == 2:
        return f"{shown[0].rstrip(': ')}: {shown[1]}"
    return " ".join(" | ".join(shown).split())


def without_bars(text: str) -> str:
    """Give a text as the models have learnt it: labelled rows have no bars between their cells."""
    return " ".join(word for word in text.split(" ") if word != "|") if " | " in text else text
