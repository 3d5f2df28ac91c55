"""The matchers' labelled rows, rebuilt from their references.

A row has a `text`, a `stance`, its `set` and, where someone has said which, its `requirements`.
"""

from collections.abc import Iterator

from spacy_proto.rows.files import read_rows
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.requirement import Catalogue

from ..corpus.build import recover_rows
from ..corpus.references import Row
from ..corpus.splits import held_out_keys, write_splits
from ..project import Project, vendor_of

ROWS = "matching"
# The validation and test vendors have only 162 claims with a requirement between them.
_MORE_HELD_OUT = {
    **dict.fromkeys(("eclipse-kura", "engenius", "hid", "netgate"), "dev"),
    **dict.fromkeys(("axis", "bosch-rexroth", "edgecore", "pikvm", "trikdis"), "test"),
}


def other_catalogues(project: Project) -> dict[str, Catalogue]:
    """Load the catalogues that no matcher learns, by their keys in a row's `controls`."""
    return {
        "sp800-53": load_catalogue(project.documents / "requirements" / "sp800-53.json"),
        "tender": load_catalogue(project.assets / "labels" / "tender.csv"),
    }


def build_rows(project: Project) -> None:
    rows = [*_real_rows(project), *_written_rows(project)]
    write_splits(project, ROWS, rows, held_out_keys(rows))


def _real_rows(project: Project) -> Iterator[Row]:
    splits = {entry.file: entry.split for entry in project.manifest()}
    rows: dict[tuple[str, str], Row] = {}
    # A later file adds to what an earlier one says of the same text.
    for name in ("claims", "requirements"):
        for row in recover_rows(project, name, "text"):
            rows.setdefault((row["document"], row["digest"]), {}).update(row)
    for row in rows.values():
        vendor = vendor_of(row["document"])
        split = _MORE_HELD_OUT.get(vendor, splits[row["document"]])
        if "label" not in row:
            name = "negations"
        else:
            name = "more-claims" if vendor in _MORE_HELD_OUT else "claims"
        yield {**_with_stance(row), "set": name, "split": split}


def _written_rows(project: Project) -> Iterator[Row]:
    for name in ("claims-written", "requirements-written"):
        for row in read_rows(project.label_file(name), "text"):
            yield {"set": "written", "split": "train", **_with_stance(row)}
    for each in load_catalogue().basic.requirements:
        for text in (each.title, each.text):
            row = {"text": text, "stance": "has", "requirements": [each.id]}
            yield {**row, "set": "written", "split": "train"}


def _with_stance(row: Row) -> Row:
    return {"stance": "has" if row.get("label") == "cybersecurity" else "neither", **row}
