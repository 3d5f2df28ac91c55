"""Fields that are drawn with one width, and said to have another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from ..common.names import name_key
from ..field_roles import has_own_name
from .drawn_rows import Contradiction, DrawnRow, RowCell, in_bits
from .stated_sizes import conflicting_size

_WIDEST_FLAG = 4
_MOST_FLAGS = 32


def width_conflicts(rows: Sequence[DrawnRow], row_bits: int) -> Iterator[Contradiction]:
    # A description that several cells share, or might, gives the size of any or all of them.
    passages = Counter(cell.field.passage for row in rows for cell in row.cells if cell.field)
    names = Counter(_description_key(cell) for row in rows for cell in row.cells)
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        surplus = 0
        for index, cell in enumerate(row.cells):
            drawn = cell.drawn.bits
            if not (drawn and cell.field and _is_drawn_in_full(cell, row)):
                continue
            stated, source = cell.field.label.bits, "its cell"
            is_alone = passages[cell.field.passage] == names[_description_key(cell)] == 1
            if not stated and cell.field.passage and is_alone:
                stated = conflicting_size(cell.name, cell.field.description, drawn)
                line = cell.field.passage.first.number
                source = f"its description on line {line}" if line else "its description"
            if not stated or stated in _with_flags(row, index):
                continue
            if stated > drawn and _is_drawn_in_part(cell, stated, row, below, row_bits):
                continue
            if stated - drawn == surplus:
                # One wall out of place takes from one field what it gives to another.
                surplus = 0
                continue
            surplus = drawn - stated
            message = (
                f"The field {cell.title} is drawn {in_bits(drawn)} wide, "
                f"but {source} says {in_bits(stated)}."
            )
            yield Contradiction("width-conflict", message, row.line, ("field", message))


def _description_key(cell: RowCell) -> str:
    """A key that cells share if one description may mean any of them, as with all spare bits."""
    return name_key(cell.name) if has_own_name(cell.name) else ""


def _is_drawn_in_full(cell: RowCell, row: DrawnRow) -> bool:
    """Whether a cell is closed on both sides and is one row. A tall box may be any number."""
    if not (cell.field and cell.is_whole_field and cell.is_fixed and cell.field.is_sure):
        return False
    label = cell.field.label
    is_closed = all(piece.left.is_solid and piece.right.is_solid for piece in cell.drawn.pieces)
    is_one_row = len(row.cells) > 1 or row.band.height == 1
    goes_on = label.dots_before or label.dots_after or label.continued
    return is_closed and is_one_row and not goes_on


def _is_drawn_in_part(
    cell: RowCell, stated: int, row: DrawnRow, below: DrawnRow | None, row_bits: int
) -> bool:
    """Whether the author plainly did not mean to draw all of a field."""
    if stated > (2 * row_bits if len(row.cells) == 1 else row_bits):
        return True
    says_so = cell.field is not None and bool(cell.field.label.bits)
    goes_on_in_dots = below is not None and not below.cells[0].name
    return cell is row.cells[-1] and (says_so or goes_on_in_dots)


def _with_flags(row: DrawnRow, index: int) -> set[int]:
    """A field's width, alone and with the flags beside it, which may be carved out of it."""

    def sums(cells: Sequence[RowCell]) -> list[int]:
        widths = (cell.drawn.bits or 0 for cell in cells)
        return list(accumulate(takewhile(lambda bits: bits <= _WIDEST_FLAG, widths), initial=0))

    own = row.cells[index].drawn.bits or 0
    before = sums(row.cells[:index][::-1][:_MOST_FLAGS])
    after = sums(row.cells[index + 1 :][:_MOST_FLAGS])
    return {left + own + right for left in before for right in after}
