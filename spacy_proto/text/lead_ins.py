"""Finds the text that leads into each item of a list.

    The lamp shall not:
    a) in a storm:
       1) blink.

The lead-in of "blink." has two links, "The lamp shall not:" and "in a storm:".
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from spacy_proto.model.document import Block

from . import list_patterns as patterns
from .sentences import split_sentences

Chain = tuple[str, ...]

# A lead-in is repeated for each sentence under it, so its length multiplies.
_LONGEST = 1000
_DEEPEST = 10
_WIDEST_MARGIN = 60
_LONGEST_TITLE = 100
# More paragraphs than these, with nothing to tie them to an item, have ended its list.
_MOST_LOOSE_PARAGRAPHS = 2


@dataclass
class _Item:
    """An item whose list has not ended. `column` is its marker's, where the text keeps that."""

    block: Block
    text: str
    depth: int
    column: int | None
    marker: str
    before: str = ""  # earlier items that are part of what it says: "if A; or" before "if B:"
    further: Block | None = None  # its latest paragraph after the first
    link: str | None = None

    @cached_property
    def title(self) -> str:
        """An item of one sentence, such as "Timer expiry.", heads its further paragraphs."""
        is_single = len(split_sentences(self.block)) == 1
        return shortened(f"{self.before} {self.text}".strip()) if is_single else ""

    def lead(self) -> str:
        """What it says to the items nested in it."""
        if self.link is None:
            opening = self.title if self.further else self.before
            sentence = _leading_sentence(self.further or self.block)
            self.link = shortened(f"{opening} {sentence}".strip())
        return self.link


def lead_in_chains(blocks: Sequence[Block], text: str) -> Iterator[Chain]:
    """Yield the links that lead into each block, outermost first. Only items have any."""
    lists = _Lists(text)
    for block in blocks:
        if block.kind == "heading":
            lists = _Lists(text, shortened(block.text))
            yield ()
        else:
            yield lists.add_item(block) if block.kind == "bullet" else lists.add_other(block)


def lead_in_text(chain: Chain) -> str | None:
    """Write a chain on one line. If that is too long, its longest links lose their middles."""
    links, room = list(chain), _LONGEST - len(": ") * len(chain)
    for done, index in enumerate(sorted(range(len(links)), key=lambda each: len(links[each]))):
        links[index] = shortened(links[index], room // (len(links) - done))
        room -= len(links[index])
    return " ".join([*map(_with_stop, links[:-1]), *links[-1:]]) or None


def with_lead_ins(sentences: Iterable[tuple[str | None, str]]) -> Iterator[str]:
    """Write each (lead-in, text) of a summary, with as much of the lead-in as is not yet said."""
    said: tuple[str, ...] = ()
    for lead_in, text in sentences:
        lead = _with_stop(lead_in) if lead_in else ""
        known = max((each for each in said if lead.startswith(each)), key=len, default="")
        yield f"{lead.removeprefix(known)} {text}".lstrip()
        said = lead, _with_stop(text), _with_stop(f"{lead} {text}")


def _with_stop(lead_in: str) -> str:
    """Give a title a colon, so that other text can follow it."""
    return lead_in if lead_in.endswith((*":：.;,?!",)) else f"{lead_in}:"


def is_title(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and not text.rstrip("\"”')").endswith((*".;,!?",))


class _Lists:
    """Follows the lists under one heading."""

    def __init__(self, text: str, heading: str = "") -> None:
        self._text = text
        self._root = heading
        self._open: list[_Item] = []  # the last item, after those that it is nested in
        self._items: list[str] = []  # all since the root
        self._gap: list[Block] = []  # what has followed the last item, and is not part of it

    def add_other(self, block: Block) -> Chain:
        if block.kind == "paragraph" and (owners := self._owners(block)):
            if patterns.NOTE.match(block.text) and not block.text.endswith(":"):
                return ()
            del self._open[owners:]
            self._open[-1].further, self._open[-1].link = block, None
            self._gap = []
            owner = self._open[-1]
            return (*self._chain(owners - 1), *filter(None, [owner.title]))
        if block.kind in ("paragraph", "row"):
            self._gap.append(block)
        return ()

    def add_item(self, block: Block) -> Chain:
        margin = patterns.INDENT_AND_MARKER.fullmatch(self._margin(block))
        column, marker = (len(margin[1]), margin[2]) if margin else (None, "")
        item = _Item(block, block.text, block.level or 0, column, marker)
        last = self._open[-1] if self._open else None
        if last and last.further and not self._gap and item.depth == 1 == len(self._open):
            # What seemed to go on with the last item may open the next list.
            self._gap = [last.further] if last.further.text.endswith(":") else []
        if self._gap:
            self._cross_gap(item)
            self._gap = []
        if not item.depth or self._is_flattened(item):
            item.depth = max(item.depth, self._guess_depth(item))
        sibling = None
        while self._open and (self._open[-1].depth >= item.depth or len(self._open) >= _DEEPEST):
            sibling = self._open.pop()
        if sibling and sibling.depth == item.depth:
            item.before = _shared_condition(sibling, item)
        chain = self._chain(len(self._open))
        self._open.append(item)
        self._items.append(item.text)
        return chain

    def _chain(self, items: int) -> Chain:
        return tuple(filter(None, [self._root, *(each.lead() for each in self._open[:items])]))

    def _margin(self, block: Block) -> str:
        """What stands on a block's first line before its first word."""
        line = block.lines[0]
        start = line.end - len(line.text.lstrip())
        return self._text[max(start - _WIDEST_MARGIN, 0) : start].rpartition("\n")[2].expandtabs()

    def _owners(self, paragraph: Block) -> int:
        """How many of the open items a paragraph is part of, by its level or its indentation."""
        if paragraph.level:
            return sum(item.depth <= paragraph.level for item in self._open)
        if not self._open or any(block.kind == "paragraph" for block in self._gap[-1:]):
            return 0
        indent = len(self._margin(paragraph))
        return sum(item.column is not None and item.column < indent for item in self._open)

    def _cross_gap(self, item: _Item) -> None:
        """Start a new list at `item`, unless the open one goes on past the gap before it."""
        said = [block for block in self._gap if not _is_aside(block)]
        if not self._open:
            is_past_table = self._gap[-1].kind == "row"
            leader = said[-1] if said else None
            if leader and not (is_past_table and not leader.text.endswith(":")):
                self._root = shortened(_leading_sentence(leader))
            return
        if not said or patterns.LATER_MARKER.fullmatch(item.marker):
            return
        leader = said[-1]
        parents = [each for each in self._open if each.depth < item.depth]
        is_outdented = self._open[0].column is not None
        if parents and not is_outdented:
            if leader.text.endswith(":"):
                parents[-1].further, parents[-1].link = leader, None
            return
        if self._is_interruption(said, item):
            return
        lead = _leading_sentence(leader)
        if leader.text[0].islower() and patterns.OPEN_END.search(self._items[-1][-4:]):
            # One sentence runs through both lists: "If: a) ...; b) ...; the lamp shall:".
            lead = " ".join([self._root, *self._items, lead]).strip()
        self._root, self._open, self._items = shortened(lead), [], []

    def _is_interruption(self, said: Sequence[Block], item: _Item) -> bool:
        """Whether paragraphs between two items only interrupt one list."""
        text = said[-1].text
        if text.lower().rstrip(",:") in ("and", "or", "and/or"):
            return True
        if any(patterns.ANNOUNCEMENT.search(_leading_sentence(block)) for block in said):
            return False
        # A paragraph in lower case is the rest of an item, after a page break.
        if (is_title(text) and not text[0].islower()) or len(said) > _MOST_LOOSE_PARAGRAPHS:
            return False
        goes_on = item.column is None and (text[0].islower() or item.text[0].islower())
        return goes_on or bool(patterns.OPEN_END.search(self._items[-1][-4:]))

    def _is_flattened(self, item: _Item) -> bool:
        """Whether a converter has put "if A:" and its steps on one level."""
        if not self._open or item.column is not None:
            return False
        last = self._open[-1]
        is_bare_condition = last.text.endswith(":") and last.text[0].islower() and not last.further
        return last.block.level == item.depth and (last.depth > item.depth or is_bare_condition)

    def _guess_depth(self, item: _Item) -> int:
        """Tell the depth of an item that has no level, by its indentation or the punctuation."""
        if not self._open:
            return 1
        if item.column is not None:
            outer = [each.depth for each in self._open if (each.column or 0) < item.column - 1]
            return max(outer, default=0) + 1
        last = self._open[-1]
        if last.lead().endswith(":"):
            return last.depth + 1
        has_ended = last.text[0].islower() and (last.text.endswith(".") or item.text[0].isupper())
        opens = item.text.endswith(":") or _is_part_of_condition(item.text)
        return max(last.depth - (has_ended or (opens and not _is_part_of_condition(last.text))), 1)


def _is_aside(block: Block) -> bool:
    """Whether it is a note, a row or a figure's label, which lead in only by a colon."""
    text = block.text
    is_note = " " in text and bool(patterns.NOTE.match(text))  # "Note" alone is a list's title
    return not text.endswith(":") and (block.kind == "row" or is_note or len(text) == 1)


def _shared_condition(sibling: _Item, item: _Item) -> str:
    """Give "if A; or" for the item "if B:", "if A: …" for "else:", and "#1;" for "#2"."""
    if sibling.text[0] == item.text[0] == "#" and patterns.OPEN_END.search(sibling.lead()[-4:]):
        return "" if sibling.further or sibling.text.endswith(":") else sibling.lead()
    if not patterns.CONDITION_OF_ITEM.match(sibling.text) or not item.text[0].islower():
        return ""
    if patterns.OTHERWISE.match(item.text) and sibling.text.endswith(":"):
        return f"{sibling.lead()} …"
    return sibling.lead() if _is_part_of_condition(sibling.text) else ""


def _is_part_of_condition(text: str) -> bool:
    """True for "if A; or", but not for "if A, do this; and", which is a whole rule."""
    is_joined = patterns.CONDITION_OF_ITEM.match(text) and patterns.CONJUNCTION_AT_END.search(text)
    return bool(is_joined) and ", " not in text[:-6] and " shall " not in text


def _leading_sentence(block: Block) -> str:
    """The last sentence, unless only the one before it announces a list; both for "They are:"."""
    sentences = [each.text for each in split_sentences(block)[-2:]] or [""]
    if patterns.POINTS_ELSEWHERE.fullmatch(sentences[-1]):
        return sentences[0]
    if patterns.POINTS_BACK.fullmatch(sentences[-1]):
        return " ".join(sentences)
    return next(filter(patterns.ANNOUNCEMENT.search, reversed(sentences)), sentences[-1])


def shortened(text: str, size: int = _LONGEST) -> str:
    """Cut out the middle of a long text, but for a "shall not" that stands there."""
    if len(text) <= size:
        return text
    kept = size - len(" … not recommended … ")
    head = text[: kept // 3].rpartition(" ")[0]
    tail = text[kept // 3 - kept :].partition(" ")[2] or text[kept // 3 - kept :]
    around_cut = text[max(len(head) - 8, 0) : len(text) - len(tail) + 8]
    return " … ".join([head, *patterns.PROHIBITION.findall(around_cut)[-1:], tail]).strip()
