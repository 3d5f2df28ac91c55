"""Mends the paragraphs that rows have cut up, which would splice them with their neighbours."""

from itertools import groupby, pairwise

from .model import TextRun, bands_of, runs_in
from .row_text import TableRow

Part = TableRow | list[TextRun]  # a row, or lines of prose


def mend_rows(
    parts: list[Part], paragraphs: list[list[TextRun]]
) -> tuple[list[Part], list[list[TextRun]]]:
    """Give each cut paragraph to one cell. Also return those that belong to no row at all."""
    parts = _with_wrapped_rows_joined(parts, paragraphs)
    places = {
        run: (index, column)
        for index, part in enumerate(parts)
        for column, cell in enumerate(part.cells if isinstance(part, TableRow) else [part])
        for run in cell
    }
    outside = []
    for lines in paragraphs:
        spread = [place for place, _ in groupby(places[line] for line in lines if line in places)]
        rows = [(parts[index], column) for index, column in spread]
        cells = [(row, column) for row, column in rows if isinstance(row, TableRow)]
        if len({index for index, _ in spread}) < 2 or not cells:
            continue
        if len(cells) == len(spread) and all(row.ruled for row, _ in cells):
            _merge_down(parts, spread)
        else:
            outside.append(lines)
    return parts, outside


def _merge_down(parts: list[Part], places: list[tuple[int, int]]) -> None:
    """Make one cell of those in several rows, between which the rules stop short."""
    rows = [(i, row, column) for i, column in places if isinstance(row := parts[i], TableRow)]
    whole = runs_in(bands_of({run for _, row, column in rows for run in row.cells[column]}))
    if any(len(row.from_above | {column}) == len(row.cells) for _, row, column in rows[1:]):
        return  # a row would have nothing of its own
    for index, row, column in rows:
        row.cells[column] = whole
        if index > places[0][0]:
            parts[index] = row._replace(from_above=row.from_above | {column})


def _with_wrapped_rows_joined(parts: list[Part], paragraphs: list[list[TextRun]]) -> list[Part]:
    """Join a row to the one above if its name, and all that is beside it, go on from there."""
    above = {below: line for lines in paragraphs for line, below in pairwise(lines)}
    joined: list[Part] = []
    for part in parts:
        last = joined[-1] if joined else None
        if isinstance(part, TableRow) and isinstance(last, TableRow):
            ends = {cell[-1]: cell for cell in last.cells}
            starts = [above.get(cell[0]) for cell in part.cells]
            if all(start in ends for start in starts):
                for cell in part.cells:
                    ends[above[cell[0]]].extend(cell)
                continue
        joined.append(part)
    return joined
