"""Reads the PDF of an RFC so that it gives the blocks that its plain text gives."""

from bisect import bisect
from itertools import accumulate, groupby, takewhile

from ..common.builder import DocumentBuilder, Piece
from ..common.grouping import grouped
from ..plain.rfc import parse_rfc
from .artwork import character_grid
from .lines import one_line
from .model import Band, Draft, Page, TextRun, has_artwork, left_of, runs_in
from .prose import draft_of, ends_sentence, has_leader, is_full, reads_on
from .ruled import gather_tables
from .rules import crossing
from .tables import region_drafts

_WIDEST_LEADING = 1.8  # in ems, of a line with a superscript; paragraphs are further apart
_PADDING = 20  # points
# PostScript's standard encoding has curly quotes in the places of these two.
_TYPED_QUOTES = str.maketrans("’‘", "'`")


def rfc_prose(bands: list[Band], edge: float, page: Page) -> list[Draft]:
    """Read bands as one column of paragraphs: a wide gap only parts a term from its definition."""
    lines = runs_in(map(one_line, bands))
    paragraphs = grouped(lines, lambda paragraph, line: _continues(paragraph[-1], line, edge))
    return [draft_of(paragraph, edge, page) for paragraph in paragraphs]


def _continues(above: TextRun, line: TextRun, edge: float) -> bool:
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
    unfinished = not ends_sentence(above.text) or reads_on(above.text, line.text)
    return full or (above.right > 0.7 * edge and unfinished)


def table_at(
    bands: list[Band], index: int, margin: float, page: Page
) -> tuple[list[Draft], int] | None:
    """The rows of the framed table that starts with that band, and how many bands it has."""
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
    if max(map(len, inside)) < (2 if len(rows) > 1 else 3) or has_artwork(runs_in(inside)):
        return None
    return region_drafts(gather_tables(runs_in(inside), page), page), len(inside)


def add_typewritten_rfc(pages: list[Page], builder: DocumentBuilder) -> str | None:
    """Add the blocks of an RFC that is its plain text printed out, and return its title."""
    pages = [page for page in pages if page.runs]
    margin = left_of(run for page in pages for run in page.runs)
    texts = ["\n".join(character_grid(page.runs, margin)) + "\n\f\n" for page in pages]
    texts = [text.translate(_TYPED_QUOTES) for text in texts]
    ends = list(accumulate(map(len, texts)))
    document = parse_rfc("".join(texts))
    for block in document.blocks:
        pieces = [Piece(line.text, pages[bisect(ends, line.start)].number) for line in block.lines]
        builder.add(block.kind, pieces, block.section, level=block.level, row=block.row)
    return document.title
