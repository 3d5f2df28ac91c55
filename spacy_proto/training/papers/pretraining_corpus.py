"""Turns a folder of documents into text to pretrain on: a sentence a line, as in SPEC5G."""

import json
import lzma
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy_proto.errors import ReadError
from spacy_proto.model.document import Block, Line
from spacy_proto.readers import SUFFIXES, is_hidden, read_file

from ..corpus.manifest import ProjectError
from ..progress import track
from .cleaning import Cleaner

_WORD = re.compile(r"[a-z0-9]+")
# A held-out sentence was cleaned by other code, so it is known by any run of this many words.
_RUN = 8


def write_corpus(folder: Path, output: Path, held_out: Iterable[str]) -> dict[str, Any]:
    """An empty line closes each document. Gives the counts of what was kept and removed."""
    forbidden = {run for text in held_out for run in _runs(text)}
    cleaner = Cleaner()
    cleaner.removed.update({"held out": 0, "repeats": 0})
    seen: set[int] = set()
    kept = {"documents": 0, "sentences": 0, "words": 0}
    unread: list[str] = []
    output.parent.mkdir(parents=True, exist_ok=True)
    partial = output.with_suffix(".part")
    with partial.open("w", encoding="utf-8", errors="replace") as stream:
        for blocks in _documents(folder, unread):
            for text in cleaner.sentences(blocks):
                if not forbidden.isdisjoint(_runs(text)):
                    cleaner.removed["held out"] += 1
                elif hash(text) in seen:
                    cleaner.removed["repeats"] += 1
                else:
                    seen.add(hash(text))
                    stream.write(text + "\n")
                    kept["sentences"] += 1
                    kept["words"] += len(text.split())
            stream.write("\n")
            kept["documents"] += 1
    if not kept["sentences"]:
        partial.unlink()
        raise ProjectError(f"{folder} has no document with a sentence to pretrain on")
    partial.replace(output)
    counts = {"removed": dict(cleaner.removed), "rewritten": dict(cleaner.rewritten)}
    return {"kept": kept, **counts, "unread": unread}


def _runs(text: str) -> Iterator[int]:
    words = tuple(_WORD.findall(text.lower()))
    return (hash(words[start : start + _RUN]) for start in range(max(len(words) - _RUN, 0) + 1))


def _documents(folder: Path, unread: list[str]) -> Iterator[Iterable[Block]]:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not any(map(is_hidden, path.relative_to(folder).parts))
    ]
    for path in track(files, "Cleaning"):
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
    """Text that is already out of its documents: a row for each, with a paragraph a line."""
    opener: Any = lzma.open if path.suffix.lower() == ".xz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for row in map(json.loads, filter(str.strip, file)):
                lines = filter(str.strip, row["text"].split("\n"))
                yield [Block("paragraph", (Line(line, 0),)) for line in lines]
    except (ValueError, KeyError, TypeError, AttributeError, EOFError, lzma.LZMAError) as error:
        raise ReadError(f'each line must be a JSON object with "text" ({error!r})') from error
