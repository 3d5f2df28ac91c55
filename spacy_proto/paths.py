"""Where files are: the package's own data, and the user's cache of RFCs and int8 graphs."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

DATA = Path(__file__).parent / "data"
SHIPPED = DATA / "pipelines"
SHIPPED_NAMES = ("sm", "trf")


def cache_folder() -> Path:
    return Path(os.environ.get("SPACY_PROTO_CACHE") or user_cache_path("spacy-proto")).expanduser()


def save_whole(data: bytes, path: Path) -> None:
    """Write a file that gets its name only when it is whole, so that runs can share the cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder, path.name)
        partial.write_bytes(data)
        partial.replace(path)
