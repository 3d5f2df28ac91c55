"""ASCII packet diagrams to layouts.

sheet -> boxes -> bands of cells -> regions -> drawn fields -> descriptions -> widths
"""

from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.model.layout import Field, Layout
from spacy_proto.model.results import DocWarning

from ..common.placed import Evidence, Found, Passage, PlacedLayout
from ..common.sheet import SheetLine
from ..common.titles import find_title, section_titles
from ..descriptions import Describer
from .bit_lists import field_positions
from .boxes import Box, find_boxes
from .contradictions import find_contradictions
from .drawn import DrawnField
from .figures import has_bit_ruler, read_box
from .grid import cut_into_bands
from .widths import settle_widths


def find_diagrams(sheet: Sequence[SheetLine]) -> Found:
    """The layouts in a document's order, and a warning for each ruled figure that gave none."""
    diagrams, warnings = [], []
    for box in find_boxes(sheet):
        bands = cut_into_bands(box)
        drawn = read_box(sheet, box, bands)
        if _only_numbers_octets(drawn):
            continue
        if drawn:
            # Names may stand above their boxes.
            start = min(box.first, box.top + drawn[0].piece.line)
            diagrams.append((replace(box, first=start), bands, drawn))
        elif has_bit_ruler(box):
            line = sheet[box.first].source
            message = "A figure has a bit ruler, but its fields could not be read."
            warnings.append(DocWarning("unreadable-figure", message, line.page, line.number))
    if not diagrams:
        return [], warnings

    describer = Describer(sheet, [box.lines for box, _, _ in diagrams])
    headings = section_titles(sheet)
    layouts = []
    for box, bands, drawn in diagrams:
        names = [field.label.name for field in drawn]
        passages = describer.describe(box.lines, names, field_positions(sheet, box, drawn))
        described = settle_widths(list(zip(drawn, passages, strict=True)))
        warnings += find_contradictions(sheet, box, bands, described)
        evidence = tuple(_evidence(sheet, box, *each) for each in described)
        name, figure = find_title(sheet, box.lines, box.left)
        first = sheet[box.first]
        layout = Layout(
            name=name or headings[box.first],
            figure=figure,
            section=first.section,
            page=first.source.page,
            first_line=first.source.number,
            last_line=sheet[box.bottom].source.number,
            fields=_fields([field for field, _ in described], evidence),
        )
        layouts.append(PlacedLayout(layout, evidence))
    return layouts, warnings


def _only_numbers_octets(drawn: Sequence[DrawnField]) -> bool:
    """A box of octets marked 1, 2, 3 and so on shows their order, and is no message."""
    numbered = [(str(number), 8) for number in range(1, len(drawn) + 1)]
    return len(drawn) >= 4 and [(field.label.name, field.bits) for field in drawn] == numbered


def _fields(drawn: Sequence[DrawnField], evidence: Sequence[Evidence]) -> tuple[Field, ...]:
    fields = []
    offset: int | None = 0
    for field, shown in zip(drawn, evidence, strict=True):
        name, optional = field.label.name, field.label.optional
        offset = None if field.after_gap else offset
        fields.append(
            Field(name, offset, field.bits, description=shown.description, optional=optional)
        )
        if offset is not None:
            offset = None if field.bits is None or optional else offset + field.bits
    return tuple(fields)


def _evidence(
    sheet: Sequence[SheetLine], box: Box, field: DrawnField, passage: Passage | None
) -> Evidence:
    piece = field.piece
    line = sheet[box.top + piece.line]
    cell = line.part(piece.column, piece.column + len(piece.text))
    return Evidence(cell, field.label.text, passage, field.after_gap)
