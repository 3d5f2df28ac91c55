"""Cuts reStructuredText's tables into rows of cells, which still have their markup."""

import csv
from itertools import pairwise
from typing import NamedTuple

from spacy_proto.errors import ReadError

from ..common.tables import SpanningCell
from . import patterns
from .lines import RstLine

_MOST_EMPTY_COLUMNS = 40


class RstTable(NamedTuple):
    """Each row's cells and first line, and how many rows are marked as the header."""

    rows: list[list[SpanningCell]]
    numbers: list[int]
    header_rows: int = 0


def end_of_simple_table(lines: list[RstLine], start: int) -> int:
    """The index of the first blank line under a border. Other blank lines only part rows."""
    for index in range(start + 2, len(lines)):
        if not lines[index].text and patterns.SIMPLE_BORDER.match(lines[index - 1].text):
            return index
    return len(lines)


def simple_table(lines: list[RstLine]) -> RstTable:
    """A line with an empty first column continues the row above. Dashes under it join columns."""
    starts = [column.start() for column in patterns.SIMPLE_COLUMN.finditer(lines[0].text)]
    rows: dict[int, list[str]] = {}  # the lines of each, by the number of the first
    spans: dict[int, str] = {}
    borders: list[int] = []  # how many rows stand above each
    last = None
    for text, number in lines:
        if patterns.SIMPLE_BORDER.match(text):
            borders.append(len(rows))
            last = None
        elif patterns.SPAN_RULE.match(text) and "--" in text and last:
            spans[last], last = text, None
        elif text:
            last = number if last is None or text[: starts[1]].strip() else last
            rows.setdefault(last, []).append(text)
    cells = [_simple_cells(texts, starts, spans.get(number, "")) for number, texts in rows.items()]
    return RstTable(cells, list(rows), borders[1] if len(borders) > 2 else 0)


def _simple_cells(texts: list[str], starts: list[int], rule: str) -> list[SpanningCell]:
    # Text that runs through a column's margin is in a merged cell.
    longest = max(map(len, texts))
    cuts = [(0, 0)]
    for column, start in enumerate(starts[1:], 1):
        if start > longest and column > _MOST_EMPTY_COLUMNS:
            break
        if not any(text[start - 1 : start].strip() for text in (texts[0], rule)):
            cuts.append((column, start))
    return [
        SpanningCell("\n".join(text[left:right] for text in texts if text[left:]), end - column)
        for (column, left), (end, right) in pairwise([*cuts, (len(starts), longest)])
    ]


def list_table(lines: list[RstLine], header_rows: int) -> RstTable:
    """A list-table, whose body is a list of lists of cells."""
    rows: dict[int, list[list[str]]] = {}  # by the number of the first line
    cell_column = 0
    for text, number in lines:
        item = patterns.LIST_CELL.match(text.lstrip())
        indent = len(text) - len(text.lstrip())
        if item and indent == 0:
            row = rows[number] = [[]]
            cell_column = len(item["row"] or "")
        elif item and rows and indent == cell_column:
            row.append([])
        if rows:
            row[-1].append(text.lstrip()[item.end() if item else 0 :])
    cells = [[SpanningCell("\n".join(cell)) for cell in row] for row in rows.values()]
    return RstTable(cells, list(rows), header_rows)


def csv_table(
    options: dict[str, str], body: list[RstLine], number: int, header_rows: int
) -> RstTable:
    """The csv-table at line `number`: the header in its options, then its body."""
    table = RstTable([], [], header_rows + bool(options.get("header")))
    header, named = RstLine(options.get("header", ""), number), options.get("delim", ",")
    body_delimiter = named if len(named) == 1 and named != '"' else ","
    for lines, delimiter in (([header], ","), (body, body_delimiter)):
        texts = (f"{line.text}\n" for line in lines)
        reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
        first = 0
        try:
            for cells in reader:
                if cells:
                    table.rows.append([SpanningCell(cell) for cell in cells])
                    table.numbers.append(lines[first].number)
                first = reader.line_num
        except csv.Error as error:
            raise ReadError(f"the CSV table at line {number} is damaged") from error
    return table
