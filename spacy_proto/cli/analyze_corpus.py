"""Runs `analyze --format parquet`: a folder of tables, which the same command resumes."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import typer

from spacy_proto.outputs.columns import counted
from spacy_proto.runs.corpus import Corpus, Settings
from spacy_proto.runs.fingerprint import fingerprint
from spacy_proto.runs.job import Done, Job, Task
from spacy_proto.runs.pace import Pace
from spacy_proto.runs.pool import Pool
from spacy_proto.runs.sources import STDIN, document_bytes, expand, is_folder
from spacy_proto.runs.tables import Entry, open_tables
from spacy_proto.runs.work import Failure
from spacy_proto.runs.workers import Crew, size_of, workers_for

from .messages import Progress, say

_INTERRUPTED = 130


def run(sources: Sequence[str], job: Job, crew: Crew, retry_failed: bool, output: Path) -> int:
    """Gives the exit status."""
    progress = Progress()
    try:
        model = fingerprint(job.model, job.device)
        files = expand(sources, output)
        with open_tables(output) as tables:
            settings = Settings(model, job.kind, crew.seconds, retry_failed)
            corpus = Corpus(tables, settings, document_bytes)
            for done, source in enumerate(files):
                progress.show_run(done, len(files), "documents checked")
                corpus.add(source, source != STDIN and os.path.isfile(source))  # noqa: PTH113
            # A folder that is empty today may be a drive that is not mounted.
            corpus.prune(filter(is_folder, set(sources) - set(files)))
            tally = _Tally(corpus, progress)
            _analyze(corpus, job._replace(fingerprint=model), crew, tally)
    except KeyboardInterrupt:
        progress.clear()
        say(f"spacy-proto: interrupted. {output} keeps what is done, and the same command resumes.")
        raise typer.Exit(_INTERRUPTED) from None
    finally:
        progress.clear()
    tally.close(output, model)
    return 1 if tally.failed else 0


def _analyze(corpus: Corpus, job: Job, crew: Crew, tally: "_Tally") -> None:
    started: dict[int, Entry] = {}

    def tasks() -> Iterator[tuple[int, Task | Failure]]:
        # With the largest first, no long document is left to run alone at the end.
        for number, due in enumerate(sorted(corpus.due, key=lambda due: -tally.sizes[due.id])):
            started[number], data = corpus.fetch(due)
            yield (
                number,
                data if isinstance(data, Failure) else Task(due.source, data, started[number]),
            )

    with workers_for(job, crew, len(corpus.due)) as workers, Pool(workers, tally.show) as pool:
        for number, (result, printed) in pool.as_finished(tasks()):
            entry = started.pop(number)
            corpus.record(entry, result if isinstance(result, Failure) else result.piece)
            tally.count(entry, result, pool.take_printed() + printed)


class _Tally:
    """The progress and the closing count."""

    def __init__(self, corpus: Corpus, progress: Progress) -> None:
        self.sizes = {entry.id: size_of(entry.source) for entry in corpus.due}
        self.failed = 0
        self._corpus, self._progress = corpus, progress
        self._analysed = self._up_to_date = self._warnings = 0
        self._pace = Pace((entry.source, self.sizes[entry.id]) for entry in corpus.due)
        for entry in corpus.current:
            if entry.failure:
                self._fail(entry, f"{entry.failure.message}; --retry-failed tries it again")
            else:
                self._up_to_date += 1

    def count(self, entry: Entry, result: Done | Failure, printed: str) -> None:
        if printed:
            self._progress.clear()
            sys.stderr.write(printed)
        if isinstance(result, Failure):
            self._fail(entry, result.message)
        else:
            self._analysed += 1
            self._warnings += len(result.warnings)
        seconds = None if isinstance(result, Failure) else result.seconds
        self._pace.count(entry.source, self.sizes[entry.id], seconds)

    def show(self) -> None:
        left = self._pace.seconds_left()
        outlook = "waiting for a result" if left is None else f"about {_duration(left)} left"
        note = f"documents, {self.failed:,} failed, {outlook}"
        done = self._analysed + self._up_to_date + self.failed
        self._progress.show_run(done, len(self._corpus.due) + len(self._corpus.current), note)

    def close(self, output: Path, model: str) -> None:
        if self._warnings:
            say(f"{output}: {counted(self._warnings, 'new warning')}, in the table documents")
        if removed := self._corpus.removed:
            say(f"{output}: removed the rows of {counted(removed, 'file')} that had gone or moved")
        if others := self._corpus.others:
            say(f"{output}: kept the rows of {counted(len(others), 'other source')}")
        if stale := sum(entry.fingerprint != model for entry in others):
            say(f"{output}: warning: another model made the rows of {stale:,} of them")
        counts = f"{self._analysed:,} analysed, {self._up_to_date:,} up to date"
        say(f"{output}: {counts}, {self.failed:,} failed")

    def _fail(self, entry: Entry, message: str) -> None:
        self.failed += 1
        self._progress.clear()
        say(f"spacy-proto: {entry.source}: {message}")


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"
