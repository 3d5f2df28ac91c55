"""Tells the rows of a list apart: requirements, headings, items and continuations."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from spacy_proto.rows.workbooks import SheetLine

from . import list_patterns as patterns
from .list_columns import Columns, find_columns
from .requirement import Requirement

_LONGEST_HEADING = 12  # words

# The rows that a reader should know of, by what became of them
Remarks = defaultdict[str, list[str]]


@dataclass
class _Row:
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
    parent: "_Row | None" = None

    @property
    def name(self) -> str:
        return self.id or f"row {self.number}"

    @property
    def words(self) -> str:
        return self.text or self.title


def read_list(header: list[str], lines: Sequence[SheetLine], remarks: Remarks) -> list[Requirement]:
    """The requirements under a header. The lines are as wide as it, and none is blank."""
    lines = [line for line in lines if line.cells != header]
    columns = find_columns(header, lines)
    rows = list(_rows(header, lines, columns, remarks))
    return [
        Requirement(
            row.name,
            " ".join(filter(None, [row.text, *row.continued])),
            row.title or None,
            row.group or None,
            row.parent.name if row.parent else None,
        )
        for row in _assembled(rows, columns, remarks)
    ]


def _rows(
    header: list[str], lines: Sequence[SheetLine], columns: Columns, remarks: Remarks
) -> Iterator[_Row]:
    own = [at for at in (*columns.texts, columns.title) if at is not None]
    last_number, last_id, group = 0, "", ""
    above: dict[int | None, str] = {}
    for number, cells, marks in lines:
        filled = {at: each for at, each in enumerate(cells) if each}
        rest: dict[int | None, str] = dict(filled.items())
        if own and all(cells[at] == header[at] for at in own):
            continue
        row = _Row(number, rest.pop(columns.id, ""), rest.pop(columns.title, ""), "", "")
        row.text = " ".join(rest.pop(at) for at in columns.texts if at in rest)
        row.text = row.text or next((rest.pop(at) for at in columns.spares if at in rest), "")
        row.group = rest.pop(columns.group, "")
        states = {at: marks.get(at) for at in own if cells[at] or marks.get(at) == "unknown"}
        looks = set(states.values() or map(marks.get, filled))
        if not looks:  # only formulas, such as a vendor's score
            continue
        row.has_more, row.is_bold = bool(rest), looks == {"bold"}
        row.follows_gap, last_number = number > last_number + 1, number
        id_mark = None if columns.id is None else marks.get(columns.id)
        row.is_merged = id_mark == "merged"
        if id_mark == "unknown":
            row.id = f"row {number}"
            remarks["Numbered by row, as the id's formula has no result"].append(row.id)
        row.id = _restored(row.id, last_id)
        last_id = row.id or last_id
        for at in (*own, columns.group):
            if at is not None and marks.get(at) != "merged":
                above[at] = cells[at]
        if not row.is_merged:  # the same requirement may hold for several rows with ids
            row.title = row.title or above.get(columns.title, "")
            row.text = row.text or (
                above.get(columns.texts[0], "") if row.id and columns.texts else ""
            )
        if (
            not (row.words or rest)
            and row.id
            and not row.group
            and not patterns.CODE.fullmatch(row.id)
        ):
            row.id, row.text, row.is_bold = "", row.id, True  # a band across the table
        elif not row.words and row.group and not (row.id and rest):
            row.text, row.is_bold = row.group, not row.id
        elif not (row.words or row.id) and list(rest) == [0]:
            row.text, row.is_bold, row.has_more = rest[0], True, False
        group = row.group or (group if columns.fills_group_down else above.get(columns.group, ""))
        row.group = group
        if cause := _why_left_out(row, looks):
            remarks[f"Left out as {cause}"].append(row.name)
        else:
            yield row


def _restored(name: str, previous: str) -> str:
    """Give back the zero that a spreadsheet takes from a number: after "1.9", "1.1" is "1.10"."""
    if found := patterns.DECIMAL_ID.fullmatch(previous):
        following = f"{found[1]}.{int(found[2]) + 1}"
        return following if name == following.rstrip("0") else name
    return name


def _why_left_out(row: _Row, looks: set[str | None]) -> str | None:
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


def _assembled(rows: Sequence[_Row], columns: Columns, remarks: Remarks) -> list[_Row]:
    has_ids = any(row.id for row in rows)
    sentences = sum(not _is_phrase(row.words) for row in rows)
    # Without ids, a heading shows only in a list whose other rows look different.
    stands_out = has_ids or 2 * max(sentences, sum(row.has_more for row in rows)) > len(rows)
    bold_tells = not all(row.is_bold for row in rows)
    found: list[_Row] = []
    section, last, is_marked = "", None, False
    for row, after in zip_longest(rows, rows[1:]):
        row.is_bold &= bold_tells
        marker = patterns.ITEM_MARKER.match(row.id or row.text)
        # Without ids or a lead-in, the row above may as well be the end of another list.
        is_under = last is not None and bool(last.id or last.words.endswith(":"))
        if last and is_under and marker and marker.end() >= len(row.id):
            row.text = row.text if row.id else row.text[marker.end() :].strip()
            letter, is_marked = marker[1] or marker[2], True
            found += _item(row, last, f"{last.name}({letter})" if letter else "")
        elif last and _is_unmarked_item(row, last, is_marked):
            found += _item(row, last, row.id)
        elif last and not row.id and _continues(row, last, has_ids):
            last.continued.append(row.words)
            if found[-1] is not last:
                found[-1].continued.append(row.words)
        elif after and _is_heading(row, after, stands_out, columns):
            if not (row.id or row.is_bold or (has_ids and after.id)):
                remarks["Read as a heading"].append(f'"{row.words}"')
            section, last = " ".join(filter(None, [row.id, row.words])), None
        elif has_ids and not (row.id or row.has_more or patterns.DEMAND.search(row.words)):
            remarks["Left out as a note"].append(row.name)
        else:
            row.group = row.group or section
            found.append(row)
            # Where the list itself is lettered, "b)" is no item of "a)".
            last, is_marked = None if marker else row, False
    return found


def _is_phrase(text: str) -> bool:
    is_short = len(text.split()) <= _LONGEST_HEADING and not text.endswith(".")
    return is_short and not patterns.DEMAND.search(text)


def _extends(name: str, parent: str) -> bool:
    """Whether an id is numbered under another, as "3.1" and "3a" are under "3", and "31" is not."""
    stem = parent.rstrip(".")
    if not stem or not name.startswith(stem) or name == parent:
        return False
    last, following = stem[-1], name[len(stem) :][:1]
    return not (last + following).isdigit() and not (last + following).isalpha()


def _is_heading(row: _Row, after: _Row, stands_out: bool, columns: Columns) -> bool:
    if not _is_phrase(row.words) or (row.title and row.text):
        return False
    if not row.id:
        return row.is_bold or (stands_out and not row.has_more)
    numbered = patterns.SECTION_ID.fullmatch(row.id)
    if numbered and _extends(after.id, numbered[1]) and not row.has_more:
        return True
    return row.is_bold and not (after.is_bold or row.has_more) and bool(columns.texts)


def _is_unmarked_item(row: _Row, last: _Row, is_marked: bool) -> bool:
    if not last.words.endswith(":"):
        return False
    if row.id:
        return _extends(row.id, last.id)
    stands_apart = row.is_bold or row.follows_gap or is_marked
    return not (stands_apart or patterns.DEMAND.search(row.words))


def _item(row: _Row, parent: _Row, name: str) -> list[_Row]:
    """Add an item to its lead-in's text. One that has a name is a requirement of its own too."""
    is_open = parent.continued and parent.continued[-1][-1:].isalnum()
    if is_open and not patterns.UNFINISHED.search(parent.continued[-1]):
        parent.continued[-1] += ";"
    parent.continued.append(row.words)
    if not name or (name != row.id and patterns.ALTERNATIVES.search(parent.words)):
        return []
    text = row.words if patterns.DEMAND.search(row.words) else f"{parent.words} {row.words}"
    title = row.title if row.text else ""
    return [replace(row, id=name, title=title, text=text, group=parent.group, parent=parent)]


def _continues(row: _Row, last: _Row, has_ids: bool) -> bool:
    if row.is_merged or (last.id and not (last.text or row.title)):
        return True
    if row.is_bold or row.follows_gap or row.has_more or row.title not in ("", last.title):
        return False
    if patterns.UNFINISHED.search(last.continued[-1] if last.continued else last.words):
        return has_ids or bool(patterns.CONTINUES.match(row.words))
    is_aside = row.words.endswith(".") and not patterns.DEMAND.search(row.words)
    return has_ids and (is_aside or bool(patterns.CONTINUES.match(row.words)))
