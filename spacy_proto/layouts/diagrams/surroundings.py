"""The words around a figure that say what it is for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..common.sheet import SheetLine
from ..common.titles import heading_title
from ..common.untitled import lead_sentences


@dataclass(frozen=True, slots=True)
class Surroundings:
    """A figure's name, the sentences that lead to it, and its headings from the chapter's down."""

    name: str
    lead: Sequence[str]
    headings: Sequence[str]


def surroundings_of(
    sheet: Sequence[SheetLine], starts: Sequence[int], names: Sequence[str | None]
) -> Iterator[Surroundings]:
    """Those of each figure, given its first line in the sheet and its name."""
    titles: dict[str | None, str] = {}
    for line in sheet:
        if line.kind == "heading" and line.section:
            titles.setdefault(line.section, heading_title(line.text))
    for start, name in zip(starts, names, strict=True):
        numbers = (sheet[start].section or "").split(".")
        sections = (".".join(numbers[: depth + 1]) for depth in range(len(numbers)))
        headings = [titles[section] for section in sections if section in titles]
        yield Surroundings(name or "", lead_sentences(sheet, start), headings)
