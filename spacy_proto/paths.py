"""Where files are: the package's own data, and the user's cache of RFCs and int8 graphs."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

DATA = Path(__file__).parent / "data"
KNOWLEDGE_BASE = DATA / "knowledge_base.json"
CONCEPTS = DATA / "concepts.json"
KIND_WEIGHTS = DATA / "kind_weights.json"
LENGTH_WEIGHTS = DATA / "length_weights.json"
NAMED_THINGS = DATA / "named_things.toml"
SHIPPED = DATA / "pipelines"
SHIPPED_NAMES = ("sm", "trf", "lg")
# A shipped pipeline that has only a head for claims, and the one that gives it the rest.
SHIPPED_BASES = {"lg": "trf"}


def cache_folder() -> Path:
    return Path(os.environ.get("SPACY_PROTO_CACHE") or user_cache_path("spacy-proto")).expanduser()


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A file to write, which gets the name `path` only when it is whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".", dir=path.parent) as folder:
        yield (partial := Path(folder, path.name))
        partial.replace(path)


def save_whole(data: bytes, path: Path) -> None:
    """Write a file that is never seen in part, so that runs can share the cache."""
    with whole_file(path) as partial:
        partial.write_bytes(data)


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
