"""Reads the documents once: to give labelled rows their context, and to pool unlabelled rows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import filterfalse, islice
from pathlib import Path
from typing import NamedTuple

from spacy_proto.layouts import find_layouts
from spacy_proto.model.document import Document
from spacy_proto.model.layout import Layout
from spacy_proto.pipeline.cues import CONTEXT, block_contexts, field_contexts
from spacy_proto.readers import read_file
from spacy_proto.readers.common.builder import DocumentBuilder, Piece
from spacy_proto.text.lead_ins import lead_in_chains, lead_in_text
from spacy_proto.text.sentences import split_sentences

from .. import patterns
from ..project import ManifestEntry
from ..terminal import track
from .references import Row, digest, name_digest, row_key, specifications, squash
from .splits import HeldOut

# The task of each pool of unlabelled rows, and the most rows that it holds.
POOLS = {
    "rfc": ("security", 15_000),
    "3gpp": ("security", 20_000),
    "vendor": ("claims", 50_000),
    "fields": ("fields", 15_000),
}
# How far a field's labelled description, or its labelled figure, may be from the one found.
_NEAR_LINES = 8


class Source(NamedTuple):
    """A document, or one of the specifications whose extracted text stands in a file."""

    file: str
    spec: str | None
    kind: str
    split: str


class DocumentRows(NamedTuple):
    sentences: list[Row]
    fields: list[Row]


def list_sources(entries: Sequence[ManifestEntry], labelled: Sequence[Row]) -> list[Source]:
    """The documents, and the specifications that have labels, and so a split."""
    specs = (
        Source(row["document"], row["spec"], "3gpp", row["split"])
        for row in labelled
        if "spec" in row
    )
    documents = (Source(e.file, None, e.kind, e.split) for e in entries if e.is_document)
    return [*documents, *sorted(set(specs))]


def read_documents(
    sources: Sequence[Source], folder: Path, labelled: Sequence[Row], held_out: HeldOut
) -> dict[str, list[Row]]:
    """Place the labelled rows, and return the pools, which have no text of a held-out row."""
    by_source = defaultdict(list)
    for row in labelled:
        by_source[row.get("document"), row.get("spec")].append(row)
    wanted = [e for e in sources if e.split == "train" or (e.file, e.spec) in by_source]
    pools: dict[str, dict[tuple[str, int], Row]] = {name: {} for name in POOLS}
    with ProcessPoolExecutor() as workers:
        paths, kinds = [folder / each.file for each in wanted], [each.kind for each in wanted]
        results = workers.map(document_rows, paths, kinds, [each.spec for each in wanted])
        for source, found in zip(track(wanted, "Reading"), results, strict=True):
            place_rows(by_source[source.file, source.spec], found)
            for row in [*found.sentences, *found.fields] if source.split == "train" else ():
                pool = pools["fields" if "name" in row else source.kind]
                pool.setdefault((digest(row_key(row)), row.get("bits") or 0), row)
    # In order of digest: a random sample that changes little when the readers do.
    shuffled = {name: map(pool.__getitem__, sorted(pool)) for name, pool in pools.items()}
    return {
        name: list(islice(filterfalse(held_out.has_copy, shuffled[name]), limit))
        for name, (_, limit) in POOLS.items()
    }


def document_rows(path: Path, kind: str, spec: str | None = None) -> DocumentRows:
    document = _extracted(specifications(path)[spec]) if spec else read_file(path, kind)
    lead_ins = map(lead_in_text, lead_in_chains(document.blocks, document.text))
    sentences = [
        {"text": sentence.text, "line": block.line, CONTEXT: context}
        for block, context in block_contexts(document.blocks, lead_ins, kind)
        for sentence in split_sentences(block)
    ]
    figures = () if spec else find_layouts(document.blocks)[0]
    return DocumentRows(sentences, [row for each in figures for row in field_rows(each.layout)])


def _extracted(text: str) -> Document:
    """Read a paragraph or an item from each line. Such text has lost most of its headings."""
    builder = DocumentBuilder()
    for number, line in enumerate(text.split("\n"), 1):
        if marker := patterns.EXTRACTED_MARKER.match(line):
            level = int(marker["level"] or 0) or None
            builder.add("bullet", [Piece(line[marker.end() :], number=number)], level=level)
        else:
            builder.add("paragraph", [Piece(line, number=number)])
    return builder.build("3gpp", None)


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
    by_letters = defaultdict(list)
    for sentence in document.sentences:
        by_letters[squash(sentence["text"])].append(sentence)
    for row in rows:
        if "name" in row:
            found = next((each for each in document.fields if _is_same_field(row, each)), None)
        elif same := by_letters.get(letters := squash(row["text"])):
            # One item may stand in several lists.
            found = next((each for each in same if each["line"] in row.get("lines", ())), same[0])
            row["read"] = found["text"]
        else:
            found = next((each[0] for key, each in by_letters.items() if letters in key), None)
        if found:
            row[CONTEXT] = found[CONTEXT]


def _is_same_field(labelled: Row, found: Row) -> bool:
    line = labelled.get("line") or labelled["lines"][0]
    is_near = any(each and abs(each - line) <= _NEAR_LINES for each in found["near"])
    return is_near and name_digest(found["name"]) == name_digest(labelled["name"])
