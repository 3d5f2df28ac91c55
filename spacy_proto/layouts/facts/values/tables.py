"""The tables of codes that stand apart from the figures, as those of registries do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from spacy_proto.layouts.common.sheet import SheetLine
from spacy_proto.layouts.common.titles import heading_title, own_words
from spacy_proto.layouts.descriptions.places import is_within
from spacy_proto.model.document import Line
from spacy_proto.text.numerals import read_column

from . import list_patterns as patterns
from .lists import ValueList, find_value_lists
from .naming import name_in
from .owners import introduction

# The bounds keep the work on a field constant, however long the document is.
_MOST_SECTIONS = 2000
_MOST_TABLES = 60
_LONGEST_SECTION = 400


class Section(NamedTuple):
    number: str
    title: str
    lines: range


class CodeTable(NamedTuple):
    """A list of values. `label` is its opening sentence, its column headings and its caption."""

    listing: ValueList
    label: str
    section: Section


class CodePoint(NamedTuple):
    """A row of a registry."""

    value: int
    name: str
    line: Line
    table: CodeTable


class CodeTables:
    """A document's lists of values by section. A section is read when it is first asked for."""

    def __init__(self, sheet: Sequence[SheetLine]) -> None:
        self._sheet = sheet
        self.in_section = cache(self._read)

    @cached_property
    def sections(self) -> list[Section]:
        sheet = self._sheet
        starts: dict[str, int] = {}
        for index, line in enumerate(sheet):
            if line.kind == "heading" and line.section and len(starts) < _MOST_SECTIONS:
                starts.setdefault(line.section, index)
        stops = [*starts.values(), len(sheet)][1:]
        return [
            Section(number, heading_title(sheet[start].text), range(start, stop))
            for (number, start), stop in zip(starts.items(), stops, strict=True)
        ]

    def under(self, number: str) -> list[CodeTable]:
        """The tables of a section and of its subsections."""
        inside = (s for s in self.sections if s.number == number or is_within(s.number, number))
        return [table for section in inside for table in self.in_section(section)][:_MOST_TABLES]

    @cached_property
    def registries(self) -> list[CodeTable]:
        """The tables under headings such as "IANA Considerations" and "Message Types"."""
        tables: list[CodeTable] = []
        outer = None
        for section in self.sections:
            if not is_within(section.number, outer):
                outer = section.number if patterns.REGISTRY_TITLE.search(section.title) else None
            if outer or patterns.TITLE_OF_CODES.search(section.title):
                tables += self.in_section(section)
        return tables[:_MOST_TABLES]

    def code_points(self, name: str) -> list[CodePoint]:
        """The rows of the registries that have this name, but for words such as "option"."""
        return self._code_points.get(frozenset(own_words(name)), [])

    @cached_property
    def _code_points(self) -> dict[frozenset[str], list[CodePoint]]:
        rows = defaultdict(list)
        for table in self.registries:
            for row in code_points_in(table):
                rows[frozenset(own_words(row.name))].append(row)
        return rows

    def _read(self, section: Section) -> list[CodeTable]:
        lines = [self._sheet[index] for index in section.lines[:_LONGEST_SECTION]]
        return [
            CodeTable(listing, "  ".join(_labels(lines, listing)), section)
            for listing in find_value_lists(lines, len(lines[0].text), fewest=1)
        ]


def code_points_in(table: CodeTable) -> Iterator[CodePoint]:
    """The rows that name a value. "Bit 3" and "Figure 2" name none."""
    listing = table.listing
    is_of_values = not listing.word or patterns.VALUE_HEADING.fullmatch(listing.word)
    if is_of_values and not patterns.POSITION_HEADING.search(listing.header):
        values = read_column([each.numeral for each in listing.pairs], None, listing.header)
        for value, pair in zip(values or (), listing.pairs, strict=False):
            if own_words(name := name_in(pair.name)):
                yield CodePoint(value, name, pair.line, table)


def _labels(lines: Sequence[SheetLine], listing: ValueList) -> Iterator[str]:
    yield introduction(lines, listing)
    yield listing.header
    after = lines[listing.stop : listing.stop + 1]
    # In Word, a caption stands over its table.
    yield from (line.text for line in after if line.kind == "caption" and line.source.number)
