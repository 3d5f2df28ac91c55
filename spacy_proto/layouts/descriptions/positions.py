"""Uses a field's offset and width to tell which text describes it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from spacy_proto.text.sizes import bits_in

from . import patterns
from .paragraphs import Paragraph
from .terms import Cue, Term

_WIDER_THAN_FLAGS = 8


class Position(NamedTuple):
    """Where a field is drawn. `entry` is the line that explains it by its bit numbers, if any."""

    offset: int | None
    bits: int | None
    entry: int | None = None


def states_other_width(text: str, bits: int | None) -> bool:
    """Whether an entry opens with a size, as in "Flags (8 bits)", that is not this one."""
    if bits and bits >= _WIDER_THAN_FLAGS and patterns.NAME_OF_A_BIT.match(text):
        return True
    found = patterns.SIZES_AFTER_NAME.match(text)
    if not bits or not found or patterns.NAME_OF_A_SIZE.search(text, 0, found.start(1)):
        return False
    return all(bits_in(size) != bits for size in found.groups() if size)


def numbers_other_bits(text: str, position: Position) -> bool:
    """Whether an entry opens with bit numbers, as in "Bit 3: ...", that are not this field's."""
    drawn = (position.offset, position.bits)
    return position.offset is not None and _offset_and_width(text) not in (None, drawn)


def _offset_and_width(text: str) -> tuple[int, int] | None:
    """The offset and width in "Bits 0..3: ..." and "Version (bits 13-15)"."""
    found = patterns.OPENING_BIT_NUMBERS.match(text)
    bits = [int(bit) for bit in found.groups() if bit] if found else []
    return (min(bits), max(bits) - min(bits) + 1) if bits else None


def terms_by_position(
    positions: Mapping[int, Position], after: Sequence[Paragraph]
) -> dict[int, Term]:
    """For each field, by number, the paragraph such as "Bits 0-3: ..." that has just its bits."""
    numbers = {(each.offset, each.bits): number for number, each in positions.items()}
    numbered = [(bits, each) for each in reversed(after) if (bits := _offset_and_width(each.text))]
    edges = {each.offset for each in positions.values()}
    # Entries that start inside a field count the bits of one field, and not of the figure.
    if any(offset not in edges for (offset, _), _ in numbered):
        return {}
    return {numbers[bits]: Term(Cue.ENTRY, each) for bits, each in numbered if bits in numbers}
