"""The texts that pretraining must not see."""

from collections.abc import Iterator
from pathlib import Path

from spacy_proto.readers import read_file
from spacy_proto.rows.files import read_rows

from ..corpus.build import SETS, Paths, load_rows, read_5gsc
from ..corpus.manifest import read_manifest


def held_out_texts(paths: Paths, own: Path | None) -> Iterator[str]:
    """All of 5GSC and of a user's rows, which are tested in folds; validation and test text."""
    if own:
        yield from (row["text"] for row in read_rows(own, "text"))
    if not paths.rows("5gsc", "test").exists():
        print(
            "warning: the step corpus has not run, so the project's test sentences are not kept "
            "out. Run it first if you will score on them."
        )
        return
    yield from (row["text"] for row in read_5gsc(paths.documents / "5gsc" / "5GSC.csv"))
    for name in SETS:
        for row in [*load_rows(paths, name, "dev"), *load_rows(paths, name, "test")]:
            yield row.get("text") or row.get("description") or ""
    for entry in read_manifest(paths.assets / "manifest.tsv"):
        if entry.kind == "3gpp" and entry.split in ("dev", "test"):
            yield from (block.text for block in read_file(paths.documents / entry.file).blocks)
