"""Indents and wraps blocks as an RFC's text form does, where indentation shows the structure."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from spacy_proto.model.document import BlockKind, Line

from ..common.artwork import reads_as_prose, split_artwork
from ..common.builder import DocumentBuilder, Piece
from ..common.grouping import grouped
from ..common.markup import MarkupBlock
from ..common.paragraphs import USUAL_WIDTH, has_marker
from . import patterns
from .inline import XmlWord

MARGIN = 3
_DEEPEST_INDENT = 48
_BULLET_COLUMN = 6  # where the layout code puts an item's text, as its marker is left out


class Typesetter(DocumentBuilder):
    def __init__(self) -> None:
        super().__init__()
        self.section: str | None = None
        self.list_depth = 0
        self._label: list[XmlWord] = []
        self._label_indent = 0

    def label(self, words: list[XmlWord], indent: int) -> None:
        """Hold a term or a list's marker, to share its line with the paragraph that comes next."""
        self.end_label()
        self._label, self._label_indent = words, indent

    def end_label(self) -> None:
        """Write a held term as a paragraph of its own, or drop a held marker."""
        label, self._label = self._label, []
        if not _is_marker(label):
            self.paragraph(label, self._label_indent)

    def paragraph(self, words: list[XmlWord], indent: int, kind: BlockKind = "paragraph") -> None:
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
        level = {"bullet": max(self.list_depth, 1), "paragraph": self.list_depth or None}.get(kind)
        self.add(kind, pieces, self.section, level=level)

    def rows(self, rows: Sequence[MarkupBlock], indent: int) -> None:
        self.end_label()
        margin = " " * min(indent, _DEEPEST_INDENT)
        for each in rows:
            pieces = [piece._replace(text=margin + piece.text) for piece in each.pieces]
            self.add("row", pieces, self.section, row=each.row)

    def heading(self, text: str, number: int, level: int) -> None:
        self.end_label()
        self.add("heading", [Piece(text, None, number)], self.section, level=level)

    def artwork_or_prose(self, lines: Sequence[Piece], indent: int) -> None:
        """Add an <artwork>'s lines, as paragraphs where an author typed notes or descriptions."""
        for _, group in groupby(lines, key=lambda line: bool(line.text)):
            part = list(group)
            self.artwork(part, indent, "paragraph" if _is_prose(part) else "artwork")

    def line(self, kind: BlockKind, text: str, number: int, indent: int = 0) -> None:
        self.artwork([Piece(text, None, number)], indent, kind)

    def artwork(self, lines: Sequence[Piece], indent: int, kind: BlockKind = "artwork") -> None:
        """Add lines as they are. An empty line parts two blocks, as it does in plain text."""
        self.end_label()
        margin = " " * min(indent, _DEEPEST_INDENT)
        for _, part in groupby(lines, key=lambda line: bool(line.text)):
            pieces = [line._replace(text=margin + line.text.expandtabs()) for line in part]
            self.add(kind, pieces, self.section)


def _is_prose(pieces: list[Piece]) -> bool:
    lines = [Line(piece.text, 0) for piece in pieces]
    has_artwork = (is_artwork for is_artwork, _ in split_artwork(lines))
    return pieces[-1].text.endswith(".") and reads_as_prose(lines) and not any(has_artwork)


def _is_marker(label: list[XmlWord]) -> bool:
    return len(label) == 1 and has_marker(f"{label[0].text} x")


def _wrap(words: list[XmlWord], first_indent: int, indent: int) -> list[Piece]:
    """Wrap words. Line numbers rise by one at most: a leap would be taken for an empty line."""
    pieces = []
    runs = grouped(words, _must_share_line)
    line, number = " " * min(first_indent, _DEEPEST_INDENT) + _spaced(runs[0]), words[0].line
    for before, run in pairwise(runs):
        gap, text = _gap(before[-1], run[0]), _spaced(run)
        if len(line) + len(gap) + len(text) > USUAL_WIDTH:
            pieces.append(Piece(line, None, number))
            line = " " * min(indent, _DEEPEST_INDENT) + text
            number = max(number, min(run[0].line, number + 1))
        else:
            line += gap + text
    return [*pieces, Piece(line, None, number)]


def _must_share_line(words: list[XmlWord], word: XmlWord) -> bool:
    """Whether a line break before `word` would seem to cut a word, or to open a list's item."""
    is_joined = patterns.JOINS_NEXT_LINE.match(words[-1].text[-2:])
    return bool(is_joined or patterns.LIKE_LIST_MARKER.fullmatch(word.text))


def _spaced(words: list[XmlWord]) -> str:
    rest = (_gap(before, word) + word.text for before, word in pairwise(words))
    return words[0].text + "".join(rest)


def _gap(before: XmlWord, word: XmlWord) -> str:
    """The space between two words, which is double after a term and after a sentence."""
    has_stop = word.text[0].isupper() and patterns.SENTENCE_END.search(before.text[-3:])
    is_sentence_end = has_stop and not patterns.ABBREVIATION.fullmatch(before.text[:20])
    return "  " if word.is_set_off or is_sentence_end else " "
