"""Rebuilds the labelled rows from their references, and splits them into gold DocBins."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import spacy
import srsly

from spacy_proto.pipeline.components.linker import KNOWLEDGE_BASE
from spacy_proto.pipeline.cues import CONTEXT, kind_context
from spacy_proto.rows.files import read_rows

from .gold import labelled_docs, write_docs
from .manifest import Entry, ProjectError, read_manifest
from .pools import read_documents
from .references import Row, digest, read_references, recover, row_key
from .reviewed import for_training, not_overruled, read_reviewed, with_reviewed

SPLITS = ("train", "dev", "test")
UNLABELLED = "unlabelled"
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
# Its labels are noisy, so this share of each is spread over all three.
_5GSC_SMOOTHING = 0.15
# Rows with no place get a cue too: were they alone bare, bareness would predict their labels.
_UNPLACED = "unplaced"


class Paths(NamedTuple):
    assets: Path
    documents: Path
    corpus: Path

    def rows(self, name: str, split: str) -> Path:
        return self.corpus / "rows" / split / f"{name}.jsonl"


PROJECT = Paths(Path("assets"), Path("documents"), Path("corpus"))


def load_rows(paths: Paths, name: str, split: str) -> list[Row]:
    path = paths.rows(name, split)
    if not path.exists():
        raise ProjectError(f"there is no {path}. Run the steps assets and corpus first.")
    rows: Any = srsly.read_jsonl(path)
    return list(rows)


def bare(rows: Sequence[Row]) -> list[Row]:
    """As `classify` is usually given them: a text, or a name and a description."""
    return [
        {
            **row,
            CONTEXT: None,
            "scores": None,
            "bits": None if row.get("description") else row.get("bits"),
        }
        for row in rows
    ]


def training_rows(paths: Paths, task: str) -> list[Row]:
    rows = [row for name in SETS if SETS[name] == task for row in load_rows(paths, name, "train")]
    # Kept apart from the project's own rows, which the papers' experiments read.
    is_reviewed = paths.rows(f"reviewed-{task}", "train").exists()
    reviewed = load_rows(paths, f"reviewed-{task}", "train") if is_reviewed else []
    rows = with_reviewed(rows, reviewed)
    if task == "fields":
        rows = [*field_variants(rows), *not_overruled(_aliases(), reviewed)]
    # Users bring the readers' text through `analyze`, and cruder text through `classify`.
    rows[::2] = [{**row, "text": row["read"]} if "read" in row else row for row in rows[::2]]
    return [{CONTEXT: _UNPLACED, **row} for row in rows]


def build_corpus(paths: Paths, share: float = 1.0, reviewed: Path | None = None) -> None:
    """`share` of the documents are read for context and unlabelled text, for a quick trial.

    `reviewed` is a file or a folder of labels from `spacy-proto review`.
    """
    additions = read_reviewed(reviewed) if reviewed else {}
    entries = read_manifest(paths.assets / "manifest.tsv")
    present = [each for each in entries if not is_left_out(each, paths)]
    sets = _read_sets(paths, entries)
    readable = [each for each in present if each.is_document][:: max(1, round(1 / share))]
    pools = read_documents(readable, paths.documents, list(chain.from_iterable(sets.values())))
    for name, rows in pools.items():
        write_rows(paths.rows(name, UNLABELLED), rows)
    held_out = {
        row_key(row)
        for name, rows in sets.items()
        for row in rows
        # A bare name such as "Reserved" is common to all RFCs, and is no leak between them.
        if row["split"] != "train" and name != "field-names"
    }
    for name, rows in sets.items():
        rows = [row for row in rows if row["split"] != "train" or row_key(row) not in held_out]
        splits = {split: [row for row in rows if row["split"] == split] for split in SPLITS}
        for split, chosen in splits.items():
            write_rows(paths.rows(name, split), chosen)
        print(f"{name}: {', '.join(f'{len(chosen)} {split}' for split, chosen in splits.items())}")
    for task in dict.fromkeys(SETS.values()):
        own = [row for name in SETS if SETS[name] == task for row in sets[name]]
        path = paths.rows(f"reviewed-{task}", "train")
        path.unlink(missing_ok=True)
        if additions.get(task):
            write_rows(path, for_training(task, additions[task], own, entries))
    _write_docbins(paths)


def write_rows(path: Path, rows: Sequence[Row]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_jsonl(path, rows)


def is_left_out(entry: Entry, paths: Paths) -> bool:
    return entry.is_optional and not (paths.documents / entry.file).exists()


def _write_docbins(paths: Paths) -> None:
    nlp = spacy.blank("en")
    for task in dict.fromkeys(SETS.values()):
        docs = labelled_docs(nlp, task, training_rows(paths, task))
        write_docs(paths.corpus / "train" / f"{task}.spacy", docs)
    for name, task in SETS.items():
        for split in ("dev", "test"):
            if rows := bare(load_rows(paths, name, split)):
                write_docs(paths.corpus / split / f"{name}.spacy", labelled_docs(nlp, task, rows))


def _read_sets(paths: Paths, entries: Sequence[Entry]) -> dict[str, list[Row]]:
    splits = {entry.file: entry.split for entry in entries}
    left_out = {entry.file for entry in entries if is_left_out(entry, paths)}
    labels = paths.assets / "labels"
    sets = {
        "fields": recover_all(paths, "fields", "description", left_out),
        "field-names": read_references(labels / "field-names.jsonl"),
        "claims": recover_all(paths, "claims", "text", left_out),
        "rfc-security": recover_all(paths, "rfc-security", "text", left_out),
    }
    for row in chain.from_iterable(sets.values()):
        row["split"] = splits[row["document"]]
    for name, written in (("claims", "claims-written"), ("rfc-security", "security-written")):
        rows = read_rows(labels / f"{written}.jsonl", "text")
        sets[name] += [{**row, "split": "train"} for row in rows]
    sets["5gsc"] = read_5gsc(paths.documents / "5gsc" / "5GSC.csv")
    return sets


def recover_all(paths: Paths, name: str, column: str, left_out: set[str]) -> list[Row]:
    listed = read_references(paths.assets / "labels" / f"{name}.jsonl")
    references = [reference for reference in listed if reference["document"] not in left_out]
    if lost := len(listed) - len(references):
        print(f"warning: {name}: {lost} labels are of optional documents that are absent")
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


def read_5gsc(path: Path) -> list[Row]:
    rows: dict[str, Row] = {}
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            key = row_key(row)
            split = _5GSC_SPLITS[int(digest(key), 16) % len(_5GSC_SPLITS)]
            label = _5GSC_LABELS[row["label"]]
            labelled = {"text": row["text"], "label": label, "scores": _smoothed(label)}
            rows.setdefault(key, {**labelled, "split": split, CONTEXT: kind_context("3gpp")})
    return list(rows.values())


def _smoothed(label: str) -> dict[str, float]:
    share = _5GSC_SMOOTHING / len(_5GSC_LABELS)
    return {each: share + (1 - _5GSC_SMOOTHING) * (each == label) for each in _5GSC_LABELS.values()}


def field_variants(rows: Sequence[Row]) -> Iterator[Row]:
    """A field may come without its width or its description, so training withholds them too."""
    for index, row in enumerate(rows):
        yield {**row, "bits": None} if index % 2 else row
        if row.get("description") and index % 4 == 0:
            yield {**row, "description": None}


def _aliases() -> list[Row]:
    saved: Any = srsly.read_json(KNOWLEDGE_BASE)
    return [
        {"name": alias, "label": entity["id"]}
        for entity in saved["entities"]
        for alias in entity["aliases"]
    ]
