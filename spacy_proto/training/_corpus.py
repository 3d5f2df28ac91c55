"""Rebuilds the labelled rows from their references, and splits them into gold DocBins."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import spacy
import srsly

from .._row_files import read_rows
from ..components._linker import KNOWLEDGE_BASE
from ._gold import labelled_docs, write_docs
from ._manifest import ProjectError, read_manifest
from ._references import Row, digest, read_references, recover, squash

SPLITS = ("train", "dev", "test")
# Each set of rows, and the task that it serves.
SETS = {
    "fields": "fields",
    "field-names": "fields",
    "claims": "claims",
    "rfc-security": "security",
    "5gsc": "security",
}
_MIN_RECOVERED = 0.98
_5GSC_LABELS = {"0": "non_security", "1": "security", "2": "undefined"}
# 5GSC does not say which specification a sentence is from, so its text picks the split.
_5GSC_SPLITS = ("train",) * 7 + ("dev",) + ("test",) * 2


class Paths(NamedTuple):
    assets: Path
    documents: Path
    corpus: Path

    def rows(self, name: str, split: str) -> Path:
        return self.corpus / "rows" / split / f"{name}.jsonl"


def row_key(row: Row) -> str:
    """Rows with the same key are the same row, whatever their documents."""
    return squash(row.get("text") or f"{row['name']} {row.get('description') or ''}")


def load_rows(paths: Paths, name: str, split: str) -> list[Row]:
    rows: Any = srsly.read_jsonl(paths.rows(name, split))
    return list(rows)


def training_rows(paths: Paths, task: str) -> list[Row]:
    rows = [row for name in SETS if SETS[name] == task for row in load_rows(paths, name, "train")]
    return [*_field_variants(rows), *_aliases()] if task == "fields" else rows


def build_corpus(paths: Paths) -> None:
    for name, rows in _read_sets(paths).items():
        # A bare name such as "Reserved" is common to all RFCs, and is no leak between them.
        if name != "field-names":
            held_out = {row_key(row) for row in rows if row["split"] != "train"}
            rows = [row for row in rows if row["split"] != "train" or row_key(row) not in held_out]
        splits = {split: [row for row in rows if row["split"] == split] for split in SPLITS}
        for split, chosen in splits.items():
            if name == "fields" and split != "train":
                # Scored as `classify` is usually given them: a name and a description.
                chosen = [{**row, "bits": None} for row in chosen]
            paths.rows(name, split).parent.mkdir(parents=True, exist_ok=True)
            srsly.write_jsonl(paths.rows(name, split), chosen)
        print(f"{name}: {', '.join(f'{len(chosen)} {split}' for split, chosen in splits.items())}")

    nlp = spacy.blank("en")
    for task in dict.fromkeys(SETS.values()):
        docs = labelled_docs(nlp, task, training_rows(paths, task))
        write_docs(paths.corpus / "train" / f"{task}.spacy", docs)
    for name, task in SETS.items():
        for split in ("dev", "test"):
            if rows := load_rows(paths, name, split):
                write_docs(paths.corpus / split / f"{name}.spacy", labelled_docs(nlp, task, rows))


def _read_sets(paths: Paths) -> dict[str, list[Row]]:
    splits = {entry.file: entry.split for entry in read_manifest(paths.assets / "manifest.tsv")}
    sets = {
        "fields": _recover_all(paths, "fields", "description"),
        "field-names": read_references(paths.assets / "labels" / "field-names.jsonl"),
        "claims": _recover_all(paths, "claims", "text"),
        "rfc-security": _recover_all(paths, "rfc-security", "text"),
    }
    for row in chain.from_iterable(sets.values()):
        row["split"] = splits[row["document"]]
    written = read_rows(paths.assets / "labels" / "claims-written.jsonl", "text")
    sets["claims"] += [{**row, "split": "train"} for row in written]
    sets["5gsc"] = _read_5gsc(paths.documents / "5gsc" / "5GSC.csv")
    return sets


def _recover_all(paths: Paths, name: str, column: str) -> list[Row]:
    references = read_references(paths.assets / "labels" / f"{name}.jsonl")
    rows = []
    for reference in references:
        text = recover(reference, paths.documents)
        if text is None:
            print(f"{name}: {reference['digest']} is not in {reference['document']}")
        else:
            rows.append({**reference, column: text})
    print(f"{name}: recovered {len(rows)} of {len(references)} labels")
    if len(rows) < _MIN_RECOVERED * len(references):
        raise ProjectError(f"{name}: under {_MIN_RECOVERED:.0%} of the labels were recovered")
    return rows


def _read_5gsc(path: Path) -> list[Row]:
    rows: dict[str, Row] = {}
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            key = row_key(row)
            split = _5GSC_SPLITS[int(digest(key), 16) % len(_5GSC_SPLITS)]
            label = _5GSC_LABELS[row["label"]]
            rows.setdefault(key, {"text": row["text"], "label": label, "split": split})
    return list(rows.values())


def _field_variants(rows: Sequence[Row]) -> Iterator[Row]:
    """A field may come without its width or its description, so training withholds them too."""
    for index, row in enumerate(rows):
        yield {**row, "bits": None} if index % 2 else row
        if row.get("description") and index % 3 == 0:
            yield {**row, "description": None}


def _aliases() -> list[Row]:
    saved: Any = srsly.read_json(KNOWLEDGE_BASE)
    return [
        {"name": alias, "label": entity["id"]}
        for entity in saved["entities"]
        for alias in entity["aliases"]
    ]
