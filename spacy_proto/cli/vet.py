"""Runs `vet`: each product's documents against a catalogue of requirements."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from spacy_proto.errors import ModelError, ReadError, UnknownCatalogueError
from spacy_proto.outputs import csv_files, json_files, terminal_vetting
from spacy_proto.outputs.pages import vetting as vetting_page
from spacy_proto.outputs.record import SCHEMA, Record
from spacy_proto.readers import SUFFIXES
from spacy_proto.runs.batch import Batch
from spacy_proto.runs.model import load_model
from spacy_proto.runs.sources import STDIN, expand, is_folder

from .destination import VetFormat, choose_format, open_output, protect_sources
from .messages import Progress, fail, say
from .options import (
    FORMAT_HELP,
    AgainstOption,
    Component,
    Device,
    DeviceOption,
    ModelOption,
    OutputOption,
)

if TYPE_CHECKING:
    from spacy.language import Language

    from spacy_proto.vetting.matcher import Matcher
    from spacy_proto.vetting.requirement import Catalogue

_UNUSED = ("proto_linker", "proto_summary")
_DOCUMENT_KEYS = ("source", "member", "members", "sha256", "kind", "title", "warnings")


class _Product(NamedTuple):
    name: str
    files: list[str]


def vet(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="SOURCE...", help="Each folder is one product, and the loose files are one."
        ),
    ],
    against: AgainstOption = None,
    component: Annotated[
        Component | None, typer.Option(help="The product's type, in IEC 62443-4-2.")
    ] = None,
    min_score: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="The least score of a quote; try 0.3 for weaker leads."),
    ] = None,
    model: ModelOption = "sm",
    device: DeviceOption = Device.CPU,
    form: Annotated[VetFormat | None, typer.Option("--format", help=FORMAT_HELP)] = None,
    top: Annotated[int, typer.Option(min=1, help="Quotes for and against, in the table.")] = 2,
    output: OutputOption = None,
) -> None:
    """Set what each product's documents claim, and contradict, against requirements."""
    chosen = choose_format(VetFormat, form, output)
    part = component and component.value
    catalogue = read_catalogue(against)
    try:
        catalogue.check_component(part)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--component") from error
    products = _products(sources)
    files = [file for product in products for file in product.files]
    protect_sources(output, [*files, against or ""])
    _warn_if_within(output, sources)
    load = cache(partial(load_model, model, device, "proto_structure", _UNUSED))
    writers: dict[VetFormat, Any] = {
        VetFormat.TABLE: partial(terminal_vetting.write_vetting, top=top),
        VetFormat.JSON: json_files.write_json,
        VetFormat.JSONL: json_files.write_jsonl,
        VetFormat.CSV: csv_files.write_vetting,
        VetFormat.HTML: vetting_page.write_vetting,
    }
    with open_output(output) as stream:
        records = _vetted(products, load, catalogue, part, min_score, chosen == VetFormat.TABLE)
        if not records:
            raise typer.Exit(1)  # with nothing to write, an earlier output file is kept
        writers[chosen](records, stream)
    if sum(len(record["documents"]) for record in records) < len(files):
        raise typer.Exit(1)


def read_catalogue(against: str | None) -> Catalogue:
    from spacy_proto.vetting.catalogues import DEFAULT, load_catalogue

    try:
        return load_catalogue(against or DEFAULT)
    except ReadError as error:
        fail(f"{against}: {error}", status=2 if isinstance(error, UnknownCatalogueError) else 1)


def read_matcher(nlp: Language) -> Matcher:
    from spacy_proto.vetting.matchers import matcher_for

    try:
        return matcher_for(nlp)
    except ModelError as error:
        fail(str(error), status=1)


def _warn_if_within(output: Path | None, sources: Sequence[str]) -> None:
    if output and output.suffix.lower() in SUFFIXES:
        for folder in filter(is_folder, sources):
            if output.resolve().is_relative_to(os.path.realpath(folder)):
                say(f"{output}: warning: a later run will take it for a document of {folder}")


def _products(sources: Sequence[str]) -> list[_Product]:
    """In the order given. The loose files stand where the first of them does."""
    groups: dict[str | None, list[str]] = {}
    distinct: dict[str, str] = {}
    for source in sources:
        distinct.setdefault(os.path.realpath(source), source)
    for source in distinct.values():
        folder = source if source != STDIN and is_folder(source) else None
        groups.setdefault(folder, []).extend(expand([source]))
    names = [
        Path(folder).absolute().name if folder else _loose_name(files)
        for folder, files in groups.items()
    ]
    # Two folders called "docs" are told apart by their paths.
    unclear = {"", "..", *(name for name in names if names.count(name) > 1)}
    return [
        _Product(folder if folder and name in unclear else name, files)
        for name, (folder, files) in zip(names, groups.items(), strict=True)
    ]


def _loose_name(files: Sequence[str]) -> str:
    first = "stdin" if files[0] == STDIN else Path(files[0]).name
    return first if len(files) == 1 else f"{first} and {len(files) - 1} more"


def _vetted(
    products: Sequence[_Product],
    load: Callable[[], Language],
    catalogue: Catalogue,
    component: str | None,
    min_score: float | None,
    is_table: bool,
) -> list[Record]:
    from spacy_proto.vetting.tally import VENDORS_WORD, Sentence, sentences_of, tally

    records, notes = [], [VENDORS_WORD, *catalogue.notes]
    if min_score is not None:
        notes.append(f"Quotes are shown from a score of {min_score}.")
    for product in products:
        batch = Batch("vendor", load, lambda doc, nlp: {}, is_table)
        sentences: list[Sentence] = []
        documents = []
        for doc, record in batch.results(product.files):
            doc.user_data["source"] = record["source"]
            sentences += sentences_of(doc)
            documents.append(record)
        if not documents:
            # "No evidence found" would be a verdict on documents that nobody has read.
            notes.append(f"{product.name} is left out, as none of its documents could be read.")
            say(f"spacy-proto: {notes[-1]}")
            continue
        progress = Progress()
        progress.label = f"matching {product.name}"
        matcher = read_matcher(load())
        findings = tally(sentences, matcher, catalogue, component, min_score, progress.show)
        progress.clear()
        record = {
            "schema": SCHEMA,
            "product": product.name,
            "model": documents[0]["model"],
            "catalogue": {"title": catalogue.title, "component": component},
            "notes": notes,
            "documents": [{k: each[k] for k in _DOCUMENT_KEYS if k in each} for each in documents],
            "unread": batch.unread,
            "findings": [asdict(finding) for finding in findings],
        }
        records.append(record)
    return records
