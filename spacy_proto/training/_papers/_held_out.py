"""The texts that pretraining must not see."""

from collections.abc import Iterator

from ...readers import read_file
from .._corpus import SETS, Paths, load_rows, read_5gsc
from .._manifest import read_manifest


def held_out_texts(paths: Paths) -> Iterator[str]:
    """All of 5GSC, whose every row is tested in some fold, and all validation and test text."""
    yield from (row["text"] for row in read_5gsc(paths.documents / "5gsc" / "5GSC.csv"))
    for name in SETS:
        for row in [*load_rows(paths, name, "dev"), *load_rows(paths, name, "test")]:
            yield row.get("text") or row.get("description") or ""
    for entry in read_manifest(paths.assets / "manifest.tsv"):
        if entry.kind == "3gpp" and entry.split != "train":
            yield from (block.text for block in read_file(paths.documents / entry.file).blocks)
