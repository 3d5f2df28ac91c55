"""Tables of contents."""

import re
from itertools import groupby, pairwise

from .model import Draft

_LEADER = re.compile(r"(?:[.·…] ?){4} ?[\w-]{1,6}$")
_LAST_NUMBER = re.compile(r"(?<!\d)\d{1,4}$")
_TITLE = re.compile(r"(table of )?contents?|list of (figures|tables)", re.IGNORECASE)


def has_leader(text: str) -> bool:
    return bool(_LEADER.search(text[-20:]))


def mark_contents(drafts: list[Draft]) -> None:
    """Marks from a page's first entry to its last, as long entries wrap and chapters lack dots."""
    reached: int | None = None  # the last page number listed, while the contents go on
    for _, members in groupby(drafts, key=lambda draft: draft.page):
        page = list(members)
        titles = [index for index, draft in enumerate(page) if _TITLE.fullmatch(draft.text)]
        reached = 0 if titles else reached
        entries = {
            index: number
            for index, draft in enumerate(page)
            if (number := _listed_page(draft, reached)) is not None
        }
        if _list_pages(entries, announced=reached is not None):
            for draft in page[min(*entries, *titles) : max(entries) + 1]:
                draft.kind = "matter"
            reached = entries[max(entries)]
        else:
            reached = None


def _listed_page(draft: Draft, reached: int | None) -> int | None:
    text = draft.text
    if not (number := _LAST_NUMBER.search(text[-5:])):
        return None
    if has_leader(text):
        return int(number[0])
    in_own_cell = draft.kind == "row" and draft.cells[-1][-1][-1].text == number[0]
    return (
        int(number[0])
        if in_own_cell and reached is not None and int(number[0]) >= reached
        else None
    )


def _list_pages(entries: dict[int, int], announced: bool) -> bool:
    """Datasheets lead the eye to a value with dots too, but their values do not keep rising."""
    if len(entries) < (2 if announced else 5) or len(entries) < 0.4 * (max(entries) - min(entries)):
        return False
    falls = sum(later < earlier for earlier, later in pairwise(entries.values()))
    return falls <= 0.1 * len(entries)
