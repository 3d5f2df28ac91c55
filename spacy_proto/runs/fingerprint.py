"""A digest of a pipeline's files, since a retrained one keeps its name and version."""

import hashlib
import os
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

from spacy_proto import __version__
from spacy_proto.errors import RunError, UnknownModelError
from spacy_proto.ml.int8 import int8_is_off
from spacy_proto.paths import SHIPPED, SHIPPED_BASES, SHIPPED_NAMES, file_digest
from spacy_proto.readers import is_hidden


def fingerprint(model: str, device: str) -> str:
    digest = hashlib.sha256(f"{__version__} {device} {int8_is_off()}".encode())
    for folder in _folders(model):
        for path in _files(folder):
            try:
                content = bytes.fromhex(file_digest(path))
            except OSError as error:
                raise RunError(f'"{model}" cannot be loaded as a pipeline: {error}') from error
            digest.update(os.fsencode(path.relative_to(folder).as_posix()) + b"\0" + content)
    return digest.hexdigest()[:16]


def portable_name(model: str) -> str:
    """The name with any relative folder made absolute, for a worker that runs elsewhere."""
    is_folder = model not in SHIPPED_NAMES and not _package_folders(model)
    return str(Path(model).absolute()) if is_folder else model


def _folders(model: str) -> list[Path]:
    """The folders that `load` would read for the name."""
    if model in SHIPPED_BASES:
        return [SHIPPED / model, *_folders(SHIPPED_BASES[model])]
    if model in SHIPPED_NAMES:
        return [SHIPPED / model, SHIPPED / "summary"]
    if folders := _package_folders(model):
        return folders
    if not model or not Path(model).is_dir():
        raise UnknownModelError(model)
    return [Path(model)]


def _package_folders(name: str) -> list[Path]:
    spec = name.isidentifier() and any(distributions(name=name)) and find_spec(name)
    return list(map(Path, spec.submodule_search_locations or ())) if spec else []


def _files(folder: Path) -> list[Path]:
    found = []
    for parent, subfolders, names in os.walk(folder, followlinks=True):
        subfolders[:] = [name for name in subfolders if _is_content(name)]
        found += [Path(parent, name) for name in names if _is_content(name)]
    return sorted(filter(Path.is_file, found))


def _is_content(name: str) -> bool:
    return not is_hidden(name) and name != "__pycache__"
