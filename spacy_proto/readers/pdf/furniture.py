"""Drops running headers, footers and page numbers."""

from collections import Counter, defaultdict
from math import inf

from . import patterns
from .model import Band, Page, TextRun, bands_of, runs_in

# Shares of the page's height.
_MARGIN = 0.17
_OUTER_MARGIN = 0.09
_RIM = 0.05
_MOST_BANDS = 4


def drop_furniture(pages: list[Page], body_size: float) -> None:
    """Drop what recurs at one height near an edge, and is parted from the body by white."""
    for from_top in (True, False):
        _PageEdges(pages, from_top, body_size).clear()
    often = max(2, len(pages) / 3)
    repeats = Counter(text for page in pages for text in set(map(_without_numbers, _turned(page))))
    for page in pages:
        page.asides = [text for text in page.asides if repeats[_without_numbers(text)] < often]
        for turned in page.sideways:
            turned.runs = [
                run for run in turned.runs if repeats[_without_numbers(run.text)] < often
            ]


def _turned(page: Page) -> list[str]:
    return page.asides + [run.text for turned in page.sideways for run in turned.runs]


def _without_numbers(text: str) -> str:
    return patterns.ARABIC_OR_ROMAN.sub("#", " ".join(text.lower().split()))


class _PageEdges:
    """The tops of all pages, or their bottoms."""

    def __init__(self, pages: list[Page], from_top: bool, body_size: float) -> None:
        self.pages, self.from_top, self.body_size = pages, from_top, body_size
        self.margins = [self._margin(page) for page in pages]
        self.pages_with: dict[tuple[str, int], set[int]] = defaultdict(set)
        for page, margin in zip(pages, self.margins, strict=True):
            for run in runs_in(margin):
                key = _without_numbers(run.full_text), self._depth(run, page)
                self.pages_with[key].add(page.number)

    def clear(self) -> None:
        # A chapter's header lasts only a page or a few, but stands where the others do.
        places = Counter(
            self._place(band, page)
            for page, margin in zip(self.pages, self.margins, strict=True)
            for band in margin
            if self._repeats(band, page, at_least=2)
        )
        usual = max(2, 0.4 * len(self.pages))
        for page, margin in zip(self.pages, self.margins, strict=True):
            dropped: set[TextRun] = set()
            for band in margin:
                outermost = band is margin[0] and len(band) <= 3
                placed = outermost and places[self._place(band, page)] >= max(4, usual)
                if placed or self._is_page_number(band, page) or self._repeats(band, page, usual):
                    dropped.update(band)
                elif self._depth(band[0], page) >= _RIM * page.height:
                    break  # only in the rim may small print stand outside one page's footer
            page.runs = [run for run in page.runs if run not in dropped]

    def _depth(self, run: TextRun, page: Page) -> int:
        return round(run.baseline if self.from_top else page.height - run.baseline)

    def _place(self, band: Band, page: Page) -> tuple[int, int]:
        return self._depth(band[0], page), round(band[0].size)

    def _margin(self, page: Page) -> list[Band]:
        """The bands near the edge, from the outside in, as far as the last wide gap among them."""
        bands = bands_of(page.runs)[:: 1 if self.from_top else -1]
        count = 0
        for index, (run, *_) in enumerate(bands[:_MOST_BANDS]):
            depth = self._depth(run, page) / page.height
            if depth > _MARGIN:
                break
            gaps = (abs(band[0].baseline - run.baseline) for band in bands[index + 1 :])
            if depth < _RIM or next(gaps, inf) > 1.9 * run.size:
                count = index + 1
        return bands[:count]

    def _is_page_number(self, band: Band, page: Page) -> bool:
        return (
            len(band) == 1
            and self._depth(band[0], page) < _OUTER_MARGIN * page.height
            and band[0].size < 1.5 * self.body_size
            and bool(patterns.PAGE_NUMBER.fullmatch(band[0].full_text))
        )

    def _repeats(self, band: Band, page: Page, at_least: float) -> bool:
        """Whether a band recurs on `at_least` pages. One cell of a row may do so by chance."""
        counts = []
        for run in band:
            text, depth = _without_numbers(run.full_text), self._depth(run, page)
            near = (self.pages_with.get((text, depth + shift), ()) for shift in range(-2, 3))
            counts.append(sum(map(len, near)))
        return min(counts) >= at_least or (len(band) <= 4 and max(counts) >= max(4, at_least))
