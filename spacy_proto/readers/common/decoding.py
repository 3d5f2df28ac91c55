"""Turns the bytes of a text format into the text that its parser reads."""

from collections.abc import Callable
from dataclasses import replace

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind
from spacy_proto.model.results import DocWarning

from ..formats import Reader
from . import patterns
from .limits import check_text_length

# Some early RFCs hold a few NULs and stray bytes; binary data and UTF-16 hold far more.
_MAX_UNREADABLE_SHARE = 0.1


def text_reader(parse: Callable[[str, DocumentKind | None], Document]) -> Reader:
    """Make a reader of UTF-8 files out of a parser of text."""

    def read(data: bytes, kind: DocumentKind | None) -> Document:
        check_text_length(len(data))
        text = data.decode("utf-8-sig", errors="replace")
        if not text.strip():
            raise ReadError("the file is empty")
        if is_unreadable(text):
            raise ReadError("not UTF-8 text or a known format; if it is text, save it as UTF-8")
        text = with_line_feeds(without_overstrikes(text))
        document = parse(text, kind)
        message = "characters that are not UTF-8 stand as \ufffd ({} in all; this is the first)"
        return replace(document, warnings=(*stray_bytes(text, message), *document.warnings))

    return read


def is_unreadable(text: str) -> bool:
    return text.count("\0") + text.count("\ufffd") > _MAX_UNREADABLE_SHARE * len(text)


def with_line_feeds(text: str) -> str:
    """Convert a text whose lines all end in a bare carriage return."""
    return text if "\n" in text else text.replace("\r", "\n")


def stray_bytes(text: str, message: str) -> list[DocWarning]:
    """Warn at the first byte that was not decoded, if any. Their count fills "{}" in `message`."""
    first = text.find("\ufffd")
    if first < 0:
        return []
    line = text.count("\n", 0, first) + 1
    return [DocWarning("not-utf-8", message.format(text.count("\ufffd")), line=line)]


def without_overstrikes(text: str) -> str:
    """Apply backspaces and drop control codes, as a printer would. Lines keep their numbers."""
    lines = patterns.UNPRINTED.sub("", text).split("\n")
    return "\n".join(_apply_backspaces(line) if "\b" in line else line for line in lines)


def _apply_backspaces(line: str) -> str:
    """Apply backspaces: a letter is struck again to make it bold, and with "_" to underline it."""
    paper: dict[int, str] = {}
    column = 0
    for character in line:
        if character == "\b":
            column = max(column - 1, 0)
            continue
        if column not in paper or character not in "_ ":
            paper[column] = character
        column += 1
    return "".join(paper.values())
