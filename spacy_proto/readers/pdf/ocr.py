"""Reads pages that are pictures by OCR, into runs and rules such as a text layer gives."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from statistics import median

import numpy as np

from spacy_proto.errors import ReadError
from spacy_proto.model.results import DocWarning

from ..common.grouping import grouped
from . import patterns, scan
from .characters import BULLET, readable
from .model import Page, TextRun, bands_of
from .rules import crossing
from .scan import POINT, Grey, Mask
from .tesseract import ONE_BLOCK, OcrWord, check_installed, recognise

_SURE, _DOUBTFUL = 80, 35  # Tesseract's confidence
_FEWEST_LETTERS = 8
_WIDE_GAP = 1.1  # in ems; between letters' ink, which is further than between their boxes
_SAME_SIZE = 0.14  # how far a line's measured size strays from its font's
_BOLD_STROKE = 1.25


def read_scans(
    pages: list[Page], warnings: list[DocWarning], render: Callable[[int, bool], memoryview]
) -> tuple[list[Page], list[DocWarning]]:
    """Read the pages that have a `no-text-layer` warning, and say instead what became of them.

    `render` draws a page, and is told whether to leave out the text that it has already.
    """
    wanted = {each.page: each for each in warnings if each.code == "no-text-layer" and each.page}
    others = [each for each in warnings if each.page not in wanted]
    try:
        check_installed()
    except ReadError as error:
        if all(page.number in wanted for page in pages):
            raise ReadError(f"the PDF has no text layer; to read it by OCR, {error}") from error
        notes = [replace(w, message=f"{w.message}; to read it, {error}") for w in wanted.values()]
        return pages, others + notes

    by_number = {page.number: page for page in pages}
    scans: list[Page] = []
    turns = [0, 3, 1, 2]
    for number, warning in wanted.items():
        try:
            grey = np.asarray(render(number, number in by_number))
            printed = scan.has_strokes(grey)
            scanned = _read_picture(grey, number, turns) if printed else None
        except ReadError as error:
            others.append(replace(warning, message=f"{warning.message}, and {error}"))
            continue
        if scanned and scanned.runs:
            if number in by_number:
                _add_stamps(scanned, by_number[number])
            scans.append(scanned)
            by_number[number] = scanned
        elif printed or not scan.is_paper(grey):
            others.append(replace(warning, message=f"{warning.message}, and OCR found no text"))
    _settle_sizes(scans, by_number.values())
    pages = [by_number[number] for number in sorted(by_number)]
    return pages, [*others, *_ocr_warnings(scans)]


def _add_stamps(scanned: Page, text_layer: Page) -> None:
    """Add the real text of a scanned page to what OCR has read."""
    scanned.asides, scanned.sideways = text_layer.asides, text_layer.sideways
    if (scanned.width > scanned.height) != (text_layer.width > text_layer.height):
        scanned.sideways.append(replace(text_layer, asides=[], sideways=[]))
        return
    # Setting a scan straight adds a margin all round.
    x, y = (scanned.width - text_layer.width) / 2, (scanned.height - text_layer.height) / 2
    for order, run in enumerate(text_layer.runs, len(scanned.runs)):
        stamp = replace(run, left=run.left + x, right=run.right + x, baseline=run.baseline + y)
        scanned.runs = [each for each in scanned.runs if not _is_reading_of(each, stamp)]
        scanned.runs.append(replace(stamp, order=order))


def _is_reading_of(run: TextRun, stamp: TextRun) -> bool:
    """Whether OCR has read a stamp that was too large to be wiped off the picture."""
    is_level = abs(run.baseline - stamp.baseline) < 0.3 * stamp.size
    return stamp.size > 20 and run.size > 0.6 * stamp.size and is_level and run.overlaps(stamp)


def _ocr_warnings(scans: list[Page]) -> Iterator[DocWarning]:
    numbers = [page.number for page in scans]
    for first, *rest in grouped(numbers, lambda before, number: number == before[-1] + 1):
        subject = f"pages {first} to {rest[-1]} were" if rest else "the page was"
        message = f"{subject} read by OCR, so the text may have slips and gaps"
        yield DocWarning("ocr", message, first)


def _read_picture(grey: Grey, number: int, turns: list[int]) -> Page | None:
    """Read a page at each number of quarter `turns` until one works, and put that one first."""
    grey = scan.straightened(grey)
    attempts = []
    for quarters in turns:
        clean, horizontals, verticals = scan.lift_rules(np.rot90(grey, quarters))
        lines = recognise(clean)
        sure, doubted = _count_letters(lines)
        page = Page(number, clean.shape[1] / POINT, clean.shape[0] / POINT)
        page.horizontals, page.verticals = horizontals, verticals
        attempts.append((sure, doubted, quarters, page, clean, lines))
        # Print gives words whichever way up it is, if only wrong ones; a photograph gives few.
        if 2 * sure > doubted or sure + doubted < _FEWEST_LETTERS:
            break
    sure, doubted, quarters, page, clean, lines = max(attempts, key=lambda attempt: attempt[0])
    if sure < _FEWEST_LETTERS:
        return None
    turns.sort(key=lambda each: each != quarters)
    lines = [line for line in lines if _is_real_text(line, pictorial=sure < 4 * doubted)]
    page.runs = _runs(lines + _overlooked_words(clean, lines), clean, page)
    return page


def _count_letters(lines: list[list[OcrWord]]) -> tuple[int, int]:
    """How many letters stand in words that Tesseract is sure of, and how many in the others."""
    counts: Counter[bool] = Counter()
    for word in (word for line in lines for word in line if len(word.text) > 2):
        # Tesseract doubts part numbers even when it is right.
        if word.confidence >= _SURE or not patterns.PART_NUMBER.match(word.text):
            counts[word.confidence >= _SURE] += sum(map(str.isalnum, word.text))
    return counts[True], counts[False]


def _is_real_text(line: list[OcrWord], pictorial: bool = False) -> bool:
    """Whether a line is print, and not letters that Tesseract has seen in foliage or a drawing.

    The shorter a line, and the more of its page is in doubt, the surer Tesseract has to be.
    """
    words = [word for word in line if any(map(str.isalnum, word.text))]
    length = sum(len(word.text) for word in words)
    confidence = sum(word.confidence * len(word.text) for word in words) / max(length, 1)
    has_code = any(patterns.PART_NUMBER.match(word.text) for word in words)
    needed = max(65, 95 - length) if pictorial else max(_DOUBTFUL, 90 - 8 * length)
    return has_code or confidence >= needed


def _overlooked_words(grey: Grey, lines: list[list[OcrWord]]) -> list[list[OcrWord]]:
    """Read what is left of the page: Tesseract takes a digit alone in its cell for a speck."""
    words = [word for line in lines for word in line]
    rest, paper = grey.copy(), np.median(grey[::16, ::16])
    for left, top, right, bottom in (map(int, word.box) for word in words):
        rest[max(top - 4, 0) : bottom + 4, max(left - 4, 0) : right + 4] = paper
    if not words or not scan.has_strokes(rest):
        return []
    size = median(word.size for word in words)
    return [
        [word._replace(size=size, block=-1)]
        for line in recognise(rest, ONE_BLOCK)
        for word in line
        if 0.5 < word.box.height / size < 1.1 and _is_real_text([word])
    ]


def _runs(lines: list[list[OcrWord]], grey: Grey, page: Page) -> list[TextRun]:
    groups = [group for line in lines for group in _close_words(line, grey, page)]
    weights = [
        median(scan.stroke_width(scan.ink_in(grey, word.box)) for word in group) / group[0].size
        for group in groups
    ]
    usual = median([w for w, group in zip(weights, groups, strict=True) for _ in group] or [0.0])
    runs = [
        TextRun(
            "".join(readable(letter, "") for letter in " ".join(word.text for word in group)),
            group[0].box.left / POINT,
            max(word.box.right for word in group) / POINT,
            median(word.baseline for word in group) / POINT,
            group[0].size / POINT,
            order,
            bold=weight > _BOLD_STROKE * usual,
        )
        for order, (group, weight) in enumerate(zip(groups, weights, strict=True))
    ]
    return _cells_in_row_order(runs, [group[0].block for group in groups])


def _cells_in_row_order(runs: list[TextRun], blocks: list[int]) -> list[TextRun]:
    """Renumber a table's cells row by row, since that order is what tells it from two columns."""
    worded: Counter[int] = Counter()
    for run, block in zip(runs, blocks, strict=True):
        worded[block] += 1 if run.text.count(" ") > 2 else -1 if run.text != BULLET else 0
    places = {}
    for band in bands_of(runs):
        place = band[0].order
        for run in band:
            if worded[blocks[run.order]] >= 0:
                place = run.order
            places[run] = (place, run.left)
    return [replace(run, order=n) for n, run in enumerate(sorted(places, key=places.__getitem__))]


def _close_words(line: list[OcrWord], grey: Grey, page: Page) -> Iterator[list[OcrWord]]:
    groups: list[list[OcrWord]] = []
    for word in line:
        ink = scan.ink_in(grey, word.box)
        if not ink.any():
            continue  # Tesseract reads a sign into some wide gaps
        if _is_bullet(word, ink):
            groups.append([word._replace(text=BULLET)])
        elif groups and _is_same_run(groups[-1], word, page):
            groups[-1].append(word)
        else:
            groups.append([word])
    return (g for g in groups if len(g) > 1 or len(g[0].text) > 2 or _is_real_sign(g[0]))


def _is_real_sign(word: OcrWord) -> bool:
    return word.text == BULLET or (word.confidence >= _DOUBTFUL and word.text not in "|_.,'‘:;")


def _is_same_run(group: list[OcrWord], word: OcrWord, page: Page) -> bool:
    last = group[-1]
    if last.text == BULLET or word.box.left - last.box.right > _WIDE_GAP * word.size:
        return False
    middle = (word.baseline - 0.3 * word.size) / POINT
    start, end = last.box.right / POINT - 1, word.box.left / POINT + 1
    return not crossing(page.verticals, start, end, middle)


def _is_bullet(word: OcrWord, ink: Mask) -> bool:
    """Whether a word is a solid dot. Tesseract's English has no bullet, and writes "e" or "¢"."""
    if len(word.text) > 2:
        return False
    height, width = ink.any(axis=1).sum(), ink.any(axis=0).sum()
    solid = ink.sum() > 0.7 * width * height
    return bool(solid and width > 0.18 * word.size and 0.7 * width < height < 1.4 * width)


def _settle_sizes(scans: list[Page], pages: Iterable[Page]) -> None:
    """Give each run the commonest size near its own, since later stages compare sizes exactly."""
    numbers = {page.number for page in scans}
    known: Counter[float] = Counter()
    measured: Counter[float] = Counter()
    for page in pages:
        for run in page.runs:
            (measured if page.number in numbers else known)[round(run.size, 1)] += len(run.text)
    settled: dict[float, float] = {}
    for size, _ in known.most_common(1) + measured.most_common():
        if size not in settled:
            near = (each for each in measured if abs(each - size) <= _SAME_SIZE * size)
            settled = dict.fromkeys(near, size) | settled
    for page in scans:
        page.runs = [replace(run, size=settled[round(run.size, 1)]) for run in page.runs]
