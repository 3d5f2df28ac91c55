"""Cuts reStructuredText's tables into rows of cells, which still have their markup."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from .lines import Source

GRID_BORDER = re.compile(r"\+[-=][-=+]*\+$")
SIMPLE_BORDER = re.compile(r"=+(?: +=+)+$")

_SPAN_RULE = re.compile(r"[- ]+$")
_GRID_WALL = re.compile(r"[|+]")
_INNER_BORDER = re.compile(r"[-=]{2,}")
_LIST_CELL = re.compile(r"(?P<row>[*+-] +)?[*+-](?: +|$)")


class Row(NamedTuple):
    cells: list[str]
    number: int


def grid_rows(lines: list[Source]) -> Iterator[Row]:
    corners = {
        m.start() for line in lines if line.text[0] == "+" for m in re.finditer(r"\+", line.text)
    }
    for is_border, group in groupby(lines, lambda line: line.text[0] == "+"):
        if is_border:
            continue
        texts, numbers = zip(*group, strict=True)
        # A bar is a wall only under a corner. A merged cell has no bar there.
        walls = [m.start() for m in _GRID_WALL.finditer(texts[0]) if m.start() in corners]
        if not all(len(text) - 1 == walls[-1] for text in texts):
            # Wide characters have moved the bars.
            yield Row(_by_column([text.strip("|").split("|") for text in texts]), numbers[0])
            continue
        cells = [[text[left + 1 : right] for left, right in pairwise(walls)] for text in texts]
        yield Row(_by_column(cells), numbers[0])


def end_of_simple_table(lines: list[Source], start: int) -> int:
    """Blank lines may part its rows; it ends at a border with a blank line under it."""
    for index in range(start + 2, len(lines)):
        if not lines[index].text and SIMPLE_BORDER.match(lines[index - 1].text):
            return index
    return len(lines)


def simple_rows(lines: list[Source]) -> Iterator[Row]:
    """A line with nothing in the first column continues the row above."""
    starts = [column.start() for column in re.finditer("=+", lines[0].text)]
    rows: list[tuple[list[list[str]], int]] = []
    for text, number in lines:
        if not text or SIMPLE_BORDER.match(text) or _SPAN_RULE.match(text):
            continue
        # Text that runs through a column's margin is in a merged cell.
        cuts = [0, *(start for start in starts[1:] if text[start - 1 : start] == " "), len(text)]
        cells = [text[left:right] for left, right in pairwise(cuts)]
        if cells[0].strip() or not rows:
            rows.append(([], number))
        rows[-1][0].append(cells)
    return (Row(_by_column(cells), number) for cells, number in rows)


def list_rows(lines: list[Source]) -> Iterator[Row]:
    """The body of a list-table: a list of rows, each a list of cells."""
    rows: list[tuple[list[list[str]], int]] = []
    cell_column = 0
    for text, number in lines:
        item = _LIST_CELL.match(text.lstrip())
        indent = len(text) - len(text.lstrip())
        if item and indent == 0:
            rows.append(([[]], number))
            cell_column = len(item["row"] or "")
        elif item and rows and indent == cell_column:
            rows[-1][0].append([])
        if rows:
            rows[-1][0][-1].append(text.lstrip()[item.end() if item else 0 :])
    return (Row([" ".join(cell) for cell in cells], number) for cells, number in rows)


def csv_rows(lines: list[Source], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(
        (f"{line.text}\n" for line in lines), delimiter=delimiter, skipinitialspace=True
    )
    first = 0
    for cells in reader:
        yield Row(cells, lines[first].number)
        first = reader.line_num


def _by_column(lines: list[list[str]]) -> list[str]:
    columns: dict[int, list[str]] = {}
    for cells in lines:
        for index, cell in enumerate(cells):
            if not _INNER_BORDER.fullmatch(cell):
                columns.setdefault(index, []).append(cell.strip())
    return [" ".join(parts) for parts in columns.values()]
