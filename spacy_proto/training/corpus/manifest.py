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
    So is 3GPP text with no `url`, which was extracted for pretraining and stands only in a mirror.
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
        """Not a paper's labelled rows, and not extracted text."""
        return self.kind in ("rfc", "3gpp", "vendor") and bool(self.url)

    @property
    def is_optional(self) -> bool:
        is_third_partys = self.kind == "vendor" and self.split == "train" and not self.mirror
        return is_third_partys or (self.kind == "3gpp" and not self.url)


def read_manifest(path: Path) -> list[Entry]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [Entry(**row) for row in csv.DictReader(file, delimiter="\t")]
