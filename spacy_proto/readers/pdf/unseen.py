"""Leaves out text that nobody sees: unpainted, in the colour of its ground, or painted over.

Colours and the order of painting only raise the suspicion; the page's pixels decide. MuPDF itself
leaves out what is clipped, off the page or on a hidden layer.
"""

from collections import defaultdict
from heapq import nlargest
from itertools import pairwise
from typing import Literal, NamedTuple

from ..common.colours import FAINT, look_alike
from .characters import OMITTED
from .painted import Character, Rotation, Span, View, inked, letter_box, middle_of
from .rules import Rect

_WHITE = 0xFFFFFF
_STRIP = 16  # points; what lies at a height is looked up by strips of the page
_MOST_FILLS = 400  # bounds the work on a page that is one large illustration
_PIXELS_AN_EM = 16


class Fill(NamedTuple):
    """An opaque shape."""

    box: Rect
    colour: int
    order: int


class _Suspect(NamedTuple):
    span: Span
    characters: list[Character]
    cause: Literal["unpainted", "colour", "covered"]


def is_unpainted(span: Span) -> bool:
    return bool(span["alpha"] <= FAINT)


def drop_unseen(spans: list[Span], fills: list[Fill], rotation: Rotation, view: View) -> None:
    suspects = _suspects(spans, fills, rotation.height)
    if not suspects:
        return
    suspected = {id(each.span) for each in suspects}
    shown: dict[int, list[Span]] = defaultdict(list)
    for span in spans:
        if id(span) not in suspected and inked(span["chars"]):
            shown[int(span["origin"][1] // _STRIP)].append(span)
    unpainted = sum(len(span["chars"]) for span in spans if is_unpainted(span))
    is_ocr_layer = 2 * unpainted > sum(len(span["chars"]) for span in spans)
    for span, characters, cause in suspects:
        box = letter_box(span, characters)
        if not _is_overwritten(span, box, shown):
            # To draw a picture takes long, and text that lies on one is there to be read.
            trusts_pictures = cause == "colour" or (cause == "unpainted" and is_ocr_layer)
            if trusts_pictures and any(_meet(rotation.box(p), box) for p in view.pictures()):
                continue
            pixels = view.pixels(rotation, box, _PIXELS_AN_EM / span["size"])
            if not pixels or max(map(_edges, pixels)) >= len(characters):
                continue
        elif cause == "covered":
            gone = set(map(id, characters))
            span["chars"] = [each for each in span["chars"] if id(each) not in gone]
            continue
        for character in characters:
            character["c"] = OMITTED
    for line in {id(span["line"]): span["line"] for span, _, _ in suspects}.values():
        _trim(line)


def _suspects(spans: list[Span], fills: list[Fill], height: float) -> list[_Suspect]:
    largest = nlargest(_MOST_FILLS, fills, key=lambda fill: fill.box.width * fill.box.height)
    strips: dict[int, list[Fill]] = defaultdict(list)
    for fill in sorted(largest, key=lambda fill: fill.order):
        top, bottom = max(fill.box.top, 0), min(fill.box.bottom, height)
        for strip in range(int(top // _STRIP), int(bottom // _STRIP) + 1):
            strips[strip].append(fill)
    suspects = []
    for span in spans:
        start, _, end, _ = span["bbox"]
        low, high = span["origin"][1] - 0.1 * span["size"], span["origin"][1] - 0.55 * span["size"]
        ground, covers = _WHITE, []
        for box, colour, order in strips.get(int(low // _STRIP), ()):
            if box.left < end and start < box.right and box.top < high and low < box.bottom:
                if order > span["order"]:
                    covers.append(box)
                elif box.left <= (start + end) / 2 <= box.right:
                    ground = colour
        if is_unpainted(span):
            suspects.append(_Suspect(span, inked(span["chars"]), "unpainted"))
        elif look_alike(span["color"], ground):
            suspects.append(_Suspect(span, inked(span["chars"]), "colour"))
        else:
            for box in covers[-8:]:
                under = [c for c in inked(span["chars"]) if box.left < middle_of(c) < box.right]
                suspects.append(_Suspect(span, under, "covered"))
    return [each for each in suspects if each.characters]


def _meet(first: Rect, second: Rect) -> bool:
    across = first.left < second.right and second.left < first.right
    return across and first.top < second.bottom and second.top < first.bottom


def _is_overwritten(span: Span, box: Rect, shown: dict[int, list[Span]]) -> bool:
    """Whether other text stands in the place, so that the pixels there say nothing of this."""
    baseline, size = span["origin"][1], span["size"]
    strip = int(baseline // _STRIP)
    for other in (each for near in (strip - 1, strip, strip + 1) for each in shown.get(near, ())):
        if abs(other["origin"][1] - baseline) < 0.6 * size and 0.6 < other["size"] / size < 1.6:
            letters = inked(other["chars"])
            within = (c["bbox"] for c in letters if box.left < middle_of(c) < box.right)
            if sum(right - left for left, _, right, _ in within) > 0.15 * box.width:
                return True
    return False


def _edges(row: bytes) -> int:
    """How often a row of pixels turns darker. A letter has one or two such places."""
    steps = [first - second > FAINT for first, second in pairwise(row)]
    return sum(step and not before for before, step in pairwise([False, *steps]))


def _trim(line: list[Span]) -> None:
    """Keep the places of unseen characters only where text that is seen stands on both sides."""
    for step in (1, -1):
        for span in line[::step]:
            characters = span["chars"][::step]
            seen = (i for i, each in enumerate(characters) if each["c"] not in (OMITTED, " "))
            span["chars"] = characters[next(seen, len(characters)) :][::step]
            if span["chars"]:
                break
