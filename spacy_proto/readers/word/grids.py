"""Hands a Word table to the rules for tables that draw bits."""

from spacy_proto.model.document import join_lines

from ..common import grids
from ..common.builder import DrawnCell
from .model import Row, Table, TableCell, paragraphs_in


def draws_bits(table: Table) -> bool:
    return grids.draws_bits(_texts(table))


def split_off_notes(table: Table) -> tuple[Table, tuple[Row, ...]]:
    """The drawing, and the last rows if they hold its notes or its caption."""
    end = grids.count_drawn_rows(_texts(table))
    return Table(table.rows[:end]), table.rows[end:]


def drawn_rows(table: Table) -> list[list[DrawnCell]]:
    return grids.drawn_rows([list(map(_bordered, row)) for row in table.rows])


def _texts(table: Table) -> list[list[str]]:
    return [[cell.text for cell in row] for row in table.rows]


def _bordered(cell: TableCell) -> grids.BorderedCell:
    """A cell with its whole label, which a nested table may arrange, and its note marks."""
    paragraphs = [paragraph for item in cell.content for paragraph in paragraphs_in(item)]
    text = join_lines(line for paragraph in paragraphs for line in paragraph.text.split("\n"))
    marks = tuple(mark for paragraph in paragraphs for mark in paragraph.note_marks)
    return grids.BorderedCell(text, cell.left, cell.right, cell.open_top, cell.open_left, marks)
