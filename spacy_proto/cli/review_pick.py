"""Runs `review TASK`: sources in, one page out."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import typer

from spacy_proto.errors import ReadError
from spacy_proto.model.document import LABELLED_KINDS
from spacy_proto.outputs.columns import counted
from spacy_proto.review.definitions import definitions
from spacy_proto.review.label_files import label_files, read_lines
from spacy_proto.review.page import review_page
from spacy_proto.review.pick import Candidate, Picked, pick
from spacy_proto.review.row_identity import row_id
from spacy_proto.rows.files import parse_rows
from spacy_proto.rows.tasks import TASKS
from spacy_proto.runs.batch import Batch
from spacy_proto.runs.model import load_model
from spacy_proto.runs.sources import STDIN, expand, rows_bytes

from .destination import open_output, protect_sources
from .messages import Progress, fail, say

if TYPE_CHECKING:
    from spacy.language import Language

_ROW_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv")
_ORIGIN = ("source", "member", "sha256")
_UNKNOWN_NAMED = 5


class Choice(NamedTuple):
    task: str
    limit: int
    only: str | None
    skip: Sequence[Path]


def run(
    sources: Sequence[str],
    choice: Choice,
    kind: str | None,
    model: str,
    device: str,
    output: Path | None,
) -> int:
    """Gives the exit status."""
    if output is None and sys.stdout.isatty():
        raise typer.BadParameter("the result is a page: give -o review.html.", param_hint="-o")
    task, files = choice.task, expand(sources)
    protect_sources(output, files)
    seen = _seen(choice, output)
    scorer = _Scorer(task, kind, model, device)
    picked = pick(task, scorer.candidates(files), choice.limit, choice.only, seen)
    if not picked.chosen:
        fail(f"no page was written: {_summary(picked)}", status=1)
    with open_output(output) as stream:
        stream.write(review_page(task, [each.row for each in picked.chosen], scorer.labels))
    say(_summary(picked))
    return 1 if scorer.failures else 0


def _seen(choice: Choice, output: Path | None) -> set[str]:
    try:
        files, _ = label_files(choice.skip)
        protect_sources(output, map(str, files))
        return {row_id(choice.task, line.row) for line in read_lines(files)}
    except ReadError as error:
        fail(str(error), status=1)


def _summary(picked: Picked) -> str:
    parts = [f"picked {len(picked.chosen):,} of {counted(picked.eligible, 'row')}"]
    if disagreements := sum(each.disagrees for each in picked.chosen):
        parts.append(f"the model disagrees with the given label of {disagreements:,}")
    if picked.passed_over:
        reasons = (f"{count:,} {why}" for why, count in sorted(picked.passed_over.items()))
        parts.append(f"passed over {', '.join(reasons)}")
    return "; ".join(parts)


class _Scorer:
    """Reads each source as rows or as a document. One that fails stops no other."""

    def __init__(self, task: str, kind: str | None, model: str, device: str) -> None:
        self.failures = 0
        self._task, self._kind, self._model, self._device = task, kind, model, device

    @cached_property
    def _nlp(self) -> Language:
        others = {each.component for task, each in TASKS.items() if task != self._task}
        needed = TASKS[self._task].component
        return load_model(self._model, self._device, needed, {*others, "proto_summary"})

    @cached_property
    def labels(self) -> dict[str, str]:
        from spacy_proto.review.candidates import head_of

        return definitions(self._task, head_of(self._nlp, self._task).cfg)

    def candidates(self, sources: Sequence[str]) -> Iterator[Candidate]:
        documents = []
        for source in sources:
            if self._is_rows(source):
                yield from self._from_rows(source)
            else:
                documents.append(source)
        yield from self._from_documents(documents)

    def _is_rows(self, source: str) -> bool:
        """By the suffix, or else by a first line that is a row or a header."""
        path = Path(source)
        if path.suffix.lower() in _ROW_SUFFIXES:
            return True
        if self._kind or source == STDIN:
            return not self._kind
        try:
            if not path.is_file():
                return False
            with path.open("rb") as file:
                parse_rows(file.readline(), "", TASKS[self._task].column)
        except (OSError, ReadError):
            return False
        return True

    def _from_rows(self, source: str) -> Iterator[Candidate]:
        try:
            rows = parse_rows(rows_bytes(source), Path(source).suffix, TASKS[self._task].column)
        except ReadError as error:
            hint = "; give --kind if it is a document" * (source == STDIN)
            say(f"spacy-proto: {source}: {error}{hint}")
            self.failures += 1
            return
        from spacy_proto.review.candidates import from_rows

        progress, given = Progress(), Counter[str]()
        progress.label = Path(source).name
        for number, candidate in enumerate(from_rows(self._nlp, self._task, rows), 1):
            progress.show(number, len(rows))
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
        batch = Batch(self._kind, lambda: self._nlp, lambda doc, nlp: {}, is_table=False)
        kinds = LABELLED_KINDS.get(TASKS[self._task].extension)
        for doc, record in batch.results(sources):
            from spacy_proto.review.candidates import from_document

            if kinds and doc._.kind not in kinds:
                say(
                    f"{record['source']}: warning: it is read as {doc._.kind}, which has no "
                    f"{self._task} labels; --kind {kinds[0]} overrides that"
                )
            origin = {key: record[key] for key in _ORIGIN if key in record}
            yield from from_document(self._nlp, self._task, doc, origin)
        self.failures += batch.failures
