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
    positions: Mapping[int, Position], after: Sequence[Paragraph], unnamed: set[int]
) -> dict[int, Term]:
    """For each field, by number, the paragraph such as "Bits 0-3: ..." that has just its bits."""
    numbers = {(each.offset, each.bits): number for number, each in positions.items()}
    numbered = [(run, each) for each in reversed(after) if (run := _offset_and_width(each.text))]
    edges = {each.offset for each in positions.values()}
    # Entries that start inside a field count the bits of one field, and not of the figure.
    if any(offset not in edges for (offset, _), _ in numbered):
        return {}
    terms = {}
    # One entry may serve a run of single bits. The narrowest is the field's own.
    for (start, width), paragraph in sorted(numbered, key=lambda each: -each[0][1]):
        term = Term(Cue.ENTRY, paragraph)
        for (offset, bits), number in numbers.items():
            is_one_of_run = bits == 1 and offset in range(start, start + width)
            if (offset, bits) == (start, width) or (is_one_of_run and number in unnamed):
                terms[number] = term
    return terms


def terms_by_run(
    positions: Mapping[int, Position], prose: Sequence[Paragraph], unnamed: set[int]
) -> dict[int, Term]:
    """For each field, by number, the sentence such as "The next 4 bits ..." that has its bits."""
    spans = {
        n: (p.offset, p.offset + p.bits)
        for n, p in positions.items()
        if p.offset is not None and p.bits
    }
    terms: dict[int, Term] = {}
    stop = None
    for paragraph in prose:
        for number, sentence in enumerate(paragraph.sentences):
            if not spans or not (found := patterns.RUN_OF_BITS.match(sentence.text)):
                continue
            unit = found["unit"].lower().replace("flag", "bit")
            width = bits_in(f"{found['count'] or found['later_count'] or 1} {unit}")
            end = max(last for _, last in spans.values())
            start = 0 if found["first"] else stop if found["next"] else end - (width or 0)
            if start is None or not width:
                continue
            stop = start + width
            inside = {n for n, (first, last) in spans.items() if start <= first and last <= stop}
            is_filled = sum(spans[n][1] - spans[n][0] for n in inside) == width
            if is_filled and (len(inside) == 1 or inside <= unnamed):
                terms = dict.fromkeys(inside, Term(Cue.SUBJECT, paragraph, number)) | terms
    return terms
