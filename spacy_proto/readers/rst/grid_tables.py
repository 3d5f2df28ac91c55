"""Cuts a grid table into cells, which may be merged across columns and down rows."""

import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise

from ..common.tables import SpanningCell
from . import patterns
from .lines import RstLine
from .tables import RstTable

_FILLER = "\0"  # the second column of a wide character


@dataclass(slots=True)
class _Box:
    left: int
    right: int
    lines: list[str] = field(default_factory=list)
    rows: int = 0


def grid_table(lines: list[RstLine]) -> RstTable:
    width = len(lines[0].text)
    texts = [text if len(text) == width else _widened(text) for text, _ in lines]
    borders = [index for index, text in enumerate(texts) if _is_border(text)]
    corners = {i for index in borders for i, sign in enumerate(texts[index]) if sign == "+"}
    bands = [(a + 1, b) for a, b in pairwise([*borders, len(lines)]) if b > a + 1]
    rows: list[list[_Box]] = []
    above: dict[tuple[int, int], _Box] = {}
    for start, end in bands:
        border, boxes = texts[start - 1], {}
        rows.append([])
        for box in _boxes(texts[start:end], corners, width):
            edge = border[box.left + 1 : box.right]
            is_open = box.left >= 0 and not patterns.INNER_BORDER.fullmatch(edge)
            if is_open and (box.left, box.right) in above:
                above[box.left, box.right].lines += [edge, *box.lines]
                box = above[box.left, box.right]
            else:
                rows[-1].append(box)
            box.rows += 1
            boxes[box.left, box.right] = box
        above = boxes
    edges = sorted(
        {edge for row in rows for box in row for edge in (box.left, box.right) if edge >= 0}
    )
    columns = {edge: column for column, edge in enumerate(edges)}
    cells = [
        [
            SpanningCell(
                "\n".join(box.lines).replace(_FILLER, ""),
                columns[box.right] - columns[box.left] if box.left >= 0 else 1,
                box.rows,
            )
            for box in row
        ]
        for row in rows
    ]
    ruled = (count for count, (start, _) in enumerate(bands) if texts[start - 1].startswith("+="))
    return RstTable(cells, [lines[start].number for start, _ in bands], next(ruled, 0))


def _is_border(text: str) -> bool:
    """Whether a line parts rows, if only in some columns."""
    return text[0] == "+" or patterns.PART_OF_BORDER.search(text) is not None


def _widened(text: str) -> str:
    return "".join(c + _FILLER * (unicodedata.east_asian_width(c) in "WF") for c in text)


def _boxes(band: list[str], corners: set[int], width: int) -> list[_Box]:
    """The cells of the lines between two borders. A bar is a wall only under a corner."""
    if all(len(text) == width for text in band):
        bars = (index for index, sign in enumerate(band[0]) if sign in "|+" and index in corners)
        walls = [index for index in bars if all(text[index] in "|+" for text in band)]
        if walls[-1:] == [width - 1]:
            return [_Box(a, b, [text[a + 1 : b] for text in band]) for a, b in pairwise(walls)]
    # The bars are out of line, so these boxes have no place.
    boxes: dict[int, _Box] = {}
    for text in band:
        for index, cell in enumerate(text.strip("|").split("|")):
            boxes.setdefault(index, _Box(-1, -1)).lines.append(cell)
    return list(boxes.values())
