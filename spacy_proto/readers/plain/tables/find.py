"""Sets apart the tables among runs of lines. A table may go on over blank lines and pages."""

from collections.abc import Iterator
from itertools import accumulate

from spacy_proto.model.document import Line

from ..pages import LineRun
from .columns import read_underlined_table
from .rows import TextTable
from .ruled import SIDES, end_of_box, read_ruled_table
from .separated import read_pipe_table

_LAST_CHARACTERS = frozenset(SIDES + ":")


def set_tables_apart(runs: list[LineRun]) -> Iterator[LineRun | TextTable]:
    """The same lines in the same order, with each table cut out of its runs."""
    lines = [line for run in runs for line in run.lines]
    tables = dict(_find_tables(lines))
    starts, position = sorted(tables, reverse=True), 0
    for run, stop in zip(runs, accumulate(len(run.lines) for run in runs), strict=True):
        first = stop - len(run.lines)
        while starts and starts[-1] < stop:
            start = starts.pop()
            if position < start:
                yield LineRun(lines[position:start], run.opens_page and position == first)
            yield tables[start]
            position = start + len(tables[start].lines)
        if position == first:
            yield run
            position = stop
        elif position < stop:
            yield LineRun(lines[position:stop])
            position = stop


def _find_tables(lines: list[Line]) -> Iterator[tuple[int, TextTable]]:
    """Each table, after the index of its first line."""
    free = box_end = 0  # the first line that is in no table, and in no box
    for index in [n for n, line in enumerate(lines) if line.text[-1] in _LAST_CHARACTERS]:
        if index < free:
            continue
        start, table = index, None
        if index >= box_end and (box_end := end_of_box(lines, index)) > index + 1:
            table = read_ruled_table(lines, index, box_end)
        if not table and index > free and "--" in lines[index].text:
            start, table = index - 1, read_pipe_table(lines, index - 1)
        if not table and lines[index].text.lstrip()[0] not in "+|":
            start, table = read_underlined_table(lines, free, index) or (index, None)
        if table:
            yield start, table
            free = start + len(table.lines)
