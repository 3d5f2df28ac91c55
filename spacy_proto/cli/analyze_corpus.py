"""Runs `analyze --format parquet`: a folder of tables, which the same command resumes."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import typer

from spacy_proto.outputs.columns import counted
from spacy_proto.runs.corpus import CorpusUpdate
from spacy_proto.runs.estimate import TimeEstimate
from spacy_proto.runs.fingerprint import fingerprint
from spacy_proto.runs.job import Job
from spacy_proto.runs.sources import expand, is_folder, size_of
from spacy_proto.runs.tables import open_tables
from spacy_proto.runs.workers import WorkerOptions

from .messages import Reporter, say

_INTERRUPTED = 130


def write_tables(
    sources: Sequence[str], job: Job, options: WorkerOptions, retry_failed: bool, output: Path
) -> None:
    reporter = Reporter()
    try:
        job = job._replace(fingerprint=fingerprint(job.model, job.device))
        files = expand(sources, say, output)
        with reporter.progress, open_tables(output) as tables:
            corpus = CorpusUpdate(tables, job, options, retry_failed)
            for done, source in enumerate(files):
                reporter.progress.show_run(done, len(files), "documents checked")
                corpus.add(source)
            # A folder that is empty today may be a drive that is not mounted.
            corpus.prune(filter(is_folder, set(sources) - set(files)))
            counts, warnings = _analyze(corpus, reporter)
    except KeyboardInterrupt:
        say(f"spacy-proto: interrupted. {output} keeps what is done, and the same command resumes.")
        raise typer.Exit(_INTERRUPTED) from None
    if warnings:
        say(f"{output}: {counted(warnings, 'new warning')}, in the table documents")
    if removed := corpus.removed:
        say(f"{output}: removed the rows of {counted(removed, 'file')} that had gone or moved")
    if others := corpus.others:
        say(f"{output}: kept the rows of {counted(len(others), 'other source')}")
    if stale := sum(entry.fingerprint != job.fingerprint for entry in others):
        say(f"{output}: warning: another model made the rows of {stale:,} of them")
    say(f"{output}: {counts}, {len(reporter.unread):,} failed")
    reporter.exit_if_failed()


def _analyze(corpus: CorpusUpdate, reporter: Reporter) -> tuple[str, int]:
    """Analyse what is due, showing the time left. Give the counts in words, and the warnings."""
    for entry in corpus.current:
        if entry.failure:
            reporter.fail(entry.source, f"{entry.failure.message}; --retry-failed tries it again")
    up_to_date, analysed, warnings = len(corpus.current) - len(reporter.unread), 0, 0
    sizes = {entry.id: size_of(entry.source) for entry in corpus.due}
    estimate = TimeEstimate((entry.source, sizes[entry.id]) for entry in corpus.due)

    def show_progress() -> None:
        left, failed = estimate.seconds_left(), len(reporter.unread)
        outlook = "waiting for a result" if left is None else f"about {_duration(left)} left"
        done, total = analysed + up_to_date + failed, len(corpus.due) + len(corpus.current)
        reporter.progress.show_run(done, total, f"documents, {failed:,} failed, {outlook}")

    with closing(corpus.analyze(show_progress)) as outcomes:
        for entry, reply in outcomes:
            if result := reporter.report(entry.source, reply):
                analysed += 1
                warnings += len(result.warnings)
            estimate.count(entry.source, sizes[entry.id], result.seconds if result else None)
    return f"{analysed:,} analysed, {up_to_date:,} up to date", warnings


def _duration(seconds: float) -> str:
    if seconds < 90:
        return f"{max(seconds, 1):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"
