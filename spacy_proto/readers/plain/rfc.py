"""Reads RFCs and Internet-Drafts as they are published in plain text."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from spacy_proto.model.document import Block, Document, Line, join_lines

from ..common.artwork import is_drawn, reads_as_prose
from ..common.headings import HeadingFinder
from ..common.matter import mark_matter
from ..common.paragraphs import USUAL_WIDTH, indent_of
from . import patterns
from .blocks import find_blocks
from .levels import with_levels
from .pages import LineRun, find_paged_runs, find_runs

_OPENING_CHARACTERS = 4000
_OPENING_LINES = 12
_MOST_COVER_RUNS = 16


def looks_like_rfc(text: str) -> bool:
    """Whether the text opens with the first-page header of an RFC or an Internet-Draft."""
    runs = find_runs(_as_published(text[:_OPENING_CHARACTERS]))
    lines = [line for run in runs for line in run.lines][:_OPENING_LINES]
    for run in runs[:_OPENING_LINES]:
        if _is_running_text(run.lines) and not _is_header(run.lines[:1]):
            return False
        if run.lines[0] in lines and len(lines) > 1 and _is_header(run.lines):
            # A datasheet's list of standards has "RFC 791" too, but not first, and no date.
            opening = "\n".join(line.text for line in lines)
            return _is_header(lines[:1]) or patterns.SURE_SIGN_OF_RFC.search(opening) is not None
    return False


def parse_rfc(text: str) -> Document:
    """Find the blocks of an RFC. The document's text is `text` itself."""
    published = _as_published(text)
    runs = find_paged_runs(published)
    if runs and _is_header(runs[0].lines):
        runs[:1] = _split_off_title(runs[0])
    cover = runs[: _count_cover_runs(runs)]
    title_run = next((run for run in cover if _may_be_title(run.lines)), None)
    blocks = [Block("heading" if run is title_run else "matter", tuple(run.lines)) for run in cover]
    blocks.extend(mark_matter(find_blocks(runs[len(cover) :], is_rfc=True)))
    title = _read_title(title_run.lines) if title_run else None
    return Document(text, "rfc", title, _in_source(with_levels(blocks, published), published, text))


def _is_header(lines: list[Line]) -> bool:
    return any(patterns.HEADER_FIELD.search(line.text.strip()) for line in lines[:_OPENING_LINES])


def _is_running_text(lines: list[Line]) -> bool:
    has_stop = lines[-1].text.endswith(":") or any(line.text.endswith(".") for line in lines)
    return has_stop and reads_as_prose(lines)


def _split_off_title(header: LineRun) -> list[LineRun]:
    """Split off a title that touches the date, which is the last line of the header."""
    for count, line in enumerate(header.lines[:-1], 1):
        rest = header.lines[count:]
        if patterns.DATE.match(line.text) and 0 < indent_of(rest[0]) < 36 and _may_be_title(rest):
            return [LineRun(header.lines[:count]), LineRun(rest)]
    return [header]


def _count_cover_runs(runs: list[LineRun]) -> int:
    """Count the runs before the first heading or paragraph: the header, the title and the like."""
    if not any(_is_header(run.lines) for run in runs[:4]):
        return 0
    headings = HeadingFinder(USUAL_WIDTH, body_is_indented=False)
    has_title = False
    for count, (lines, opens_page) in enumerate(runs[:_MOST_COVER_RUNS]):
        if _is_header(lines) and not (has_title and _is_running_text(lines)):
            continue
        heading = headings.find(lines)
        if count and (opens_page or _is_running_text(lines)):
            return count
        if has_title and (heading or indent_of(lines[0]) < 4 or is_drawn(lines[0].text)):
            return count
        if heading and heading.length == 1 and indent_of(lines[0]) == 0:
            return count
        has_title = has_title or _may_be_title(lines)
    return min(len(runs), _MOST_COVER_RUNS)


def _may_be_title(lines: list[Line]) -> bool:
    first = lines[0].text
    if _is_header(lines[:1]) or patterns.HEADER_LABEL.match(first) or patterns.DATE.match(first):
        return False
    if first.strip() == "DOD STANDARD":  # a series, not a title
        return False
    in_right_column = indent_of(lines[0]) > 40
    in_two_columns = indent_of(lines[0]) == 0 and "     " in first
    return not in_right_column and not in_two_columns and any(map(str.isalpha, first))


def _read_title(lines: list[Line]) -> str:
    if labelled := patterns.TITLE_LABEL.match(lines[0].text):
        return lines[0].text[labelled.end() :]
    texts = [
        line.text
        for line in lines
        if any(map(str.isalnum, line.text))
        and not patterns.DRAFT_NAME.match(line.text)
        and not patterns.HEADER_LABEL.match(line.text)
    ]
    return join_lines(texts or [lines[0].text])


def _as_published(text: str) -> str:
    """Undo what printers, editors and browsers do to an RFC. Its words keep line and column."""
    if banner := patterns.WEB_BANNER.match(text):
        text = patterns.VISIBLE.sub(" ", banner[0]) + text[banner.end() :]
    if any(shown in text for shown in patterns.SHOWN_FORM_FEEDS):
        text = patterns.SHOWN_FORM_FEED.sub(lambda shown: "\f".rjust(len(shown[0])), text)
    text = patterns.RULE_UNDER_FOOTER.sub(lambda rule: rule[1] + " " * len(rule[2]), text)
    return text.replace("\xa0", " ").expandtabs()


def _in_source(blocks: Iterable[Block], published: str, source: str) -> tuple[Block, ...]:
    """Make blocks that were found in `_as_published(source)` point into `source`."""
    if published == source:
        return tuple(blocks)
    originals = source.split("\n")
    starts, published_starts = _line_starts(source), _line_starts(published)

    def place(line: Line) -> Line:
        index = (line.number or 1) - 1
        original, column = originals[index], line.start - published_starts[index]
        left, right = _index_at(original, column), _index_at(original, column + len(line.text))
        return Line(original[left:right], starts[index] + left, line.page, line.number)

    return tuple(replace(block, lines=tuple(map(place, block.lines))) for block in blocks)


def _line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n"))]


def _index_at(line: str, column: int) -> int:
    if "\t" not in line:
        return column
    return bisect_left(range(len(line)), column, key=lambda end: len(line[:end].expandtabs()))
