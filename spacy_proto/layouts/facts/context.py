"""The text in which the facts about one layout are looked for."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from spacy_proto.model.document import PROSE_KINDS, Line, join_lines
from spacy_proto.text.sentences import sentences_in

from ..common.letters import letters_of
from ..common.names import name_key
from ..common.placed import PlacedLayout
from ..common.sheet import SheetLine
from .field_names import is_headed_by
from .values.tables import CodeTables

# The bounds keep the work on a layout constant, however long its section is.
_LINES_BEFORE = 40
_LINES_AFTER = 200
_ENTRY_LINES = 120
_LINES_BEFORE_MENTION = 3


class PlacedSentence(NamedTuple):
    """A sentence, and the line on which it starts."""

    text: str
    line: Line


class Context:
    """The text around a layout. `figure` is its lines, and `reach` those up to its neighbours'."""

    def __init__(
        self,
        placed: PlacedLayout,
        sheet: Sequence[SheetLine],
        figure: range,
        reach: range,
        tables: CodeTables,
    ) -> None:
        self.evidence = placed.evidence
        self.layout = placed.layout
        self.sheet = sheet
        self.figure = figure
        self.reach = reach
        self.tables = tables
        self._starts = [
            _index_at(sheet, shown.passage.first.start) if shown.passage else None
            for shown in self.evidence
        ]
        self._sentences: dict[int, list[PlacedSentence]] = {}

    def entry(self, index: int) -> Sequence[SheetLine]:
        """The lines from a field's description to the next one, heading or figure.

        They hold the lists and tables that follow the description, and maybe other matter too.
        """
        start = self._starts[index]
        if start is None:
            return []
        bounds = [*self._starts, self.figure.start, self.reach.stop, start + _ENTRY_LINES]
        stop = min(len(self.sheet), *(bound for bound in bounds if bound and bound > start))
        lines = self.sheet[start:stop]
        ends = (
            n for n, line in enumerate(lines) if n and line.kind == "heading" and line.opens_block
        )
        return lines[: next(ends, len(lines))]

    def description_of(self, index: int) -> list[PlacedSentence]:
        """The sentences of a field's description."""
        passage, start = self.evidence[index].passage, self._starts[index]
        if passage is None or start is None:
            return []
        if index not in self._sentences:
            before = self.sheet[max(start - _LINES_BEFORE_MENTION, 0) : start]
            lines = [*before, *self.entry(index)]
            self._sentences[index] = list(_sentences_on(passage.text, lines, len(before)))
        return self._sentences[index]

    def own_description(self, index: int) -> list[PlacedSentence]:
        """The same, but none if the description only mentions the field by the way."""
        sentences, name = self.description_of(index), self.layout.fields[index].name
        return sentences if sentences and is_headed_by(sentences[0].text, name) else []

    @cached_property
    def name_counts(self) -> Counter[str]:
        return Counter(name_key(field.name) for field in self.layout.fields)

    @cached_property
    def prose(self) -> list[PlacedSentence]:
        """The sentences of the layout's section, from the layout before it to the one after."""
        return self.prose_in(self.reach, self.layout.section)

    def prose_in(self, reach: range, section: str | None) -> list[PlacedSentence]:
        """The sentences of a section that stand in these lines of the sheet."""
        paragraphs: list[list[SheetLine]] = []
        for line in self.sheet[reach.start : reach.stop]:
            if line.kind in PROSE_KINDS and line.section == section:
                if line.opens_block or not paragraphs:
                    paragraphs.append([])
                paragraphs[-1].append(line)
        return [
            sentence
            for lines in paragraphs
            for sentence in _sentences_on(join_lines(line.text for line in lines), lines, 0)
        ]


def contexts(layouts: Sequence[PlacedLayout], sheet: Sequence[SheetLine]) -> Iterator[Context]:
    figures = [_figure(placed, sheet) for placed in layouts]
    tables = CodeTables(sheet)
    for number, (placed, figure) in enumerate(zip(layouts, figures, strict=True)):
        before = figures[number - 1].stop if number else 0
        after = figures[number + 1].start if number + 1 < len(figures) else len(sheet)
        start = max(before, figure.start - _LINES_BEFORE)
        reach = range(start, min(after, figure.stop + _LINES_AFTER))
        yield Context(placed, sheet, figure, reach, tables)


def _figure(placed: PlacedLayout, sheet: Sequence[SheetLine]) -> range:
    """The lines from the first cell to the last; none for a grid, which is not in the sheet."""
    starts = [shown.cell.start for shown in placed.evidence]
    first = bisect_left(sheet, min(starts), key=lambda line: line.source.end)
    return range(first, bisect_right(sheet, max(starts), key=lambda line: line.source.start))


def _index_at(sheet: Sequence[SheetLine], position: int) -> int:
    return bisect_left(sheet, position, key=lambda line: line.source.start)


def _sentences_on(text: str, lines: Sequence[SheetLine], first: int) -> Iterator[PlacedSentence]:
    """Split a text that was made of the lines, and starts on the line `first` or just before."""
    whole, ends = "", []
    for line in lines:
        whole += letters_of(line.text)
        ends.append(len(whole))
    position = ends[first - 1] if first else 0
    for number, sentence in enumerate(sentences_in(text)):
        letters = letters_of(sentence)
        if number:
            found = whole.find(letters[:40], position)
        else:
            found = whole.rfind(letters[:40], 0, ends[first] + 40)
        position = found if found >= 0 else position
        yield PlacedSentence(
            sentence, lines[min(bisect_right(ends, position), len(lines) - 1)].source
        )
        position += len(letters) if found >= 0 else 0
