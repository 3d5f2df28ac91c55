"""Errors, warnings and progress, all on stderr."""

import shutil
import sys
import time
from typing import NoReturn

import typer

from spacy_proto.outputs.escaping import printable

# Work that ends sooner shows no progress. A log gets a line this often, a terminal far oftener.
_TERMINAL_DELAY_SECONDS = 1.0
_LOG_INTERVAL_SECONDS = 10.0
_BAR_WIDTH = 20


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def fail(message: str, status: int) -> NoReturn:
    say(f"spacy-proto: {message}")
    raise typer.Exit(status)


class Progress:
    """A bar that redraws itself on a terminal, and an occasional plain line elsewhere."""

    def __init__(self) -> None:
        self.label = ""
        self._on_terminal = sys.stderr.isatty()
        self._drawn = False
        self._wait(_TERMINAL_DELAY_SECONDS if self._on_terminal else _LOG_INTERVAL_SECONDS)

    def _wait(self, seconds: float) -> None:
        self._due = time.monotonic() + seconds

    def show(self, done: int = 0, total: int = 0) -> None:
        count = f"{done:,}/{total:,}" if total else "reading"
        self._draw(done, total, f"{count} {self.label}", f"{self.label}: {count}")

    def show_run(self, done: int, total: int, note: str) -> None:
        """For a count of documents, where `show` counts within one."""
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
