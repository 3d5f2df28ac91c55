"""Where results go, and in which format."""

import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

import typer

from .messages import fail


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    JSONL = "jsonl"
    CSV = "csv"
    HTML = "html"
    DOCBIN = "docbin"
    PARQUET = "parquet"


class RowFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    JSONL = "jsonl"
    CSV = "csv"


class VetFormat(StrEnum):
    TABLE = "table"
    JSON = "json"
    JSONL = "jsonl"
    CSV = "csv"
    HTML = "html"


F = TypeVar("F", Format, RowFormat, VetFormat)

_BY_SUFFIX = {
    ".json": "json",
    ".jsonl": "jsonl",
    ".csv": "csv",
    ".html": "html",
    ".htm": "html",
    ".spacy": "docbin",
    ".parquet": "parquet",
}


def choose_format(formats: type[F], given: F | None, output: Path | None) -> F:
    implied = _BY_SUFFIX.get(output.suffix.lower()) if output else None
    return given or next((form for form in formats if form == implied), formats("table"))


def protect_sources(output: Path | None, sources: Iterable[str]) -> None:
    if output and output.is_file():
        for source in sources:
            if Path(source).is_file() and output.samefile(source):
                raise typer.BadParameter(f"{output} is also an input.", param_hint="-o")


@contextmanager
def open_output(output: Path | None) -> Iterator[Any]:
    """A UTF-8 stream. A file is complete or absent: it gets its name only when it is whole."""
    if output is None or str(output) == "-":
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        yield sys.stdout
        return
    # A device or a pipe must be written to, not replaced.
    is_special = output.exists() and not output.is_file()
    final = output.resolve()
    partial = output if is_special else final.with_name(f".{final.name}.{os.getpid()}.part")
    try:
        with partial.open("w", encoding="utf-8", errors="replace", newline="") as stream:
            yield stream
        if not is_special:
            if final.exists():
                shutil.copymode(final, partial)
            partial.replace(final)
    except OSError as error:
        if error.filename and Path(error.filename) not in (partial, final):
            raise  # of a file that the caller wanted, and no fault of the output
        fail(f"{output}: cannot be written: {(error.strerror or str(error)).lower()}", status=1)
    finally:
        if not is_special and partial.exists():
            partial.unlink()
