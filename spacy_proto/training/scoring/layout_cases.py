"""Pairs the fields of a labelled figure with those that were found in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from spacy_proto.model.layout import Field, Layout

from ..corpus.references import Row, digest

_REMARKS = re.compile(r"\(.*?\)|=.*")
_MARKS = re.compile(r"[\W_]")


@dataclass(frozen=True)
class Case:
    gold: list[Row]
    layouts: Sequence[Layout]

    @property
    def found(self) -> list[Field]:
        return [field for layout in self.layouts for field in layout.fields]

    def align(self, *, by_width: bool = True) -> list[tuple[int, int]]:
        """Indexes into `gold` and `found`: the longest common subsequence of names and widths."""
        keys = [(name_digest(field.name), field.bits) for field in self.found]
        previous: list[list[tuple[int, int]]] = [[]] * (len(keys) + 1)
        for number, row in enumerate(self.gold):
            current: list[list[tuple[int, int]]] = [[]]
            for index, (name, bits) in enumerate(keys):
                if name == row["name"] and (bits == row["bits"] or not by_width):
                    current.append([*previous[index], (number, index)])
                else:
                    current.append(max(previous[index + 1], current[-1], key=len))
            previous = current
        return previous[-1]

    def matches(self) -> list[tuple[Row, Field]]:
        found = self.found
        return [(self.gold[number], found[index]) for number, index in self.align()]


def case_of(row: Row, layouts: Sequence[Layout]) -> Case:
    """A row names its figure by lines or, in a Word document, by number."""
    if "figure" in row:
        return Case(row["fields"], [each for each in layouts if each.figure == row["figure"]][:1])
    first, last = row["lines"]
    return Case(
        row["fields"],
        [
            each
            for each in layouts
            if (each.first_line or 0) <= last and first <= (each.last_line or 0)
        ],
    )


def name_digest(name: str) -> str:
    """The same for names that differ in case, punctuation, bracketed remarks or `= value`."""
    name = name.lower()
    return digest(_MARKS.sub("", _REMARKS.sub("", name)) or _MARKS.sub("", name))
