"""Turns the bytes of a text format into the text that its parser reads."""

from collections.abc import Callable
from math import inf

from charset_normalizer import from_bytes

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Document, DocumentKind

from . import limits, patterns

# In order of preference. Left free, the library takes Windows-1252 for other code pages.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# Early RFCs are padded with NULs. UTF-16 without a byte order mark has more, as has binary data.
_MOST_CONTROL_SHARE = 1 / 3


def text_reader(
    parse: Callable[[str, DocumentKind | None], Document],
) -> Callable[[bytes, DocumentKind | None], Document]:
    """Make a reader of files out of a parser of text."""

    def read(data: bytes, kind: DocumentKind | None) -> Document:
        limits.check_markup_length(len(data))
        text = with_line_feeds(decode(data))
        limits.check_count(text.count("\n"), limits.MAX_LINES, "lines")
        text = without_overstrikes(text)
        if not text.strip():
            raise ReadError("the file is empty")
        return parse(text, kind)

    return read


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252. Raises `ReadError` for any other."""
    # Drawings and short lines of figures look odd in any encoding, so oddness must not decide.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    text = str(match)
    if match is None or len(patterns.NOT_TEXT.findall(text)) > _MOST_CONTROL_SHARE * len(text):
        raise ReadError(
            "not UTF-8, UTF-16 or Windows-1252 text, or a known format; "
            "if it is text, save it as UTF-8"
        )
    if match.encoding == "cp1252" and (garbled := patterns.UTF_8_AS_CP1252.search(text)):
        line = text.count("\n", 0, garbled.start()) + 1
        raise ReadError(f"line {line} is UTF-8, but other lines are not; save the file as UTF-8")
    return text


def with_line_feeds(text: str) -> str:
    return text if "\n" in text else text.replace("\r", "\n")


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
