"""The `review TASK` commands: sources in, one page out."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from spacy_proto.errors import ReadError, RunError
from spacy_proto.model.document import LABELLED_KINDS
from spacy_proto.outputs.columns import counted
from spacy_proto.review.label_files import label_files, read_lines
from spacy_proto.review.page import definitions, review_page
from spacy_proto.review.pick import Candidate, Picked, pick
from spacy_proto.review.row_identity import row_id
from spacy_proto.rows.files import ROW_SUFFIXES, parse_rows
from spacy_proto.rows.tasks import TASKS
from spacy_proto.runs.model import load_model
from spacy_proto.runs.sources import STDIN, expand, source_rows

from .destination import check_suffix, open_output, protect_sources
from .messages import Progress, Reporter, say
from .options import DeviceOption, KindOption, ModelOption, OutputOption

_ORIGIN = ("source", "member", "sha256")
_UNKNOWN_NAMED = 5


def pick_rows(
    context: typer.Context,
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...",
            help="Rows as for classify, with or without 'label', or documents and folders as for "
            "analyze. - is rows on stdin, or with --kind a document.",
        ),
    ],
    limit: Annotated[
        int, typer.Option("-n", "--limit", min=1, metavar="N", help="The most rows on the page.")
    ] = 50,
    only: Annotated[
        Literal["disagreements", "unsure"] | None,
        typer.Option(help="By default disagreements, and then the least sure."),
    ] = None,
    skip: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Not the rows in this label file or folder. Repeatable."),
    ] = None,
    kind: KindOption = None,
    model: ModelOption = "sm",
    device: DeviceOption = "cpu",
    output: OutputOption = None,
) -> None:
    """Write a page of the rows that the model doubts. The command's name is the task."""
    if output is None and sys.stdout.isatty():
        raise typer.BadParameter("the result is a page: give -o review.html.", param_hint="-o")
    check_suffix(output, "html")
    task, files = str(context.info_name), expand(sources, say)
    scorer = RowScorer(task, kind, model, device)
    protect_sources(output, files)
    skipped, _ = label_files(skip or [])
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


class RowScorer:
    """Scores the rows of each source, or those found in it. One that fails stops no other."""

    def __init__(self, task: str, kind: str | None, model: str, device: str) -> None:
        self.task, self.reporter = task, Reporter()
        self._kind = kind
        needed = TASKS[task].component
        unused = {"proto_summary", *(each.component for each in TASKS.values())} - {needed}
        self._load = cache(partial(load_model, model, device, needed, unused))

    @cached_property
    def labels(self) -> dict[str, str]:
        from spacy_proto.review.candidates import head_of

        return definitions(self.task, head_of(self._load(), self.task).cfg)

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
        if path.suffix.lower() in ROW_SUFFIXES:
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
        for number, candidate in enumerate(from_rows(self._load(), self.task, rows), 1):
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
        for doc, record in self.reporter.documents(sources, self._kind, self._load):
            from spacy_proto.review.candidates import from_document

            if kinds and doc._.kind not in kinds:
                say(
                    f"{record['source']}: warning: it is read as {doc._.kind}, which has no "
                    f"{self.task} labels; --kind {kinds[0]} overrides that"
                )
            origin = {key: record[key] for key in _ORIGIN if key in record}
            yield from from_document(self._load(), self.task, doc, origin)
