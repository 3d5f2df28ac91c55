"""Pairs the fields of a labelled figure with those that were found in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy_proto.model.layout import Field, Layout
from spacy_proto.model.results import DocWarning

from ..corpus.references import Row, name_digest


@dataclass(frozen=True)
class Case:
    """The labelled fields of one figure, and the layouts that were found in it."""

    gold: list[Row]
    layouts: Sequence[Layout]
    is_warned: bool = False  # whether a warning names one of its lines

    @property
    def formats(self) -> list[Layout]:
        return [layout for layout in self.layouts if layout.kind == "format"]

    @property
    def found(self) -> list[Field]:
        return [field for layout in self.layouts for field in layout.fields]

    def align(self, *, by_width: bool = True) -> list[tuple[int, int]]:
        """Pair indexes of `gold` and `found`, by the longest common subsequence of fields."""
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


def case_of(row: Row, layouts: Sequence[Layout], warnings: Sequence[DocWarning] = ()) -> Case:
    """Pick the layouts of a row's figure, which it names by lines or, in Word, by number."""
    if "figure" in row:
        return Case(row["fields"], [each for each in layouts if each.figure == row["figure"]][:1])
    first, last = row["lines"]
    started = [each for each in layouts if (each.first_line or 0) <= last]
    within = [each for each in started if first <= (each.last_line or 0)]
    return Case(row["fields"], within, any(first <= (each.line or 0) <= last for each in warnings))
