"""Finds the headings over each figure, and the text around it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from spacy_proto.layouts.descriptions.places import is_within
from spacy_proto.model.document import Block
from spacy_proto.model.layout import Layout

from ..specification import Specification

_MOST_BLOCKS = 12  # on each side of a figure
_MOST_HEADINGS = 8
_MOST_BELOW = 40


class Surroundings(NamedTuple):
    """`before` and `after` reach to the next figure or heading; `opening` starts the section."""

    headings: tuple[Block, ...] = ()  # the nearest first
    is_first: bool = True  # of the figures under its heading
    opening: Sequence[Block] = ()
    before: Sequence[Block] = ()
    drawing: Sequence[Block] = ()
    after: Sequence[Block] = ()
    below: Sequence[Block] = ()  # of the subsections that follow, up to the next figure
    is_only: bool = True
    outer: Sequence[Block] = ()  # the opening of the section around its own, if that has no figure


def surroundings(specification: Specification) -> Iterator[Surroundings]:
    """Those of each layout, in order."""
    blocks = specification.blocks
    chains = _heading_chains(blocks)
    heads = list(chains)
    places = list(_places(specification.layouts, blocks, heads))
    starts = sorted({*heads, *(place.start for place in places if place is not None), len(blocks)})
    drawn = {place.start for place in places if place is not None}
    counts = Counter(bisect_right(heads, x.start - 1) for x in places if x is not None)
    previous, seen = 0, set()
    for place in places:
        if place is None:
            yield Surroundings()
            continue
        above = bisect_right(heads, place.start - 1)
        head = heads[above - 1] if above else -1
        first = starts[bisect_right(starts, head)]
        following = starts[min(bisect_right(starts, place.stop - 1), len(starts) - 1)]
        yield Surroundings(
            chains.get(head, ()),
            head not in seen,
            blocks[head + 1 : min(first, head + 1 + _MOST_BLOCKS)],
            blocks[max(head + 1, previous, place.start - _MOST_BLOCKS) : place.start],
            blocks[place.start : min(place.stop, place.start + _MOST_BLOCKS)],
            blocks[place.stop : min(following, place.stop + _MOST_BLOCKS)],
            list(_below(blocks, following, chains.get(head, ()), drawn)),
            counts[above] == 1,
            _outer(blocks, chains, heads[max(above - 2, 0) : above], drawn),
        )
        previous = place.stop
        seen.add(head)


def sections(specification: Specification) -> Iterator[Surroundings]:
    """The headings over each section, and its opening, whether or not it has a figure."""
    blocks = specification.blocks
    for index, chain in _heading_chains(blocks).items():
        opening = blocks[index + 1 : index + 1 + _MOST_BLOCKS]
        yield Surroundings(chain, opening=list(takewhile(lambda x: x.kind != "heading", opening)))


def _outer(
    blocks: Sequence[Block],
    chains: dict[int, tuple[Block, ...]],
    last: Sequence[int],
    drawn: set[int],
) -> Sequence[Block]:
    """What stands between the `last` two headings, if the second opens a part of the first."""
    if len(last) < 2 or chains[last[1]][1:2] != chains[last[0]][:1]:
        return ()
    indexes = range(last[0] + 1, min(last[1], last[0] + 1 + _MOST_BLOCKS))
    return [blocks[index] for index in indexes] if drawn.isdisjoint(indexes) else ()


def _below(
    blocks: Sequence[Block], start: int, headings: Sequence[Block], drawn: set[int]
) -> Iterator[Block]:
    for index in range(start, min(start + _MOST_BELOW, len(blocks))) if headings else ():
        block = blocks[index]
        if index in drawn or (block.kind == "heading" and _rank(block) <= _rank(headings[0])):
            return
        yield block


def _heading_chains(blocks: Sequence[Block]) -> dict[int, tuple[Block, ...]]:
    """By each heading's index: that heading, and those that it stands under."""
    chains: dict[int, tuple[Block, ...]] = {}
    chain: tuple[Block, ...] = ()
    for index, block in enumerate(blocks):
        if block.kind == "heading":
            outer = [
                x for x in chain if _rank(x) < _rank(block) or is_within(block.section, x.section)
            ]
            chain = chains[index] = (block, *outer[:_MOST_HEADINGS])
    return chains


def _rank(heading: Block) -> int:
    return heading.level or (heading.section or "").count(".") + 1


def _places(
    layouts: Sequence[Layout], blocks: Sequence[Block], heads: Sequence[int]
) -> Iterator[range | None]:
    """The indexes of each layout's blocks. With no lines, it is put at its section's start."""
    lines = [block.line or 0 for block in blocks]
    sections = {blocks[index].section: index + 1 for index in reversed(heads)}
    for layout in layouts:
        if layout.first_line and any(lines[-1:]):
            start = max(bisect_right(lines, layout.first_line) - 1, 0)
            yield range(start, bisect_right(lines, layout.last_line or layout.first_line))
        elif layout.section and (start := sections.get(layout.section, 0)):
            yield range(start, start)
        else:
            yield None
