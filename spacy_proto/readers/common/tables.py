"""Lays out the cells of HTML and xml2rfc tables, and writes a row as one line."""

from collections.abc import Callable, Iterable, Iterator

from .tree import Node

# A spanning cell costs something in every place that it covers.
_MOST_SPANNED_COLUMNS = 24
_LONGEST_REPEATED_TEXT = 200


def spread_cells(
    rows: Iterable[Node], text_of: Callable[[Node], str], *, repeat: bool
) -> Iterator[list[str]]:
    """Each row's text by column. With `repeat`, a cell stands in every row that it spans."""
    from_above: dict[int, tuple[str, int]] = {}  # by column: the text, and its last row
    for index, row in enumerate(rows):
        texts = {column: text for column, (text, last) in from_above.items() if last >= index}
        column = 0
        for cell in row.elements("td", "th"):
            while column in texts:
                column += 1
            text, last = text_of(cell), index + max(cell.number("rowspan"), 1) - 1
            width = max(1, min(cell.number("colspan"), _MOST_SPANNED_COLUMNS - column))
            for covered in range(column, column + width):
                texts[covered] = text if covered == column else ""
                if last > index and covered < _MOST_SPANNED_COLUMNS:
                    is_repeated = repeat and len(text) <= _LONGEST_REPEATED_TEXT
                    from_above[covered] = (texts[covered] if is_repeated else "", last)
        yield [texts.get(column, "") for column in range(max(texts, default=-1) + 1)]


def join_cells(cells: list[str]) -> str:
    """Write a row as "Fuel: Oil" or "a | b | c". Empty cells, the trace of merged ones, go."""
    filled = [" ".join(cell.split()) for cell in cells if cell.strip() not in ("", "---")]
    if len(filled) == 2:
        return f"{filled[0].removesuffix(':')}: {filled[1]}"
    return " | ".join(filled)
