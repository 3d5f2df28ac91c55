"""The manifest of documents: where each comes from, its checksum, and its split."""

import csv
from dataclasses import dataclass
from pathlib import Path


class ProjectError(Exception):
    """A step cannot go on. The message says why, and the run fails."""


@dataclass(frozen=True)
class Entry:
    """`mirror` is the path in a local mirror; `archive.tar.xz#name` is a member of an archive.

    A training document with no `mirror` is optional: it stands only in a third party's repository.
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
    def is_optional(self) -> bool:
        return self.kind == "vendor" and self.split == "train" and not self.mirror


def read_manifest(path: Path) -> list[Entry]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [Entry(**row) for row in csv.DictReader(file, delimiter="\t")]
