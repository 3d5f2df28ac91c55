"""Brings the data of a Doc that an earlier release stored up to today's format."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import asdict

from spacy_proto.layouts.common.placed import FieldSource, Passage, PlacedLayout
from spacy_proto.layouts.common.sheet import SheetLine, lay_out
from spacy_proto.layouts.facts.add import add_facts
from spacy_proto.model.document import Block, Line
from spacy_proto.model.layout import Layout

from .store import Record, rebuild

_FIELD_KEYS_OF_FORMAT_2 = ("measures", "checksum", "item_bits", "pads_to_bits", "value_type")


def to_format_2(layouts: Sequence[Record], blocks: Sequence[Block]) -> None:
    """Read the facts that format 1 lacks from the stored text. What was stored stays as it is."""
    if not all(map(_is_intact, layouts)) or not (sheet := lay_out(blocks)):
        return
    numbered = {line.source.number: line.source for line in sheet if line.source.number}
    placed = [_placed(record, sheet, numbered) for record in layouts]
    for record, found in zip(layouts, add_facts(placed, sheet), strict=True):
        read = asdict(found.layout)
        record["case_of"] = read["case_of"]
        for field, facts in zip(record["fields"], read["fields"], strict=True):
            field.update({key: facts[key] for key in _FIELD_KEYS_OF_FORMAT_2})


def _is_intact(record: Record) -> bool:
    """False for a layout that was edited to have no fields, or to refer to one that it lacks."""
    fields = record["fields"]
    lengths = filter(None, (field.get("length_from") for field in fields))
    indexes = {n for length in lengths for n in (length["index"], *(length["includes"] or ()))}
    is_placed = bool(fields) and all(field.get("cell") for field in fields)
    return is_placed and indexes <= set(range(len(fields)))


def _placed(record: Record, sheet: Sequence[SheetLine], numbered: dict[int, Line]) -> PlacedLayout:
    """Give a stored layout its source lines again: by number, or else by each field's cell."""
    layout, sources = rebuild(Layout, record), []
    for field, stored in zip(layout.fields, record["fields"], strict=True):
        start = stored["cell"][0]
        index = bisect_left(sheet, start, key=lambda line: line.source.end)
        near = sheet[min(index, len(sheet) - 1)].source
        text = field.description
        passage = Passage(text.text, numbered.get(text.line or 0, near)) if text else None
        sources.append(FieldSource(Line("", start, near.page, near.number), field.name, passage))
    return PlacedLayout(layout, tuple(sources))
