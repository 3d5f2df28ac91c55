"""Joins the rows of a grid that no border separates, since a reader sees them as one."""

from dataclasses import dataclass, field
from itertools import pairwise

from spacy_proto.model.document import Cell, join_lines

from ..common.octets import Octets, read_counts, read_positions
from . import patterns
from .measure import BitCell, BitGrid, BitRow


@dataclass(slots=True)
class TableRegion:
    """Cells that look like one, over the bit columns from `start` up to `end`."""

    start: int
    end: int
    cells: list[Cell]

    @property
    def text(self) -> str:
        return join_lines(c.text for c in self.cells if not patterns.ELLIPSIS.fullmatch(c.text))

    @property
    def first_line(self) -> Cell:
        written = (cell for cell in self.cells if not patterns.BITS_OR_NOTHING.fullmatch(cell.text))
        return next(written, None) or next((c for c in self.cells if c.text), self.cells[0])


@dataclass(slots=True)
class TableBand:
    """Rows that look like one, and the labels beside them."""

    regions: list[TableRegion]
    labels: list[str] = field(default_factory=list)
    octets: Octets | None = None

    @property
    def has_ellipsis(self) -> bool:
        return any(patterns.ELLIPSIS.fullmatch(c.text) for r in self.regions for c in r.cells)

    @property
    def is_blank(self) -> bool:
        return not any(region.text for region in self.regions)


def find_bands(grid: BitGrid) -> list[TableBand]:
    bands: list[TableBand] = []
    openers: list[BitRow] = []
    for row in grid.rows:
        if bands and _extends(bands[-1], row):
            _extend(bands[-1], row)
        else:
            bands.append(
                TableBand([TableRegion(box.start, box.end, [box.cell]) for box in row.boxes])
            )
            openers.append(row)
        if row.label:
            bands[-1].labels.append(row.label)
    for band in bands:
        band.octets = (read_counts if grid.labels_are_counts else read_positions)(band.labels)
    for (above, band), row in zip(pairwise(bands), openers[1:], strict=True):
        # One count that varies may stand beside several rows, and says nothing of each.
        varies = above.octets is not None and above.octets.count is None
        if grid.labels_are_counts and varies and row.shares_label and not band.labels:
            band.octets = above.octets
    return bands


def _above(band: TableBand, box: BitCell) -> list[TableRegion]:
    return [region for region in band.regions if region.start < box.end and box.start < region.end]


def _extends(band: TableBand, row: BitRow) -> bool:
    has_own_octet = bool(row.label and band.labels)
    for box in row.boxes:
        above = _above(band, box)
        if not (box.cell.open_top and above):
            return False
        if above[0].start < box.start or above[-1].end > box.end:
            return False
        named = [region for region in above if not patterns.BITS_OR_NOTHING.fullmatch(region.text)]
        if named and len(above) > 1:
            return False
        # Two names with an octet each are two fields, whose border was left out.
        text = box.cell.text
        starts_name = text[:1].isalnum() and not patterns.REST_OF_NAME.fullmatch(text)
        if has_own_octet and starts_name and (named or len(text) == 1):
            return False
    return True


def _extend(band: TableBand, row: BitRow) -> None:
    for box in row.boxes:
        above = _above(band, box)
        index = band.regions.index(above[0])
        # A blank under a row of constant bits leaves them apart; a name makes them one field.
        if len(above) == 1 or box.cell.text:
            cells = [cell for region in above for cell in region.cells]
            merged = TableRegion(box.start, box.end, [*cells, box.cell])
            band.regions[index : index + len(above)] = [merged]
