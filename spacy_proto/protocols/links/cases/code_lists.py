"""Finds a document's lists of numbers with names, and those that belong to a type field."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from spacy_proto.layouts.facts.field_names import name_pattern
from spacy_proto.model.document import Block
from spacy_proto.model.protocol import Place, equal_to

from ..specification import Specification
from . import patterns, shapes
from .codes import BY_NAME, number
from .drafts import Codes, Draft
from .titles import MESSAGE, NamedValues, forms_of, is_other_level, kinds_in, name_words, own_words

MOST_LISTS = 200
_MOST_KNOWN = 30
_MOST_NAMED = 150
_LONGEST_LABEL = 200
_FEWEST_AGREEING = 2
_MOST_CELLS = 8
_TWO_BITS = [0, 1, 10, 11]  # "00" to "11" are a part of a type, and no types


class Entry(NamedTuple):
    """A row: its values from `low` to `high`, and its other cells."""

    low: int
    high: int
    cells: tuple[str, ...]
    at: Place

    @property
    def names(self) -> list[str]:
        return [
            cell
            for cell in self.cells
            if cell.lstrip('"')[:1].isalpha() and cell.lower() != "variable"
        ]


@dataclass(eq=False)
class CodeList:
    """`label` has the heading of its section, and the words just before it."""

    label: str
    heading: Block | None
    entries: list[Entry] = field(default_factory=list)

    @cached_property
    def names(self) -> list[tuple[int, str]]:
        return [(x.low, name) for x in self.entries if x.low == x.high for name in x.names[:2]]

    @cached_property
    def values(self) -> NamedValues:
        return NamedValues(self.names)


def code_lists(specification: Specification) -> list[CodeList]:
    found: list[CodeList] = []
    heading: Block | None = None
    lead: list[str] = []
    for block in specification.blocks:
        entries = list(_entries(block, specification.source))
        if block.kind == "heading":
            heading, lead = block, [""]
        elif not entries and not (block.row and found and not lead):
            lead = [*lead[-1:], block.text[-_LONGEST_LABEL:]]
        elif entries:
            if lead or not found:
                label = [heading.text if heading else "", *lead, _first_line(block)]
                found.append(CodeList("  ".join(label), heading))
            found[-1].entries += entries
            lead = []
    return [x for x in found if len(x.entries) > 1 and [e.low for e in x.entries] != _TWO_BITS]


def _first_line(block: Block) -> str:
    return block.lines[0].text.strip()[:_LONGEST_LABEL]


def _entries(block: Block, source: str | None) -> Iterator[Entry]:
    if block.kind in ("heading", "matter", "caption", "grid"):
        return
    if block.row:
        rows = [([cell.text for cell in block.row.cells], block.lines[0])]
    else:
        rows = [(patterns.BETWEEN_CELLS.split(x.text.strip()), x) for x in block.lines]
    for texts, line in rows:
        cells = [cell for text in texts[:_MOST_CELLS] if (cell := text.strip())]
        if len(cells) == 1 and (found := patterns.NAME_AND_NUMBER.fullmatch(cells[0])):
            cells = list(found.groups())
        numbers = ((n, patterns.NUMBER_CELL.fullmatch(cell)) for n, cell in enumerate(cells))
        index, found = next(((n, each) for n, each in numbers if each), (0, None))
        if not found or (len(cells) == 1 and block.kind == "paragraph" and block.lines[1:]):
            continue
        if patterns.UNIT.match(found[3] or ""):
            continue  # "8 octets" is an amount
        others = (*cells[:index], *filter(None, [found[3]]), *cells[index + 1 :])
        at = Place(source=source, line=line.number, page=line.page)
        entry = Entry(number(found[1]), number(found[2] or found[1]), others, at)
        if entry.names and not any(cell[0] == ";" for cell in cells):  # a dump has comments
            yield entry


class Listing:
    """All that the documents list as values of a general structure's type field."""

    def __init__(
        self, general: Draft, key: int, lists: Sequence[CodeList], drafts: Sequence[Draft] = ()
    ) -> None:
        """A list is also its own if it gives free values to several of the `drafts`."""
        self._key = key_field = general.fields[key]
        self._limit = 1 << (shapes.width(key_field) or 0)
        known = [(value, [name]) for value, name in key_field.values.items()]
        known += [
            (link.codes[key].ranges[0][0], link.case.titles)
            for link in general.cases
            if key in link.codes
        ]
        self.lists = [each for each in lists if _belongs(each, general, key, known)]
        if not known and _disagree(self.lists):
            self.lists = []  # as lists of subtypes do, of which each type has its own
        taken = {value for value, _ in known} | {x.low for each in self.lists for x in each.entries}
        body = general.fields[len(general.head) :][:1]
        plain = [*own_words(general.title), *(w for each in body for w in own_words(each.name))]
        below = _likely_items(general, key, drafts)
        forms = {form for draft in below for form in forms_of(draft.titles)}
        for each in (x for x in lists if x.values.has_any(forms)):
            # A subsection's list is of its own items' types.
            others = (x for x in below if not _is_in_part(x, each, general))
            named = {value for draft in others for value in each.values.named(draft.titles)}
            fewest = _FEWEST_AGREEING + (each.heading is not general.home)
            if len(named) >= fewest and named.isdisjoint(taken):
                self.lists.append(each)
                taken |= {entry.low for entry in each.entries}
        self._places = {x.low: x.at for each in reversed(self.lists) for x in each.entries}
        names = [*key_field.values.items(), *(x for each in self.lists for x in each.names)]
        self.values = NamedValues((x for x in names if x[0] < self._limit), plain)

    def has(self, value: int) -> bool:
        ranges = (x for each in self.lists for x in each.entries if x.high - x.low < _MOST_KNOWN)
        return value in self.values.words or any(x.low <= value <= x.high for x in ranges)

    def codes_of(self, draft: Draft) -> Codes | None:
        """The values that have the figure's name."""
        return self.codes_named(draft.titles)

    def codes_named(self, titles: Sequence[str]) -> Codes | None:
        values = self.values.named(titles)
        if not values:
            return None
        at = self._key.at if values[0] in self._key.values else self._places.get(values[0])
        return Codes(equal_to(*values), at, BY_NAME)

    def names(self) -> dict[int, str]:
        pairs = (pair for each in reversed(self.lists) for pair in reversed(each.names))
        return {value: name.rstrip(".") for value, name in pairs if value < self._limit}


def _likely_items(general: Draft, key: int, free: Sequence[Draft]) -> list[Draft]:
    """The figures that may be the values of a type-length-value format, by section or by kind."""
    is_tlv = general.has_body and general.length_near(key) is not None and general.is_bare(key)
    if not is_tlv or any(map(shapes.is_named_as_key, general.fields[:key])):
        return []
    is_told = general.kind != MESSAGE if general.kind else general.has_general_title
    alike = (x for x in free if x.stands_under(general) or (x.kind == general.kind and is_told))
    return list(islice((x for x in alike if x is not general and not x.link), _MOST_NAMED))


def _disagree(lists: Sequence[CodeList]) -> bool:
    """Whether several values have names with nothing in common in different lists."""
    seen: dict[int, set[str]] = {}
    pairs = (pair for each in lists for pair in each.values.words.items() if pair[1])
    return sum(seen.setdefault(value, words).isdisjoint(words) for value, words in pairs) > 1


def _is_in_part(draft: Draft, listed: CodeList, general: Draft) -> bool:
    chain = draft.around.headings
    inner = takewhile(lambda heading: heading is not general.home, chain[1:])
    return draft.stands_under(general) and any(heading is listed.heading for heading in inner)


def _belongs(
    listed: CodeList, general: Draft, key: int, known: Sequence[tuple[int, Sequence[str]]]
) -> bool:
    """Whether a list gives several known types their values, or names the field, and few differ."""
    found = [(value, listed.values.named(titles)) for value, titles in known[:_MOST_KNOWN]]
    agreed = len({value for value, values in found if value in values})
    differing = sum(bool(values) and value not in values for value, values in found)
    if agreed >= _FEWEST_AGREEING:
        return agreed > 2 * differing
    return differing <= agreed and _is_for(listed, general, key)


def _is_for(listed: CodeList, general: Draft, key: int) -> bool:
    """Whether the words over a list name the field. "Type" alone could be any field's name."""
    name = general.fields[key].name
    heading = listed.label.partition("  ")[0]
    if general.fields[key].values or is_other_level(
        general.kind, next(iter(kinds_in(heading)), None)
    ):
        return False
    if name.isupper() and len(name) > 2:
        return name in patterns.WORD.findall(heading)
    if not name_words(name):
        name = f"{general.kind} {name}"
    return bool(name_pattern(name).search(listed.label))
