"""What the place and width of a field say about which text is its own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from .._sizes import NUMBER, SIZE, bits_in
from ._paragraphs import Paragraph
from ._terms import Cue, Term

_BITS = r"[Bb]its? (\d{1,3})(?: ?(?:-+|to|\.\.|and) ?(\d{1,3}))?"
_NUMBERED = re.compile(rf"^{_BITS}(?: ?:|$)|^[^.:(]{{1,60}}\({_BITS}\)")
_IN_TURN = re.compile(
    r"(?:^|^In the [\w ]{1,30}, )[Tt]he (?:(?P<first>first|most significant|high[- ]order)|next) "
    rf"(?P<size>(?:{NUMBER}[- ])?(?:bit|octet|byte|nibble))s?\b(?P<owner> (?:of|in) )?"
)
_SIZES_AFTER_NAME = re.compile(
    rf"(?i)[^.:(]{{1,60}}?(?:\([^()]{{1,20}}\))? ?[:(-] ?(?:an? )?({SIZE})"
    rf"(?: (?:and|or|\+) ({SIZE}))?"
)
_A_BIT = re.compile(r"[^.:(]{1,40}[A-Za-z][- ]bit ?[-:] ")
_WIDER_THAN_FLAGS = 8
_A_SIZE_IS_ITS_VALUE = re.compile(r"(?i)len|size")


class Position(NamedTuple):
    """`entry` is the line of an entry that explains the field by its bit numbers."""

    offset: int | None
    bits: int | None
    entry: int | None = None


def states_other_width(text: str, bits: int | None) -> bool:
    """Whether an entry opens with a size, as in "Flags (8 bits)", that is not this one."""
    if bits and bits >= _WIDER_THAN_FLAGS and _A_BIT.match(text):
        return True
    found = _SIZES_AFTER_NAME.match(text)
    if not bits or not found or _A_SIZE_IS_ITS_VALUE.search(text, 0, found.start(1)):
        return False
    return all(bits_in(size) != bits for size in found.groups() if size)


def terms_by_position(
    positions: Mapping[int, Position], after: Sequence[Paragraph]
) -> dict[int, Term]:
    """The text after a figure that covers exactly the bits of one field, under its number."""
    numbers = {(each.offset, each.bits): number for number, each in positions.items()}
    found: dict[int, Term] = {}
    numbered = list(_numbered(after))
    edges = {each.offset for each in positions.values()}
    # Entries that start inside a field count the bits of one field, and not of the figure.
    if any(offset not in edges for (offset, _), _ in numbered):
        numbered = []
    for extent, term in [*numbered, *_in_turn(after)]:
        if extent in numbers:
            found.setdefault(numbers[extent], term)
    return found


def _numbered(after: Sequence[Paragraph]) -> Iterator[tuple[tuple[int, int], Term]]:
    """ "Bits 0..3: ..." and "Version (bits 13-15)"."""
    for paragraph in after:
        if found := _NUMBERED.match(paragraph.text):
            bits = [int(bit) for bit in found.groups() if bit]
            yield (min(bits), max(bits) - min(bits) + 1), Term(Cue.ENTRY, paragraph)


def _in_turn(after: Sequence[Paragraph]) -> Iterator[tuple[tuple[int, int], Term]]:
    """ "The first 4 bits ...", and each "The next 2 bits ..." that follows on from it."""
    offset = None
    for paragraph in after:
        for number, sentence in enumerate(paragraph.sentences):
            found = _IN_TURN.match(sentence.text)
            if not found or (found["owner"] and " field" in sentence.text):
                continue
            offset = 0 if found["first"] else offset
            if offset is not None:
                size = found["size"]
                bits = 4 if size == "nibble" else bits_in(size) or bits_in(f"1 {size}") or 0
                yield (offset, bits), Term(Cue.CLAUSE, paragraph, number)
                offset += bits
