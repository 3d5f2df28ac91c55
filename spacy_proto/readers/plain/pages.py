"""Cuts plain text into runs of lines, and leaves out page headers and footers."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from spacy_proto.model.document import Line

from ..common.numbers import from_roman
from ..common.patterns import DIGITS
from . import patterns

_MOST_HEADER_LINES = 4
_LONGEST_FURNITURE = 200
_INVISIBLE = "\ufeff\f\0\x1a"
_TRAILING = " \t\r\xa0" + _INVISIBLE


class LineRun(NamedTuple):
    """Lines with no blank line or page break between them."""

    lines: list[Line]
    opens_page: bool = False


@dataclass
class _TextPage:
    runs: list[list[Line]] = field(default_factory=list)
    printed_number: int | None = None


def find_runs(text: str) -> list[LineRun]:
    """The runs of a text that has no pages; a form feed there only parts two runs."""
    pages = _split_pages(text, find_footers=False)
    return [LineRun(run) for page in pages for run in page.runs]


def find_paged_runs(text: str) -> list[LineRun]:
    """The runs of a text with pages. Each has its printed number, or one more than the last."""
    pages = _split_pages(text, find_footers=True)
    paginated = len(pages) > 1 or any(page.printed_number for page in pages)
    if "\f" not in text and len(pages) > 2:
        pages[:1] = _split_off_cover(pages[0], pages[1:])
    _drop_headers(pages[1:])
    _drop_other_footers([page for page in pages if page.printed_number is None], len(pages))
    runs = []
    number = 0
    for page in pages:
        number = page.printed_number or number + 1
        for index, run in enumerate(page.runs):
            lines = [Line(x.text, x.start, number, x.number) for x in run] if paginated else run
            runs.append(LineRun(lines, opens_page=index == 0))
    return runs


def _split_pages(text: str, find_footers: bool) -> list[_TextPage]:
    pages = [_TextPage()]
    run: list[Line] = []
    position = 0
    for number, source in enumerate(text.split("\n"), 1):
        start = position
        position += len(source) + 1
        if not source:
            run = []
            continue
        line = source.rstrip(_TRAILING).rstrip()
        if line and (line[0] in _INVISIBLE or "\f" in line):
            margin = line[: len(line) - len(line.lstrip(_TRAILING))]
            cut = len(margin.rstrip(" \t"))
            line, start = line[cut:], start + cut
            if "\f" in margin:
                pages.append(_TextPage())
                run = []
        footer = None
        if find_footers and "age " in line.lower() and len(line) < _LONGEST_FURNITURE:
            footer = patterns.FOOTER.search(line)
        if footer:
            pages[-1].printed_number = _page_number(footer[1] or footer[2])
        elif line:
            if not run:
                pages[-1].runs.append(run)
            run.append(Line(line, start, None, number))
        if footer or (source[-1] != line[-1:] and "\f" in text[start + len(line) : position]):
            pages.append(_TextPage())
            run = []
        elif not line:
            run = []
    return [page for page in pages if page.runs or page.printed_number]


def _page_number(printed: str) -> int:
    return int(printed) if printed.isdigit() else from_roman(printed)


def _fixed_part(line: Line) -> str:
    """A header or footer without what varies between pages: numbers and its right-hand columns."""
    left_column = line.text[:_LONGEST_FURNITURE].strip().partition("      ")[0]
    return DIGITS.sub("0", " ".join(left_column.split()))


def _recurring(lines: list[Line], page_count: int) -> set[str]:
    counts = Counter(_fixed_part(x) for x in lines if not patterns.DRAWING_OR_CODE.search(x.text))
    # Odd and even pages may differ, and so may the parts of a document.
    return {pattern for pattern, count in counts.items() if count >= max(2, min(page_count / 4, 6))}


def _split_off_cover(first: _TextPage, others: list[_TextPage]) -> list[_TextPage]:
    """Split off the cover: with no footer or form feed, only the next page's header ends it."""
    headers = {tuple(line.text for line in page.runs[0]) for page in others if page.runs}
    for index, run in enumerate(first.runs):
        if index and len(run) > 1 and tuple(line.text for line in run) in headers:
            cover = _TextPage(first.runs[:index])
            return [cover, _TextPage(first.runs[index:], first.printed_number)]
    return [first]


def _drop_headers(pages: list[_TextPage]) -> None:
    pages = [page for page in pages if page.runs]
    recurring = _recurring([line for page in pages for line in page.runs[0][:2]], len(pages))
    for page in pages:
        top = page.runs[0]
        usual = len(top[0].text) < _LONGEST_FURNITURE and patterns.USUAL_HEADER.match(top[0].text)
        if not usual and _fixed_part(top[0]) not in recurring:
            continue
        if not usual and len(top) <= _MOST_HEADER_LINES:
            top.clear()  # an old header's last line names the chapter, so it need not recur
        else:
            del top[: 2 if len(top) > 1 and _fixed_part(top[1]) in recurring else 1]
        if not top:
            del page.runs[0]


def _drop_other_footers(pages: list[_TextPage], page_count: int) -> None:
    pages = [page for page in pages if page.runs and len(page.runs[-1]) <= 2]
    recurring = _recurring([page.runs[-1][-1] for page in pages], page_count)
    for page in pages:
        last = page.runs[-1][-1]
        if page_count > 1 and (number := patterns.BARE_PAGE_NUMBER.fullmatch(last.text.strip())):
            page.printed_number = _page_number(number[1])
        if page.printed_number is not None or _fixed_part(last) in recurring:
            page.runs.pop()
