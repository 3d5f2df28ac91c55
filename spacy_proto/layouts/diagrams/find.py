"""ASCII packet diagrams to layouts.

sheet -> boxes -> bands of cells -> regions -> drawn fields -> descriptions -> widths
"""

from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.model.layout import Field

from ..common.placed import FieldSource, Found, PlacedLayout
from ..common.sheet import SheetLine
from ..common.structures import build_layout
from ..common.titles import find_title
from ..common.untitled import with_names
from ..descriptions.describer import Describer
from .bands import cut_into_bands
from .bit_lists import field_positions
from .box_kinds import has_bit_ruler, read_box
from .boxes import find_boxes
from .contradictions import find_contradictions
from .drawn_fields import DrawnField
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
            message = "A figure has a bit ruler, but its fields could not be read."
            warnings.append(sheet[box.first].warning("unreadable-figure", message))
    if not diagrams:
        return [], warnings

    describer = Describer(sheet, [box.lines for box, _, _ in diagrams])
    layouts = []
    for box, bands, drawn in diagrams:
        names = [field.label.name for field in drawn]
        passages = describer.describe(box.lines, names, field_positions(sheet, box, drawn))
        described = [replace(f, passage=text) for f, text in zip(drawn, passages, strict=True)]
        settled = settle_widths(described)
        warnings += find_contradictions(sheet, box, bands, settled)
        fields = [Field(f.label.name, bits=f.bits, optional=f.label.optional) for f in settled]
        evidence = tuple(_evidence(sheet[box.top + f.piece.line], f) for f in settled)
        name, figure = find_title(sheet, box.lines, box.left)
        lines = sheet[box.first : box.bottom + 1]
        layout = build_layout(lines, name, figure, fields, evidence)
        layouts.append(PlacedLayout(layout, evidence))
    return with_names(sheet, layouts, [box.first for box, _, _ in diagrams]), warnings


def _only_numbers_octets(drawn: Sequence[DrawnField]) -> bool:
    """Whether a box only shows the order of octets, marked 1, 2, 3 and so on."""
    numbered = [(str(number), 8) for number in range(1, len(drawn) + 1)]
    return len(drawn) >= 4 and [(field.label.name, field.bits) for field in drawn] == numbered


def _evidence(line: SheetLine, field: DrawnField) -> FieldSource:
    cell = line.part(field.piece.column, field.piece.column + len(field.piece.text))
    return FieldSource(cell, field.label.text, field.passage, field.after_gap)
