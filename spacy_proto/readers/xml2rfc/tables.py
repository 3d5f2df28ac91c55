"""The rows of a <table>."""

from itertools import takewhile

from ..common.headers import guess_header_rows
from ..common.markup import MarkupBlock, MarkupRow, ReadingNotes, row_blocks
from ..common.tables import spanning_cell, spread_cells, texts_by_column
from ..common.tree import Node, Text
from .inline import text_of


def read_table(table: Node, notes: ReadingNotes) -> list[MarkupBlock]:
    parts = table.elements("thead", "tbody", "tfoot", "tr")
    rows = [row for part in parts for row in ([part] if part.tag == "tr" else part.elements("tr"))]
    in_head = {row for head in table.elements("thead") for row in head.elements("tr")}
    for listing in table.walk("ul", "ol"):  # a cell has no depth to show its items by
        for item in listing.elements("li") if listing.get("empty") != "true" else ():
            item.children.insert(0, Text(f"{item.get('label') or '*'} ", item.line))
    grid = spread_cells(
        [spanning_cell(cell, text_of(cell)) for cell in row.elements("td", "th")] for row in rows
    )
    marked = list(takewhile(lambda row: row in in_head or not row.child("td"), rows))
    header_rows = len(marked) or guess_header_rows(texts_by_column(grid[:100]))
    placed = [MarkupRow(cells, row.line) for row, cells in zip(rows, grid, strict=True)]
    return row_blocks(placed, header_rows, notes)
