"""Cutting a box into bands, and bands into cells.

A band is a run of lines that share their walls. A seam is the line between two bands: a border,
whole or partly open, or a line with only `+` at its ends.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..common.patterns import ELLIPSIS
from ..common.strokes import BAR, NO_MARK, HorizontalRule, Wall, find_walls, left_side, right_side
from . import patterns
from .boxes import Box, borders_within

_FLAG_COLUMNS = 3


class CellLine(NamedTuple):
    """What one line of a box has between two walls. `line` counts from the box's top."""

    line: int
    left: Wall
    right: Wall
    text: str
    column: int

    @property
    def middle(self) -> float:
        return (self.left.column + self.right.column) / 2


@dataclass(slots=True)
class Seam:
    """The line between two bands. `pieces` are its unruled stretches, which may hold a name.

    `margin` is the note to the right of a seam that is not ruled at all.
    """

    rules: list[HorizontalRule]
    pieces: list[CellLine]
    left: int
    right: int
    margin: str = ""

    def is_open(self, left: int, right: int) -> bool:
        """Whether less than half of the stretch between two columns is ruled."""
        ruled = sum(max(min(rule.right, right) - max(rule.left, left), 0) for rule in self.rules)
        return 2 * ruled < right - left

    def is_dashed(self, left: int, right: int) -> bool:
        return any("- - -" in r.text[max(left - r.left, 0) : right - r.left] for r in self.rules)


@dataclass(slots=True)
class GridCell:
    """A cell, with a piece for each line of its band. `bits` is its width, once measured."""

    pieces: list[CellLine]
    bits: int | None = None

    @property
    def top(self) -> CellLine:
        return self.pieces[0]

    @property
    def left(self) -> int:
        return self.top.left.column

    @property
    def right(self) -> int:
        return self.top.right.column

    @property
    def width(self) -> int:
        return self.right - self.left


@dataclass(slots=True)
class Band:
    """A row of cells, with the notes to its right (`margins`) and the number to its left.

    `above` and `below` are None where only a change of walls separates two bands.
    """

    cells: list[GridCell]
    above: Seam | None
    below: Seam | None = None
    margins: list[str] = field(default_factory=list)
    offset: int | None = None

    @property
    def height(self) -> int:
        return len(self.cells[0].pieces)

    @property
    def is_conditional(self) -> bool:
        return any(map(patterns.CONDITION.search, self.margins))

    def origin(self, left: int) -> int:
        """The column of bit 0, given the box's. A whole row may be indented a column off."""
        return self.cells[0].left if abs(self.cells[0].left - left) <= 1 else left


def cut_into_bands(box: Box) -> list[Band]:
    seams = _find_seams(box)
    bands: list[Band] = []
    for top, bottom in pairwise([*seams, len(box.texts)]):
        above, below = seams[top], seams.get(bottom)
        if below and bottom == top + 1:
            # A name that stands between two steps of a border, with no row of its own.
            below.pieces += [piece for piece in above.pieces if piece.line == top]
        stack: list[Band] = []
        for line in range(top + 1, bottom):
            pieces, margin = _cut_line(box, line, above, below or above)
            if not pieces:
                continue
            pieces += _wordless_open_cell(stack[-1], pieces) if stack else []
            if stack and _same_walls(stack[-1], pieces):
                for cell, piece in zip(stack[-1].cells, pieces, strict=True):
                    cell.pieces.append(piece)
            else:
                stack.append(Band([GridCell([p]) for p in pieces], None if stack else above))
                offset = patterns.MARGIN_OFFSET.fullmatch(box.texts[line][: box.left])
                stack[-1].offset = int(offset[1]) if offset else None
            stack[-1].margins += [margin] if margin else []
        if stack:
            stack[-1].below = below
            stack[-1].margins += [below.margin] if below and below.margin else []
        bands += stack
    return bands


def _find_seams(box: Box) -> dict[int, Seam]:
    rules = [borders_within(text, box.left, box.right) for text in box.texts]
    seams = {} if rules[0] else {-1: Seam([], [], box.left, box.right)}
    for line, ruled in enumerate(rules):
        between_rows = 0 < line < len(rules) - 1 and line - 1 not in seams and not rules[line + 1]
        if ruled or (between_rows and _is_blank_border(box, line)):
            seams[line] = _read_seam(box, line, ruled)
    return seams


def _is_blank_border(box: Box, line: int) -> bool:
    walls = find_walls(box.texts[line], box.left, box.right)
    return 0 < len(walls) <= 2 and walls[0].mark in "+*"


def _read_seam(box: Box, line: int, rules: list[HorizontalRule]) -> Seam:
    text = box.texts[line]
    walls = [Wall(column, "+", column, column + 1) for r in rules for column in (r.left, r.right)]
    if not rules:
        walls = find_walls(text, box.left, box.right)
        walls += [_open_end(box.right, text)] * (len(walls) == 1)
        piece = _piece(text, line, walls[0], walls[-1])
        return Seam([], [piece], box.left, piece.right.column, text[piece.right.end :].strip())
    first = left_side(text, box.left) if rules[0].left > box.left + 1 else None
    last = right_side(text, box.right) if rules[-1].right < box.right - 3 else None
    if not first and patterns.LETTER.search(text, box.left, rules[0].left):
        first = Wall(box.left, NO_MARK, box.left, box.left)
    if not last and patterns.WORDS_THEN_DOTS.search(text, rules[-1].right, box.right + 1):
        last = _open_end(box.right, text)
    ends = [first, *walls, last]
    pieces = [
        _piece(text, line, left, right)
        for left, right in zip(ends[::2], ends[1::2], strict=True)
        if left and right and right.start - left.end > 1
    ]
    drawn = [wall for wall in ends if wall and wall.mark]
    return Seam(rules, pieces, drawn[0].column, drawn[-1].column)


def _cut_line(box: Box, line: int, above: Seam, below: Seam) -> tuple[list[CellLine], str]:
    """The pieces of a line, and the note in its right margin."""
    text = box.texts[line]
    left, right = max(above.left, below.left), min(above.right, below.right)
    corners = {end for rule in (*above.rules, *below.rules) for end in (rule.left, rule.right)}
    walls = find_walls(text, box.left, box.right, corners)
    if not walls and _is_subheading(text, left):
        return [], ""
    if len(walls) < 2 or walls[-1].column < right - 3:
        # A row that is shorter than the box has its side where the nearest borders end.
        side = right_side(text, right)
        if side and all(wall.end <= side.start for wall in walls):
            walls.append(side)
    is_right_side = walls and (
        walls[0].is_solid or patterns.WORD.search(text, left, walls[0].start)
    )
    if not walls or (walls[0].column > left + 1 and (len(walls) > 1 or is_right_side)):
        walls.insert(0, Wall(left, NO_MARK, left, left))
    rest = text[walls[-1].end :].strip()
    if rest.isalnum() and 0 < right - walls[-1].column <= len(rest) < _FLAG_COLUMNS:
        # The name of the last flag has pushed its wall out.
        walls.append(Wall(right, BAR, len(text), len(text)))
        rest = ""
    elif len(walls) == 1 or _is_open_cell(rest, walls[-1].column, right, above.right):
        walls.append(_open_end(max(right, walls[-1].end + 1), text))
        rest = ""
    return [_piece(text, line, a, b) for a, b in pairwise(walls) if b.start > a.end], rest


def _is_subheading(text: str, left: int) -> bool:
    """Whether a line between two parts of a diagram is the title of the next."""
    return bool(patterns.WORD.search(text[: left + 1]) or patterns.WORD_THEN_COLON.search(text))


def _is_open_cell(rest: str, wall: int, right: int, right_above: int) -> bool:
    """Whether what follows the last wall is a cell without a right side, or a note."""
    if not rest or patterns.SIZE_NOTE.match(rest):
        return False
    return wall < right - 1 or (wall < right_above - 1 and bool(ELLIPSIS.search(rest)))


def _open_end(column: int, text: str) -> Wall:
    stop = max(len(text), column + 1)
    return Wall(column, NO_MARK, stop, stop)


def _piece(text: str, line: int, left: Wall, right: Wall) -> CellLine:
    inside = text[left.end : right.start]
    words = inside.strip()
    return CellLine(line, left, right, words, left.end + (inside.index(words) if words else 0))


def _wordless_open_cell(band: Band, pieces: list[CellLine]) -> list[CellLine]:
    """The piece that a line lacks where a cell without a right wall has no words on it."""
    last = band.cells[-1].top
    is_missing = len(pieces) == len(band.cells) - 1 and pieces[-1].right.column == last.left.column
    if is_missing and last.right.mark == NO_MARK:
        return [last._replace(line=pieces[-1].line, text="")]
    return []


def _same_walls(band: Band, pieces: list[CellLine]) -> bool:
    return len(pieces) == len(band.cells) and all(
        abs(cell.left - piece.left.column) <= 1
        for cell, piece in zip(band.cells[1:], pieces[1:], strict=True)
    )
