"""Cuts reStructuredText's tables into rows of cells, which still have their markup."""

import csv
from collections.abc import Iterator
from itertools import groupby, pairwise

from spacy_proto.errors import ReadError

from ..common.markup import MarkupRow
from . import patterns
from .lines import RstLine


def grid_rows(lines: list[RstLine]) -> Iterator[MarkupRow]:
    borders = [line.text for line in lines if line.text[0] == "+"]
    corners = {column for border in borders for column, sign in enumerate(border) if sign == "+"}
    for is_border, group in groupby(lines, lambda line: line.text[0] == "+"):
        if is_border:
            continue
        texts, numbers = zip(*group, strict=True)
        # A bar is a wall only under a corner. A merged cell has no bar there.
        walls = [m.start() for m in patterns.GRID_WALL.finditer(texts[0]) if m.start() in corners]
        if not all(len(text) - 1 == walls[-1] for text in texts):
            # Wide characters have moved the bars.
            yield MarkupRow(_by_column([text.strip("|").split("|") for text in texts]), numbers[0])
            continue
        cells = [[text[left + 1 : right] for left, right in pairwise(walls)] for text in texts]
        yield MarkupRow(_by_column(cells), numbers[0])


def end_of_simple_table(lines: list[RstLine], start: int) -> int:
    """The index of the first blank line under a border. Other blank lines only part rows."""
    for index in range(start + 2, len(lines)):
        if not lines[index].text and patterns.SIMPLE_BORDER.match(lines[index - 1].text):
            return index
    return len(lines)


def simple_rows(lines: list[RstLine]) -> Iterator[MarkupRow]:
    """The rows of a simple table. A line with an empty first column continues the row above."""
    starts = [column.start() for column in patterns.SIMPLE_COLUMN.finditer(lines[0].text)]
    rows: dict[int, list[list[str]]] = {}  # by the number of the first line
    for text, number in lines:
        if not text or patterns.SIMPLE_BORDER.match(text) or patterns.SPAN_RULE.match(text):
            continue
        # Text that runs through a column's margin is in a merged cell.
        cuts = [0, *(start for start in starts[1:] if text[start - 1 : start] == " "), len(text)]
        cells = [text[left:right] for left, right in pairwise(cuts)]
        if cells[0].strip() or not rows:
            row = rows[number] = []
        row.append(cells)
    return (MarkupRow(_by_column(cells), number) for number, cells in rows.items())


def list_rows(lines: list[RstLine]) -> Iterator[MarkupRow]:
    """The rows of a list-table, whose body is a list of lists of cells."""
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
    return (MarkupRow([" ".join(cell) for cell in cells], number) for number, cells in rows.items())


def csv_rows(options: dict[str, str], body: list[RstLine], number: int) -> Iterator[MarkupRow]:
    """The rows of the csv-table at line `number`: the header in its options, then its body."""
    header, named = RstLine(options.get("header", ""), number), options.get("delim", ",")
    body_delimiter = named if len(named) == 1 and named != '"' else ","
    for lines, delimiter in (([header], ","), (body, body_delimiter)):
        texts = (f"{line.text}\n" for line in lines)
        reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
        first = 0
        try:
            for cells in reader:
                yield MarkupRow(cells, lines[first].number)
                first = reader.line_num
        except csv.Error as error:
            raise ReadError(f"the CSV table at line {number} is damaged") from error


def _by_column(lines: list[list[str]]) -> list[str]:
    columns: dict[int, list[str]] = {}
    for cells in lines:
        for index, cell in enumerate(cells):
            if not patterns.INNER_BORDER.fullmatch(cell):
                columns.setdefault(index, []).append(cell.strip())
    return [" ".join(parts) for parts in columns.values()]
