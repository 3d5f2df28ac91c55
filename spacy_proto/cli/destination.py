"""Where results go, and in which format."""

import io
import json
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, get_args

import typer

from spacy_proto.errors import ModelError, RunError, os_cause
from spacy_proto.outputs.record import Record, write_json
from spacy_proto.protocols.patterns import OPENS_PROTOCOL_FILE
from spacy_proto.readers.formats import SUFFIXES, has_signature

from . import patterns

_FORMAT_BY_SUFFIX = {
    **{f".{name}": name for name in ("json", "jsonl", "csv", "html", "parquet", "xlsx")},
    **{".ndjson": "jsonl", ".htm": "html", ".spacy": "docbin"},
    **{".py": "python", ".lua": "lua", ".ksy": "yaml", ".yaml": "yaml", ".yml": "yaml"},
}
_PLAIN_TEXT = {".txt", ".text"}
# Suffixes of formats that no command writes.
_OTHER_FORMATS = (SUFFIXES - _PLAIN_TEXT) | {
    *(".xlsm", ".xls", ".ods", ".tsv", ".png", ".svg", ".gz", ".xz", ".pcap", ".pcapng")
}
_OWN_OUTPUT = (patterns.OWN_TABLE, patterns.OWN_RECORDS, patterns.OWN_PAGE, patterns.OWN_CODE)
_OPENING_BYTES = 65_536


def choose_format(
    formats: Any, given: str | None, output: Path | None, default: str = "table"
) -> Any:
    """The format given, or the one in the Literal `formats` that the suffix names, or `default`."""
    implied = _FORMAT_BY_SUFFIX.get(output.suffix.lower()) if output else None
    chosen = given or (implied if implied in get_args(formats) else None) or default
    if given or chosen != default:
        check_suffix(output, chosen)
    else:
        named = (s for s, name in _FORMAT_BY_SUFFIX.items() if name in get_args(formats))
        check_suffix(output, chosen, f" Use one of {', '.join(named)}.")
    return chosen


def check_suffix(output: Path | None, form: str, advice: str = "") -> None:
    """Refuse an output whose suffix names another format than `form`."""
    suffix = output.suffix.lower() if output else ""
    named = _FORMAT_BY_SUFFIX.get(suffix, suffix if suffix in _OTHER_FORMATS else form)
    if named != form and {named, form} != {"json", "jsonl"}:
        message = f"{output} is named as a {suffix} file, but the output is {form}.{advice}"
        raise typer.BadParameter(message, param_hint="-o")


def write_records(form: str, records: Iterable[Record], stream: Any, **writers: Any) -> None:
    """Write in a format: with the one of `writers` that has its name, or else as JSON."""
    if form in writers:
        writers[form](records, stream)
    else:
        write_json(form, map(json.dumps, records), stream)


def protect_sources(output: Path | None, sources: Iterable[str]) -> None:
    """Refuse an output that is an input, or a document that could have been meant as one.

    In `-o *.txt`, with the output's name forgotten, the shell puts the first document there.
    """
    if not output or not output.is_file():
        return
    paths = [path for path in map(Path, sources) if path.is_file()]
    if any(map(output.samefile, paths)):
        raise typer.BadParameter(f"{output} is also an input.", param_hint="-o")
    if _is_stream(output) or output.suffix.lower() == ".xlsx":  # `vet` looks inside a workbook
        return
    with suppress(OSError), output.open("rb") as file:
        opening = file.read(_OPENING_BYTES)
        suffixes = SUFFIXES | {path.suffix.lower() for path in paths if path.suffix}
        is_like_input = output.suffix.lower() in suffixes or has_signature(opening)
        if is_like_input and opening.strip() and not any(x.search(opening) for x in _OWN_OUTPUT):
            message = f"{output} is not an earlier result, and is kept. Give another name."
            raise typer.BadParameter(message, param_hint="-o")


def protect_corrections(output: Path | None, text: str) -> None:
    """Refuse to replace a protocol's YAML, which a user may have corrected, with another text."""
    if not output or not output.is_file() or _is_stream(output):
        return
    with suppress(OSError):
        earlier = output.read_bytes()
        if OPENS_PROTOCOL_FILE.search(earlier) and earlier != text.encode():
            message = (
                f"{output} may hold your corrections, and is kept. Delete it, or give another name."
            )
            raise typer.BadParameter(message, param_hint="-o")


@contextmanager
def open_output(output: Path | None, form: str = "") -> Iterator[Any]:
    """A UTF-8 stream. A file is complete or absent: it gets its name only when it is whole."""
    is_stdout = output is None or str(output) == "-"
    try:
        with _stdout() if output is None or is_stdout else _open_file(output) as stream:
            # Without this mark, Excel takes the file for the system's code page.
            if form == "csv" and _is_empty_file(stream):
                stream.write("\ufeff")
            yield stream
    except OSError as error:
        # An error of writing names no file. A closed pipe, as after `| head`, needs no message.
        if error.filename or isinstance(error, ModelError | BrokenPipeError):
            raise
        name = "stdout" if is_stdout else output
        raise RunError(f"{name}: cannot be written: {os_cause(error)}") from error


@contextmanager
def _stdout() -> Iterator[Any]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        yield sys.stdout
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # Python would try what is left again as it exits, and print that error too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


@contextmanager
def _open_file(output: Path) -> Iterator[Any]:
    is_stream, final = _is_stream(output), output.resolve()
    path = output if is_stream else final.with_name(f".{final.name}.{os.getpid()}.part")
    try:
        mode = "a" if is_stream else "w"
        with path.open(mode, encoding="utf-8", errors="replace", newline="") as stream:
            yield stream
        if not is_stream:
            if final.exists():
                shutil.copymode(final, path)
            path.replace(final)
    except OSError as error:
        if error.filename and Path(error.filename) in (path, final):
            error.filename = None  # the user knows the file by the name that they gave
        raise
    finally:
        if not is_stream and path.exists():
            path.unlink()


def _is_stream(output: Path) -> bool:
    """Whether a path is to be added to, not replaced: a device, a pipe, or an open descriptor."""
    if not output.is_file():
        return output.exists()
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(output.stat(), os.fstat(descriptor)):
                return True
    return output.parent.resolve() == Path("/dev/fd").resolve()


def _is_empty_file(stream: Any) -> bool:
    try:
        status = os.fstat(stream.fileno())
    except (OSError, ValueError):
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size == 0
