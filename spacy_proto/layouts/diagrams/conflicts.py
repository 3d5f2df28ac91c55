"""Fields that are drawn with one width, and said to have another."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from spacy_proto.text.sizes import SIZE, bits_in

from ..common.names import name_key, spellings
from ..field_roles import has_own_name, holds_a_size
from .drawn_rows import Fault, Row, RowCell, in_bits

# A size that settles an open width may be a guess. One that contradicts a drawing must be plain:
# "Tag (2 octets)", "Tag: 16 bits.", "Tag - a 16-bit number", "The Tag field is two octets long".
_HEADING = re.compile(
    r"(?i)(?P<name>[^()]{1,70}?(?:\([^()]{1,40}\))?(?: field)?)"
    r"(?: ?(?P<bracket>\()| ?[:,] ?| -+ |(?<=field) is |(?<=..) )"
    r"(?:(?:this|it|the field)(?: field)? is )?(?:(?:an?|this|the) )?(?:unsigned )?"
    rf"(?P<size>{SIZE})"
)
# The size of an item, a bound, or one of several.
_QUALIFIED = re.compile(
    r"(?i)\)?[ ,]*(?:[+*/]|(?:each|per|or|to|of|for|if|when|plus|and|are|min\w*|max\w*|aligned"
    r"|boundary|(?:small|larg|short|long)er|more|less|(?!this|is|address|contains)[a-z]+s)\b)"
)
_SIZE = re.compile(rf"(?i)\b{SIZE}")
_WIDEST_LENGTH = 32
_WIDEST_FLAG = 4
_MOST_FLAGS = 32
_OPENING = 240


def width_conflicts(rows: Sequence[Row], row_bits: int) -> Iterator[Fault]:
    # A description that several cells share, or might, gives the size of any or all of them.
    passages = Counter(cell.passage for row in rows for cell in row.cells)
    names = Counter(_likeness(cell) for row in rows for cell in row.cells)
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        owed = 0
        for index, cell in enumerate(row.cells):
            drawn = cell.drawn.bits
            if not (drawn and cell.field and _is_drawn_in_full(cell, row)):
                continue
            stated, source = cell.field.label.bits, "its cell"
            is_alone = passages[cell.passage] == names[_likeness(cell)] == 1
            if not stated and cell.passage and is_alone:
                stated = _stated_bits(cell.name, cell.passage.text, drawn)
                line = cell.passage.first.number
                source = f"its description on line {line}" if line else "its description"
            if not stated or stated in _with_flags(row, index):
                continue
            if stated > drawn and _is_by_example(cell, stated, row, below, row_bits):
                continue
            if stated - drawn == owed:
                # One wall out of place takes from one field what it gives to another.
                owed = 0
                continue
            owed = drawn - stated
            message = (
                f"The field {cell.title} is drawn {in_bits(drawn)} wide, "
                f"but {source} says {in_bits(stated)}."
            )
            yield Fault("width-conflict", message, row.line, ("field", message))


def _likeness(cell: RowCell) -> str:
    """Spare bits go by many names, and a description of them may be meant for any."""
    return name_key(cell.name) if has_own_name(cell.name) else ""


def _is_drawn_in_full(cell: RowCell, row: Row) -> bool:
    """Closed on both sides, and on one row. A tall box stands for any number of rows."""
    if not (cell.field and cell.is_whole_field and cell.is_fixed and cell.field.is_sure):
        return False
    label = cell.field.label
    is_closed = all(piece.left.is_solid and piece.right.is_solid for piece in cell.drawn.pieces)
    is_one_row = len(row.cells) > 1 or row.band.height == 1
    return is_closed and is_one_row and not (label.leads_in or label.trails_off or label.continued)


def _is_by_example(cell: RowCell, stated: int, row: Row, below: Row | None, row_bits: int) -> bool:
    """Whether the author plainly did not mean to draw all of a field."""
    if stated > (2 * row_bits if len(row.cells) == 1 else row_bits):
        return True
    says_so = cell.field is not None and bool(cell.field.label.bits)
    goes_on_in_dots = below is not None and not below.cells[0].name
    return cell is row.cells[-1] and (says_so or goes_on_in_dots)


def _with_flags(row: Row, index: int) -> set[int]:
    """A field's width, alone and with the flags beside it, which may be carved out of it."""

    def sums(cells: Sequence[RowCell]) -> list[int]:
        widths = (cell.drawn.bits or 0 for cell in cells)
        return list(accumulate(takewhile(lambda bits: bits <= _WIDEST_FLAG, widths), initial=0))

    own = row.cells[index].drawn.bits or 0
    before = sums(row.cells[:index][::-1][:_MOST_FLAGS])
    after = sums(row.cells[index + 1 :][:_MOST_FLAGS])
    return {left + own + right for left in before for right in after}


def _stated_bits(name: str, description: str, drawn: int) -> int | None:
    """The size with which a description opens, if it is said of this very field."""
    text = description[:_OPENING]
    found = _HEADING.match(text)
    if not found or _QUALIFIED.match(text, found.end()):
        return None
    written = {name_key(each) for each in spellings(found["name"].rstrip(" :-"))}
    # "The 6-bit" is a flag named 6.
    if name_key(name) not in written or name.isdecimal():
        return None
    if any(bits_in(size.group()) == drawn for size in _SIZE.finditer(text)):
        return None
    bits = bits_in(found["size"])
    if bits and holds_a_size(name):
        # "Length: 4 octets" is the field's value, and "Length: 16 bits" its width.
        is_width = found["bracket"] or re.search(r"(?i)-|bit", found["size"])
        return bits if is_width and bits <= _WIDEST_LENGTH else None
    return bits
