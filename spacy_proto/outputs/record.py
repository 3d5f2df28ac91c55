"""A Doc's results as plain data, from which every output is made, and that data as JSON."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, TextIO

from spacy_proto.model.results import Summary
from spacy_proto.model.tables import TableCell
from spacy_proto.pipeline import store
from spacy_proto.pipeline.store import Record as Record

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

SCHEMA = 1
# The keys of a sentence that hold a label with its scores.
PREDICTIONS = ("security", "claim")
# For each object of a field, the part that stands for it in a cell of CSV or Parquet.
MAIN_PARTS = {
    "description": "text",
    "constant": "value",
    "length_from": "field",
    "count_from": "field",
    "present_if": "text",
    "measures": "includes",
    "checksum": "algorithm",
    **dict.fromkeys(("item_bits", "pads_to_bits", "value_type"), "value"),
}


def document_record(
    doc: Doc, source: str, sha256: str, model: str, results: Record | None = None
) -> Record:
    """Build a document's record around `results`, which by default are those of `analyze`."""
    members = list(store.get(doc).get("members", ()))
    return {
        "schema": SCHEMA,
        "source": source,
        **({"member": members[0], "members": members} if members else {}),
        "sha256": sha256,
        "model": model,
        "kind": doc._.kind,
        "title": doc._.title,
        **(analysis(doc) if results is None else results),
        "warnings": [asdict(warning) for warning in doc._.warnings],
    }


def analysis(doc: Doc) -> Record:
    summary = doc._.summary
    return {
        "summary": summary and summary.text,
        "layouts": [asdict(layout) for layout in doc._.layouts],
        "sentences": _sentences(doc),
    }


def headings(doc: Doc) -> list[tuple[str, str]]:
    """Each section's number and heading."""
    found: dict[str, str] = {}
    for block in store.blocks(doc):
        if block.kind == "heading" and block.section:
            found.setdefault(block.section, block.text)
    return list(found.items())


def headed_cells(sentence: Record) -> list[tuple[str | None, str]] | None:
    """Give each cell's header and text, if the sentence is a whole row that has any header."""
    pairs = [(cell["header"], cell["text"]) for cell in sentence["cells"] or ()]
    is_whole = sum(len(text) for _, text in pairs) <= len(sentence["text"])
    return pairs if is_whole and any(header for header, _ in pairs) else None


def summary_record(summary: Summary) -> Record:
    marks = {"generated": summary.generated, "shortened": summary.shortened}
    return {"summary": summary.text, "sentences": list(map(asdict, summary.sentences)), **marks}


def _sentences(doc: Doc) -> list[Record]:
    """Read the stored sentences; the slower extensions serve for a span that a user has added."""
    data = store.get(doc)
    stored = {(each["start"], each["end"]): each for each in data.get("sentences", ())}
    records, last_block = [], None
    for span in doc.spans["sentences"]:
        if not (sentence := stored.get((span.start_char, span.end_char))):
            records.append(_sentence(span))
            continue
        start = sentence["start"]
        # A long row has many sentences, and only the first repeats all its cells.
        block = store.block_index(data, start)
        row, last_block = store.row_at(data, start) if block != last_block else None, block
        records.append(
            {
                "text": sentence["text"],
                **store.place_at(data, start),
                **{key: sentence[key] for key in ("lead_in", "modality", *PREDICTIONS)},
                "modalities": list(sentence["modalities"]),
                "cells": _cell_records(row.cells if row else None),
            }
        )
    return records


def _sentence(span: Span) -> Record:
    return {
        "text": span._.clean_text,
        **{key: span._.get(key) for key in ("section", "page", "line", "lead_in", "modality")},
        **{key: (found := span._.get(key)) and asdict(found) for key in PREDICTIONS},
        "modalities": list(span._.modalities),
        "cells": _cell_records(span._.cells),
    }


def _cell_records(cells: Iterable[TableCell] | None) -> list[Record] | None:
    if cells is None:
        return None
    # Twenty times as fast as `asdict`, which copies each value.
    return [{name: getattr(cell, name) for name in TableCell.__match_args__} for cell in cells]


def top_score(prediction: Record) -> float | None:
    return prediction["scores"].get(prediction["label"])


def flat_sentence(sentence: Record) -> Record:
    """Spread each prediction over columns: `claim`, `claim_score` and `claim_scores`."""
    row = dict(sentence)
    for key in PREDICTIONS:
        if found := sentence[key]:
            row |= {key: found["label"], f"{key}_score": top_score(found)}
            row[f"{key}_scores"] = found["scores"]
    return row


def place_of(quote: Record) -> str:
    """Say where a quote stands: "manual.pdf, page 12", or else "notes.txt, line 40"."""
    key = "page" if quote["page"] else "line"
    return f"{quote['source']}, {key} {quote[key]}" if quote[key] else str(quote["source"])


def write_json(form: str, objects: Iterable[str], stream: TextIO) -> None:
    """Write JSON texts, as an array for "json", one at a time, so that memory stays flat.

    `json.dumps` makes them ASCII, so that no terminal or line splitter can misread them.
    """
    if form != "json":
        stream.writelines(f"{each}\n" for each in objects)
        return
    stream.write("[")
    stream.writelines((",\n" if index else "\n") + each for index, each in enumerate(objects))
    stream.write("\n]\n")
