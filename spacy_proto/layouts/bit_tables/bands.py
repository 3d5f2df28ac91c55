"""Joins the rows of a grid that no border separates, since a reader sees them as one."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from spacy_proto.model.document import Cell, join_lines

from ..common.octets import Octets, read_counts, read_positions
from . import patterns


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
    """A row, or rows that look like one, and the labels in their octet column."""

    regions: list[TableRegion]
    labels: list[str]
    shares_label: bool  # no border separates its octet column from the row above
    octets: Octets | None = None

    @property
    def has_ellipsis(self) -> bool:
        return any(patterns.ELLIPSIS.fullmatch(c.text) for r in self.regions for c in r.cells)

    @property
    def is_blank(self) -> bool:
        return not any(region.text for region in self.regions)


def join_rows(rows: Sequence[TableBand], *, labels_are_counts: bool) -> list[TableBand]:
    """The rows as bands, each with the octets that its labels give."""
    bands: list[TableBand] = []
    for row in rows:
        if bands and _extends(bands[-1], row):
            _extend(bands[-1], row)
        else:
            bands.append(row)
    for band in bands:
        band.octets = (read_counts if labels_are_counts else read_positions)(band.labels)
    for above, band in pairwise(bands):
        # One count that varies may stand beside several rows, and says nothing of each.
        varies = above.octets is not None and above.octets.count is None
        if labels_are_counts and varies and band.shares_label and not band.labels:
            band.octets = above.octets
    return bands


def _above(band: TableBand, box: TableRegion) -> list[TableRegion]:
    return [region for region in band.regions if region.start < box.end and box.start < region.end]


def _extends(band: TableBand, row: TableBand) -> bool:
    """Whether each cell of a row is open to the band above it, and starts no field of its own."""
    has_own_octet = bool(row.labels and band.labels)
    for box in row.regions:
        above, (cell,) = _above(band, box), box.cells
        if not (cell.open_top and above):
            return False
        if above[0].start < box.start or above[-1].end > box.end:
            return False
        named = [region for region in above if not patterns.BITS_OR_NOTHING.fullmatch(region.text)]
        if named and len(above) > 1:
            return False
        # Two names with an octet each are two fields, whose border was left out.
        starts_name = cell.text[:1].isalnum() and not patterns.REST_OF_NAME.fullmatch(cell.text)
        if has_own_octet and starts_name and (named or len(cell.text) == 1):
            return False
    return True


def _extend(band: TableBand, row: TableBand) -> None:
    for box in row.regions:
        above = _above(band, box)
        index = band.regions.index(above[0])
        # A blank under a row of constant bits leaves them apart; a name makes them one field.
        if len(above) == 1 or box.cells[0].text:
            cells = [cell for region in (*above, box) for cell in region.cells]
            band.regions[index : index + len(above)] = [TableRegion(box.start, box.end, cells)]
    band.labels += row.labels
