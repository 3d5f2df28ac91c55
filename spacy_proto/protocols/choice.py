"""Picks layouts, or a protocol's first header, by a line or a figure's number."""

from collections.abc import Sequence

from spacy_proto.model.layout import Layout

from . import patterns
from .links.root import most_general, neighbours, reached
from .names import one_line, place
from .protocol import Protocol

_EXAMPLES = 5
_LONGEST_TITLE = 40


def choose_layouts(
    layouts: Sequence[Layout], line: int | None, figure: str | int | None
) -> list[int]:
    """The indexes of the layouts at a line or figure. Two may stand side by side, or share one."""
    if not layouts:
        raise ValueError("there are no layouts to export")
    if line is not None:
        found = [n for n, layout in enumerate(layouts) if _distance(layout, line) == 0]
        nearest = sorted(layouts, key=lambda layout: _distance(layout, line))
        fault = f"no layout has line {line}"
    elif figure is not None:
        wanted = _figure_number(str(figure))
        numbers = (_figure_number(each.figure) if each.figure else None for each in layouts)
        found = [n for n, number in enumerate(numbers) if number == wanted]
        nearest = sorted(layouts, key=lambda layout: not layout.figure)
        fault = f"no layout is figure {one_line(str(figure))}"
    else:
        return list(range(len(layouts)))
    if not found:
        raise ValueError(f"{fault}: choose from {listing(nearest)}")
    return found


def choose_root(protocol: Protocol, line: int | None, figure: str | int | None) -> Protocol:
    """The protocol from the structure that is drawn as a figure, or last before a line."""
    if line is None and figure is None:
        return protocol
    structures = {**protocol.structures, **protocol.unlinked}
    first = structures[protocol.root].at
    places = {name: each.at for name, each in structures.items() if each.at}
    places = {name: at for name, at in places.items() if not first or at.source == first.source}
    if line is not None:
        lines = {name: at.line for name, at in places.items() if at.line and at.line <= line}
        found = max(lines, key=lines.__getitem__, default=None)
    else:
        numbers = {name: _figure_number(at.figure) for name, at in places.items() if at.figure}
        found = next((x for x in numbers if numbers[x] == _figure_number(str(figure))), None)
    if found is None:
        raise ValueError(f"no structure is at {place(line=line, figure=figure)}")
    root = most_general(structures[found], structures).id
    linked = {name: structures[name] for name in reached(root, neighbours(structures))}
    return Protocol(protocol.name, root, linked)


def listing(layouts: Sequence[Layout]) -> str:
    more = len(layouts) - _EXAMPLES
    return "; ".join(map(_describe, layouts[:_EXAMPLES])) + f"; and {more} more" * (more > 0)


def _describe(layout: Layout) -> str:
    title = one_line(layout.name or "a message", _LONGEST_TITLE)
    where = place(figure=layout.figure, line=layout.first_line)
    return f"{where} ({title})" if where else title


def _distance(layout: Layout, line: int) -> float:
    if layout.first_line is None:
        return float("inf")
    return max(layout.first_line - line, line - (layout.last_line or layout.first_line), 0)


def _figure_number(figure: str) -> str:
    """The number in "Fig. 8.2-1:", whose hyphen Word writes in several ways."""
    number = patterns.FIGURE_WORD.sub("", figure.strip().lower())
    return patterns.DASH.sub("-", number).rstrip(".:")
