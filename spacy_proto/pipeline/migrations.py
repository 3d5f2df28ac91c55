"""Brings the data of a Doc that an earlier release stored up to today's format."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import groupby

from spacy_proto.layouts.common.placed import FieldSource, Passage, PlacedLayout
from spacy_proto.layouts.common.sheet import SheetLine, lay_out
from spacy_proto.layouts.facts.add import add_facts
from spacy_proto.model.document import Block, Line
from spacy_proto.model.layout import Layout
from spacy_proto.model.tables import Row, TableCell
from spacy_proto.readers.common.headers import guess_header_rows, table_rows
from spacy_proto.text.keywords import find_modalities
from spacy_proto.text.lead_ins import lead_in_chains, lead_in_text

from .store import Record, block_index, rebuild

_FIELD_KEYS_OF_FORMAT_2 = ("measures", "checksum", "item_bits", "pads_to_bits", "value_type")


def upgrade(data: Record, blocks: Sequence[Block], text: str) -> list[Block]:
    """Add to a Doc's data what format 1 lacks, and give the blocks that it must store."""
    if data.get("layouts") and not data["given"]:
        to_format_2(data["layouts"], blocks)
    lead_ins = list(map(lead_in_text, lead_in_chains(blocks, text)))
    for sentence in data.get("sentences", ()):
        found = find_modalities(sentence["text"], data["kind"]) if sentence["modality"] else []
        sentence.update(modalities=found, lead_in=lead_ins[block_index(data, sentence["start"])])
    upgraded: list[Block] = []
    for table, (is_row, group) in enumerate(groupby(blocks, lambda block: block.kind == "row")):
        run = list(group)
        if is_row:
            rows = _rows([block.text for block in run], table)
            run = [replace(block, row=row) for block, row in zip(run, rows, strict=True)]
        upgraded += run
    return upgraded


def _rows(lines: Sequence[str], table: int) -> list[Row]:
    """Split rows again. Format 1 joined two cells by a colon and more by bars, but no empty one."""
    texts = [line.split(" | ") if " | " in line else line.rsplit(": ", 1) for line in lines]
    grid = [tuple(TableCell(text, column) for column, text in enumerate(row)) for row in texts]
    # In a shorter row, nothing tells which column lost its cell.
    return [
        row if row.is_header or len(cells) == len(grid[0]) else Row(table, cells)
        for row, cells in zip(table_rows(table, grid, guess_header_rows(texts)), grid, strict=True)
    ]


def to_format_2(layouts: Sequence[Record], blocks: Sequence[Block]) -> None:
    """Read the facts that format 1 lacks from the stored text. What was stored stays as it is."""
    if not all(map(_is_intact, layouts)) or not (sheet := lay_out(blocks)):
        return
    numbered = {line.source.number: line.source for line in sheet if line.source.number}
    placed = [_placed(record, sheet, numbered) for record in layouts]
    for record, found in zip(layouts, add_facts(placed, sheet), strict=True):
        read = asdict(found.layout)
        record.update({key: read[key] for key in ("case_of", "kind", "groups")})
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
