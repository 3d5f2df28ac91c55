"""Turns the bytes of a text format into the text that its parser reads."""

from collections.abc import Callable
from dataclasses import replace

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind
from spacy_proto.model.results import DocWarning

from . import patterns
from .limits import check_text_length

# Some early RFCs hold a few NULs and stray bytes; binary data and UTF-16 hold far more.
_MAX_UNREADABLE_SHARE = 0.1


def text_reader(
    parse: Callable[[str, DocumentKind | None], Document],
) -> Callable[[bytes, DocumentKind | None], Document]:
    """Make a reader of UTF-8 files out of a parser of text."""

    def read(data: bytes, kind: DocumentKind | None) -> Document:
        check_text_length(len(data))
        text, warnings = check_decoded(data.decode("utf-8-sig", errors="replace"), "UTF-8")
        if not text.strip():
            raise ReadError("the file is empty")
        document = parse(without_overstrikes(text), kind)
        return replace(document, warnings=(*warnings, *document.warnings))

    return read


def check_decoded(text: str, encoding: str) -> tuple[str, list[DocWarning]]:
    """Refuse binary data, warn of bytes that were not decoded, and end lines with line feeds."""
    count = text.count("\ufffd")
    if count + text.count("\0") > _MAX_UNREADABLE_SHARE * len(text):
        raise ReadError(f"not {encoding} text or a known format; if it is text, save it as UTF-8")
    text = text if "\n" in text else text.replace("\r", "\n")
    if not count:
        return text, []
    line = text.count("\n", 0, text.find("\ufffd")) + 1
    place = f"{count} in all; this is the first"
    message = f"characters that are not {encoding} stand as \ufffd ({place})"
    return text, [DocWarning("not-utf-8", message, line=line)]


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
