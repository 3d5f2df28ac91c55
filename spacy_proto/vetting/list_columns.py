"""Finds the header of a list of requirements, and what each of its columns holds."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from spacy_proto.rows.workbooks import SheetLine

from . import list_patterns as patterns

_LONGEST_HEADER = 150
_MOSTLY = 0.7
_ROLES = {
    "other": patterns.OTHER_HEADER.search,
    "id": patterns.ID_HEADER.fullmatch,
    "group": patterns.GROUP_HEADER.fullmatch,
    "text": patterns.TEXT_HEADER.fullmatch,
    "title": patterns.TITLE_HEADER.fullmatch,
}


class Columns(NamedTuple):
    """Indexes of columns. `spares` are read for a row that has nothing in `texts`."""

    id: int | None
    title: int | None
    group: int | None
    texts: list[int]
    spares: list[int]
    fills_group_down: bool


def header_name(cell: str) -> str:
    """Reduce a header to its words: "Req.No. (fixed)" gives "req no"."""
    plain = patterns.HEADER_REMARK.sub("", cell) if len(cell) <= _LONGEST_HEADER else ""
    return " ".join(patterns.HEADER_WORD.findall(plain)).lower()


def _role(cell: str) -> str | None:
    name = header_name(cell)
    if patterns.ASKED_HEADER.fullmatch(name):
        return "text"
    if patterns.DEMAND.search(name.replace("required", "")):
        return None
    return next((role for role, matches in _ROLES.items() if matches(name)), None)


def header_score(cells: Sequence[str]) -> int:
    """How much a row is like the header of a list: 0 if it names no column of requirements."""
    roles = set(map(_role, cells))
    if not roles & {"text", "title"} or patterns.CODE.fullmatch(cells[0].strip()):
        return 0
    # A title such as "Security requirements" must lose to the header below it.
    names = [header_name(each) for each in cells if each.strip()]
    is_plain = len(names) > 1 and any(map(patterns.PLAIN_HEADER.fullmatch, names))
    return len(roles - {None}) + ("id" in roles) + ("text" in roles) + is_plain


def guessed_header(lines: Sequence[SheetLine]) -> tuple[int, list[str]] | None:
    """Give the first row of a list with no known header, and a header to stand above it.

    Such a list shows itself by rows that have a code first, and a demand in some other cell.
    """
    coded = [at for at, line in enumerate(lines) if patterns.CODE.fullmatch(line.cells[0])]
    rows = [lines[at].cells for at in coded]
    demands = [
        sum(" " in cell and bool(patterns.DEMAND.search(cell)) for cell in column)
        for column in zip(*rows, strict=True)
    ]
    if not any(demands[1:]) or len(coded) < 2:
        return None
    text = demands.index(max(demands[1:]), 1)
    return coded[0], ["id", *("text" if at == text else "notes" for at in range(1, len(demands)))]


def find_columns(header: Sequence[str], lines: Sequence[SheetLine]) -> Columns:
    """Tell the columns by their headers, and by their cells where the headers leave a doubt."""
    names, roles = list(map(header_name, header)), list(map(_role, header))
    values = [[line.cells[at] for line in lines if line.cells[at]] for at in range(len(header))]
    distinct = [set(each) for each in values]
    # A heading or a note stands alone in its row, and tells nothing of its column.
    full = [line.cells for line in lines if sum(map(bool, line.cells)) > 1]
    coded = {at for at in range(len(header)) if _are_codes([row[at] for row in full if row[at]])}

    used = {
        at
        for line in lines
        for at, cell in enumerate(line.cells)
        if cell or line.marks.get(at) == "unknown"
    }

    def having(role: str) -> list[int]:
        return [at for at, each in enumerate(roles) if each == role and at in used]

    worded = [at for at in having("text") + having("title") if at not in coded]
    first = min(worded or having("text") or having("title"), default=0)
    # Further right, a "Reference" is as a rule to some standard.
    ids = [
        at
        for at, role in enumerate(roles)
        if role == "id" and (at < first or "id" in names[at].split())
    ]
    ids += [at for at in range(first) if at in coded and roles[at] != "other"]
    ids += [at for at in having("id") if len(distinct[at]) == len(full)]
    key = max(
        ids,
        default=None,
        key=lambda at: (names[at] == "id", "id" in names[at].split(), len(distinct[at])),
    )
    texts = [
        at for at in having("text") if at != key and (at not in coded or at > first or not worded)
    ]
    if "text" in names:
        texts = [names.index("text")]
    titles = [at for at in having("title") if at != key and not (texts and at in coded)]
    groups = sorted((at for at in having("group") if at != key), key=lambda at: at in coded)
    main = max(texts, key=lambda at: sum(map(len, distinct[at])), default=0)
    # A column that repeats itself beside the requirements is a level of their outline.
    outline = [
        at for at in texts if at < main and len(distinct[at]) < _MOSTLY * len(distinct[main])
    ]
    texts = [at for at in texts if at not in outline]
    if not groups and len(outline) > 1:
        groups = [outline.pop(0)]
    titles += sorted(outline, key=lambda at: sum(map(len, distinct[at])))
    if not titles and texts and texts[0] != main:
        titles = [texts.pop(0)]
    # A header may be merged over the column in which items are indented.
    unnamed = takewhile(lambda at: not names[at], range(main + 1, len(header)))
    group = groups[0] if groups else None
    is_named_once = group is not None and all(a != b for a, b in pairwise(values[group]))
    return Columns(
        key,
        titles[0] if titles else None,
        group,
        texts,
        [*titles[1:], *unnamed],
        group is not None and is_named_once and names[group] != "group",
    )


def _are_codes(cells: Sequence[str]) -> bool:
    return sum(bool(patterns.CODE.fullmatch(each)) for each in cells) > _MOSTLY * len(cells)
