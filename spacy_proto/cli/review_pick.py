"""Runs `review TASK`: sources in, one page out."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from spacy_proto.errors import ReadError, RunError
from spacy_proto.model.document import LABELLED_KINDS
from spacy_proto.outputs.columns import counted
from spacy_proto.review.label_files import label_files, read_lines
from spacy_proto.review.page import definitions, review_page
from spacy_proto.review.pick import Candidate, Picked, pick
from spacy_proto.review.row_identity import row_id
from spacy_proto.rows.files import parse_rows
from spacy_proto.rows.tasks import TASKS
from spacy_proto.runs.model import load_model
from spacy_proto.runs.sources import STDIN, expand, source_rows

from .destination import open_output, protect_sources
from .messages import Progress, say
from .reporter import Reporter

if TYPE_CHECKING:
    from spacy.language import Language

_ROW_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv")
_ORIGIN = ("source", "member", "sha256")
_UNKNOWN_NAMED = 5


def write_page(
    sources: Sequence[str],
    scorer: Scorer,
    limit: int,
    only: str | None,
    skip: Sequence[Path],
    output: Path | None,
) -> None:
    if output is None and sys.stdout.isatty():
        raise typer.BadParameter("the result is a page: give -o review.html.", param_hint="-o")
    task, files = scorer.task, expand(sources, say)
    protect_sources(output, files)
    skipped, _ = label_files(skip)
    protect_sources(output, map(str, skipped))
    seen = {row_id(task, line.row) for line in read_lines(skipped)}
    picked = pick(task, scorer.candidates(files), limit, only, seen)
    if not picked.chosen:
        raise RunError(f"no page was written: {_summary(picked)}")
    with open_output(output) as stream:
        stream.write(review_page(task, [each.row for each in picked.chosen], scorer.labels))
    say(_summary(picked))
    scorer.reporter.exit_if_failed()


def _summary(picked: Picked) -> str:
    parts = [f"picked {len(picked.chosen):,} of {counted(picked.eligible, 'row')}"]
    if disagreements := sum(each.disagrees for each in picked.chosen):
        parts.append(f"the model disagrees with the given label of {disagreements:,}")
    if picked.passed_over:
        reasons = (f"{count:,} {why}" for why, count in sorted(picked.passed_over.items()))
        parts.append(f"passed over {', '.join(reasons)}")
    return "; ".join(parts)


class Scorer:
    """Scores the rows of each source, or those found in it. One that fails stops no other."""

    def __init__(self, task: str, kind: str | None, model: str, device: str) -> None:
        self.task, self.reporter = task, Reporter()
        self._kind, self._model, self._device = kind, model, device

    @cached_property
    def _nlp(self) -> Language:
        others = {each.component for task, each in TASKS.items() if task != self.task}
        needed = TASKS[self.task].component
        return load_model(self._model, self._device, needed, {*others, "proto_summary"})

    @cached_property
    def labels(self) -> dict[str, str]:
        from spacy_proto.review.candidates import head_of

        return definitions(self.task, head_of(self._nlp, self.task).cfg)

    def candidates(self, sources: Sequence[str]) -> Iterator[Candidate]:
        documents = []
        for source in sources:
            if self._is_rows(source):
                yield from self._from_rows(source)
            else:
                documents.append(source)
        yield from self._from_documents(documents)

    def _is_rows(self, source: str) -> bool:
        """Whether a source holds rows: by its suffix, or a first line that is a row or a header."""
        path = Path(source)
        if path.suffix.lower() in _ROW_SUFFIXES:
            return True
        if self._kind or source == STDIN:
            return not self._kind
        try:
            if not path.is_file():
                return False
            with path.open("rb") as file:
                parse_rows(file.readline(), "", TASKS[self.task].column)
        except (OSError, ReadError):
            return False
        return True

    def _from_rows(self, source: str) -> Iterator[Candidate]:
        try:
            rows = source_rows(source, TASKS[self.task].column)
        except ReadError as error:
            hint = "; give --kind if it is a document" * (source == STDIN)
            self.reporter.fail(source, f"{error}{hint}")
            return
        from spacy_proto.review.candidates import from_rows

        progress, given = Progress(), Counter[str]()
        for number, candidate in enumerate(from_rows(self._nlp, self.task, rows), 1):
            progress.show(Path(source).name, number, len(rows))
            given[candidate.row.get("given_label", "")] += 1
            yield candidate
        progress.clear()
        if unknown := [label for label in given if label and label not in self.labels]:
            say(
                f"{source}: warning: {counted(sum(given[label] for label in unknown), 'row')} "
                f"taken as unlabelled: the pipeline has no {', '.join(unknown[:_UNKNOWN_NAMED])}. "
                f"Its labels are {', '.join(self.labels)}."
            )

    def _from_documents(self, sources: Sequence[str]) -> Iterator[Candidate]:
        kinds = LABELLED_KINDS.get(TASKS[self.task].extension)
        for doc, record in self.reporter.documents(sources, self._kind, lambda: self._nlp):
            from spacy_proto.review.candidates import from_document

            if kinds and doc._.kind not in kinds:
                say(
                    f"{record['source']}: warning: it is read as {doc._.kind}, which has no "
                    f"{self.task} labels; --kind {kinds[0]} overrides that"
                )
            origin = {key: record[key] for key in _ORIGIN if key in record}
            yield from from_document(self._nlp, self.task, doc, origin)
