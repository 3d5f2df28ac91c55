"""Labels by reference: a text's place and digest, in place of a text that is not ours to publish.

A text is found by its letters and digits alone, in a plain extraction of its page or lines, so
that references do not depend on the readers. Where one file holds the extracted text of many 3GPP
specifications, `spec` names the one whose lines are meant.
"""

import json
import lzma
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast

import srsly

from spacy_proto.model.document import join_lines
from spacy_proto.rows.files import Row as Row

from .. import patterns
from ..project import ProjectError

SCHEMA = 1
_MAX_MARKS = 4


class _SearchedText(NamedTuple):
    """The page, lines or whole document in which a reference is looked for."""

    text: str
    squashed: str
    positions: list[int]  # of each squashed character in the text


def squash(text: str) -> str:
    """The lower-case letters and digits: what two extractions of one text have in common."""
    return "".join(patterns.ALPHANUMERIC.findall(unicodedata.normalize("NFKC", text))).lower()


def digest(squashed: str) -> str:
    """Twelve hexadecimal digits that identify a text without giving it away."""
    return blake2b(squashed.encode(), digest_size=6).hexdigest()


def name_digest(name: str) -> str:
    """Digest a field's name, ignoring case, punctuation, bracketed remarks and `= value`."""
    name, marks = name.lower(), patterns.NOT_ALPHANUMERIC
    return digest(marks.sub("", patterns.NAME_REMARK.sub("", name)) or marks.sub("", name))


def row_key(row: Row) -> str:
    """A row's squashed text, or name and description: equal for repeats in any documents."""
    return squash(row.get("text") or f"{row['name']} {row.get('description') or ''}")


def make_reference(row: Row, column: str, documents: Path) -> Row:
    """The row with its text, in `column`, replaced by where that stands in its document."""
    text = unicodedata.normalize("NFKC", row[column])
    squashed = squash(text)
    start = _passage_of(row, documents).squashed.find(squashed)
    if start < 0 or not squashed:
        raise ProjectError(f"{row['document']} does not hold {text[:60]!r}")
    before, after = patterns.OUTER_MARKS.findall(text)[0]
    marks = before[-_MAX_MARKS:], after[:_MAX_MARKS]
    place = {"start": start, "length": len(squashed), "digest": digest(squashed), "marks": marks}
    return {**{key: value for key, value in row.items() if key != column}, **place}


def recover(reference: Row, documents: Path) -> str | None:
    """The text that a reference points to, on one line, or None if its document lacks it."""
    passage, length = _passage_of(reference, documents), reference["length"]
    # Another version of PyMuPDF may move the text within its page.
    for start in chain([reference["start"]], range(len(passage.squashed) - length + 1)):
        if digest(passage.squashed[start : start + length]) == reference["digest"]:
            first, last = passage.positions[start], passage.positions[start + length - 1]
            text = passage.text[first : last + 1]
            if reference.get("page"):
                text = patterns.BREAK_IN_WORD.sub("", text)
            before, after = reference["marks"]
            return join_lines(patterns.MARKDOWN_MARK.sub("", before + text + after).split("\n"))
    return None


def read_references(path: Path) -> list[Row]:
    header, *rows = cast(Iterable[Row], srsly.read_jsonl(path))
    if header.get("schema") != SCHEMA:
        raise ProjectError(f'{path} must open with the line {{"schema": {SCHEMA}}}')
    return rows


def write_references(path: Path, rows: Iterable[Row]) -> None:
    srsly.write_jsonl(path, [{"schema": SCHEMA}, *rows])


def _passage_of(row: Row, documents: Path) -> _SearchedText:
    lines = tuple(row.get("lines", ()))
    return _read_passage(documents / row["document"], row.get("spec"), row.get("page"), lines)


@lru_cache(maxsize=512)
def _read_passage(
    path: Path, spec: str | None, page: int | None, lines: tuple[int, ...]
) -> _SearchedText:
    if page:
        text = _pdf_pages(path)[page - 1]
    elif lines:
        first, last = lines
        wanted = document_lines(path, spec)[first - 1 : last]
        text = "\n".join(line for line in wanted if not patterns.RFC_HEADER_OR_FOOTER.match(line))
    else:
        text = patterns.IMAGE_LINK_OR_TAG.sub(" ", plain_text(path))
    text = unicodedata.normalize("NFKC", text)
    positions = [match.start() for match in patterns.ALPHANUMERIC.finditer(text)]
    return _SearchedText(text, squash(text), positions)


@lru_cache(maxsize=8)
def document_lines(path: Path, spec: str | None) -> list[str]:
    """The lines that references count: a file's, or those of one specification in it."""
    return (specifications(path)[spec] if spec else plain_text(path)).split("\n")


def plain_text(path: Path) -> str:
    """A file's text with its line ends as they are, since references count them."""
    return path.read_bytes().decode("utf-8", errors="replace")


@lru_cache(maxsize=4)
def specifications(path: Path) -> dict[str, str]:
    """The text of each specification in a .jsonl.xz file, by its number."""
    with lzma.open(path) as file:
        return {row["spec"]: row["text"] for row in map(json.loads, file)}


@lru_cache(maxsize=64)
def _pdf_pages(path: Path) -> list[str]:
    from spacy_proto.readers.pdf.extract import plain_pages

    return plain_pages(path.read_bytes())
