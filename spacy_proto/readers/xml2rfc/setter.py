"""Sets blocks in the columns of the text form, where indentation shows what belongs to what."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from spacy_proto.model.document import BlockKind, Line

from ..common.artwork import reads_as_prose, split_artwork
from ..common.builder import DocumentBuilder, Piece
from ..common.paragraphs import USUAL_WIDTH, has_marker
from .inline import Word

MARGIN = 3
_DEEPEST_INDENT = 48
_BULLET_COLUMN = 6  # where the layout code puts an item's text, as its marker is left out
_JOINS_NEXT_LINE = re.compile(r"\w[-/]")
_LIKE_A_MARKER = re.compile(r"[-*+o]|\(?(?:\d[\d.]*|[a-zA-Z]|[ivx]{2,4})[.)]|\d+\.[\d.]+")
_SENTENCE_END = re.compile(r"""[a-z0-9)\]"][.?!]["')]?$""")
_ABBREVIATION = re.compile(r"\W*(?:(?:\w\.){2,}|(?:[A-Z][a-z]{1,2}|vs|cf|al|etc)\.)")


class Setter:
    def __init__(self) -> None:
        self.builder = DocumentBuilder()
        self.section: str | None = None
        self._label: list[Word] = []
        self._label_indent = 0

    def label(self, words: list[Word], indent: int) -> None:
        """A term or a list's marker, which shares its line with the paragraph that comes next."""
        self.end_label()
        self._label, self._label_indent = words, indent

    def end_label(self) -> None:
        if self._label:
            label, self._label = self._label, []
            if not _is_marker(label):
                self.paragraph(label, self._label_indent)

    def paragraph(self, words: list[Word], indent: int, kind: BlockKind = "paragraph") -> None:
        if not words:
            return
        if kind != "paragraph":
            self.end_label()
        label, self._label = self._label, []
        if _is_marker(label):
            first, *rest = _wrap(words, indent, indent)
            text = first.text[min(indent, _BULLET_COLUMN) :]
            kind, pieces = "bullet", [first._replace(text=text), *rest]
        elif label:
            entry = [*label, words[0]._replace(is_set_off=True), *words[1:]]
            pieces = _wrap(entry, self._label_indent, indent)
        else:
            pieces = _wrap(words, indent, indent)
        self.builder.add(kind, pieces, self.section)

    def typed(self, lines: Sequence[Piece], indent: int) -> None:
        """Authors also type notes and whole descriptions into artwork."""
        for _, group in groupby(lines, key=lambda line: bool(line.text)):
            part = list(group)
            self.artwork(part, indent, "paragraph" if _is_prose(part) else "artwork")

    def line(self, kind: BlockKind, text: str, number: int, indent: int = 0) -> None:
        self.artwork([Piece(text, None, number)], indent, kind)

    def artwork(self, lines: Sequence[Piece], indent: int, kind: BlockKind = "artwork") -> None:
        """An empty line parts two blocks, as it does in plain text."""
        self.end_label()
        margin = " " * min(indent, _DEEPEST_INDENT)
        for _, part in groupby(lines, key=lambda line: bool(line.text)):
            pieces = [line._replace(text=margin + line.text.expandtabs()) for line in part]
            self.builder.add(kind, pieces, self.section)


def _is_prose(pieces: list[Piece]) -> bool:
    lines = [Line(piece.text, 0) for piece in pieces]
    return (
        pieces[-1].text.endswith(".")
        and reads_as_prose(lines)
        and not any(is_drawn for is_drawn, _ in split_artwork(lines))
    )


def _is_marker(label: list[Word]) -> bool:
    return len(label) == 1 and has_marker(f"{label[0].text} x")


def _wrap(words: list[Word], first_indent: int, indent: int) -> list[Piece]:
    """Line numbers rise by one at most, since a leap would be taken for an empty line."""
    pieces = []
    (_, first, number), *rest = _unbreakable_runs(words)
    line = " " * min(first_indent, _DEEPEST_INDENT) + first
    for gap, text, source_line in rest:
        if len(line) + len(gap) + len(text) > USUAL_WIDTH:
            pieces.append(Piece(line, None, number))
            line = " " * min(indent, _DEEPEST_INDENT) + text
            number = max(number, min(source_line, number + 1))
        else:
            line += gap + text
    return [*pieces, Piece(line, None, number)]


def _unbreakable_runs(words: list[Word]) -> list[tuple[str, str, int]]:
    """Each with the gap before it. A line must not seem to break a word or to open an item."""
    runs = [("", [words[0].text], words[0].line)]
    for before, word in pairwise(words):
        gap = "  " if _has_wide_gap(before.text, word) else " "
        if _JOINS_NEXT_LINE.match(before.text[-2:]) or _LIKE_A_MARKER.fullmatch(word.text):
            runs[-1][1].extend((gap, word.text))
        else:
            runs.append((gap, [word.text], word.line))
    return [(gap, "".join(parts), line) for gap, parts, line in runs]


def _has_wide_gap(before: str, word: Word) -> bool:
    """The text form has two spaces after a term and after a sentence."""
    return word.is_set_off or (
        word.text[0].isupper()
        and _SENTENCE_END.search(before[-3:]) is not None
        and not _ABBREVIATION.fullmatch(before[:20])
    )
