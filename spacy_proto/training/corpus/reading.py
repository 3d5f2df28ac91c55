"""Reads the documents once: to give labelled rows their context, and to pool unlabelled rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from spacy_proto.layouts import find_layouts
from spacy_proto.model.layout import Layout
from spacy_proto.pipeline.cues import CONTEXT, block_contexts, field_contexts
from spacy_proto.readers import read_file
from spacy_proto.text.sentences import split_sentences

from ..project import ManifestEntry
from ..terminal import track
from .references import Row, digest, name_digest, row_key, squash
from .splits import held_out_keys

# The task of each pool of unlabelled rows, and the most rows that it holds.
POOLS = {
    "rfc": ("security", 40_000),
    "3gpp": ("security", 15_000),
    "vendor": ("claims", 50_000),
    "fields": ("fields", 25_000),
}
# How far a field's labelled description, or its labelled figure, may be from the one found.
_NEAR_LINES = 8


class DocumentRows(NamedTuple):
    sentences: list[Row]
    fields: list[Row]


def read_documents(
    entries: Sequence[ManifestEntry], folder: Path, labelled: Sequence[Row]
) -> dict[str, list[Row]]:
    """Place the labelled rows, and return the pools, which have no text of a held-out row."""
    by_document = defaultdict(list)
    for row in labelled:
        by_document[row.get("document")].append(row)
    held_out = held_out_keys(labelled)
    wanted = [each for each in entries if each.split == "train" or each.file in by_document]
    pools: dict[str, dict[tuple[str, object], Row]] = {name: {} for name in POOLS}
    with ProcessPoolExecutor() as workers:
        paths, kinds = [folder / each.file for each in wanted], [each.kind for each in wanted]
        results = workers.map(document_rows, paths, kinds)
        for entry, found in zip(track(wanted, "Reading"), results, strict=True):
            place_rows(by_document[entry.file], found)
            for row in [*found.sentences, *found.fields] if entry.split == "train" else ():
                if (key := row_key(row)) not in held_out:
                    pool = pools["fields" if "name" in row else entry.kind]
                    pool.setdefault((key, row.get("bits")), row)
    # In order of digest: a random sample that changes little when the readers do.
    return {
        name: sorted(pools[name].values(), key=lambda row: digest(row_key(row)))[:limit]
        for name, (_, limit) in POOLS.items()
    }


def document_rows(path: Path, kind: str) -> DocumentRows:
    blocks = read_file(path, kind).blocks
    sentences = [
        {"text": sentence.text, CONTEXT: context}
        for block, context in block_contexts(blocks, kind)
        for sentence in split_sentences(block)
    ]
    figures, _ = find_layouts(blocks)
    return DocumentRows(sentences, [row for each in figures for row in field_rows(each.layout)])


def field_rows(layout: Layout) -> list[Row]:
    """Make a row of each field. `near` has the lines of its figure and its description."""
    return [
        {
            "name": field.name,
            "bits": field.bits,
            "description": field.description and field.description.text,
            "near": [layout.first_line, field.description and field.description.line],
            CONTEXT: context,
        }
        for field, context in zip(layout.fields, field_contexts(layout), strict=True)
    ]


def place_rows(rows: Iterable[Row], document: DocumentRows) -> None:
    """Give each row that the document has its context, and as `read` the readers' text of it."""
    by_letters = {squash(each["text"]): each for each in reversed(document.sentences)}
    for row in rows:
        if "name" in row:
            found = next((each for each in document.fields if _is_same_field(row, each)), None)
        elif found := by_letters.get(letters := squash(row["text"])):
            row["read"] = found["text"]
        else:
            found = next((each for key, each in by_letters.items() if letters in key), None)
        if found:
            row[CONTEXT] = found[CONTEXT]


def _is_same_field(labelled: Row, found: Row) -> bool:
    line = labelled.get("line") or labelled["lines"][0]
    is_near = any(each and abs(each - line) <= _NEAR_LINES for each in found["near"])
    return is_near and name_digest(found["name"]) == name_digest(labelled["name"])
