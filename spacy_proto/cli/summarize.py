"""Runs `summarize`: a summary of each source, or of each of its sections."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import typer

from spacy_proto.errors import ReadError
from spacy_proto.model.results import DocWarning, Summary
from spacy_proto.outputs import csv_files, json_files, terminal
from spacy_proto.outputs.record import Record, summary_record
from spacy_proto.pipeline import store
from spacy_proto.runs.batch import Batch
from spacy_proto.runs.model import load_model
from spacy_proto.runs.sources import expand
from spacy_proto.summaries import section_of, sections

from .destination import RowFormat, open_output, protect_sources

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_WRITERS = {
    RowFormat.TABLE: terminal.write_summaries,
    RowFormat.JSON: json_files.write_json,
    RowFormat.JSONL: json_files.write_jsonl,
    RowFormat.CSV: csv_files.write_summaries,
}
_NOTHING = DocWarning("no-summary", "there is no sentence to make a summary of")


class Scope(NamedTuple):
    sentences: int
    by_section: bool
    section: str | None


def run(
    sources: Sequence[str],
    scope: Scope,
    kind: str | None,
    model: str,
    device: str,
    form: RowFormat,
    output: Path | None,
) -> int:
    """Gives the exit status."""
    files = expand(sources)
    protect_sources(output, files)
    load = partial(_load, model, device)
    batch = Batch(kind, load, partial(_summarize, scope), form == RowFormat.TABLE)
    with open_output(output) as stream:
        _WRITERS[form]((record for _, record in batch.results(files)), stream)
        if batch.failures == len(files):
            raise typer.Exit(1)  # with nothing to write, an earlier output file is kept
    return 1 if batch.failures else 0


def _load(model: str, device: str) -> Language:
    nlp = load_model(model, device, "proto_summary")
    nlp.select_pipes(enable=_named(nlp, "proto_structure"))
    return nlp


def _named(nlp: Language, factory: str) -> list[str]:
    return [name for name, own in nlp.pipe_factories.items() if own == factory]


def _summarize(scope: Scope, doc: Doc, nlp: Language) -> Record:
    summarizer: Any = nlp.get_pipe(_named(nlp, "proto_summary")[0])
    passage = summarizer._passage(doc)
    if scope.section is not None:
        passage = section_of(passage, scope.section.strip().rstrip("."))
        if not passage.sentences:
            raise ReadError(f"has no text in a section {scope.section}")
    parts = list(sections(passage.sentences)) if scope.by_section else [passage]
    found = [(part, summarizer._summary(doc, part, scope.sentences)) for part in parts]
    sentences = tuple(sentence for _, summary in found for sentence in summary.sentences)
    if not sentences:
        store.put_warnings(doc, "summary", [_NOTHING])
    record = summary_record(Summary(" ".join(each.text for each in sentences), sentences))
    if scope.by_section:
        record["sections"] = [
            {"section": part.sentences[0].section, "title": part.title or None}
            | summary_record(summary)
            for part, summary in found
            if summary.sentences
        ]
    return record
