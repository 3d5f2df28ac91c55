"""A diagram's rows as they are drawn, slips and all, beside the fields that were read from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..common.placed import Passage
from .drawn import DrawnField
from .grid import Band, GridCell
from .regions import join_cells
from .widths import Described

Cause = tuple[str, int | str]

_LONGEST_NAME = 60


class Fault(NamedTuple):
    """`line` counts from the box's top. Faults of one `cause` are one mistake, made again."""

    code: str
    message: str
    line: int
    cause: Cause


@dataclass(frozen=True, slots=True)
class RowCell:
    """`field` has its settled width, and is None where the cell gave no field."""

    drawn: GridCell
    field: DrawnField | None
    passage: Passage | None
    is_whole_field: bool

    @property
    def name(self) -> str:
        return self.field.label.name if self.field else ""

    @property
    def title(self) -> str:
        return f'"{self.name[:_LONGEST_NAME]}"' if self.name else "an unnamed field"

    @property
    def read_bits(self) -> int:
        """What the cell counts for in the layout."""
        settled = self.field.bits if self.field and self.is_whole_field else None
        return settled or self.drawn.bits or 0

    @property
    def is_fixed(self) -> bool:
        """Otherwise its walls stand wherever there was room."""
        return self.field is not None and self.field.bits is not None


@dataclass(frozen=True, slots=True)
class Row:
    band: Band
    cells: Sequence[RowCell]

    @property
    def line(self) -> int:
        return self.band.cells[0].pieces[0].line


def pair_with_fields(bands: Sequence[Band], settled: Sequence[Described]) -> list[Row]:
    by_place = {(each[0].piece.line, each[0].piece.left.column): each for each in settled}
    cells: dict[int, RowCell] = {}
    for region in join_cells(bands):
        places = ((piece.line, piece.left.column) for piece in region.pieces)
        field, passage = next((by_place[at] for at in places if at in by_place), (None, None))
        # A run of flags without walls is one cell, and several fields.
        is_whole = len(region.parts) == 1 and field is not None and field.piece in region.pieces
        cells |= {id(p.cell): RowCell(p.cell, field, passage, is_whole) for p in region.parts}
    return [
        Row(band, [cells.get(id(c)) or RowCell(c, None, None, False) for c in band.cells])
        for band in bands
    ]


def in_bits(bits: float) -> str:
    return f"{round(bits, 1):g} bit{'' if bits == 1 else 's'}"
