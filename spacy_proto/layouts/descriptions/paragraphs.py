"""The text around the figures, as headings, entries and plain paragraphs with their sentences."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import Literal, NamedTuple

from spacy_proto.model.document import join_lines
from spacy_proto.text.sentences import sentence_ranges

from ..common.letters import squeezed
from ..common.sheet import SheetLine
from ..common.titles import heading_title
from . import patterns
from .entries import (
    continues_paragraph,
    entry_head,
    has_marker,
    is_tabular,
    without_marker,
    wrapped_name,
)
from .ruled_tables import is_border, opens_row, read_row, starts_with_bar

_LONGEST_PARAGRAPH = 40
_LONGEST_LINE = 400


class ParagraphSentence(NamedTuple):
    """A sentence, and the index in the sheet of the line on which it starts."""

    line: int
    text: str


@dataclass(eq=False)
class Paragraph:
    """A heading, an entry such as "Length: 16 bits", a table's row, or plain prose.

    `head` is the title, or the name that it starts with. Headings and rows have no `prose` lines.
    """

    kind: Literal["heading", "entry", "row", "prose"]
    lines: range
    head: str
    text: str
    prose: Sequence[SheetLine] = ()

    @cached_property
    def sentences(self) -> tuple[ParagraphSentence, ...]:
        """The sentences. What follows the colon of "Name: The ..." counts as one too."""
        if not self.prose:
            return ()
        text = self._prose_text()
        starts = {0, *(start for start, _ in sentence_ranges(text))}
        starts.update(found.end() for found in patterns.COLON_BEFORE_SENTENCE.finditer(text))
        first = self.lines.stop - len(self.prose)
        return tuple(
            ParagraphSentence(
                first + text.count("\n", 0, start), join_lines(text[start:stop].split("\n"))
            )
            for start, stop in pairwise([*sorted(starts), len(text)])
        )

    @cached_property
    def letters(self) -> str:
        """The prose reduced to its letters, for a quick test of whether it may hold a name."""
        return squeezed(self._prose_text()) if self.prose else ""

    @property
    def leads_in(self) -> bool:
        """Whether it only introduces what follows, as "The format is:" does."""
        return 0 < len(self.sentences) <= 2 and self.sentences[-1].text.endswith(":")

    def _prose_text(self) -> str:
        texts = [without_marker(self.prose[0]), *(line.text for line in self.prose[1:])]
        return "\n".join([each[:_LONGEST_LINE] for each in texts])


class Paragraphs:
    """A document's paragraphs, read on demand, since most of them are near no figure."""

    def __init__(self, sheet: Sequence[SheetLine], figures: Sequence[range]) -> None:
        self.sheet = sheet
        self.drawn = {index for figure in figures for index in figure}
        self._head = cache(partial(entry_head, sheet))
        self._paragraphs: dict[int, Paragraph | None] = {}

    def at(self, index: int) -> Paragraph | None:
        """The paragraph that starts on a line."""
        if index not in self._paragraphs:
            opens = self._is_text(index) and self._opens(index)
            self._paragraphs[index] = self._read(index) if opens else None
        return self._paragraphs[index]

    def _is_text(self, index: int) -> bool:
        line = self.sheet[index]
        is_other = line.kind in ("caption", "matter") or index in self.drawn
        return not is_other and not is_border(line)

    def _opens(self, index: int) -> bool:
        line, before = self.sheet[index], self.sheet[index - 1]
        if line.row:
            return opens_row(self.sheet, index)
        if before.row:
            return True
        if not continues_paragraph(self.sheet, index) or not self._is_text(index - 1):
            return True
        if "heading" in (line.kind, before.kind):
            return line.opens_block
        if starts_with_bar(line) or starts_with_bar(before):
            return starts_with_bar(line) != starts_with_bar(before)
        return has_marker(line) or bool(self._head(index))

    def _read(self, first: int) -> Paragraph:
        sheet = self.sheet
        limit = min(first + _LONGEST_PARAGRAPH, len(sheet))
        row, later = sheet[first].row, range(first + 1, limit)
        if row:
            ends = (n for n in later if sheet[n].row is not row)
        else:
            ends = (n for n in later if not self._is_text(n) or self._opens(n))
        lines = range(first, next(ends, limit))
        self._paragraphs.update(dict.fromkeys(lines[1:]))
        if sheet[first].kind == "heading":
            title = heading_title(join_lines(sheet[index].text for index in lines))
            return Paragraph("heading", lines, title[:_LONGEST_LINE], title)
        if row:
            head, text = read_row(row)
            return Paragraph("row", lines, "" if row.is_header else head[:_LONGEST_LINE], text)
        if starts_with_bar(sheet[first]):  # part of a picture
            return Paragraph("row", lines, "", "")
        head = self._head(first) or ""
        if head and is_tabular(sheet[first]):
            return Paragraph("row", lines, head, self._text(lines, head))
        is_bare = bool(head) and without_marker(sheet[first]).rstrip(":") == head and len(lines) > 1
        prose = sheet[first + is_bare : lines.stop]
        return Paragraph("entry" if head else "prose", lines, head, self._text(lines, head), prose)

    def _text(self, lines: range, head: str) -> str:
        first, *others = self.sheet[lines.start : lines.stop]
        texts = [line.text for line in others]
        if head and texts and (wrapped := wrapped_name(self.sheet, lines.start)):
            beside = without_marker(first).partition("  ")[2]
            return join_lines([head, beside, wrapped[1], *texts[1:]])
        return join_lines([without_marker(first), *texts])
