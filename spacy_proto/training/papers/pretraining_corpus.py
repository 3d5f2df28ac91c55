"""Turns a folder of documents into text to pretrain on: a sentence a line, as in SPEC5G."""

import json
import lzma
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Block, Line
from spacy_proto.paths import whole_file
from spacy_proto.readers import SUFFIXES, read_file
from spacy_proto.rows.files import read_rows, visible_files

from .. import patterns
from ..corpus.build import SETS, read_5gsc
from ..project import Project, ProjectError
from ..terminal import track
from .cleaning import Cleaner

# A held-out sentence was cleaned by other code, so it is known by any run of this many words.
_RUN_WORDS = 8


def write_corpus(folder: Path, output: Path, held_out: Iterable[str]) -> dict[str, Any]:
    """Write the sentences, and an empty line after each document. Return what was counted."""
    forbidden = {run for text in held_out for run in _word_runs(text)}
    cleaner = Cleaner()
    cleaner.removed.update({"held out": 0, "repeats": 0})
    seen: set[int] = set()
    kept = {"documents": 0, "sentences": 0, "words": 0}
    unread: list[str] = []
    with whole_file(output) as path, path.open("w", encoding="utf-8", errors="replace") as out:
        for blocks in _documents(folder, unread):
            for text in cleaner.sentences(blocks):
                if not forbidden.isdisjoint(_word_runs(text)):
                    cleaner.removed["held out"] += 1
                elif hash(text) in seen:
                    cleaner.removed["repeats"] += 1
                else:
                    seen.add(hash(text))
                    out.write(text + "\n")
                    kept["sentences"] += 1
                    kept["words"] += len(text.split())
            out.write("\n")
            kept["documents"] += 1
        if not kept["sentences"]:
            raise ProjectError(f"{folder} has no document with a sentence to pretrain on")
    counts = {"removed": dict(cleaner.removed), "rewritten": dict(cleaner.rewritten)}
    return {"kept": kept, **counts, "unread": unread}


def held_out_texts(project: Project, own: str) -> Iterator[str]:
    """What pretraining must not see: held-out text, and all rows that are tested in folds."""
    if own:
        yield from (row["text"] for row in read_rows(Path(own), "text"))
    if not project.rows_file("claims", "test").exists():
        print(
            "warning: the step corpus has not run, so the project's test sentences are not kept "
            "out. Run it first if you will score on them."
        )
        return
    yield from (row["text"] for row in read_5gsc(project.documents))
    for name in SETS:
        for row in project.load_rows(name, "dev", "test"):
            yield row.get("text") or row.get("description") or ""
    for entry in project.manifest():
        if entry.kind == "3gpp" and entry.split in ("dev", "test"):
            yield from (block.text for block in read_file(project.documents / entry.file).blocks)


def _word_runs(text: str) -> Iterator[int]:
    words = tuple(patterns.LOWER_CASE_WORD.findall(text.lower()))
    starts = range(max(len(words) - _RUN_WORDS, 0) + 1)
    return (hash(words[start : start + _RUN_WORDS]) for start in starts)


def _documents(folder: Path, unread: list[str]) -> Iterator[Iterable[Block]]:
    for path in track(visible_files(folder), "Cleaning"):
        try:
            if path.name.lower().endswith((".jsonl", ".jsonl.xz")):
                yield from _extracted_documents(path)
            elif path.suffix.lower() in SUFFIXES:
                yield read_file(path).blocks
            else:
                raise ReadError("not a format that can be read")
        except ReadError as error:
            print(f"warning: {path}: {error}")
            unread.append(str(path.relative_to(folder)))


def _extracted_documents(path: Path) -> Iterator[list[Block]]:
    """Read JSON Lines with a document's `text` in each row, and in that a paragraph a line."""
    opener: Any = lzma.open if path.suffix.lower() == ".xz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for row in map(json.loads, filter(str.strip, file)):
                lines = filter(str.strip, row["text"].split("\n"))
                yield [Block("paragraph", (Line(line, 0),)) for line in lines]
    except (ValueError, KeyError, TypeError, AttributeError, EOFError, lzma.LZMAError) as error:
        raise ReadError(f'each line must be a JSON object with "text" ({error!r})') from error
