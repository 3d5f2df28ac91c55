"""What a parser hands on: a layout, and what the document shows of each of its fields."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from spacy_proto.model.document import Line
from spacy_proto.model.layout import Description, Layout
from spacy_proto.model.results import DocWarning

from .octets import Octets


@dataclass(frozen=True, slots=True)
class Passage:
    """The text that explains a field, on one line, and the line on which it starts."""

    text: str
    first: Line


@dataclass(frozen=True, slots=True)
class FieldSource:
    """What the document shows of a field. `cell` is its cell's first line, without borders.

    `label` is all that the cell says, with its constant, its remarks and a note in the margin.
    `after_gap` says that the drawing leaves rows out before this field, and `before_gap` that dots
    follow it. `octets` is what a bit table's margin says beside it.
    """

    cell: Line
    label: str
    passage: Passage | None = None
    after_gap: bool = False
    octets: Octets | None = None
    before_gap: bool = False

    @property
    def description(self) -> Description | None:
        if not self.passage:
            return None
        return Description(self.passage.text, self.passage.first.page, self.passage.first.number)


@dataclass(frozen=True, slots=True)
class PlacedLayout:
    """A layout, and in `evidence` what the document shows of each of its fields.

    `is_formal` says that its notation (QUIC's or TLS's) marks every optional or repeated field.
    `cues` is what a diagram's kind was weighed from.
    """

    layout: Layout
    evidence: tuple[FieldSource, ...]
    is_formal: bool = False
    cues: Mapping[str, float] = field(default_factory=dict, compare=False)

    @property
    def cells(self) -> tuple[tuple[int, int], ...]:
        """A range of characters for each field; an empty cell has start == end."""
        return tuple((each.cell.start, each.cell.end) for each in self.evidence)


Found = tuple[list[PlacedLayout], list[DocWarning]]
