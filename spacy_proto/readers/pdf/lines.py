"""Joins runs into lines: each line of a paragraph or of a table cell becomes one run."""

from dataclasses import replace
from itertools import pairwise

from spacy_proto.text.marks import AS_EMPTY_BOXES, MARKS, TICKED

from . import patterns
from .characters import BULLET, OMITTED, UNDECODED
from .model import Band, Page, TextRun, bands_of, has_artwork
from .rules import between, crossing
from .scripts import settle_scripts
from .struck import without_omitted


def is_bullet(marker: str) -> bool:
    return bool(patterns.BULLET.fullmatch(marker))


def assemble_lines(page: Page) -> None:
    """Join a page's runs into lines, each with its bullet or number, and drop underlines."""
    for turned in page.sideways:
        assemble_lines(turned)
    runs = settle_scripts(_with_check_boxes(page.runs), page.height)
    bands = [_join_words(band, page) for band in bands_of(runs)]
    bands = _join_justified(bands, page)
    lines = [line for band in bands for line in _attach_markers(band, page)]
    page.runs = [line for line in map(_without_undecoded, lines) if line.text]
    page.asides = [text for each in page.asides if (text := each.replace(UNDECODED, "").strip())]
    underlines = {
        rule
        for run in page.runs
        for rule in between(page.horizontals, run.top, run.baseline + 0.35 * run.size)
        if rule.start > run.left - 1.5 and rule.end < run.right + 0.5 * run.size
    }
    page.horizontals = [rule for rule in page.horizontals if rule not in underlines]
    if any(OMITTED in run.text for run in page.runs):
        page.runs = without_omitted(page.runs)


def _with_check_boxes(runs: list[TextRun]) -> list[TextRun]:
    """Where some boxes are checked, a hollow square is no bullet but a box that is not.

    Ticks are bullets too, so they show that only of the squares in their own column.
    """
    has_boxes = any("☑" in run.text or "☒" in run.text for run in runs)
    columns = {round(run.left) + x for run in runs if run.text[:1] in TICKED for x in (-1, 0, 1)}
    return [
        replace(run, text=run.text.translate(AS_EMPTY_BOXES))
        if has_boxes or round(run.left) in columns
        else run
        for run in runs
    ]


def _join_words(band: Band, page: Page) -> Band:
    groups: list[list[TextRun]] = []
    for run in band:
        if groups and _is_overprint(groups[-1][-1], run):
            continue
        if groups and _same_line(groups[-1], run, page):
            groups[-1].append(run)
        else:
            groups.append([run])
    return [merge_runs(group) for group in groups]


def _is_overprint(first: TextRun, second: TextRun) -> bool:
    """Whether a run draws the same text again, as shadows and home-made bold do."""
    shift = abs(first.left - second.left)
    return first.text.strip() == second.text.strip() and shift < min(1.5, 0.4 * first.width)


def _same_line(line: list[TextRun], run: TextRun, page: Page) -> bool:
    last = line[-1]
    gap = run.left - max(each.right for each in line[-3:])
    if gap > 0.1 * run.size and _has_rule_between(last, run, page):
        return False
    if run.monospace and all(each.monospace for each in line) and run.order == last.order + 1:
        return True
    is_signed_figure = last.text.strip() in "-–—−>" and run.text.strip()[0].isdigit()
    if len(line) == 1 and is_bullet(last.text.strip()) and not is_signed_figure:
        return gap < 0.15 * run.size  # further off it is a marker
    if patterns.LEADER.search(last.text[-10:]) or patterns.LEADER.match(run.text.strip()):
        return gap < 3 * run.size
    return gap < 0.8 * min(run.size, last.size)


def _has_rule_between(first: TextRun, second: TextRun, page: Page) -> bool:
    gap = first.right - 0.5, second.left + 0.5, second.middle
    return bool(crossing(page.verticals, *gap) or crossing(page.seams, *gap))


def merge_runs(runs: list[TextRun]) -> TextRun:
    """One run of several neighbours, in the font of the longest."""
    if len(runs) == 1 and runs[0].text == " ".join(runs[0].text.split()):
        return runs[0]
    main = max(runs, key=lambda run: len(run.text))
    monospace = all(run.monospace for run in runs)
    text = runs[0].text
    for before, run in pairwise(runs):
        gap = run.left - before.right
        if monospace and (pitch := main.width / len(main.text.strip())) > 1:
            text = text.rstrip() + " " * round(gap / pitch) + run.text.lstrip()
        else:
            text += " " + run.text if gap > 0.15 * main.size else run.text
    return replace(
        main,
        text=text.strip() if monospace else " ".join(text.split()),
        left=runs[0].left,
        right=max(run.right for run in runs),
        order=min(run.order for run in runs),
        bold=main.bold and all(run.bold for run in runs if any(map(str.isalpha, run.text))),
        monospace=monospace,
    )


def one_line(band: Band) -> Band:
    """The band with its gaps closed, unless a drawing is in it."""
    first, *rest = band
    if not rest or has_artwork(band):
        return band
    line = merge_runs([first, *(replace(run, text=run.full_text) for run in rest)])
    return [replace(line, marker=first.marker, marker_width=first.marker_width)]


def _join_justified(bands: list[Band], page: Page) -> list[Band]:
    """Join the words of justified text, whose stretched spaces look like gaps between cells."""
    closed = []
    for index, band in enumerate(bands):
        near = [run for other in bands[max(index - 2, 0) : index + 3] for run in other]
        groups = [[band[0]]]
        for position, (before, run) in enumerate(pairwise(band)):
            may_be_space = (
                run.left - before.right < 4 * run.size
                and not _is_marker(before.text)
                and not _has_rule_between(before, run, page)
            )
            if may_be_space and (
                _evenly_spaced(band[position : position + 3])
                or _evenly_spaced(band[max(position - 1, 0) : position + 2])
                or _is_bridged(before, run, near)
            ):
                groups[-1].append(run)
            else:
                groups.append([run])
        closed.append([merge_runs(group) if len(group) > 1 else group[0] for group in groups])
    return closed


def _evenly_spaced(runs: list[TextRun]) -> bool:
    """Whether these are three single words of different widths, with equal gaps between them."""
    if len(runs) < 3 or not all(patterns.WORD_OR_NUMBER.fullmatch(run.text) for run in runs):
        return False
    first, second, third = runs
    same_gaps = abs((second.left - first.right) - (third.left - second.right)) < 0.25
    return same_gaps and abs(first.width - second.width) + abs(second.width - third.width) > 1


def _is_bridged(before: TextRun, after: TextRun, near: list[TextRun]) -> bool:
    """Whether the line above or below runs across the gap, and on to the same margin."""
    return after.left - before.right < 2.5 * after.size and any(
        other.left < before.right
        and abs(other.right - after.right) < 1.5
        and abs(other.baseline - after.baseline) < 2.1 * after.size
        and abs(other.size - after.size) < 0.3
        for other in near
    )


def _is_marker(text: str) -> bool:
    return is_bullet(text) or bool(patterns.ITEM_NUMBER.fullmatch(text))


def _attach_markers(band: Band, page: Page) -> list[TextRun]:
    lines: list[TextRun] = []
    for run in band:
        if lines and _is_marker_of(lines[-1], run, page):
            sign = lines.pop()
            width = run.left - sign.left
            lines.append(replace(run, marker=sign.text, left=sign.left, marker_width=width))
        elif run.monospace:
            lines.append(run)  # it may be part of a drawing
        elif (x := _dot_before(run, page)) and not (lines and lines[-1].right > x):
            lines.append(replace(run, marker=BULLET, left=x, marker_width=run.left - x))
        else:
            lines.append(with_inline_marker(run))
    return lines


def with_inline_marker(run: TextRun) -> TextRun:
    """Part a marker from the text that follows it after no more than a space."""
    match = patterns.INLINE_MARKER.match(run.text)
    if not match or match.end() == len(run.text):
        return run
    width = min(0.4 * run.size * match.end(), run.width / 2)
    marker = match[1] or match[2]
    return replace(run, marker=marker, text=run.text[match.end() :], marker_width=width)


def _is_marker_of(sign: TextRun, run: TextRun, page: Page) -> bool:
    if sign.marker or _is_marker(run.text) or _has_rule_between(sign, run, page):
        return False
    gap = (run.left - sign.right) / run.size
    if sign.text in MARKS:  # further off, or before a figure, it is a cell of its own
        return gap < 2.5 and bool(patterns.TWO_LETTERS.search(run.text))
    if is_bullet(sign.text):
        return gap < 4
    if sign.text.isdecimal():  # the number of a step, if it is set off from a sentence
        set_off = sign.bold and not run.bold and len(sign.text) < 3
        return set_off and gap < 2 and run.text[0].isupper() and run.text.count(" ") > 3
    worded = run.text[0].isalpha() or len(run.text) > 15
    return gap < 6 and worded and bool(patterns.ITEM_NUMBER.fullmatch(sign.text))


def _dot_before(run: TextRun, page: Page) -> float | None:
    level = (x for x, y in page.dots if abs(y - run.middle) < 0.3 * run.size)
    return next((x for x in level if 0.3 < (run.left - x) / run.size < 2.2), None)


def _without_undecoded(run: TextRun) -> TextRun:
    if UNDECODED not in run.text:
        return run
    return replace(run, text=run.text.replace(UNDECODED, " " if run.monospace else "").strip())
