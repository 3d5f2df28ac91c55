"""The rows of Markdown tables, with what converters did to them undone."""

from itertools import pairwise
from typing import NamedTuple

from spacy_proto.model.document import join_lines
from spacy_proto.model.results import DocWarning
from spacy_proto.model.tables import TableCell
from spacy_proto.text.marks import with_box_as_mark

from ..common import table_patterns
from ..common.grids import draws_bits, ruler_in
from ..common.headers import guess_header_rows, may_be_header
from ..common.markup import MarkupBlock, MarkupRow, plain_row, row_blocks
from ..common.paragraphs import as_items, is_unfinished
from ..common.tables import texts_by_column
from . import patterns
from .grids import read_grid
from .inline import InlineReader

_FEWEST_ENTRIES = 5
_MOST_PADDED_COLUMNS = 40
_LONGEST_NAME = 60
_PAGE_BREAK_LINES = 3


class PipeRow(NamedTuple):
    """The text of a row's cells, the number of its line, and how much of it is bold."""

    texts: list[str]
    number: int
    is_bold: bool
    opens_bold: bool


def split_row(line: str) -> list[str]:
    """The markup of each cell. The parser would drop those beyond the header's."""
    cells = patterns.UNESCAPED_BAR.split(line.strip("> \t").removeprefix("|"))
    return [cell.strip().replace("\\|", "|") for cell in cells[: -1 if cells[-1] == "" else None]]


def is_rule(line: str, *, is_expected: bool = False) -> bool:
    """Whether a line is a rule. Under the header one dash will do, and elsewhere that is a no."""
    return "-" * (2 - is_expected) in line and patterns.TABLE_RULE.fullmatch(line) is not None


class TableReader:
    """Reads a document's tables in order, as a converter starts a new one on each page."""

    def __init__(self, inline: InlineReader) -> None:
        self._inline = inline
        self._last: tuple[list[MarkupRow], int, int] = [], 0, 0  # its header, width and last line

    def read(self, lines: list[tuple[str, int]]) -> list[MarkupBlock]:
        notes = self._inline.notes
        has_rule = len(lines) > 1 and is_rule(lines[1][0], is_expected=True)
        lines = [lines[0], *lines[1 + has_rule :]]
        # With none ticked, "[ ]" may be the brackets of a notation.
        has_boxes = any(patterns.TICKED_CELL.search(line) for line, _ in lines)
        rows = [self._read_row(x, number, has_boxes) for x, number in lines if not is_rule(x)]
        notes.warn_of_marks()
        has_rule = has_rule and bool(rows) and any(rows[0].texts)
        rows = [row for row in rows if any(row.texts)]
        if not rows:
            return []
        if draws_bits([row.texts for row in rows]):
            if grid_block := read_grid([x.texts for x in rows], [x.number for x in rows]):
                rest = [plain_row(x.texts, x.number) for x in rows[len(grid_block.pieces) :]]
                return [grid_block, *row_blocks(rest, 0, notes)]
            if any(ruler_in(row.texts) for row in rows):
                message = "a bit table was not read: its cells do not show their widths"
                notes.warnings.append(DocWarning("unreadable-figure", message, line=rows[0].number))
        return self._read_rows(rows, lines, has_rule=has_rule)

    def _read_rows(
        self, rows: list[PipeRow], lines: list[tuple[str, int]], *, has_rule: bool
    ) -> list[MarkupBlock]:
        notes = self._inline.notes
        # Converters add empty columns, but one beside the names is that of blank answers.
        width = 1 + max(i for row in rows for i, text in enumerate(row.texts) if text)
        width = max(width, min(len(rows[0].texts), 2))
        is_headed = _is_header(rows, width, has_rule=has_rule)
        joined = _unwrapped(rows, keeps_first=is_headed)
        grid = [_row(texts, number, width) for number, texts in joined.items()]
        header_rows = int(is_headed) or guess_header_rows(texts_by_column(x.cells for x in grid))
        header, last_width, last_line = self._last
        is_next = lines[0][1] <= last_line + _PAGE_BREAK_LINES and width == last_width > 2
        if is_next and header and not header_rows:
            blocks = row_blocks([*header, *grid], len(header), notes, goes_on=True)[len(header) :]
        else:
            blocks, header = row_blocks(grid, header_rows, notes), grid[:header_rows]
        self._last = header, width, max(lines[-1][1], lines[0][1] + 1)
        if _is_contents([block.pieces[0].text for block in blocks]):
            return [MarkupBlock("matter", block.pieces) for block in blocks]
        return blocks

    def _read_row(self, line: str, number: int, has_boxes: bool) -> PipeRow:
        cells = [with_box_as_mark(cell) if has_boxes else cell for cell in split_row(line)]
        bold = [bool(patterns.BOLD_CELL.fullmatch(cell)) for cell in cells if cell]
        unread = self._inline.notes.unread_marks
        known = len(unread)
        texts = [self._inline.cell(_with_items(cell), number) for cell in cells]
        if not any(texts):  # a row of pictures
            del unread[known:]
        return PipeRow(texts, number, all(bold), any(bold[:1]))


def _with_items(cell: str) -> str:
    return "<br>".join(as_items(patterns.LINE_BREAK.split(cell)))


def _is_header(rows: list[PipeRow], width: int, *, has_rule: bool) -> bool:
    """Whether the first row is a header. Markdown demands one, so converters put any row there."""
    names = [*rows[0].texts, *[""] * width][:width]
    if (
        has_rule
        and len(rows) > 2
        and all(names)
        and table_patterns.CORNER.fullmatch(names[0][:_LONGEST_NAME])
    ):
        return not any(patterns.ANSWER.fullmatch(name) for name in names[1:2]) or width > 2
    if len(rows) < 2 or (width > 1 and (len(set(names)) == 1 or not may_be_header(names))):
        return False
    if rows[0].is_bold and not rows[1].is_bold and width > 1:
        return True
    usual = [bool(table_patterns.COLUMN_NAME.fullmatch(x[:_LONGEST_NAME])) for x in names]
    if not has_rule or width == 1:
        return has_rule and usual[0]
    if not rows[0].opens_bold and all(row.opens_bold for row in rows[1:]):
        return True
    if width == 2:  # "Protocol | TLS 1.3" opens a list of names and values
        answers = [row.texts[1] for row in rows[1:] if len(row.texts) > 1 and row.texts[1]]
        are_answers = all(patterns.ANSWER.match(text) for text in answers)
        is_named = (
            patterns.LISTED_THING.fullmatch(names[0][:_LONGEST_NAME]) or usual[1] or not names[0]
        )
        return bool(
            is_named
            or (are_answers and (usual[0] or len(answers) > 1))
            or patterns.QUESTION.match(names[1])
        )
    are_short = all(patterns.FEW_WORDS.fullmatch(name) for name in names[1:])
    return all(names[1:]) and (any(usual) or are_short or not names[0])


def _row(texts: list[str], number: int, width: int) -> MarkupRow:
    """A row with all its cells. Some converters repeat a band's text in each column."""
    texts = [*texts, *[""] * (min(width, _MOST_PADDED_COLUMNS) - len(texts))][:width]
    if width > 1 and len(set(texts)) == 1 and len(texts[0]) > 3 and not texts[0].isdigit():
        return MarkupRow([TableCell(texts[0], 0, len(texts))], number)
    return plain_row(texts, number)


def _unwrapped(rows: list[PipeRow], *, keeps_first: bool) -> dict[int, list[str]]:
    """Join rows that a converter made of one row's printed lines, whose first cell is empty.

    Gives the text of each cell, by the row's line number.
    """
    found: dict[int, list[list[str]]] = {}
    above: list[list[str]] = []
    for cells, number, *_ in rows:
        filled = [column for column, cell in enumerate(cells) if cell]
        first = filled[0]
        has_answer = any(patterns.ANSWER.fullmatch(cells[column]) for column in filled)
        fits_under = first > 0 and filled[-1] < len(above) and not has_answer
        if fits_under and (cells[first][0].islower() or is_unfinished(above[first][-1])):
            for column in filled:
                above[column].append(cells[column])
        else:
            found[number] = [[cell] for cell in cells]
            above = [] if keeps_first and len(found) == 1 else found[number]
    return {number: list(map(join_lines, cells)) for number, cells in found.items()}


def _is_contents(entries: list[str]) -> bool:
    """Whether rows are contents: clause numbers open them, and rising page numbers close them."""
    pages = [int(page[1]) for entry in entries if (page := patterns.PAGE_NUMBER.search(entry))]
    return (
        len(pages) >= max(_FEWEST_ENTRIES, 0.7 * len(entries))
        and pages[0] < pages[-1]
        and sum(before > after for before, after in pairwise(pages)) <= len(pages) / 8
        and sum(patterns.CLAUSE_NUMBER.match(entry) is not None for entry in entries)
        >= len(entries) / 2
    )
