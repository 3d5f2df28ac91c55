"""Reads a list of requirements as people keep it: in a workbook, in CSV, or as JSON rows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from spacy_proto.errors import ReadError
from spacy_proto.rows.files import one_line, parse_sheets
from spacy_proto.rows.workbooks import Sheet, SheetLine

from . import list_patterns as patterns
from .list_columns import guessed_header, header_name, header_score
from .list_outline import read_list
from .list_rows import Remarks
from .requirement import Catalogue, Requirement

_MOST_NAMED = 20
_PLAIN_HEADER = 4  # from this score, a row is a header and no line of a cover sheet


class _Table(NamedTuple):
    title: str
    header: list[str]
    lines: list[SheetLine]
    is_list: bool


def read_requirement_list(data: bytes, path: Path) -> Catalogue:
    """Read every list in the file. The catalogue's notes name each row and sheet left out."""
    remarks: Remarks = defaultdict(list)
    sheets = parse_sheets(data, path.suffix, header_score)
    tables = [table for each in sheets if not each.is_hidden and (table := _table(each))]
    tables = [each for each in tables if each.is_list] or tables
    if not tables:
        raise ReadError('no column "text", "requirement", "description" or "title"')
    lists = {}
    for title, header, lines, _ in tables:
        own: Remarks = defaultdict(list)
        lists[title] = list(_made_unique(read_list(header, lines, own), own))
        for remark, names in own.items():
            remarks[f'{remark}, in "{title}"' if len(tables) > 1 else remark] += names
    for sheet in sheets:
        if sheet.title not in lists and any(any(line.cells) for line in sheet.lines):
            cause = "hidden" if sheet.is_hidden else "having no list of requirements"
            remarks[f"Left out as {cause}"].append(f'the sheet "{sheet.title}"')
    notes = tuple(f"{remark}: {_listed(names)}." for remark, names in remarks.items())
    if not any(lists.values()):
        raise ReadError(" ".join(["has no requirements.", *notes]))
    return Catalogue(path.name, tuple(_joined(lists)), notes)


def _table(sheet: Sheet) -> _Table | None:
    lines = _tidied(sheet.lines)
    scores = [header_score(line.cells) for line in lines]
    best = max(scores, default=0)
    if best < _PLAIN_HEADER and (guess := guessed_header(lines)) and not any(scores[: guess[0]]):
        start, header = guess
    elif best:
        start = scores.index(best) + 1
        header = lines[start - 1].cells
    else:
        return None
    names = list(map(header_name, header))
    words = " ".join([sheet.title.lower(), *names])
    is_plain = (
        best >= _PLAIN_HEADER or "spec" in words or any(map(patterns.ID_HEADER.fullmatch, names))
    )
    is_front = patterns.FRONT_MATTER.search(sheet.title if "req" in " ".join(names) else words)
    is_list = "req" in sheet.title.lower() or (not is_front and (is_plain or "req" in words))
    return _Table(sheet.title, header, lines[start:], is_list)


def _tidied(lines: Sequence[SheetLine]) -> list[SheetLine]:
    """Drop blank rows and rules, and give the others cells of one line, in the columns in use."""
    lines = [
        line
        for line in lines
        if any(map(str.isalnum, "".join(line.cells))) or "unknown" in line.marks.values()
    ]
    used = sorted({at for line in lines for at, cell in enumerate(line.cells) if cell.strip()})
    return [
        SheetLine(
            number,
            [one_line(cells[at]) if at < len(cells) else "" for at in used] or [""],
            {index: marks[at] for index, at in enumerate(used) if at in marks},
        )
        for number, cells, marks in lines
    ]


def _made_unique(requirements: Sequence[Requirement], remarks: Remarks) -> Iterator[Requirement]:
    """Number an id that comes again, as where each section counts from 1."""
    counts: Counter[str] = Counter()
    latest: dict[str | None, str] = {}
    for each in requirements:
        parent = latest.get(each.enhances)
        name = each.id.replace(each.enhances, parent, 1) if each.enhances and parent else each.id
        counts[name] += 1
        if counts[name] > 1:
            name = f"{name} #{counts[name]}"
            remarks["Renamed, as the id comes again"].append(name)
        latest[each.id] = name
        yield replace(each, id=name, enhances=parent)


def _joined(lists: dict[str, list[Requirement]]) -> Iterator[Requirement]:
    """Join the sheets' lists. A sheet's name is the group, and starts ids if some are shared."""
    ids = [each.id for requirements in lists.values() for each in requirements]
    are_shared = len(set(ids)) < len(ids)
    for title, requirements in lists.items():
        prefix = f"{title}: " if are_shared else ""
        for each in requirements:
            group = each.group or (title if len(lists) > 1 else None)
            parent = each.enhances and prefix + each.enhances
            yield replace(each, id=prefix + each.id, group=group, enhances=parent)


def _listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
