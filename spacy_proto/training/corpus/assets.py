"""Fetches the manifest's documents.

Each run fetches only what is absent or wrong, so one that failed resumes where it stopped.
"""

import tarfile
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

from spacy_proto.paths import file_digest, save_whole
from spacy_proto.readers.sources.download import rfc_url

from ..project import ManifestEntry, ProjectError, read_manifest
from ..terminal import track
from .downloads import Downloader, fail_on, first_lines

_NOT_PUBLISHED = (
    "text extracted from 3GPP specifications, which is not ours to publish and has no URL. "
    "To recover most of its labels from 3GPP's own archive, and to pretrain on that, run: "
    "python -m spacy project run specifications"
)


class _ChecksumError(OSError):
    """No source has the manifest's file, and one has another under its name."""


def fetch_assets(manifest: Path, folder: Path, mirror: Path | None) -> None:
    """Fetch all that can be had. Then fail, unless what is missing is optional and not wrong."""
    if mirror and not mirror.is_dir():
        raise ProjectError(f"the mirror {mirror} is not a folder")
    entries = read_manifest(manifest)
    wanted = [entry for entry in entries if not is_present(entry, folder)]
    fetched: Counter[str] = Counter()
    failures, left_out, unpublished = [], [], []
    with Downloader() as downloader:
        # A compressed archive cannot be read out of order, so it is read once, whole.
        read = partial(_read_mirror, mirror, cache(_read_archive)) if mirror else downloader.fetch
        for entry in track(wanted, "Fetching"):
            try:
                source, data = _first_right(entry, _sources(entry, mirror), read)
            except OSError as error:
                if isinstance(error, _ChecksumError) or not entry.is_optional:
                    failures.append(f"{entry.file}: {error}")
                elif entry.kind == "3gpp":
                    unpublished.append(entry.file)
                else:
                    left_out.append(f"{entry.file}: {error}")
                continue
            save_whole(data, folder / entry.file)
            fetched[str(mirror or urlsplit(source).netloc)] += 1
    count = len(entries) - len(wanted) + fetched.total()
    sources = "".join(f", {number} now from {source}" for source, number in fetched.items())
    print(f"{count} of {len(entries)} documents in {folder}{sources}")
    if unpublished:
        print(f"warning: {', '.join(unpublished)}: {_NOT_PUBLISHED}")
    if left_out:
        # A mirror is not expected to have them.
        causes = "" if mirror else first_lines(left_out)
        print(f"warning: without {len(left_out)} optional documents, scores will be lower{causes}")
    fail_on(failures)


def is_present(entry: ManifestEntry, folder: Path) -> bool:
    return (folder / entry.file).is_file() and file_digest(folder / entry.file) == entry.sha256


def _sources(entry: ManifestEntry, mirror: Path | None) -> list[str]:
    """URLs, or paths in the mirror, which may also be another clone's folder of documents."""
    if mirror:
        return [entry.file if (mirror / entry.file).exists() else entry.mirror or entry.file]
    publisher = rfc_url(Path(entry.file).name) if entry.kind == "rfc" else ""
    return [url for url in (publisher, entry.url) if url]


def _first_right(
    entry: ManifestEntry, sources: list[str], read: Callable[[str], bytes]
) -> tuple[str, bytes]:
    """The first source that has the manifest's checksum, and its content."""
    causes, kind = [], OSError
    for source in sources:
        try:
            data = read(source)
        except (OSError, EOFError, tarfile.TarError) as error:
            causes.append(f"cannot fetch {source}: {error}")
            continue
        if sha256(data).hexdigest() == entry.sha256:
            return source, data
        causes.append(f"{source} does not have the manifest's checksum")
        kind = _ChecksumError
    raise kind("; ".join(causes) or "it has no URL")


def _read_mirror(mirror: Path, members: Callable[[Path], dict[str, bytes]], source: str) -> bytes:
    name, _, member = source.partition("#")
    if member and member not in members(mirror / name):
        raise FileNotFoundError("the archive has no such member")
    return members(mirror / name)[member] if member else (mirror / name).read_bytes()


def _read_archive(path: Path) -> dict[str, bytes]:
    with tarfile.open(path) as archive:
        return {each.name: file.read() for each in archive if (file := archive.extractfile(each))}
