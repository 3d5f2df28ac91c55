"""Reads tables with one row on each line, whose cells are parted by bars, tabs or wide gaps."""

from collections.abc import Sequence
from itertools import takewhile

from spacy_proto.model.document import BlockKind, Line
from spacy_proto.model.tables import TableCell
from spacy_proto.text.marks import with_box_as_mark

from ...common.artwork import is_code, is_drawn, is_ruler
from .. import patterns
from .columns import cut_line, find_cuts
from .rows import WIDEST_TABLE, TextRow, TextTable, are_adjacent, guess_header
from .ruled import is_in_a_drawing


def read_pipe_table(lines: Sequence[Line], start: int) -> TextTable | None:
    """Read a table as Markdown has it. Its bars need not stand under one another."""
    header, rule = lines[start : start + 2]
    if len(rule.text) > WIDEST_TABLE or not patterns.PIPE_RULE.fullmatch(rule.text):
        return None
    names = _between_bars(header)
    if len(names) != len(_between_bars(rule)) or len(names) < 2 or is_ruler(header.text):
        return None

    def is_row(index: int) -> bool:
        line = lines[index]
        is_written = "|" in line.text and any(_between_bars(line))
        is_drawing = patterns.NOT_OF_A_TABLE.search(line.text) or patterns.RULE.fullmatch(line.text)
        return is_written and not is_drawing and are_adjacent(lines[index - 1], line)

    body = [lines[index] for index in takewhile(is_row, range(start + 2, len(lines)))]
    if not body or not any(map(str.isalnum, header.text)) or not are_adjacent(header, rule):
        return None
    if is_in_a_drawing(lines, start, start + 2 + len(body)):
        return None
    rows = [_row([line], _between_bars(line), len(names)) for line in body]
    return TextTable([_row([header, rule], names, len(names)), *rows], 1)


def read_bare_table(kind: BlockKind, lines: list[Line]) -> TextTable | None:
    """Read a block whose cells only tabs or gaps part. In an RFC, that may be any listing."""
    texts = [line.text.strip() for line in lines]
    if not (is_tabbed(lines) if kind == "paragraph" else kind == "artwork" and _has_gaps(texts)):
        return None
    has_tabs = kind == "paragraph" or all("\t" in line.text for line in lines)
    grid = _tabbed_cells(lines) if has_tabs else _spaced_cells(lines)
    width = min(max(map(len, grid)), WIDEST_TABLE)
    rows = [_row([line], cells, width) for line, cells in zip(lines, grid, strict=True)]
    return TextTable(rows, guess_header(rows))


def is_tabbed(lines: list[Line]) -> bool:
    """Whether tabs part the cells. Under two such rows, a lone name is one with blank cells."""
    texts = [line.text.strip() for line in lines]
    return all(
        patterns.TABBED_CELLS.match(text)
        or (index > 1 and "\t" not in text and text[-1] not in ".:")
        for index, text in enumerate(texts)
    )


def _has_gaps(texts: list[str]) -> bool:
    in_columns = sum(patterns.COLUMN_GAP.search(text) is not None for text in texts)
    return in_columns > max(len(texts) / 2, 1) and not any(
        is_drawn(text) or is_code(text) or is_ruler(text) for text in texts
    )


def _tabbed_cells(lines: list[Line]) -> list[list[str]]:
    """Two tabs enclose an empty cell, unless they only line up columns that are all filled."""
    margin = min(len(line.text) - len(line.text.lstrip("\t")) for line in lines)
    grid = [line.text[margin:].split("\t") for line in lines]
    filled = [[cell for cell in cells if cell.strip()] for cells in grid]
    return filled if len(set(map(len, filled))) == 1 < len(set(map(len, grid))) else grid


def _spaced_cells(lines: list[Line]) -> list[list[str]]:
    """The phrases of each line. One that has fewer than the rest is cut at their columns."""
    found = [list(patterns.PHRASE.finditer(line.text.expandtabs())) for line in lines]
    fullest = max(found, key=len)
    grid = [[phrase[0] for phrase in phrases] for phrases in found]
    if fullest[-1].end() > WIDEST_TABLE:
        return grid
    cuts = find_cuts([phrase.span() for phrase in fullest], lines)
    for line, cells in zip(lines, grid, strict=True):
        if len(cells) < len(fullest):
            parts = cut_line(line, cuts).texts
            if len(cells) > 1 or cells[0] in parts:
                cells[:] = parts
    return grid


def _between_bars(line: Line) -> list[str]:
    text = line.text.strip().removeprefix("|").removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in patterns.UNESCAPED_BAR.split(text)]


def _row(lines: list[Line], texts: list[str], width: int) -> TextRow:
    padded = [with_box_as_mark(" ".join(text.split())) for text in texts]
    padded += [""] * (width - len(texts))
    return TextRow(lines, [TableCell(text, column) for column, text in enumerate(padded)])
