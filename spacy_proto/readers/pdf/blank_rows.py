"""Keeps a name with a blank answer, and a band between rows, in its table."""

from itertools import dropwhile, pairwise, takewhile

from . import patterns
from .model import Draft, Page
from .row_text import cell_of, row_of
from .table_columns import share_aligned

_MOST_LINES = 3


def with_blank_rows(drafts: list[Draft], page: Page) -> list[Draft]:
    """Make rows of the short paragraphs that stand in a table's first column, at its pitch."""
    drafts = list(drafts)
    rows: list[Draft] = []  # the last few of the table
    for index, draft in enumerate(drafts):
        if (
            draft.kind != "row"
            and rows
            and _is_blank_row(draft, rows, drafts[index + 1 : index + 9])
        ):
            draft = drafts[index] = row_of([cell_of([draft], page)], [[draft]], draft.box)
        rows = [*rows[-7:], draft] if draft.kind == "row" else []
    return drafts


def _is_blank_row(text: Draft, rows: list[Draft], following: list[Draft]) -> bool:
    if rows[-1].cells[0].boxed:
        return False
    if following and following[0].box.top < text.box.bottom:
        return False  # its answer stands beside it
    after = list(takewhile(_is_row, dropwhile(lambda each: not _is_row(each), following)))[:2]
    if after and share_aligned(after[0].cells, [cell for row in rows for cell in row.cells]) < 0.5:
        after = []
    pairs = [*pairwise(rows), *pairwise(after)] or [*pairwise([text, *following[:1]])] * bool(after)
    widest = max((below.box.top - above.box.bottom for above, below in pairs), default=0.0)
    gap = text.box.top - rows[-1].box.bottom
    goes_on = bool(after) and after[0].box.top - text.box.bottom < 4 * (widest + text.font.size)
    return 0 < gap < widest + 0.4 * text.font.size and _is_name(text, rows, after * goes_on)


def _is_row(draft: Draft) -> bool:
    return draft.kind == "row"


def _is_name(text: Draft, rows: list[Draft], after: list[Draft]) -> bool:
    values = [row.cells[1].left for row in rows + after if len(row.cells) > 1]
    names = [row.cells[0] for row in rows + after]
    if text.kind != "paragraph" or len(text.pieces) > _MOST_LINES or not values:
        return False
    if text.box.right > max(values) or text.box.left < min(name.left for name in names) - 3:
        return False
    if patterns.CAPTION.match(text.text) or text.text.endswith(":" if after else (":", ".")):
        return False
    if text.font in {row.font for row in [rows[-1], *after] if not row.cells[-1].bold}:
        return True
    # A band would part the rows under it from their header. Names and values have none to lose.
    goes_on = bool(after) and not after[0].cells[-1].bold
    has_models = max(len(row.cells) for row in rows) > 2
    return goes_on and has_models and text.font.size < 1.2 * rows[-1].font.size
