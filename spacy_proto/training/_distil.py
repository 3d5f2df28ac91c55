"""The small pipeline's corpus: the transformer's scores for unlabelled training documents."""

import random
import shutil
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language

from .._blocks import PROSE_KINDS
from .._rows import classify_rows
from .._sentences import split_sentences
from ..layouts import find_layouts
from ..ml._transformer import bfloat16_autocast
from ..readers import read_file
from ._corpus import SETS, Paths, load_rows, row_key, training_rows
from ._gold import labelled_docs, write_docs
from ._manifest import read_manifest
from ._progress import track
from ._references import Row

# The task of each pool of unlabelled rows, and the most of it that is used.
_POOLS = {
    "rfc": ("security", 60_000),
    "3gpp": ("security", 25_000),
    "vendor": ("claims", 50_000),
    "fields": ("fields", 40_000),
}
_GOLD_COPIES = 2


def distil(teacher: Language, paths: Paths, folder: Path, share: float) -> None:
    """`share` scales the number of unlabelled rows, for a quick trial."""
    shuffler = random.Random(0)
    held_out = {
        row_key(row)
        for name in SETS
        for split in ("dev", "test")
        for row in load_rows(paths, name, split)
    }
    pools: dict[str, dict[tuple[str, object], Row]] = {name: {} for name in _POOLS}
    for name, row in _unlabelled(paths, share):
        key = row_key(row)
        if key not in held_out:
            pools[name].setdefault((key, row.get("bits")), row)

    shutil.rmtree(folder, ignore_errors=True)
    for name, (task, limit) in _POOLS.items():
        rows = list(pools[name].values())
        rows = shuffler.sample(rows, min(len(rows), int(limit * share)))
        with bfloat16_autocast():
            labels = classify_rows(teacher, task, rows)
            rows = [row | next(labels) for row in track(rows, f"Labelling {name}")]
        write_docs(folder / f"{name}.spacy", labelled_docs(teacher, task, rows))
        print(f"{name}: {len(rows)} rows labelled by the teacher")
    for task in dict.fromkeys(SETS.values()):
        rows = training_rows(paths, task) * _GOLD_COPIES
        write_docs(folder / f"gold-{task}.spacy", labelled_docs(teacher, task, rows))


def _unlabelled(paths: Paths, share: float) -> Iterator[tuple[str, Row]]:
    entries = [e for e in read_manifest(paths.assets / "manifest.tsv") if e.split == "train"]
    for entry in track(entries[:: max(1, round(1 / share))], "Reading"):
        kind = entry.file.split("/")[0]
        blocks = read_file(paths.documents / entry.file, kind).blocks
        for block in blocks:
            if block.kind in PROSE_KINDS:
                yield from ((kind, {"text": sentence.text}) for sentence in split_sentences(block))
        for placed in find_layouts(blocks)[0]:
            for index, field in enumerate(placed.layout.fields):
                yield "fields", {"name": field.name, "bits": field.bits}
                if field.description:
                    bits = field.bits if index % 2 else None
                    text = field.description.text
                    yield "fields", {"name": field.name, "bits": bits, "description": text}
