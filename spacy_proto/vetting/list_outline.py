"""Tells the rows of a list apart: requirements, headings, items and continuations."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from spacy_proto.rows.workbooks import SheetLine

from . import list_patterns as patterns
from .list_columns import Columns, find_columns
from .list_rows import Remarks, Row, read_rows
from .requirement import Requirement

_LONGEST_HEADING = 12  # words


def read_list(header: list[str], lines: Sequence[SheetLine], remarks: Remarks) -> list[Requirement]:
    """The requirements under a header. The lines are as wide as it, and none is blank."""
    lines = [line for line in lines if line.cells != header]
    columns = find_columns(header, lines)
    rows = list(read_rows(header, lines, columns, remarks))
    return [
        Requirement(
            row.name,
            "".join([row.text, *row.continued]).strip(),
            row.title or None,
            row.group or None,
            row.parent.name if row.parent else None,
        )
        for row in _assembled(rows, columns, remarks)
    ]


def _assembled(rows: Sequence[Row], columns: Columns, remarks: Remarks) -> list[Row]:
    has_ids = any(row.id for row in rows)
    sentences = sum(not _is_phrase(row.words) for row in rows)
    # Without ids, a heading shows only in a list whose other rows look different.
    stands_out = has_ids or 2 * max(sentences, sum(row.has_more for row in rows)) > len(rows)
    bold_tells = not all(row.is_bold for row in rows)
    found: list[Row] = []
    section, last, is_marked = "", None, False
    for row, after in zip_longest(rows, rows[1:]):
        row.is_bold &= bold_tells
        marker = patterns.ITEM_MARKER.match(row.id or row.text)
        # Without ids or a lead-in, the row above may as well be the end of another list.
        is_under = last is not None and bool(last.id or last.leads_in)
        if last and is_under and marker and marker.end() >= len(row.id):
            row.text = row.text if row.id else row.text[marker.end() :].strip()
            letter, is_marked = marker[1] or marker[2], True
            found += _item(row, last, f"{last.name}({letter})" if letter else "")
        elif last and _is_unmarked_item(row, last, is_marked):
            found += _item(row, last, row.id)
        elif last and not row.id and _continues(row, last, has_ids):
            last.continued.append(f" {row.words}")
            if found[-1] is not last:
                found[-1].continued.append(f" {row.words}")
        elif after and _is_heading(row, after, stands_out, columns):
            is_shown = has_ids and after.id and not after.group  # as the next row's group
            if not (row.id or row.is_bold or is_shown):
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
    return (is_short and not patterns.DEMAND.search(text)) or bool(patterns.CHAPTER.match(text))


def _extends(name: str, parent: str) -> bool:
    """Whether an id is numbered under another, as "3.1" and "3a" are under "3", and "31" is not."""
    stem = parent.rstrip(".")
    if not stem or not name.startswith(stem) or name == parent:
        return False
    last, following = stem[-1], name[len(stem) :][:1]
    return not (last + following).isdigit() and not (last + following).isalpha()


def _is_heading(row: Row, after: Row, stands_out: bool, columns: Columns) -> bool:
    if not _is_phrase(row.words) or (row.title and row.text):
        return False
    if row.leads_in and _is_phrase(after.words):
        return False
    if not row.id:
        return row.is_bold or (stands_out and not row.has_more)
    numbered = patterns.SECTION_ID.fullmatch(row.id)
    starts_count = row.id.rstrip(".").isalpha() and after.id[:1].isdigit()
    if numbered and (starts_count or _extends(after.id, numbered[1])) and not row.has_more:
        return True
    return row.is_bold and not (after.is_bold or row.has_more) and bool(columns.texts)


def _is_unmarked_item(row: Row, last: Row, is_marked: bool) -> bool:
    if row.id:
        return last.leads_in and _extends(row.id, last.id)
    # In a table of parameters and values, a value alone is a further one.
    is_value = (
        bool(last.id and last.title and last.text) and _is_phrase(last.text) and not row.title
    )
    is_listed = (last.leads_in or is_value) and not (row.stands_apart or is_marked)
    return is_listed and not patterns.DEMAND.search(row.words)


def _item(row: Row, parent: Row, name: str) -> list[Row]:
    """Add an item to its lead-in's text. One that has a name is a requirement of its own too."""
    before = parent.continued[-1] if parent.continued else parent.words
    is_bare = (
        bool(parent.text or parent.continued)
        and before[-1:] not in ".:"
        and not patterns.UNFINISHED.search(before)
    )
    mark = ":" if parent.leads_in and not parent.continued else ";"
    parent.continued.append(f"{mark * is_bare} {row.words}")
    if not name or (name != row.id and patterns.ALTERNATIVES.search(parent.words)):
        return []
    text = (
        row.words
        if patterns.DEMAND.search(row.words)
        else f"{parent.words.rstrip('.:')}: {row.words}"
    )
    title = row.title if row.text else ""
    return [replace(row, id=name, title=title, text=text, group=parent.group, parent=parent)]


def _continues(row: Row, last: Row, has_ids: bool) -> bool:
    if row.is_merged or (last.id and not (last.text or row.title)):
        return True
    if row.stands_apart or row.has_more or row.title not in ("", last.title):
        return False
    if patterns.UNFINISHED.search(last.continued[-1] if last.continued else last.words):
        return has_ids or bool(patterns.CONTINUES.match(row.words))
    is_aside = row.words.endswith(".") and not patterns.DEMAND.search(row.words)
    return has_ids and (is_aside or bool(patterns.CONTINUES.match(row.words)))
