"""The files that the steps of project.yml share: the manifest, labels, documents and rows."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import srsly

from spacy_proto.rows.files import Row, read_rows

SPLITS = ("train", "dev", "test")
UNLABELLED = "unlabelled"


class ProjectError(Exception):
    """A step cannot go on. The message says why, and the run fails."""


@dataclass(frozen=True)
class ManifestEntry:
    """A document of the manifest: its split, its checksum and where it comes from.

    `split` is one of SPLITS, or says that the file's parts have their own: "by specification".
    `mirror` is the path in a local mirror; `archive.tar.xz#name` is a member of an archive.
    """

    file: str
    split: str
    sha256: str
    url: str
    mirror: str
    owner: str

    @property
    def kind(self) -> str:
        return self.file.split("/")[0]

    @property
    def is_document(self) -> bool:
        """Whether it is for the readers: not a paper's labelled rows, and not extracted text."""
        return self.kind in ("rfc", "3gpp", "vendor") and bool(self.url)

    @property
    def is_optional(self) -> bool:
        """Whether it may be absent, as only a third party's repository or a mirror has it."""
        is_third_partys = self.kind == "vendor" and not self.mirror
        return is_third_partys or (self.kind == "3gpp" and not self.url)


class Project(NamedTuple):
    """The project's three folders, and the files in them."""

    assets: Path
    documents: Path
    corpus: Path

    def manifest(self) -> list[ManifestEntry]:
        return read_manifest(self.assets / "manifest.tsv")

    def is_absent(self, entry: ManifestEntry) -> bool:
        return entry.is_optional and not (self.documents / entry.file).exists()

    def label_file(self, name: str) -> Path:
        return self.assets / "labels" / f"{name}.jsonl"

    def rows_file(self, name: str, split: str) -> Path:
        return self.corpus / "rows" / split / f"{name}.jsonl"

    def load_rows(self, name: str, *splits: str) -> list[Row]:
        rows: list[Any] = []
        for split in splits:
            if not (path := self.rows_file(name, split)).exists():
                raise ProjectError(f"there is no {path}. Run the steps assets and corpus first.")
            rows += srsly.read_jsonl(path)
        return rows

    def write_rows(self, name: str, split: str, rows: list[Row]) -> None:
        self.rows_file(name, split).parent.mkdir(parents=True, exist_ok=True)
        srsly.write_jsonl(self.rows_file(name, split), rows)


PROJECT = Project(Path("assets"), Path("documents"), Path("corpus"))


def read_manifest(path: Path) -> list[ManifestEntry]:
    return [ManifestEntry(**row) for row in read_rows(path, "file")]


def vendor_of(file: str) -> str:
    """The vendor of "vendor/pdf/acme__relay.pdf" is "acme"."""
    return Path(file).name.split("__")[0]


def read_json(path: Path) -> Any:
    return srsly.read_json(path)


def write_json(path: Path, data: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(path, data)
