"""Fetches the manifest's documents.

`spacy project assets` reports a failed download or a wrong checksum and carries on; here either
one fails the run, except the download of an optional document.
"""

import tarfile
from functools import cache
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from ..project import ManifestEntry, ProjectError, read_manifest
from ..terminal import track

_TIMEOUT_SECONDS = 60


def fetch_assets(manifest: Path, folder: Path, mirror: Path | None) -> None:
    """Fetch the files that are absent or wrong, so a run that failed resumes where it stopped."""
    entries = read_manifest(manifest)
    wanted = [entry for entry in entries if not _is_present(folder / entry.file, entry)]
    # A compressed archive cannot be read out of order, so it is read once, whole.
    members = cache(_read_archive)

    def fetch(entry: ManifestEntry) -> bytes:
        if mirror:
            name, _, member = (entry.mirror or entry.file).partition("#")
            return members(mirror / name)[member] if member else (mirror / name).read_bytes()
        if not entry.url:
            raise FileNotFoundError("it stands only in a mirror")
        with urlopen(entry.url, timeout=_TIMEOUT_SECONDS) as response:
            return response.read()

    absent = 0
    for entry in track(wanted, "Fetching"):
        origin = mirror / (entry.mirror or entry.file) if mirror else entry.url
        try:
            data = fetch(entry)
        except (OSError, KeyError, HTTPException, tarfile.TarError) as error:
            if entry.is_optional:
                # A mirror is not expected to have them, and the closing warning counts them.
                if not mirror:
                    print(f"warning: {entry.file} is left out: {error}")
                absent += 1
                continue
            raise ProjectError(f"{entry.file}: cannot fetch {origin}: {error}") from error
        if sha256(data).hexdigest() != entry.sha256:
            raise ProjectError(f"{entry.file}: {origin} does not have the manifest's checksum")
        path = folder / entry.file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    print(f"{len(entries) - absent} documents in {folder}, {len(wanted) - absent} fetched now")
    if absent:
        print(f"warning: without {absent} optional documents, scores will be below the documented")


def _is_present(path: Path, entry: ManifestEntry) -> bool:
    return path.is_file() and sha256(path.read_bytes()).hexdigest() == entry.sha256


def _read_archive(path: Path) -> dict[str, bytes]:
    with tarfile.open(path) as archive:
        return {each.name: file.read() for each in archive if (file := archive.extractfile(each))}
