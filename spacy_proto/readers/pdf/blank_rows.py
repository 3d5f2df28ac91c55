"""Keeps a name with a blank answer, and a band between rows, in its table."""

from itertools import groupby, pairwise

from . import patterns
from .model import Draft, Page
from .row_text import cell_of, row_of
from .table_columns import share_aligned

_MOST_LINES = 3


def with_blank_rows(drafts: list[Draft], page: Page) -> list[Draft]:
    """Make rows of the short paragraphs that stand in a table's first column, at its pitch."""
    groups = [list(group) for _, group in groupby(drafts, key=lambda draft: draft.kind == "row")]
    for index, (rows, texts) in enumerate(pairwise(groups)):
        if rows[-1].kind != "row" or rows[-1].cells[0].boxed or texts[0].kind == "row":
            continue
        after = groups[index + 2][:2] if index + 2 < len(groups) else []
        known = [cell for row in rows[-6:] for cell in row.cells]
        if after and share_aligned(after[0].cells, known) < 0.5:
            after = []
        pairs = [*pairwise(rows[-4:]), *pairwise(after)] or [*pairwise(texts[-1:] + after)]
        widest = max((below.box.top - above.box.bottom for above, below in pairs), default=0.0)
        above = rows[-1]
        for place, text in enumerate(texts):
            gap = text.box.top - above.box.bottom
            if not 0 < gap < widest + 0.4 * text.font.size or not _is_name(text, rows[-6:], after):
                break
            if any(each.box.top < text.box.bottom for each in texts[place + 1 : place + 2]):
                break  # its answer stands beside it
            above = texts[place] = row_of([cell_of([text], page)], [[text]], text.box)
    return [draft for group in groups for draft in group]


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
