"""Shows a run's progress, failures and warnings while it passes the results on."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

import typer

from spacy_proto.outputs.record import Record
from spacy_proto.runs.batch import Describe, Outcomes, Success, analyze_here
from spacy_proto.runs.job import Job
from spacy_proto.runs.work import Failure, Reply
from spacy_proto.runs.workers import WorkerOptions, analyze_in_workers

from .messages import Progress, say, warn

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_WARNINGS_BESIDE_TABLE = 5


class Reporter:
    """`unread` has the source and message of each failure so far."""

    def __init__(self, is_table: bool = False) -> None:
        self.unread: list[Record] = []
        self.progress = Progress()
        self._most_warnings = _WARNINGS_BESIDE_TABLE if is_table else None

    def documents(
        self,
        sources: Sequence[str],
        kind: str | None,
        load: Callable[[], Language],
        describe: Describe = lambda doc, nlp: {},
    ) -> Iterator[tuple[Doc, Record]]:
        """The Doc and record of each source that can be analysed, in this process."""
        return self._values(analyze_here(sources, kind, load, describe, self.progress.show))

    def from_workers(
        self, sources: Sequence[str], job: Job, options: WorkerOptions
    ) -> Generator[Any, None, None]:
        """The piece of output of each source that can be analysed, in workers."""
        return self._values(analyze_in_workers(sources, job, options, self.progress.show_run))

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

    def _values(self, outcomes: Outcomes) -> Generator[Any, None, None]:
        with closing(outcomes), self.progress:
            for source, reply in outcomes:
                if result := self.report(source, reply):
                    self.progress.clear()
                    yield result.value
                    warn(source, result.warnings, self._most_warnings)
