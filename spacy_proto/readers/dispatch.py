"""Reads a file with the reader of its format."""

from pathlib import Path
from typing import cast, get_args

from spacy_proto.model.document import Document, DocumentKind

from .formats import FORMATS, detect_format
from .sources.files import file_bytes


def check_kind(kind: str | None) -> DocumentKind | None:
    """Return `kind` if it is None or a kind of document, else raise `ValueError`."""
    kinds = get_args(DocumentKind)
    if kind is not None and kind not in kinds:
        raise ValueError(f"kind must be one of {', '.join(kinds)}, not {kind!r}.")
    return cast(DocumentKind | None, kind)


def read_file(path: Path, kind: str | None = None) -> Document:
    return read_bytes(file_bytes(path), path.suffix, kind)


def read_bytes(data: bytes, suffix: str = "", kind: str | None = None) -> Document:
    checked_kind = check_kind(kind)
    return FORMATS[detect_format(data, suffix)].load_reader()(data, checked_kind)
