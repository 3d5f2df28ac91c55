"""Where results go, and in which format."""

import io
import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

import typer

from spacy_proto.errors import ModelError, RunError, os_cause
from spacy_proto.outputs.record import Record, write_json

_FORMAT_BY_SUFFIX = {".htm": "html", ".spacy": "docbin"} | {
    f".{name}": name for name in ("json", "jsonl", "csv", "html", "parquet")
}


def choose_format(formats: Any, given: str | None, output: Path | None) -> Any:
    """The format given, or the one in the Literal `formats` that the suffix names, or "table"."""
    implied = _FORMAT_BY_SUFFIX.get(output.suffix.lower()) if output else None
    return given or (implied if implied in get_args(formats) else "table")


def write_records(form: str, records: Iterable[Record], stream: Any, **writers: Any) -> None:
    """Write in a format: with the one of `writers` that has its name, or else as JSON."""
    if form in writers:
        writers[form](records, stream)
    else:
        write_json(form, map(json.dumps, records), stream)


def protect_sources(output: Path | None, sources: Iterable[str]) -> None:
    """Refuse an output that would overwrite an input."""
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
        is_about_another_file = error.filename and Path(error.filename) not in (partial, final)
        if is_about_another_file or isinstance(error, ModelError):
            raise
        raise RunError(f"{output}: cannot be written: {os_cause(error)}") from error
    finally:
        if not is_special and partial.exists():
            partial.unlink()
