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
from .boxes import Box, find_boxes
from .contradictions import find_contradictions
from .doubts import find_doubts
from .drawn_fields import DrawnField
from .placeholders import with_nested_widths
from .purpose_cues import cues_of, with_last_kind
from .purposes import kind_of, shipped_weights
from .surroundings import surroundings_of
from .widths import settle_widths
from .wrapped_names import join_wrapped_names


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
            drawn = join_wrapped_names(drawn, sheet, box.bottom + 1)
            diagrams.append((replace(box, first=start), bands, drawn))
        elif has_bit_ruler(box):
            message = "A figure has a bit ruler, but its fields could not be read."
            warnings.append(sheet[box.first].warning("unreadable-figure", message))
    if not diagrams:
        return [], warnings

    describer = Describer(sheet, [box.lines for box, _, _ in diagrams])
    figures = []
    for box, bands, drawn in diagrams:
        names = [field.label.name for field in drawn]
        passages = describer.describe(box.lines, names, field_positions(sheet, box, drawn))
        described = [replace(f, passage=text) for f, text in zip(drawn, passages, strict=True)]
        title, _ = find_title(sheet, box.lines, box.left)
        figures.append(settle_widths(described, title or ""))
        warnings += find_contradictions(sheet, box, bands, figures[-1])
    layouts, doubts = _as_layouts(sheet, [box for box, _, _ in diagrams], figures)
    return layouts, sorted([*warnings, *doubts], key=lambda warning: warning.line or 0)


def _as_layouts(
    sheet: Sequence[SheetLine], boxes: Sequence[Box], figures: Sequence[Sequence[DrawnField]]
) -> Found:
    """Name the figures, and then settle what depends on names: nested widths, and kinds."""
    titled = [
        _placed(sheet, box, fields, *find_title(sheet, box.lines, box.left))
        for box, fields in zip(boxes, figures, strict=True)
    ]
    named = [each.layout for each in with_names(sheet, titled, [box.first for box in boxes])]
    nested = with_nested_widths(figures, [layout.name for layout in named])
    texts = surroundings_of(sheet, [box.first for box in boxes], [each.name for each in named])
    layouts: list[PlacedLayout] = []
    warnings = []
    for box, fields, layout, around in zip(boxes, nested, named, texts, strict=True):
        placed = _placed(sheet, box, fields, layout.name, layout.figure)
        last = layouts[-1].layout if layouts else None
        shares_section = bool(last and layout.section and last.section == layout.section)
        cues = cues_of(fields, around, is_ruled=bool(box.ruler), shares_section=shares_section)
        kind = kind_of(with_last_kind(cues, last.kind if last else None), shipped_weights())
        layouts.append(replace(placed, layout=replace(placed.layout, kind=kind), cues=cues))
        warnings += find_doubts(sheet, box, fields) if kind == "format" else []
    return layouts, warnings


def _placed(
    sheet: Sequence[SheetLine],
    box: Box,
    drawn: Sequence[DrawnField],
    name: str | None,
    figure: str | None,
) -> PlacedLayout:
    fields = [Field(f.label.name, bits=f.bits, optional=f.label.optional) for f in drawn]
    evidence = tuple(_evidence(sheet[box.top + f.piece.line], f) for f in drawn)
    lines = sheet[box.first : box.bottom + 1]
    return PlacedLayout(build_layout(lines, name, figure, fields, evidence), evidence)


def _only_numbers_octets(drawn: Sequence[DrawnField]) -> bool:
    """Whether a box only shows the order of octets, marked 1, 2, 3 and so on."""
    numbered = [(str(number), 8) for number in range(1, len(drawn) + 1)]
    return len(drawn) >= 4 and [(field.label.name, field.bits) for field in drawn] == numbered


def _evidence(line: SheetLine, field: DrawnField) -> FieldSource:
    cell = line.part(field.piece.column, field.piece.column + len(field.piece.text))
    return FieldSource(
        cell, field.label.text, field.passage, field.after_gap, before_gap=field.before_gap
    )
