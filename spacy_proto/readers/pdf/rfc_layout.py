"""The RFC Editor's PDFs, read so that they give what the plain text of the same RFC gives."""

from bisect import bisect
from itertools import groupby, takewhile, zip_longest

from ..common.builder import Piece
from .contents import has_leader
from .lines import one_line
from .model import Band, Draft, Page, Run, Style, left_of, stacks_of
from .prose import draft_of, ends_sentence, is_full, reads_on, with_number
from .rules import crossing

_WIDEST_LEADING = 1.8  # in ems, of a line with a superscript; paragraphs are further apart
_PADDING = 20  # points


def rfc_prose(bands: list[Band], edge: float, page: Page) -> list[Draft]:
    """All that is not ruled is one column: a wide gap only parts a term from its definition."""
    paragraphs: list[list[Run]] = []
    for line in (line for band in bands for line in one_line(band)):
        if paragraphs and _continues(paragraphs[-1][-1], line, edge):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [draft_of(with_number(lines), edge, page) for lines in paragraphs]


def _continues(above: Run, line: Run, edge: float) -> bool:
    if above.artwork or line.artwork or abs(above.size - line.size) > 0.12 * above.size:
        return False
    if line.baseline - above.baseline > _WIDEST_LEADING * line.size or has_leader(above.text):
        return False
    if above.bold and not line.bold:  # a heading
        return False
    full = is_full(above, line, edge)
    if line.marker:
        # A number or a dash that a sentence has brought to the start of a line.
        level = abs(line.left - above.text_left) < 2
        return full and level and line.marker != "•" and not ends_sentence(above.text)
    if line.left < above.left - 2 and not full:
        return False
    # A reference is not broken, and so may leave the line before it short.
    return full or (
        above.right > 0.7 * edge
        and (not ends_sentence(above.text) or reads_on(above.text, line.text))
    )


def table_at(bands: list[Band], index: int, margin: float, page: Page) -> tuple[Draft, int] | None:
    """The ruled table that starts with that band, drawn as in plain text, and its bands' number."""
    first = bands[index][0]
    walls = crossing(page.verticals, margin - 3, first.left, first.middle)
    wall = next((each for each in walls if each.start > first.top - _PADDING), None)
    if first.artwork or not wall:
        return None
    rules = crossing(page.horizontals, wall.start, wall.end, wall.at + 5)
    levels = [rule.at for rule in rules]
    inside = list(takewhile(lambda band: band[0].middle < wall.end, bands[index:]))
    rows = [list(row) for _, row in groupby(inside, lambda band: bisect(levels, band[0].middle))]
    # An aside has a frame too, but neither rows nor columns.
    if max(map(len, inside)) < (2 if len(rows) > 1 else 3):
        return None
    if any(run.artwork for band in inside for run in band):
        return None
    indent = " " * round(3 * (wall.at - margin) / first.size)
    pieces = [Piece(indent + line, page.number) for line in _drawn(rows)]
    return Draft("artwork", pieces, Style(first.size), left=margin), len(inside)


def _drawn(rows: list[list[Band]]) -> list[str]:
    # A row of one cell may span the columns.
    parted = [run for row in rows for band in row if len(band) > 1 for run in band]
    starts = [left_of(stack) for stack in stacks_of(parted)][1:]
    table: list[list[list[str]]] = []
    for row in rows:
        table.append([[] for _ in range(len(starts) + 1)])
        for run in (run for band in row for run in band):
            table[-1][bisect(starts, run.left + run.size)].append(run.full_text)
    widths = [
        max((len(text) for cell in column for text in cell), default=0)
        for column in zip(*table, strict=True)
    ]
    border = "+" + "+".join("-" * (width + 2) for width in widths) + "+"
    lines = [border.replace("-", "=")]
    for cells in table:
        for texts in zip_longest(*cells, fillvalue=""):
            lines.append("| " + " | ".join(map(str.ljust, texts, widths)) + " |")
        lines.append(lines[0] if cells is table[0] else border)
    return lines
