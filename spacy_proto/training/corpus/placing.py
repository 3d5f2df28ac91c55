"""Finds labelled rows among what the readers make of their documents, to give them a context."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from spacy_proto.layouts import find_layouts
from spacy_proto.pipeline.cues import CONTEXT, block_contexts, field_contexts
from spacy_proto.readers import read_file
from spacy_proto.text.sentences import split_sentences

from ..scoring.layout_cases import name_digest
from .references import Row, squash

# How far a field's labelled description, or its labelled figure, may be from the one found.
_NEAR_LINES = 8


class Contents(NamedTuple):
    """A document's sentences and fields as rows. A field's `near` are the lines it stands at."""

    sentences: list[Row]
    fields: list[Row]


def read_contents(path: Path, kind: str) -> Contents:
    blocks = read_file(path, kind).blocks
    sentences = [
        {"text": sentence.text, CONTEXT: context}
        for block, context in block_contexts(blocks, kind)
        for sentence in split_sentences(block)
    ]
    fields = [
        {
            "name": field.name,
            "bits": field.bits,
            "description": field.description and field.description.text,
            "near": [placed.layout.first_line, field.description and field.description.line],
            CONTEXT: context,
        }
        for placed in find_layouts(blocks)[0]
        for field, context in zip(placed.layout.fields, field_contexts(placed.layout), strict=True)
    ]
    return Contents(sentences, fields)


def place_rows(rows: Iterable[Row], contents: Contents) -> None:
    """Gives each row that is found its context, and as `read` the text that the readers give."""
    by_letters = {squash(each["text"]): each for each in reversed(contents.sentences)}
    for row in rows:
        if "name" in row:
            found = _field(row, contents.fields)
        elif found := by_letters.get(letters := squash(row["text"])):
            row["read"] = found["text"]
        else:
            found = next((each for key, each in by_letters.items() if letters in key), None)
        if found:
            row[CONTEXT] = found[CONTEXT]


def _field(row: Row, fields: Iterable[Row]) -> Row | None:
    line, name = row.get("line") or row["lines"][0], name_digest(row["name"])
    near = (
        field
        for field in fields
        if any(each and abs(each - line) <= _NEAR_LINES for each in field["near"])
    )
    return next((field for field in near if name_digest(field["name"]) == name), None)
