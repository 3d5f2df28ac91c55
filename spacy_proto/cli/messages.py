"""Errors, warnings and progress, all on stderr."""

import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from spacy_proto.errors import ReadError
from spacy_proto.model.results import DocWarning
from spacy_proto.outputs.escaping import printable

# Work that ends sooner shows no progress. A log gets a line this often, a terminal far oftener.
_TERMINAL_DELAY_SECONDS = 1.0
_LOG_INTERVAL_SECONDS = 10.0
_BAR_WIDTH = 20


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def warn(source: str, warnings: Sequence[DocWarning], most: int | None = None) -> None:
    """Show a document's warnings, each with its line or else its page, and count any left out."""
    for warning in warnings[:most]:
        page = f": page {warning.page}" if warning.page else ""
        say(f"{source}{f':{warning.line}' if warning.line else page}: warning: {warning.message}")
    if most and len(warnings) > most:
        say(f"{source}: warning: {len(warnings) - most} more; --format json lists them all")


@contextmanager
def naming(source: str | None) -> Iterator[None]:
    """Put the source's name before the message of a `ReadError`."""
    try:
        yield
    except ReadError as error:
        error.args = (f"{source}: {error}",)
        raise


class Progress:
    """A bar that redraws itself on a terminal, and an occasional plain line elsewhere."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._drawn = False
        self._wait(_TERMINAL_DELAY_SECONDS if self._on_terminal else _LOG_INTERVAL_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

    def _wait(self, seconds: float) -> None:
        self._due = time.monotonic() + seconds

    def show(self, label: str, done: int, total: int) -> None:
        """Count the texts or rows of one source. With no total, it is still being read."""
        count = f"{done:,}/{total:,}" if total else "reading"
        self._draw(done, total, f"{count} {label}", f"{label}: {count}")

    def show_run(self, done: int, total: int, note: str = "documents") -> None:
        """Count the documents of a run."""
        line = f"{done:,}/{total:,} {note}"
        self._draw(done, total, line, line)

    def _draw(self, done: int, total: int, beside_bar: str, in_log: str) -> None:
        if time.monotonic() < self._due:
            return
        if self._on_terminal:
            bar = ("#" * (_BAR_WIDTH * done // max(total, 1))).ljust(_BAR_WIDTH, ".")
            line = f"{bar} {printable(beside_bar)}"
            sys.stderr.write(f"\r{line[: shutil.get_terminal_size().columns - 1]}\x1b[K")
            sys.stderr.flush()
            self._drawn = True
        else:
            say(f"progress: {in_log}")
            self._wait(_LOG_INTERVAL_SECONDS)

    def clear(self) -> None:
        if self._drawn:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
            self._drawn = False
