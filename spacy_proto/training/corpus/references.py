"""Labels by reference: a text's place and digest, in place of a text that is not ours to publish.

A text is found by its letters and digits alone, in a plain extraction of its page or lines, so
that references do not depend on the readers.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, cast

import srsly

from spacy_proto.model.document import join_lines

from .manifest import ProjectError

SCHEMA = 1
Row = dict[str, Any]

_ALPHANUMERIC = re.compile(r"[A-Za-z0-9]")
_OUTER_MARKS = re.compile(r"^([^A-Za-z0-9]*).*?([^A-Za-z0-9]*)$", re.DOTALL)
_MAX_MARKS = 4
_RFC_FURNITURE = re.compile(r".*\[[Pp]age \d+\]\s*$|\f?RFC[ -]?\d+\s{2,}.*\d{4}\s*$")
_IMAGE_LINK_OR_TAG = re.compile(r"!\[[^\]]*\]\([^)]*\)|(?<=\])\([^)]*\)|<[^>\n]*>")
_MARKUP = re.compile(r"\*\*|[`\\]|(?<=\s)\|(?=\s)")
_BROKEN_WORD = re.compile(r"(?<=[a-z])[-\u00ad]\n(?=[a-z])")


class _Source(NamedTuple):
    text: str
    squashed: str
    positions: list[int]  # of each squashed character in the text


def squash(text: str) -> str:
    """The lower-case letters and digits: what two extractions of one text have in common."""
    return "".join(_ALPHANUMERIC.findall(unicodedata.normalize("NFKC", text))).lower()


def digest(squashed: str) -> str:
    return blake2b(squashed.encode(), digest_size=6).hexdigest()


def row_key(row: Row) -> str:
    """Rows with the same key are the same row, whatever their documents."""
    return squash(row.get("text") or f"{row['name']} {row.get('description') or ''}")


def make_reference(row: Row, column: str, documents: Path) -> Row:
    """The row with its text, in `column`, replaced by where that stands in its document."""
    text = unicodedata.normalize("NFKC", row[column])
    squashed = squash(text)
    start = _source_of(row, documents).squashed.find(squashed)
    if start < 0 or not squashed:
        raise ProjectError(f"{row['document']} does not hold {text[:60]!r}")
    before, after = _OUTER_MARKS.findall(text)[0]
    marks = before[-_MAX_MARKS:], after[:_MAX_MARKS]
    place = {"start": start, "length": len(squashed), "digest": digest(squashed), "marks": marks}
    return {**{key: value for key, value in row.items() if key != column}, **place}


def recover(reference: Row, documents: Path) -> str | None:
    source, length = _source_of(reference, documents), reference["length"]
    # Another version of PyMuPDF may move the text within its page.
    for start in chain([reference["start"]], range(len(source.squashed) - length + 1)):
        if digest(source.squashed[start : start + length]) == reference["digest"]:
            text = source.text[source.positions[start] : source.positions[start + length - 1] + 1]
            if reference.get("page"):
                text = _BROKEN_WORD.sub("", text)
            before, after = reference["marks"]
            return join_lines(_MARKUP.sub("", before + text + after).split("\n"))
    return None


def read_references(path: Path) -> list[Row]:
    header, *rows = cast(Iterable[Row], srsly.read_jsonl(path))
    if header.get("schema") != SCHEMA:
        raise ProjectError(f'{path} must open with the line {{"schema": {SCHEMA}}}')
    return rows


def write_references(path: Path, rows: Iterable[Row]) -> None:
    srsly.write_jsonl(path, [{"schema": SCHEMA}, *rows])


def _source_of(row: Row, documents: Path) -> _Source:
    return _source(documents / row["document"], row.get("page"), tuple(row.get("lines", ())))


@lru_cache(maxsize=512)
def _source(path: Path, page: int | None, lines: tuple[int, ...]) -> _Source:
    if page:
        text = _pdf_pages(path)[page - 1]
    elif lines:
        wanted = _text(path).split("\n")[lines[0] - 1 : lines[1]]
        text = "\n".join(line for line in wanted if not _RFC_FURNITURE.match(line))
    else:
        text = _IMAGE_LINK_OR_TAG.sub(" ", _text(path))
    text = unicodedata.normalize("NFKC", text)
    positions = [match.start() for match in _ALPHANUMERIC.finditer(text)]
    return _Source(text, squash(text), positions)


def _text(path: Path) -> str:
    return path.read_bytes().decode("utf-8", errors="replace")


@lru_cache(maxsize=64)
def _pdf_pages(path: Path) -> list[str]:
    from spacy_proto.readers.pdf import plain_pages

    return plain_pages(path.read_bytes())
