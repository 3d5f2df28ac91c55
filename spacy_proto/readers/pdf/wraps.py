"""Finds the lines that a sentence runs on in, before it is known what is a column or a table."""

from bisect import bisect
from itertools import pairwise

from ..common.grouping import grouped
from .model import Page, TextRun
from .prose import ends_sentence, reads_on
from .rules import crossing

_WIDEST_LEADING = 1.9  # ems


def continued_lines(runs: list[TextRun], page: Page) -> dict[TextRun, TextRun]:
    """For each line that goes on with a sentence, the line above it."""
    lines = sorted(runs, key=lambda run: run.baseline)
    baselines = [line.baseline for line in lines]
    found = {}
    for index, line in enumerate(lines):
        near = lines[bisect(baselines, line.baseline - _WIDEST_LEADING * line.size) : index]
        above = next((each for each in reversed(near) if each.overlaps(line)), None)
        if above and _runs_on(above, line) and _is_under(above, line, page):
            found[line] = above
    return found


def drawn_paragraphs(runs: list[TextRun], page: Page) -> list[list[TextRun]]:
    """Lines that were drawn one after the other, under each other, and that sentences run on in."""

    def goes_on(lines: list[TextRun], line: TextRun) -> bool:
        above = lines[-1]
        is_full = above.width > max(12 * above.size, 0.8 * max(line.width, lines[0].width))
        is_flush = abs(above.text_left - line.left) < 2 and above.bold == line.bold
        is_close = line.baseline - above.baseline < 1.1 * _leading(lines)
        wraps = is_full and is_flush and above.text.count(" ") > 3 and is_close
        return _is_under(above, line, page) and (wraps or _runs_on(above, line))

    groups = grouped(sorted(runs, key=lambda run: run.order), goes_on)
    return [
        lines
        for lines in groups
        if len(lines) > 1
        and sum(_is_mid_sentence(*pair) for pair in pairwise(lines)) >= len(lines) / 4
    ]


def _is_mid_sentence(above: TextRun, line: TextRun) -> bool:
    is_open = above.text.count(" ") > 9 and not ends_sentence(above.text)
    return _runs_on(above, line) or (is_open and ". " in f"{line.text} ")


def _leading(lines: list[TextRun]) -> float:
    return lines[1].baseline - lines[0].baseline if lines[1:] else 1.5 * lines[0].size


def _runs_on(above: TextRun, line: TextRun) -> bool:
    return " " in above.text and reads_on(above.text, line.text)


def _is_under(above: TextRun, line: TextRun, page: Page) -> bool:
    return (
        0.7 < (line.baseline - above.baseline) / line.size < _WIDEST_LEADING
        and abs(above.size - line.size) < 0.1 * line.size
        and above.overlaps(line)
        and not (line.marker or line.artwork or above.artwork)
        and not crossing(page.horizontals, above.middle, line.middle, line.left + 2)
    )
