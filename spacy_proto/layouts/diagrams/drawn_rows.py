"""A diagram's rows as they are drawn, beside the fields that were read from them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .bands import Band, GridCell
from .drawn_fields import DrawnField
from .regions import join_cells

_LONGEST_NAME = 60


class Contradiction(NamedTuple):
    """A fault on a `line` that counts from the box's top. Those of one `cause` give one warning."""

    code: str
    message: str
    line: int
    cause: Hashable


@dataclass(frozen=True, slots=True)
class RowCell:
    """A cell as it is drawn, and the field that was read from it, if any."""

    drawn: GridCell
    field: DrawnField | None = None
    is_whole_field: bool = False

    @property
    def name(self) -> str:
        return self.field.label.name if self.field else ""

    @property
    def title(self) -> str:
        return f'"{self.name[:_LONGEST_NAME]}"' if self.name else "an unnamed field"

    @property
    def read_bits(self) -> int:
        """The bits that the cell counts for in the layout."""
        settled = self.field.bits if self.field and self.is_whole_field else None
        return settled or self.drawn.bits or 0

    @property
    def is_fixed(self) -> bool:
        """Whether its field has a fixed width. If not, its walls may stand anywhere."""
        return self.field is not None and self.field.bits is not None


@dataclass(frozen=True, slots=True)
class DrawnRow:
    band: Band
    cells: Sequence[RowCell]

    @property
    def line(self) -> int:
        return self.band.cells[0].top.line


def pair_with_fields(bands: Sequence[Band], fields: Sequence[DrawnField]) -> list[DrawnRow]:
    """A row for each band, in which each cell knows its field."""
    by_place = {(field.piece.line, field.piece.left.column): field for field in fields}
    cells: dict[int, RowCell] = {}
    for region in join_cells(bands):
        places = ((piece.line, piece.left.column) for piece in region.pieces)
        field = next((by_place[place] for place in places if place in by_place), None)
        # A run of flags without walls is one cell, and several fields.
        is_whole = len(region.parts) == 1 and field is not None and field.piece in region.pieces
        cells |= {id(part.cell): RowCell(part.cell, field, is_whole) for part in region.parts}
    return [DrawnRow(band, [cells.get(id(c)) or RowCell(c) for c in band.cells]) for band in bands]


def in_bits(bits: float) -> str:
    return f"{round(bits, 1):g} bit{'' if bits == 1 else 's'}"
