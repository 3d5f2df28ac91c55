"""Gives headings their rank and list items their depth, by numbers, markers and indentation."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from string import ascii_lowercase
from typing import NamedTuple

from spacy_proto.model.document import Block

from ..common.numbers import from_roman
from ..common.paragraphs import indent_of
from ..common.patterns import LIST_OR_NOTICE_TITLE, UNDERLINE, USUAL_TITLE
from . import patterns

_DEEPEST = 10
_WIDEST_MARGIN = 120
_MOST_SLIP = 4  # columns by which the numbers of one list differ, as when set flush right


class _Item(NamedTuple):
    """`counts` has each way to read the marker: "i)" is the ninth letter, or the first numeral."""

    column: int
    marker: str
    counts: frozenset[tuple[str, int]]
    end: str
    is_value: bool = False  # its number says something, and so stays in the text


def with_levels(blocks: Iterable[Block], text: str) -> Iterator[Block]:
    """Set the levels of blocks that point into `text`, which still has the items' markers."""
    ranks = _Ranks()
    items: list[_Item] = []  # the last item, after those that it is nested in
    lead = ""
    for block in blocks:
        if block.kind == "heading":
            items = []
            block = replace(block, level=ranks.of(block))
        elif block.kind == "bullet":
            item = _read_item(block, text)
            depth = min(_count_parents(item, items), _DEEPEST - 1)
            if _is_value(item, items[depth : depth + 1], lead):
                item, block = item._replace(is_value=True), _with_marker(block, item.marker, text)
            items = [*items[:depth], item]
            stated = patterns.STATED_LEVEL.fullmatch(item.marker)
            block = replace(block, level=int(stated[1]) if stated else len(items))
        elif block.kind == "paragraph" and items and not patterns.NOTE.match(block.lines[0].text):
            indent = indent_of(block.lines[0])
            items = [item for item in items if item.column < indent]
        lead = block.lines[-1].text if block.lines else ""
        yield block


def _is_value(item: _Item, before: list[_Item], lead: str) -> bool:
    """Whether "(1)" gives a value, and does not only count. `before` is the list's last item."""
    if not patterns.BRACKETED_NUMBER.fullmatch(item.marker):
        # So does "7." where it opens the entry for a type field.
        is_number = item.marker.removesuffix(".").isdecimal()
        is_typed = patterns.TERM_FOR_TYPE.fullmatch(lead[-_WIDEST_MARGIN:])
        return is_number and bool(is_typed or any(each.is_value for each in before))
    if item.marker.strip("()") == "0" or any(each.is_value for each in before):
        return True
    return bool(patterns.LEADS_TO_VALUES.search(lead[-_WIDEST_MARGIN:]))


def _with_marker(block: Block, marker: str, text: str) -> Block:
    first, *others = block.lines
    start = text.rindex(marker, 0, first.start)
    return replace(
        block, lines=(replace(first, text=text[start : first.end], start=start), *others)
    )


class _Ranks:
    def __init__(self) -> None:
        self._numbered = 0  # the rank of the last numbered heading
        self._underlines: list[str] = []

    def of(self, heading: Block) -> int:
        if heading.section:
            self._numbered = heading.section.removesuffix(".0").count(".") + 1
            return self._numbered
        title = heading.text.lower().strip(" :-=")
        is_usual = USUAL_TITLE.fullmatch(title) or LIST_OR_NOTICE_TITLE.fullmatch(title)
        if is_usual or title.startswith(("appendix", "annex")):
            self._numbered = 0
            return 1
        if self._numbered or not (underline := UNDERLINE.fullmatch(heading.lines[-1].text)):
            return self._numbered + 1
        if underline[1] not in self._underlines:
            self._underlines.append(underline[1])
        return self._underlines.index(underline[1]) + 1


def _read_item(block: Block, text: str) -> _Item:
    first = block.lines[0]
    margin = text[max(first.start - _WIDEST_MARGIN, 0) : first.start].rpartition("\n")[2]
    margin = margin.rpartition("\f")[2].expandtabs()
    marker = "".join(margin.split()[-1:])  # a check box is part of the text, and leaves none
    column = len(margin.rstrip()) - len(marker) if marker else len(margin)
    return _Item(column, marker, _counts(marker), block.lines[-1].text[-1])


def _counts(marker: str) -> frozenset[tuple[str, int]]:
    name = marker.strip("().>")
    form = marker.replace(name, "")
    counts = set()
    if name[:1].isdecimal():
        counts.add((f"1{form}", int(name.rstrip(ascii_lowercase))))
    if form and len(name) == 1 and name.isalpha():
        counts.add((f"{'A' if name.isupper() else 'a'}{form}", ord(name.lower()) - ord("a") + 1))
    if form and name and not name.strip("ivx"):
        counts.add((f"i{form}", from_roman(name)))
    return frozenset(counts)


def _count_parents(item: _Item, items: list[_Item]) -> int:
    """How many of the open items a new one is nested in."""
    before = {(form, count - 1) for form, count in item.counts}
    shifts = [abs(each.column - item.column) for each in items]
    earlier = [depth for depth, each in enumerate(items) if before & each.counts]
    if earlier := [depth for depth in reversed(earlier) if shifts[depth] <= _MOST_SLIP]:
        return min(earlier, key=shifts.__getitem__)
    if beside := [depth for depth, shift in enumerate(shifts) if shift <= 1]:
        return _place_by_marker(item, items, beside)
    return sum(each.column < item.column for each in items)


def _place_by_marker(item: _Item, items: list[_Item], beside: list[int]) -> int:
    """Where indentation was lost, as in 3GPP's text, "1)" under "b)" opens a list of its own."""
    last = items[-1]
    firsts = {form for form, count in item.counts if count == 1}
    alike = [depth for depth in beside if (firsts or _forms(item)) & _forms(items[depth])]
    if beside[-1] < len(items) - 1 or (alike and item.column):
        return (alike or beside)[-1]
    if not alike:
        is_nested = firsts or (not item.counts and (last.counts or last.end == ":"))
        return len(items) if is_nested else beside[-1]
    if last.end == ":" and (firsts or not (item.counts or item.end == ":")):
        return len(items)
    has_ended = len(alike) > 1 and not item.counts and (last.end == "." or item.end == ":")
    return alike[-2] if has_ended else alike[-1]


def _forms(item: _Item) -> set[str]:
    return {form for form, _ in item.counts} or {item.marker}
