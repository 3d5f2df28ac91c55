"""What a drawing alone says of each field, before the text is consulted."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from itertools import pairwise

from ..common.names import split_index, without_index
from ..common.patterns import ELLIPSIS
from ..common.placed import Passage
from ..common.strokes import NO_MARK, VERTICAL_DOTS
from . import patterns
from .bands import Band, CellLine, GridCell
from .labels import Label, dots_at_ends, read_label
from .measure import measure
from .regions import Region, is_dotted
from .rulers import Scale
from .stated_sizes import StatedSize

_FLAG_COLUMNS = 4
_ROW_COLUMNS = 60
_LIST_LINES = 20
# Three lines are mostly two rows and a border, and seven four. Otherwise a line is a row.
_ROWS_IN_LINES = {3: 2, 7: 4}


@dataclass(frozen=True, slots=True)
class DrawnField:
    """A field of a diagram. `bits` is None without a fixed width, and a guess unless `is_sure`.

    `after_gap` says that rows were left out before it, so that its offset is unknown, and
    `before_gap` that dots follow it. `least_bits` is the width of its first cell.
    """

    label: Label
    bits: int | None
    is_sure: bool
    piece: CellLine
    fills_rows: bool = False
    after_gap: bool = False
    least_bits: int = 0
    before_gap: bool = False
    ends_row: bool = False
    is_wrapped: bool = False  # by marks such as `~`, which may also leave rows out
    is_beside_divided: bool = False  # it is as tall as two rows of its neighbours
    passage: Passage | None = None
    stated: StatedSize | None = None  # by the passage

    @property
    def description(self) -> str:
        return self.passage.text if self.passage else ""


def read_to_scale(
    regions: Sequence[Region], bands: Sequence[Band], left: int, scale: Scale
) -> list[DrawnField]:
    """The fields of a box that is drawn to scale, whose left edge is in column `left`."""
    measure(bands, left, scale)
    row_height = _usual_height(bands)
    fields: list[DrawnField] = []
    after_gap = False
    spans = _spans_by_offsets(bands)
    items: dict[str, int | None] = {}
    # Where two lines with one blank make two rows, so do two lines of words.
    tall = {b.height for b in bands if len(b.cells) == 1 and not _is_worded(b.cells[0])}
    for region in regions:
        label = region.label
        is_torn = _is_torn(region) and not _is_only_optional(region)
        # After dots, an empty cell before "Hop n" stands for the item before that.
        is_left_out = after_gap and len(region.parts[0].band.cells) > 1 and _is_before_item(region)
        if not label.name and (is_torn or is_left_out):
            after_gap = True
            is_own_rest = fields and (fields[-1].label.bits or 0) > fields[-1].least_bits
            if fields and not is_own_rest and any(piece.text for piece in region.pieces):
                fields[-1] = replace(fields[-1], before_gap=True)
            continue
        bits: int | None
        bits, is_sure = _drawn_bits(region, row_height, tall)
        is_sure = is_sure and not is_torn
        stem = split_index(label.name)[0]
        span = spans.get(id(region.parts[0].cell)) if len(region.parts) == 1 else None
        if is_sure and label.name.lower() == "length" and len(region.parts[0].band.cells) > 1:
            # "Length (8 octets)" beside other fields gives the value, and not the width.
            label = replace(label, bits=None)
        if label.variable or label.bits:
            bits, is_sure = None if label.variable else label.bits, True
        elif span and not is_sure:
            bits, is_sure = span, True
        elif is_torn:
            # Dots after an item that was drawn whole before say that more items follow.
            is_cut_item = label.dots_after and len(region.parts[0].band.cells) > 1
            is_sure = len(region.parts) == 1 and bool(items.get(stem))
            is_sure = is_sure and (items[stem] == bits or (is_cut_item and stem != label.name))
            bits = items[stem] if is_sure else None
        items[stem] = bits if is_sure else None
        fills_rows = len(region.parts[-1].band.cells) == 1
        least_bits = region.parts[0].cell.bits or 0
        piece = first_piece(region)
        last = region.parts[-1]
        field = DrawnField(
            label,
            bits,
            is_sure,
            piece,
            fills_rows,
            after_gap,
            least_bits,
            before_gap=is_torn and is_sure and label.dots_after and not label.bits and bool(bits),
            ends_row=last.cell is last.band.cells[-1],
            is_beside_divided=region.is_beside_divided,
            is_wrapped=last.wraps_in and not last.cell.top.left.is_solid,
        )
        fields += _split_items(field, region)
        after_gap = False
    return [flag for field in _apply_bare_sizes(fields) for flag in _split_flags(field)]


def first_piece(region: Region) -> CellLine:
    """The first line of a region that has words, which is given as the field's place."""
    worded = (piece for piece in region.pieces if ELLIPSIS.sub("", piece.text).strip(" .:"))
    return next(worded, region.pieces[0])


def _is_before_item(region: Region) -> bool:
    first, second, *_ = region.parts[0].band.cells
    return region.parts[0].cell is first and bool(split_index(second.top.text)[1])


def _usual_height(bands: Sequence[Band]) -> int:
    """The lines that one row takes. Only a band of several cells is sure to be one row."""
    if all(len(band.cells) == 1 for band in bands):
        return 1
    return min(band.height for band in bands)


def _spans_by_offsets(bands: Sequence[Band]) -> dict[int, int]:
    """The bits of each cell that has a band to itself, where the margin counts octets."""
    steps = [
        (band, 8 * (after.offset - band.offset))
        for band, after in pairwise(bands)
        if band.offset is not None and after.offset is not None and after.offset > band.offset
    ]
    fitting = sum(step == sum(cell.bits or 0 for cell in band.cells) for band, step in steps)
    if 2 * fitting <= len(steps):
        return {}
    return {id(band.cells[0]): step for band, step in steps if len(band.cells) == 1}


def _is_worded(cell: GridCell) -> bool:
    return all(piece.text for piece in cell.pieces)


def _is_spread(cell: GridCell) -> bool:
    """Whether a short name is spread over two lines, which must then be meant as two rows."""
    texts = [piece.text for piece in cell.pieces]
    is_name = all(map(patterns.PLAIN_WORDS.fullmatch, texts))
    return is_name and cell.width > _ROW_COLUMNS and 2 * sum(map(len, texts)) < cell.width


def _drawn_bits(region: Region, row_height: int, tall: Set[int]) -> tuple[int, bool]:
    """The bits that a region covers, and whether the drawing leaves no doubt of that."""
    by_lines, guess, is_sure = 0, 0, True
    for part in region.parts:
        is_worded = len(region.parts) == 1 and _is_worded(part.cell)
        is_worded = is_worded and not (
            part.band.height == 2 and (2 in tall or _is_spread(part.cell))
        )
        # Any other tall box leaves open how many rows it stands for.
        is_one_row = len(part.band.cells) > 1 or part.band.height <= row_height or is_worded
        lines = 1 if is_one_row else part.band.height
        by_lines += (part.cell.bits or 0) * lines
        guess += (part.cell.bits or 0) * _ROWS_IN_LINES.get(lines, lines)
        is_sure = is_sure and is_one_row
    is_rounder = by_lines.bit_count() == 1 < guess.bit_count()
    return by_lines if is_rounder else guess, is_sure


def _is_only_optional(region: Region) -> bool:
    """Whether dotted sides, with a condition beside them, only say that a row may be absent."""
    bands = [part.band for part in region.parts]
    if not all(map(is_dotted, bands)) or any(ELLIPSIS.search(p.text) for p in region.pieces):
        return False
    is_firm_between = all(p.left.mark in ":+|" and p.right.mark in ":+|" for p in region.pieces)
    is_octet = sum(cell.bits or 0 for cell in bands[0].cells) == 8
    return is_octet and is_firm_between and any(band.is_conditional for band in bands)


def _is_torn(region: Region) -> bool:
    """Whether a side, a border or an ellipsis says that the field is not drawn in full."""
    wrapped = set()
    for part in region.parts:
        pieces = part.cell.pieces
        wrapped |= {(pieces[0].line, "left")} if part.wraps_in else set()
        wrapped |= {(pieces[-1].line, "right")} if part.wraps_on else set()
    if region.is_sliced and len(region.parts) == 2 and len(region.parts[0].band.cells) > 1:
        # Dotted sides show where the high half of a number goes on into the low one.
        upper, lower = (part.cell.pieces for part in region.parts)
        if lower[-1].right.is_solid:
            wrapped |= {(piece.line, "right") for piece in upper}
            wrapped |= {(piece.line, "left") for piece in lower}
    opening, *others = (cell.top for cell in region.parts[0].band.cells[:2])
    if region.pieces[0] in others and opening.left.mark == NO_MARK and not opening.text:
        # A structure that starts in mid-row shows so by a dotted side.
        wrapped.add((opening.line, "left"))
    cell, below = region.parts[-1].cell, region.parts[-1].band.below
    breaks = [column for rule in below.rules for column in rule.breaks] if below else []
    if any(cell.left < column < cell.right for column in breaks):
        return True
    for piece in region.pieces:
        dots_before, dots_after = dots_at_ends(piece.text)
        if piece.text in VERTICAL_DOTS and piece.right.column - piece.left.column > _FLAG_COLUMNS:
            return True
        # Where nothing runs in, a left side that is simply missing was forgotten.
        is_torn_left = not piece.left.is_solid and piece.left.mark != NO_MARK
        if (dots_before or is_torn_left) and (piece.line, "left") not in wrapped:
            return True
        if (dots_after or not piece.right.is_solid) and (piece.line, "right") not in wrapped:
            return True
    return False


def _split_items(field: DrawnField, region: Region) -> list[DrawnField]:
    """A field for each item, where one cell has a line for "Peer 1" and another for "Peer n"."""
    items = [(read_label([p.text]), p) for p in region.pieces[:_LIST_LINES] if p.text.strip(" .:")]
    names = {label.name for label, _ in items}
    stems = {without_index(name) for name in names}
    if not 1 < len(names) == len(items) or len(stems) > 1 or stems & names or not field.fills_rows:
        return [field]
    is_elided = any(piece.text and not piece.text.strip(" .:") for piece in region.pieces)
    is_row_each = len(region.parts) == 1 and (is_elided or len(items) == len(region.pieces))
    return [
        replace(
            field,
            label=label,
            bits=field.least_bits if is_row_each else None,
            is_sure=is_row_each,
            piece=piece,
            after_gap=piece.line > before.line + 1 if piece is not before else field.after_gap,
        )
        for (_, before), (label, piece) in pairwise([items[0], *items])
    ]


def _split_flags(field: DrawnField) -> list[DrawnField]:
    """A field for each flag, where a cell lacks the walls between them: `|L M S 0 0|`."""
    marks = field.piece.text.split()
    is_spelled_out = len(marks) == field.bits and all(len(mark) == 1 for mark in marks)
    if not is_spelled_out or len({mark for mark in marks if mark.isupper()}) < 2:
        return [field]
    return [
        replace(
            field,
            label=Label(run.group(), run.group()),
            bits=len(run.group().split()),
            piece=field.piece._replace(text=run.group(), column=field.piece.column + run.start()),
            fills_rows=False,
        )
        for run in patterns.RUN_OF_ONE_MARK.finditer(field.piece.text)
    ]


def _apply_bare_sizes(fields: list[DrawnField]) -> list[DrawnField]:
    """Take "(16)" for a size, in bits or octets as most of the drawn widths confirm."""
    numbered = [field for field in fields if field.label.number and field.bits]
    votes = Counter(n for f in numbered for n in (1, 8) if f.bits == (f.label.number or 0) * n)
    if not votes:
        return fields
    unit, agreeing = votes.most_common(1)[0]
    if 2 * agreeing < sum(field.is_sure for field in numbered):
        return fields
    return [
        replace(field, bits=field.label.number * unit, is_sure=True)
        if field.label.number and (not field.is_sure or field.fills_rows)
        else field
        for field in fields
    ]
