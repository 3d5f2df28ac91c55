"""Finds the borders that a framed table does not draw, as in the RFC Editor's PDFs."""

from collections import defaultdict
from itertools import pairwise

from .columns import stacks_of
from .model import Band, Page, TextRun, bands_of, left_of, right_of
from .rules import Ruling, between, crossing


def unseen_rules(runs: list[TextRun], page: Page) -> tuple[list[Ruling], list[Ruling]]:
    """The seams that do part cells, and the rules that are missing next to a row in bold."""
    strips = defaultdict(list)
    for seam in page.seams:
        strips[seam.start, seam.end].append(seam)
    walls: list[Ruling] = []
    floors: list[Ruling] = []
    for (top, bottom), strip in strips.items():
        inside = [run for run in runs if top < run.middle < bottom]
        bands = bands_of(inside)
        cuts = [
            (above[0].bottom + below[0].top) / 2
            for above, below in pairwise(bands)
            if len(strip) > 1 and _are_two_rows(above, below, strip[0].at)
        ]
        drawn = crossing(page.horizontals, top, top, strip[0].at)
        floors += [rule._replace(at=at) for rule in drawn for at in cuts]
        for start, end in pairwise([top, *cuts, bottom]):
            row = [run for run in inside if start < run.middle < end]
            walls += [Ruling(seam.at, start, end) for seam in _kept(strip, row)]
    return walls, floors


def _are_two_rows(above: Band, below: Band, first_seam: float) -> bool:
    """Whether white parts two lines of which one is a header or a band, in bold."""
    if below[0].top - above[0].bottom < 0.5 * below[0].size:
        return False
    opens_band = len(below) == 1 and below[0].bold and below[0].left < first_seam
    ends_bold = all(run.bold for run in above) and not below[0].bold
    return opens_band or (ends_bold and len(above) + len(below) > 2)


def _kept(seams: list[Ruling], row: list[TextRun]) -> list[Ruling]:
    """Drop the seams in merged cells, which are only those of the rows above and below."""
    spans = [(left_of(stack), right_of(stack)) for stack in stacks_of(row)]
    if any(left + 1 < seam.at < right - 1 for left, right in spans for seam in seams):
        gaps = (between(seams, before[1] - 1, after[0] + 1) for before, after in pairwise(spans))
        return [gap[0] for gap in gaps if gap]
    is_band = len(spans) == 1 and row[0].bold and spans[0][0] < seams[0].at
    return [] if is_band else seams
