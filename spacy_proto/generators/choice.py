"""Picks layouts by line or by figure, and says what there is to pick from where that fails."""

import re
from collections.abc import Sequence

from spacy_proto.model.layout import Layout

from .comments import plain

_EXAMPLES = 5
_LONGEST_TITLE = 40


def chosen(layouts: Sequence[Layout], line: int | None, figure: str | int | None) -> list[int]:
    """Indexes. Two layouts may stand side by side, or share a caption."""
    if not layouts:
        raise ValueError("there are no layouts to export")
    if line is not None:
        found = [n for n, layout in enumerate(layouts) if _distance(layout, line) == 0]
        nearest = sorted(layouts, key=lambda layout: _distance(layout, line))
        fault = f"no layout has line {line}: choose from {examples(nearest)}"
    elif figure is not None:
        wanted = _bare(str(figure))
        found = [
            n for n, each in enumerate(layouts) if each.figure and _bare(each.figure) == wanted
        ]
        numbered_first = sorted(layouts, key=lambda layout: not layout.figure)
        fault = f"no layout is figure {plain(str(figure))}: choose from {examples(numbered_first)}"
    else:
        return list(range(len(layouts)))
    if not found:
        raise ValueError(fault)
    return found


def examples(layouts: Sequence[Layout]) -> str:
    more = len(layouts) - _EXAMPLES
    return "; ".join(map(_example, layouts[:_EXAMPLES])) + f"; and {more} more" * (more > 0)


def _example(layout: Layout) -> str:
    places = (
        layout.figure and f"figure {plain(layout.figure)}",
        layout.first_line and f"line {layout.first_line}",
    )
    title = plain(layout.name or "a message", _LONGEST_TITLE)
    where = ", ".join(place for place in places if place)
    return f"{where} ({title})" if where else title


def _distance(layout: Layout, line: int) -> float:
    if layout.first_line is None:
        return float("inf")
    return max(layout.first_line - line, line - (layout.last_line or layout.first_line), 0)


def _bare(figure: str) -> str:
    """Word writes the hyphen of "8.2-1" in several ways."""
    number = re.sub(r"^fig(?:ure|\.)? *", "", figure.strip().lower())
    return re.sub("[\u2010-\u2015]", "-", number).rstrip(".:")
