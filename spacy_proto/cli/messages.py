"""Errors, warnings and progress, all on stderr."""

import shutil
import sys
import time
from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any, Self

import typer

from spacy_proto.model.results import DocWarning
from spacy_proto.outputs.escaping import printable
from spacy_proto.outputs.record import Record
from spacy_proto.runs.batch import Describe, Load, Outcomes, Success, analyze_here
from spacy_proto.runs.work import Failure, Reply

# Work that ends sooner shows no progress. A log gets a line this often, a terminal far oftener.
_TERMINAL_DELAY_SECONDS = 1.0
_LOG_INTERVAL_SECONDS = 10.0
_BAR_WIDTH = 20
_WARNINGS_BESIDE_TABLE = 5


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def warn(source: str, warnings: Sequence[DocWarning], most: int | None = None) -> None:
    """Show a document's warnings, each with its line or else its page, and count any left out."""
    for warning in warnings[:most]:
        page = f": page {warning.page}" if warning.page else ""
        say(f"{source}{f':{warning.line}' if warning.line else page}: warning: {warning.message}")
    if most and len(warnings) > most:
        say(f"{source}: warning: {len(warnings) - most} more; --format json lists them all")


class Progress:
    """A bar that redraws itself on a terminal, and an occasional plain line elsewhere."""

    def __init__(self) -> None:
        self._on_terminal = sys.stderr.isatty()
        self._drawn = False
        delay = _TERMINAL_DELAY_SECONDS if self._on_terminal else _LOG_INTERVAL_SECONDS
        self._due = time.monotonic() + delay

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.clear()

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
            self._due = time.monotonic() + _LOG_INTERVAL_SECONDS

    def clear(self) -> None:
        if self._drawn:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
            self._drawn = False


class Reporter:
    """Shows a run's progress, warnings and failures. `unread` has each failed source, and why."""

    def __init__(self, is_table: bool = False) -> None:
        self.unread: list[Record] = []
        self.progress = Progress()
        self._most_warnings = _WARNINGS_BESIDE_TABLE if is_table else None

    def documents(
        self, sources: Sequence[str], kind: str | None, load: Load, describe: Describe | None = None
    ) -> Generator[Any, None, None]:
        """The Doc and record of each source that can be analysed, in this process."""
        return self.values(analyze_here(sources, kind, load, describe, self.progress.show))

    def report(self, source: str, reply: Reply) -> Success | None:
        """Show what a worker printed, and its failure. Give its result if there is one."""
        if reply.printed:
            self.progress.clear()
            sys.stderr.write(reply.printed)
        result: Success | Failure = reply.result
        if isinstance(result, Failure):
            self.fail(source, result.message)
            return None
        return result

    def fail(self, source: str, message: str) -> None:
        self.progress.clear()
        say(f"spacy-proto: {source}: {message}")
        self.unread.append({"source": source, "message": message})

    def exit_if_failed(self, at_least: int = 1) -> None:
        if len(self.unread) >= at_least:
            raise typer.Exit(1)

    def values(self, outcomes: Outcomes) -> Generator[Any, None, None]:
        """Yield what was made of each source that did not fail, and then show its warnings."""
        with closing(outcomes), self.progress:
            for source, reply in outcomes:
                if result := self.report(source, reply):
                    self.progress.clear()
                    yield result.value
                    warn(source, result.warnings, self._most_warnings)
