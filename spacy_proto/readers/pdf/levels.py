"""Finds each heading's rank and the depth of each list item and its further paragraphs."""

from . import patterns
from .model import Draft, Font

_SAME_INDENT = 0.6  # ems; the text after "10." starts later than that after "9."


def assign_levels(drafts: list[Draft]) -> None:
    headings: list[Draft] = []  # those that are still open, from the outermost
    items: list[Draft] = []
    body_left = 0.0  # of the last paragraph outside a list; bullets may hang in its margin
    for draft in drafts:
        if draft.kind == "heading":
            draft.level = _rank(draft, headings)
            headings = [each for each in headings if (each.level or 0) < draft.level] + [draft]
            items = []
        elif draft.kind == "bullet":
            if items and (draft.page != items[-1].page or draft.box.top < items[-1].box.top):
                shift = _shift_at_break(draft, items)
                for item in items:
                    item.first_left += shift
            reach = draft.first_left - _SAME_INDENT * draft.font.size
            items = [item for item in items if item.first_left < reach] + [draft]
            draft.level = len(items)
        elif draft.kind == "paragraph" and not draft.aside:
            reach = draft.first_left + _SAME_INDENT * draft.font.size
            items = [item for item in items if item.first_left < reach]
            slack = _SAME_INDENT * draft.font.size
            is_under_item = items and draft.first_left - items[-1].first_left < slack
            if is_under_item and draft.first_left > body_left + slack:
                draft.level = len(items)
            else:
                body_left = draft.first_left


def _rank(heading: Draft, outer: list[Draft]) -> int:
    """The parts of the heading's number, or else one more than the last heading in larger type."""
    if match := patterns.SECTION_NUMBER.match(heading.text):
        return 1 if match[1] else match[2].count(".") + 1
    if heading.section and heading.text.startswith(f"{heading.section} "):
        return heading.section.count(".") + 1
    rank = 1
    for each in outer:
        if _weight(each.font) < _weight(heading.font):
            break
        rank = (each.level or 0) + (_weight(each.font) > _weight(heading.font))
    return rank


def _weight(font: Font) -> tuple[int, bool]:
    return round(2 * font.size), font.bold


def _shift_at_break(item: Draft, above: list[Draft]) -> float:
    """In a new column or page, an item is level with the last one that has its kind of marker."""
    alike = [each for each in above if _marker_kind(each) == _marker_kind(item)]
    shifts = [item.first_left - each.first_left for each in alike or above[:1]]
    if min(map(abs, shifts)) < 2 or (not alike and item.page != above[-1].page):
        return 0.0
    return shifts[0]


def _marker_kind(item: Draft) -> str:
    return "".join("1" if c.isdigit() else "a" if c.isalpha() else c for c in item.marker[-2:])
