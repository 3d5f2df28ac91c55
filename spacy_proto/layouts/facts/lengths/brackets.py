"""Rows that a bracket in the margin holds together, which repeat as often as a count says."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_proto.model.layout import Count, Field, Group

from ...common.sheet import SheetLine
from ..context import Context
from . import patterns

_FEWEST_LINES = 3
_MOST_LINES = 200
_STROKES = frozenset("|/\\")


def with_brackets(
    context: Context, fields: Sequence[Field], groups: Sequence[Group]
) -> tuple[list[Field], tuple[Group, ...]]:
    """Make a counted group of each bracket that has a count of its own before it."""
    fields, found = list(fields), list(groups)
    counts = [n for n, field in enumerate(fields) if patterns.NAMED_AS_COUNT.search(field.name)]
    lines = context.sheet[context.figure.start : context.figure.stop]
    if not counts or len(lines) > _MOST_LINES:
        return fields, tuple(found)
    for rows in sorted(_brackets(lines), key=len):
        start, end = lines[rows.start].source.start, lines[rows.stop - 1].source.end
        held = [n for n, shown in enumerate(context.evidence) if start <= shown.cell.start <= end]
        count = next((n for n in reversed(counts) if held and n < held[0]), None)
        if count is None or len(held) < 2 or any(_overlaps(held, each) for each in groups):
            continue
        counted = [n for n, x in enumerate(fields) if x.count_from and x.count_from.index == count]
        if not set(counted) <= set(held):
            continue
        counts.remove(count)
        source = lines[rows.start].source
        by = Count(field=fields[count].name, index=count, page=source.page, line=source.number)
        for index in held:
            fields[index] = replace(
                fields[index], repeats=True, count_from=fields[index].count_from or by
            )
        found.append(Group(item=tuple(held), drawn=tuple(held)))
    return fields, tuple(sorted(found, key=lambda group: (group.drawn[0], -len(group.drawn))))


def _overlaps(held: Sequence[int], group: Group) -> bool:
    return not set(held).isdisjoint(group.drawn)


def _brackets(lines: Sequence[SheetLine]) -> Iterator[range]:
    """The lines that each run of touching marks beside the boxes reaches over."""
    borders = (patterns.BORDER.search(line.text) for line in lines)
    spans = Counter(each.span() for each in borders if each)
    if not spans:
        return
    left, right = spans.most_common(1)[0][0]
    marks = {
        (row, column): character
        for row, line in enumerate(lines)
        for column, character in enumerate(line.text)
        if not left <= column < right and character not in " ->"
    }
    while marks:
        waiting = [next(iter(marks))]
        run = {waiting[0]: marks.pop(waiting[0])}
        while waiting:
            row, column = waiting.pop()
            for near in [(row + a, column + b) for a in (-1, 0, 1) for b in (-1, 0, 1)]:
                if near in marks:
                    run[near] = marks.pop(near)
                    waiting.append(near)
        rows = range(min(run)[0], max(run)[0] + 1)
        if len(rows) >= _FEWEST_LINES and not _STROKES.isdisjoint(run.values()):
            yield rows
