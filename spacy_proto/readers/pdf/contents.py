"""Finds tables of contents."""

from itertools import groupby, pairwise

from . import patterns
from .model import Draft


def has_leader(text: str) -> bool:
    """Whether a text ends in dots and a page number."""
    return bool(patterns.LEADER_AND_PAGE.search(text[-20:]))


def mark_contents(drafts: list[Draft]) -> None:
    """Mark all from a page's first entry to its last, as long ones wrap and chapters lack dots."""
    reached: int | None = None  # the last page number listed, while the contents go on
    for _, members in groupby(drafts, key=lambda draft: draft.page):
        page = list(members)
        titles = [i for i, each in enumerate(page) if patterns.CONTENTS_TITLE.fullmatch(each.text)]
        reached = 0 if titles else reached
        listed = enumerate(_listed_page(draft, reached) for draft in page)
        entries = {index: number for index, number in listed if number is not None}
        if _are_contents(entries, announced=reached is not None):
            for draft in page[min(*entries, *titles) : max(entries) + 1]:
                draft.kind = "matter"
            reached = entries[max(entries)]
        else:
            reached = None


def _listed_page(draft: Draft, reached: int | None) -> int | None:
    text = draft.text
    if not (number := patterns.LAST_NUMBER.search(text[-5:])):
        return None
    in_own_cell = draft.kind == "row" and draft.cells[-1][-1][-1].text == number[0]
    rises = reached is not None and int(number[0]) >= reached
    return int(number[0]) if has_leader(text) or (in_own_cell and rises) else None


def _are_contents(entries: dict[int, int], announced: bool) -> bool:
    """Whether the numbers are many and keep rising, unlike a datasheet's values after dots."""
    if len(entries) < (2 if announced else 5) or len(entries) < 0.4 * (max(entries) - min(entries)):
        return False
    falls = sum(later < earlier for earlier, later in pairwise(entries.values()))
    return falls <= 0.1 * len(entries)
