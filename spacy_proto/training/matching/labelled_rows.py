"""The matchers' labelled rows, rebuilt from their references.

A row has a `text`, a `stance`, its `set` and, where someone has said which, its `requirements`.
"""

from collections.abc import Iterator
from pathlib import Path

from spacy_proto.rows.files import read_rows
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.requirement import Catalogue

from ..corpus.build import SPLITS, Paths, is_left_out, recover_all, write_rows
from ..corpus.manifest import read_manifest
from ..corpus.references import Row, row_key

ROWS = "matching"
# The validation and test vendors have only 162 claims with a requirement between them.
_MORE_HELD_OUT = {
    **dict.fromkeys(("eclipse-kura", "engenius", "hid", "netgate"), "dev"),
    **dict.fromkeys(("axis", "bosch-rexroth", "edgecore", "pikvm", "trikdis"), "test"),
}


def other_catalogues(paths: Paths) -> dict[str, Catalogue]:
    """Those that no matcher learns. The keys are those of a row's `controls`."""
    return {
        "sp800-53": load_catalogue(paths.documents / "requirements" / "sp800-53.json"),
        "tender": load_catalogue(paths.assets / "labels" / "tender.csv"),
    }


def build_rows(paths: Paths) -> None:
    rows = [*_real_rows(paths), *_written_rows(paths.assets / "labels")]
    held_out = {row_key(row) for row in rows if row["split"] != "train"}
    for split in SPLITS:
        chosen = [row for row in rows if row["split"] == split]
        if split == "train":
            chosen = [row for row in chosen if row_key(row) not in held_out]
        write_rows(paths.rows(ROWS, split), chosen)
        print(f"{ROWS}: {len(chosen)} {split}")


def _real_rows(paths: Paths) -> Iterator[Row]:
    entries = read_manifest(paths.assets / "manifest.tsv")
    splits = {entry.file: entry.split for entry in entries}
    left_out = {entry.file for entry in entries if is_left_out(entry, paths)}
    rows: dict[tuple[str, str], Row] = {}
    # A later file adds to what an earlier one says of the same text.
    for name in ("claims", "requirements"):
        for row in recover_all(paths, name, "text", left_out):
            rows.setdefault((row["document"], row["digest"]), {}).update(row)
    for row in rows.values():
        vendor = Path(row["document"]).name.split("__")[0]
        split = _MORE_HELD_OUT.get(vendor, splits[row["document"]])
        if "label" not in row:
            name = "negations"
        else:
            name = "more-claims" if vendor in _MORE_HELD_OUT else "claims"
        yield {**_with_stance(row), "set": name, "split": split}


def _written_rows(labels: Path) -> Iterator[Row]:
    for name in ("claims-written", "requirements-written"):
        for row in read_rows(labels / f"{name}.jsonl", "text"):
            yield {"set": "written", "split": "train", **_with_stance(row)}
    for each in load_catalogue().requirements:
        for text in (each.title, each.text):
            row = {"text": text, "stance": "has", "requirements": [each.id]}
            yield {**row, "set": "written", "split": "train"}


def _with_stance(row: Row) -> Row:
    return {"stance": "has" if row.get("label") == "cybersecurity" else "neither", **row}
