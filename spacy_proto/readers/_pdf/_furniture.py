"""Running headers, footers and page numbers."""

import re
from collections import Counter, defaultdict

from ._model import Band, Page, Run, bands_of

_MARGIN = 0.17  # of the page's height
_DEEPEST = 4  # bands from the edge
_PAGE_NUMBER = re.compile(
    r"[-–\[ ]*(page |p\. ?)?(\d{1,4}|[ivx]{1,5})( ?(/|of) ?\d{1,4})?[-–\] ]*", re.IGNORECASE
)


def drop_furniture(pages: list[Page], body_size: float) -> None:
    """Furniture comes again at the same height near an edge, and white parts it from the body."""
    for from_top in (True, False):
        margins = [_margin(page, from_top) for page in pages]
        seen: dict[str, list[tuple[int, float]]] = defaultdict(list)
        for page, margin in zip(pages, margins, strict=True):
            for run in (run for band in margin for run in band):
                seen[_pattern(run.full_text)].append((page.number, _depth(run, page, from_top)))
        for page, margin in zip(pages, margins, strict=True):
            dropped = set()
            for band in margin:
                if not _is_furniture(band, page, from_top, seen, len(pages), body_size):
                    break
                dropped.update(band)
            page.runs = [run for run in page.runs if run not in dropped]
    repeats = Counter(text for page in pages for text in set(map(_pattern, page.asides)))
    for page in pages:
        page.asides = [
            text for text in page.asides if repeats[_pattern(text)] < max(2, len(pages) / 3)
        ]


def _pattern(text: str) -> str:
    return re.sub(r"\d+|\b[ivx]+\b", "#", " ".join(text.lower().split()))


def _depth(run: Run, page: Page, from_top: bool) -> float:
    return run.baseline if from_top else page.height - run.baseline


def _margin(page: Page, from_top: bool) -> list[Band]:
    """The bands near one edge, from the outside in, as far as the last wide gap among them."""
    bands = bands_of(page.runs)[:: 1 if from_top else -1]
    count = 0
    for index, band in enumerate(bands[:_DEEPEST]):
        run = band[0]
        if _depth(run, page, from_top) > _MARGIN * page.height:
            break
        gap = abs(bands[index + 1][0].baseline - run.baseline) if band is not bands[-1] else 1000
        if gap > 1.9 * run.size or _depth(run, page, from_top) < 0.05 * page.height:
            count = index + 1
    return bands[:count]


def _is_furniture(
    band: Band,
    page: Page,
    from_top: bool,
    seen: dict[str, list[tuple[int, float]]],
    page_count: int,
    body_size: float,
) -> bool:
    depth = _depth(band[0], page, from_top)
    outermost = depth < 0.09 * page.height
    if outermost and len(band) == 1 and _PAGE_NUMBER.fullmatch(band[0].full_text):
        return band[0].size < 1.5 * body_size
    repeats = [
        len({number for number, other in seen[_pattern(run.full_text)] if abs(other - depth) < 3})
        for run in band
    ]
    if max(repeats) >= max(2, 0.4 * page_count):
        return True
    # A chapter's header lasts a few pages, at a height where most pages have something.
    level = {n for places in seen.values() for n, other in places if abs(other - depth) < 1}
    return min(repeats) >= 2 and outermost and len(band) <= 3 and len(level) > 0.6 * page_count
