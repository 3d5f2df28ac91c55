"""Reads the id, title, text and group of each row in a list of requirements."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from spacy_proto.rows.workbooks import Mark, SheetLine

from . import list_patterns as patterns
from .list_columns import Columns

# The rows that a reader should know of, by what became of them
Remarks = defaultdict[str, list[str]]


@dataclass
class Row:
    """`has_more` is whether it fills any further column, such as a priority."""

    number: int
    id: str
    title: str
    text: str
    group: str
    has_more: bool = False
    is_bold: bool = False
    is_merged: bool = False
    follows_gap: bool = False
    continued: list[str] = field(default_factory=list)
    parent: "Row | None" = None

    @property
    def name(self) -> str:
        return self.id or f"row {self.number}"

    @property
    def words(self) -> str:
        return self.text or self.title

    @property
    def stands_apart(self) -> bool:
        return self.is_bold or self.follows_gap or bool(patterns.CHAPTER.match(self.words))

    @cached_property
    def leads_in(self) -> bool:
        return bool(patterns.LEAD_IN.search(self.words))


def read_rows(
    header: list[str], lines: Sequence[SheetLine], columns: Columns, remarks: Remarks
) -> Iterator[Row]:
    """The rows that say something, with merged cells and groups carried down."""
    worded = [at for at in (*columns.texts, columns.title) if at is not None]
    last_number, last_id, group = 0, "", ""
    above: dict[int, str] = {}
    for number, cells, marks in lines:
        follows_gap, last_number = number > last_number + 1, number
        own = [at for at in worded if cells[at] or marks.get(at) == "unknown"]
        looks = set(map(marks.get, own or (at for at, each in enumerate(cells) if each)))
        id_mark = None if columns.id is None else marks.get(columns.id)
        merged = {
            at for at in (*worded, columns.group) if at is not None and marks.get(at) == "merged"
        }
        # A merged text holds for each row that has an id of its own.
        if columns.id is None or not cells[columns.id]:
            if merged.intersection(columns.texts) and not own:
                continue
            merged -= {*columns.texts, columns.title if id_mark == "merged" else None}
        cells = [above.get(at, "") if at in merged else each for at, each in enumerate(cells)]
        above |= {at: each for at, each in enumerate(cells) if marks.get(at) != "merged"}
        if not looks or (worded and all(cells[at] == header[at] for at in worded)):
            continue
        row = _row(number, cells, columns)
        row.is_bold |= looks == {"bold"}
        row.is_merged, row.follows_gap = id_mark == "merged", follows_gap
        if id_mark == "unknown":
            row.id = f"row {number}"
            remarks["Numbered by row, as the id's formula has no result"].append(row.id)
        row.id = _restored(row.id, last_id)
        last_id = row.id or last_id
        group = row.group = row.group or (group if columns.fills_group_down else "")
        if cause := _why_left_out(row, looks):
            remarks[f"Left out as {cause}"].append(row.name)
        else:
            yield row


def _row(number: int, cells: Sequence[str], columns: Columns) -> Row:
    rest: dict[int | None, str] = {at: each for at, each in enumerate(cells) if each}
    name, title, group = (rest.pop(at, "") for at in (columns.id, columns.title, columns.group))
    text = " ".join(rest.pop(at) for at in columns.texts if at in rest)
    text = text or next((rest.pop(at) for at in columns.spares if at in rest), "")
    is_id = name.islower() or patterns.CODE.fullmatch(name) or (name and (group or rest))
    # A band across the table has its words in the first cell, or in the group's.
    if not (title or text or is_id) and (band := name or group or rest.get(0)):
        return Row(number, "", "", band, group, is_bold=True)
    return Row(number, name, title, text, group, has_more=bool(rest))


def _restored(name: str, previous: str) -> str:
    """Give back the zero that a spreadsheet takes from a number: after "1.9", "1.1" is "1.10"."""
    if found := patterns.DECIMAL_ID.fullmatch(previous):
        following = f"{found[1]}.{int(found[2]) + 1}"
        return following if name == following.rstrip("0") else name
    return name


def _why_left_out(row: Row, looks: set[Mark | None]) -> str | None:
    if looks in ({"hidden"}, {"struck"}):
        return "hidden" if "hidden" in looks else "struck out"
    if "unknown" in looks:
        return "a formula with no result"
    if not row.words:
        return "having no text"
    if patterns.WITHDRAWN.fullmatch(row.words):
        return "withdrawn"
    is_remark = patterns.REMARK.match(row.words) and not patterns.ITEM_MARKER.match(row.words)
    return "a note" if is_remark and not row.id else None
