"""Finds a table's header rows, and gives each cell the header of its column."""

from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.model.tables import Row, TableCell

from . import table_patterns as patterns

# A header stands in every cell under it, so its length multiplies.
_LONGEST_HEADER = 200
_LONGEST_GUESSED_HEADER = 60
_ROWS_COMPARED = 30


def table_rows(table: int, grid: Sequence[Sequence[TableCell]], header_rows: int) -> list[Row]:
    """A `Row` for each row of `grid`, of which the first `header_rows` name the columns.

    Stacked headers are joined, as in "Model A / Wired". A row of one cell across several columns
    is a title, and heads no column.
    """
    names: dict[int, list[str]] = {}
    for cells in grid[:header_rows]:
        if len(cells) == 1 and cells[0].columns > 1:
            continue
        for cell in cells:
            if cell.text and not cell.from_above:
                for column in range(cell.column, cell.column + cell.columns):
                    names.setdefault(column, []).append(cell.text)
    headers = {column: " / ".join(parts)[:_LONGEST_HEADER] for column, parts in names.items()}
    return [
        Row(table, tuple(cells), is_header=True)
        if index < header_rows
        else Row(table, tuple(replace(cell, header=headers.get(cell.column)) for cell in cells))
        for index, cells in enumerate(grid)
    ]


def guess_header_rows(texts: Sequence[Sequence[str]]) -> int:
    """How many rows open a table as its header, judged by the text of each row's cells alone.

    That is 1 under "Feature | Model A", 2 if a title stands above that, and 0 for a list of names
    and values or whenever in doubt.
    """
    rows = [[text.strip() for text in row] for row in texts[:_ROWS_COMPARED]]
    if len(rows) < 2:
        return 0
    has_title = len(rows) > 2 and any(rows[0][:1]) and not any(rows[0][1:])
    names, *body = rows[has_title:]
    return 1 + has_title if _names_columns(names, body) else 0


def may_be_header(names: Sequence[str]) -> bool:
    """Whether a row that is set off as a header is one, and not a name with its values."""
    filled = [name for name in names if name]
    if len(names) < 2 or not any(names[1:]):
        return False
    # "Requirement | Yes | No" heads columns of ticks, and " | 100 | 200" those of models.
    has_corner = not names[0] or patterns.CORNER.fullmatch(names[0][:_LONGEST_GUESSED_HEADER])
    is_grid = len(names) > 2 and len(set(filled)) == len(filled) and bool(has_corner)
    return all(map(_may_be_name, filled)) or (is_grid and all(names[1:]))


def _names_columns(names: list[str], body: list[list[str]]) -> bool:
    filled = [name for name in names if name]
    are_models = len(set(filled)) > 2 and all(any(map(str.isdigit, name)) for name in filled[1:])
    if are_models and patterns.MODELS_NAME.fullmatch(names[0]):
        return True
    if not may_be_header(names):
        return False
    if not all(map(_may_be_name, filled)):
        return bool(names[0]) and all(len(name) <= _LONGEST_GUESSED_HEADER for name in names)
    usual = [bool(patterns.COLUMN_NAME.fullmatch(name)) for name in filled]
    if len(filled) > 1 and sum(usual) > len(filled) / 2:
        return True
    columns = [[row[i] for row in body if i < len(row) and row[i]] for i in range(len(names))]
    if len(set(filled)) < len(filled) or any(map(list.__contains__, columns, names)):
        return False
    has_corner = not names[0] and all(names[1:]) and len(columns[0]) > len(body) / 2
    heads_values = any(name and _are_values(c) for name, c in zip(names, columns, strict=True))
    if len(names) == 2:  # "Model | X200" and "Color | Red" open lists of names and values
        is_labelled = has_corner or bool(patterns.FIRST_COLUMN_NAME.fullmatch(names[0]))
        return (is_labelled and heads_values) or bool(patterns.LAST_COLUMN_NAME.fullmatch(names[1]))
    compares = all(names) and bool(patterns.FIRST_COLUMN_NAME.fullmatch(names[0]))
    return has_corner or compares or (heads_values and any(usual))


def _may_be_name(text: str) -> bool:
    is_short = len(text) <= _LONGEST_GUESSED_HEADER
    return is_short and not (patterns.VALUE.fullmatch(text) or patterns.NO_NAME.search(text))


def _are_values(column: list[str]) -> bool:
    """Whether nearly all cells are answers, marks or numbers."""
    short = (text for text in column if len(text) <= _LONGEST_GUESSED_HEADER)
    return sum(bool(patterns.VALUE.fullmatch(text)) for text in short) >= max(0.8 * len(column), 1)
