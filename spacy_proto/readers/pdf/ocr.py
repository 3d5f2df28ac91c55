"""Pages that are pictures, to runs and rules such as a text layer gives."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from statistics import median

import numpy as np

from spacy_proto.errors import ReadError
from spacy_proto.model.results import DocWarning

from .characters import BULLET, readable
from .model import Page, Picture, Run, bands_of
from .rules import crossing
from .scan import (
    POINT,
    Grey,
    Mask,
    grey_of,
    has_strokes,
    ink_in,
    is_paper,
    lift_rules,
    straightened,
    stroke_width,
)
from .tesseract import ONE_BLOCK, Word, check_installed, recognise

_SURE, _DOUBTFUL = 80, 35  # Tesseract's confidence
_FEWEST_LETTERS = 8
_WIDE_GAP = 1.1  # in ems; between letters' ink, which is further than between their boxes
_SAME_SIZE = 0.14  # how far a line's measured size strays from its font's
_BOLD_STROKE = 1.25
_CODE = re.compile(r"[\dA-Z][\dA-Z_.:/-]{9,}")  # Tesseract doubts these even when it is right


def read_scans(
    pages: list[Page], warnings: list[DocWarning], render: Callable[[int], Picture]
) -> tuple[list[Page], list[DocWarning]]:
    """Read the pages that have a `no-text-layer` warning, and say instead what became of them."""
    wanted = {each.page: each for each in warnings if each.code == "no-text-layer" and each.page}
    others = [each for each in warnings if each.page not in wanted]
    try:
        check_installed()
    except ReadError as error:
        if all(page.number in wanted for page in pages):
            raise ReadError(f"the PDF has no text layer; to read it by OCR, {error}") from error
        notes = [replace(w, message=f"{w.message}; to read it, {error}") for w in wanted.values()]
        return pages, _by_page(others + notes)

    by_number = {page.number: page for page in pages}
    scans: list[Page] = []
    reader = _PageReader()
    for number, warning in wanted.items():
        try:
            grey = grey_of(render(number))
            printed = has_strokes(grey)
            scan = reader.read(grey, number) if printed else None
        except ReadError as error:
            others.append(replace(warning, message=f"{warning.message}, and {error}"))
            continue
        # A title over a photograph is better taken from the text layer.
        if scan and scan.length > (2 * by_number[number].length if number in by_number else 0):
            scans.append(scan)
            by_number[number] = scan
        elif printed or not is_paper(grey):
            others.append(replace(warning, message=f"{warning.message}, and OCR found no text"))
    _settle_sizes(scans, by_number.values())
    pages = [by_number[number] for number in sorted(by_number)]
    return pages, _by_page([*others, *_ocr_warnings(scans)])


def _by_page(warnings: list[DocWarning]) -> list[DocWarning]:
    return sorted(warnings, key=lambda each: each.page or 0)


def _ocr_warnings(scans: list[Page]) -> Iterator[DocWarning]:
    for _, members in groupby(enumerate(scans), key=lambda each: each[1].number - each[0]):
        first, *rest = (page.number for _, page in members)
        subject = f"pages {first} to {rest[-1]} were" if rest else "the page was"
        yield DocWarning(
            "ocr", f"{subject} read by OCR, so the text may have slips and gaps", first
        )


class _PageReader:
    """Finds which way up a page is by trying, and tries first the way that the last one was."""

    def __init__(self) -> None:
        self.quarters = [0, 3, 1, 2]

    def read(self, grey: Grey, number: int) -> Page | None:
        grey = straightened(grey)
        attempts = []
        for quarters in self.quarters:
            clean, horizontals, verticals = lift_rules(np.rot90(grey, quarters))
            lines = recognise(clean)
            sure, doubted = _letters(lines)
            page = Page(number, clean.shape[1] / POINT, clean.shape[0] / POINT)
            page.horizontals, page.verticals = horizontals, verticals
            attempts.append((sure, quarters, page, clean, lines))
            # Print gives words whichever way up it is, if only wrong ones; a photograph gives few.
            if 2 * sure > doubted or sure + doubted < _FEWEST_LETTERS:
                break
        sure, quarters, page, clean, lines = max(attempts, key=lambda attempt: attempt[0])
        if sure < _FEWEST_LETTERS:
            return None
        self.quarters.sort(key=lambda each: each != quarters)
        pictorial = sure < 4 * _letters(lines)[1]
        lines = [line for line in lines if _is_print(line, pictorial)]
        page.runs = _runs(lines + _overlooked(clean, lines), clean, page)
        return page


def _letters(lines: list[list[Word]]) -> tuple[int, int]:
    """How many letters stand in words that Tesseract is sure of, and how many in the others."""
    counts: Counter[bool] = Counter()
    for word in (word for line in lines for word in line if len(word.text) > 2):
        if word.confidence >= _SURE or not _CODE.match(word.text):
            counts[word.confidence >= _SURE] += sum(map(str.isalnum, word.text))
    return counts[True], counts[False]


def _is_print(line: list[Word], pictorial: bool = False) -> bool:
    """Tesseract finds letters in foliage and drawings too, but doubts them.

    The shorter a line, and the more of its page is in doubt, the surer it has to be.
    """
    words = [word for word in line if any(map(str.isalnum, word.text))]
    length = sum(len(word.text) for word in words)
    confidence = sum(word.confidence * len(word.text) for word in words) / max(length, 1)
    has_code = any(_CODE.match(word.text) for word in words)
    needed = max(65, 95 - length) if pictorial else max(_DOUBTFUL, 90 - 8 * length)
    return has_code or confidence >= needed


def _overlooked(grey: Grey, lines: list[list[Word]]) -> list[list[Word]]:
    """In finding the layout, Tesseract takes a figure alone in its cell for a speck."""
    words = [word for line in lines for word in line]
    rest, paper = grey.copy(), np.median(grey[::16, ::16])
    for left, top, right, bottom in (map(int, word.box) for word in words):
        rest[max(top - 4, 0) : bottom + 4, max(left - 4, 0) : right + 4] = paper
    if not words or not has_strokes(rest):
        return []
    size = median(word.size for word in words)
    return [
        [word._replace(size=size, block=-1)]
        for line in recognise(rest, ONE_BLOCK)
        for word in line
        if 0.5 < word.box.height / size < 1.1 and _is_print([word])
    ]


def _runs(lines: list[list[Word]], grey: Grey, page: Page) -> list[Run]:
    groups = [group for line in lines for group in _close_words(line, grey, page)]
    weights = [
        median(stroke_width(ink_in(grey, word.box)) for word in group) / group[0].size
        for group in groups
    ]
    usual = median([w for w, group in zip(weights, groups, strict=True) for _ in group] or [0.0])
    runs = [
        Run(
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


def _cells_in_row_order(runs: list[Run], blocks: list[int]) -> list[Run]:
    """Order is what tells a page's columns from a table's, but Tesseract reads down both."""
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


def _close_words(line: list[Word], grey: Grey, page: Page) -> Iterator[list[Word]]:
    groups: list[list[Word]] = []
    for word in line:
        ink = ink_in(grey, word.box)
        if not ink.any():
            continue  # Tesseract reads a sign into some wide gaps
        if _is_bullet(word, ink):
            groups.append([word._replace(text=BULLET)])
        elif groups and _reads_on(groups[-1], word, page):
            groups[-1].append(word)
        else:
            groups.append([word])
    return (g for g in groups if len(g) > 1 or len(g[0].text) > 2 or _is_sign(g[0]))


def _is_sign(word: Word) -> bool:
    return word.text == BULLET or (word.confidence >= _DOUBTFUL and word.text not in "|_.,'‘:;")


def _reads_on(group: list[Word], word: Word, page: Page) -> bool:
    last = group[-1]
    if last.text == BULLET or word.box.left - last.box.right > _WIDE_GAP * word.size:
        return False
    middle = (word.baseline - 0.3 * word.size) / POINT
    return not crossing(
        page.verticals, last.box.right / POINT - 1, word.box.left / POINT + 1, middle
    )


def _is_bullet(word: Word, ink: Mask) -> bool:
    """Tesseract's English has no bullet, and writes "e", "¢" or "=" for one."""
    if len(word.text) > 2:
        return False
    height, width = ink.any(axis=1).sum(), ink.any(axis=0).sum()
    solid = ink.sum() > 0.7 * width * height
    return bool(solid and width > 0.18 * word.size and 0.7 * width < height < 1.4 * width)


def _settle_sizes(scans: list[Page], pages: Iterable[Page]) -> None:
    """Later stages compare sizes exactly: give each run the commonest one that is near its own."""
    scanned = {page.number for page in scans}
    known: Counter[float] = Counter()
    measured: Counter[float] = Counter()
    for page in pages:
        for run in page.runs:
            (measured if page.number in scanned else known)[round(run.size, 1)] += len(run.text)
    settled: dict[float, float] = {}
    for size, _ in known.most_common(1) + measured.most_common():
        if size not in settled:
            near = (each for each in measured if abs(each - size) <= _SAME_SIZE * size)
            settled = dict.fromkeys(near, size) | settled
    for page in scans:
        page.runs = [replace(run, size=settled[round(run.size, 1)]) for run in page.runs]
