"""Reads the documents once: to place the labelled rows, and to pool text for distillation."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from ..progress import track
from .manifest import Entry
from .placing import Contents, place_rows, read_contents
from .references import Row, digest, row_key

# The task of each pool of unlabelled rows, and the most rows that it holds.
POOLS = {
    "rfc": ("security", 40_000),
    "3gpp": ("security", 15_000),
    "vendor": ("claims", 50_000),
    "fields": ("fields", 25_000),
}


def read_documents(
    entries: Sequence[Entry], folder: Path, labelled: Sequence[Row]
) -> dict[str, list[Row]]:
    """Places the labelled rows. The pools have no text of a validation or test row."""
    by_document = defaultdict(list)
    for row in labelled:
        by_document[row.get("document")].append(row)
    held_out = {row_key(row) for row in labelled if row["split"] != "train"}
    wanted = [each for each in entries if each.split == "train" or each.file in by_document]
    pools: dict[str, dict[tuple[str, object], Row]] = {name: {} for name in POOLS}
    with ProcessPoolExecutor() as workers:
        paths, kinds = [folder / each.file for each in wanted], [each.kind for each in wanted]
        contents = workers.map(read_contents, paths, kinds)
        for entry, content in zip(track(wanted, "Reading"), contents, strict=True):
            place_rows(by_document[entry.file], content)
            for name, row in _unlabelled(entry, content):
                if (key := row_key(row)) not in held_out:
                    pools[name].setdefault((key, row.get("bits")), row)
    # In order of digest: a random sample that changes little when the readers do.
    return {
        name: sorted(rows.values(), key=lambda row: digest(row_key(row)))[: POOLS[name][1]]
        for name, rows in pools.items()
    }


def _unlabelled(entry: Entry, content: Contents) -> list[tuple[str, Row]]:
    if entry.split != "train":
        return []
    return [(entry.kind, row) for row in content.sentences] + [
        ("fields", row) for row in content.fields
    ]
