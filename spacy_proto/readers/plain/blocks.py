"""Turns runs of plain text into blocks. RFCs and other text share this."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count

from spacy_proto.model.document import Block, BlockKind, Line

from ..common.artwork import is_drawn, is_ruler, reads_as_prose, split_artwork
from ..common.grouping import grouped
from ..common.headings import HeadingFinder, is_caption, split_number
from ..common.paragraphs import (
    USUAL_WIDTH,
    continues_over_page,
    indent_of,
    split_paragraphs,
    without_prefix,
)
from . import patterns
from .pages import LineRun
from .tables.find import set_tables_apart
from .tables.rows import TextTable, are_adjacent
from .tables.separated import is_tabbed, read_bare_table


@dataclass
class _GrowingBlock:
    kind: BlockKind
    lines: list[Line]
    section: str | None
    table: TextTable | None = None


def find_blocks(runs: list[LineRun], *, is_rfc: bool) -> list[Block]:
    """Find headings, captions, tables, artwork and paragraphs.

    In an RFC, a line left of indented text is a heading and not a term, and a table has rules.
    """
    width, body_is_indented = _measure_margins(runs)
    headings = HeadingFinder(width, is_rfc and body_is_indented)
    parts: list[_GrowingBlock] = []
    section = None
    module_end: re.Pattern[str] | None = None
    for run in _join_over_pages(set_tables_apart(runs), width):
        if isinstance(run, TextTable):
            table = None if module_end else run
            parts.append(_GrowingBlock("row" if table else "artwork", run.lines, section, table))
            continue
        lines, opens_page = run
        # A module whose end was missed stops at the next section.
        if (module_end is None or _may_end_module(lines[0])) and (heading := headings.find(lines)):
            section, module_end = heading.number, None
            parts.append(_GrowingBlock("heading", lines[: heading.length], section))
            lines = lines[heading.length :]
            if not lines:
                continue
        if module_end is None and (module := patterns.MODULE_START.match(lines[0].text)):
            module_end = patterns.MODULE_ENDS[str(module.lastgroup)]
        if module_end and not is_caption(lines):
            _add_artwork(parts, lines, section, opens_page)
            if any(module_end.match(line.text) for line in lines):
                module_end = None
            continue
        module_end = None
        for kind, found in _split_run(lines, width):
            if kind == "artwork":
                _add_artwork(parts, found, section, opens_page and found[0] is lines[0])
            else:
                parts.append(_GrowingBlock(kind, found, section))
    return list(_finish(parts, is_rfc))


def _finish(parts: list[_GrowingBlock], is_rfc: bool) -> Iterator[Block]:
    numbers = count()
    for part in parts if is_rfc else _with_bare_tables(parts):
        if part.table:
            yield from part.table.blocks(next(numbers), part.section)
        else:
            yield Block(part.kind, tuple(part.lines), part.section)


def _with_bare_tables(parts: list[_GrowingBlock]) -> Iterator[_GrowingBlock]:
    for group in grouped(parts, _goes_on_tabbed):
        lines = [line for part in group for line in part.lines]
        table = read_bare_table(group[0].kind, lines)
        yield from [_GrowingBlock("row", lines, group[0].section, table)] if table else group


def _goes_on_tabbed(above: list[_GrowingBlock], below: _GrowingBlock) -> bool:
    """Whether a paragraph is the next row of a table whose cells are parted by tabs."""
    lines = [line for part in above[:2] for line in part.lines[:2]]
    return (
        above[0].kind == below.kind == "paragraph"
        and are_adjacent(above[-1].lines[-1], below.lines[0])
        and is_tabbed([*lines, *below.lines])
    )


def _may_end_module(line: Line) -> bool:
    text = line.text
    return not text[0].isspace() and (text.istitle() or split_number(text)[0] is not None)


def _measure_margins(runs: list[LineRun]) -> tuple[int, bool]:
    """The column at which prose wraps, and whether it stands clear of the left edge."""
    sample = [run.lines for run in runs[:: len(runs) // 400 + 1] if len(run.lines) > 1]
    prose = [lines for lines in sample if reads_as_prose(lines)]
    widths = sorted(len(line.text.expandtabs()) for lines in prose for line in lines[:-1])
    indented = sum(lines[1].text[0].isspace() and lines[0].text[0].isspace() for lines in prose)
    if not prose:
        indented = sum(run.lines[0].text[0].isspace() for run in runs)
        return USUAL_WIDTH, indented > len(runs) / 2
    return widths[len(widths) * 9 // 10], indented > len(prose) * 0.8


def _join_over_pages(runs: Iterable[LineRun | TextTable], width: int) -> list[LineRun | TextTable]:
    joined: list[LineRun | TextTable] = []
    for run in runs:
        last = joined[-1] if joined else None
        may_go_on = isinstance(run, LineRun) and run.opens_page and isinstance(last, LineRun)
        if last and may_go_on and continues_over_page(last.lines, run.lines, width):
            last.lines.extend(run.lines)
        else:
            joined.append(run)
    return joined


def _split_run(lines: list[Line], width: int) -> Iterator[tuple[BlockKind, list[Line]]]:
    if aside := _read_aside(lines):
        for paragraph in aside:
            yield from split_paragraphs(paragraph, width - indent_of(lines[0]) - 3)
        return
    if is_caption(lines):
        yield "caption", lines
        return
    caption: list[Line] = []
    if len(lines) > 1 and is_drawn(lines[1].text) and is_caption(lines[:1]):
        yield "caption", lines[:1]
        lines = lines[1:]
    for length in (1, 2):
        if len(lines) > length and is_caption(lines[-length:]) and _is_set_off(lines, -length):
            lines, caption = lines[:-length], lines[-length:]
            break
    for drawn, part in split_artwork(lines):
        if drawn or not any(map(str.isalnum, part[0].text + part[-1].text)):
            yield "artwork", part
        else:
            yield from split_paragraphs(part, width)
    if caption:
        yield "caption", caption


def _is_set_off(lines: list[Line], index: int) -> bool:
    """Whether a line stands apart as a caption, unlike a wrapped sentence's last "Figure 3."."""
    above = lines[index - 1]
    is_shifted = indent_of(lines[index]) != indent_of(above)
    return is_drawn(above.text) or (is_shifted and len(above.text) < 56)


def _read_aside(lines: list[Line]) -> list[list[Line]]:
    """The paragraphs of a note that has a bar down its left side, without the bar."""
    paragraphs: list[list[Line]] = [[]]
    for line in lines:
        bar = patterns.ASIDE_BAR.match(line.text)
        if bar is None:
            return []
        if bar.end() == len(line.text):
            paragraphs.append([])
        else:
            paragraphs[-1].append(without_prefix(line, bar.end()))
    return [paragraph for paragraph in paragraphs if paragraph] if reads_as_prose(lines) else []


def _add_artwork(
    parts: list[_GrowingBlock], lines: list[Line], section: str | None, opens_page: bool
) -> None:
    """Add artwork, joined to that before if only a page break or a stray blank line parts them."""
    if parts and _is_same_artwork(parts[-1], lines, opens_page):
        parts[-1].kind = "artwork"
        parts[-1].lines.extend(lines)
    else:
        parts.append(_GrowingBlock("artwork", lines, section))


def _is_same_artwork(before: _GrowingBlock, lines: list[Line], opens_page: bool) -> bool:
    last, first = before.lines[-1].text.strip(), lines[0].text.strip()
    if len(before.lines) <= 4 and is_ruler(last) and before.kind in ("artwork", "paragraph"):
        return is_drawn(first) and (before.kind == "artwork" or len(before.lines) == 1)
    if before.kind != "artwork" or any(is_ruler(line.text) for line in lines[:2]):
        return False
    return opens_page or (last[0], first[0]) in (("+", "|"), ("|", "|"), ("|", "+"))
