"""The `vet` command: each product's documents against a catalogue of requirements."""

import os
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Literal, TextIO

import typer

from spacy_proto.outputs import csv_files, pages, terminal_vetting
from spacy_proto.outputs.record import SCHEMA, Record
from spacy_proto.readers import SUFFIXES
from spacy_proto.runs.batch import Load
from spacy_proto.runs.model import load_model
from spacy_proto.runs.sources import Product, is_folder, products
from spacy_proto.vetting.requirement import Catalogue, Component
from spacy_proto.vetting.reruns import Rerun

from .decisions import given_decisions, protect_decisions, report_rerun
from .destination import choose_format, open_output, protect_sources, write_records
from .messages import Progress, Reporter, say
from .options import FORMAT_HELP, AgainstOption, DeviceOption, ModelOption, OutputOption, RowFormat

VetFormat = Literal[RowFormat, "html", "xlsx"]

_UNUSED = ("proto_fields", "proto_linker", "proto_summary")
_DOCUMENT_KEYS = ("source", "member", "members", "sha256", "kind", "title", "warnings")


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
    level: Annotated[
        int | None,
        typer.Option(min=1, max=4, help="The security level to assess, in IEC 62443-4-2."),
    ] = None,
    min_score: Annotated[
        float | None,
        typer.Option(min=0, max=1, help="The score below which a quote is only a lead."),
    ] = None,
    decisions: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="Apply an assessor's decisions: their file, the saved page or the workbook.",
        ),
    ] = None,
    model: ModelOption = "sm",
    device: DeviceOption = "cpu",
    form: Annotated[VetFormat | None, typer.Option("--format", help=FORMAT_HELP)] = None,
    top: Annotated[int, typer.Option(min=1, help="Quotes for and against, in the table.")] = 2,
    output: OutputOption = None,
) -> None:
    """Set what each product's documents claim, and contradict, against requirements."""
    from spacy_proto.vetting.catalogues import DEFAULT, load_catalogue

    chosen = choose_format(VetFormat, form, output)
    if chosen == "xlsx" and str(output or "-") == "-":
        raise typer.BadParameter("a workbook needs a file: -o grid.xlsx", param_hint="--format")
    catalogue = load_catalogue(against or DEFAULT)
    try:
        catalogue.assessed(component, level)
    except ValueError as error:
        hint = "--component" if component else "--level"
        raise typer.BadParameter(str(error), param_hint=hint) from error
    found = products(sources, say)
    files = [file for product in found for file in product.files]
    protect_sources(output, [*files, against or ""])
    given = given_decisions(decisions)
    protect_decisions(output, chosen, decisions, given)
    names = [product.name for product in found]
    rerun = Rerun(given, names, catalogue.is_built_in) if given else None
    _warn_if_within(output, sources)
    load = cache(partial(load_model, model, device, "proto_structure", _UNUSED))
    writers = {"csv": csv_files.write_vetting, "html": pages.write_vetting, "xlsx": _workbook}
    with open_output(output, chosen) as stream:
        is_table = chosen == "table"
        records = _vetted(found, load, catalogue, component, level, min_score, rerun, is_table)
        if not records:
            raise typer.Exit(1)  # with nothing to write, an earlier output file is kept
        if rerun and decisions:
            report_rerun(records, rerun, decisions, output)
        table = partial(terminal_vetting.write_vetting, top=top)
        write_records(chosen, records, stream, table=table, **writers)
    if sum(len(record["documents"]) for record in records) < len(files):
        raise typer.Exit(1)


def _workbook(records: Sequence[Record], stream: TextIO) -> None:
    from spacy_proto.outputs.workbook import write_vetting  # openpyxl is slow to import

    write_vetting(records, stream)


def _warn_if_within(output: Path | None, sources: Sequence[str]) -> None:
    if output and output.suffix.lower() in SUFFIXES:
        for folder in filter(is_folder, sources):
            if output.resolve().is_relative_to(os.path.realpath(folder)):
                say(f"{output}: warning: a later run will take it for a document of {folder}")


def _vetted(
    found: Sequence[Product],
    load: Load,
    catalogue: Catalogue,
    component: str | None,
    level: int | None,
    min_score: float | None,
    rerun: Rerun | None,
    is_table: bool,
) -> list[Record]:
    """A record of findings for each product that has a readable document."""
    from spacy_proto.vetting.matcher_files import vetting_matcher
    from spacy_proto.vetting.passages import Passage, passages_of
    from spacy_proto.vetting.tally import VENDORS_WORD, tally

    records, notes = [], [VENDORS_WORD, *catalogue.notes]
    if catalogue.is_iec and not level:
        notes.append("Requirement enhancements are assessed only with --level.")
    if min_score is not None:
        notes.append(f"Quotes that score below {min_score} are only leads.")
    for product in found:
        reporter = Reporter(is_table)
        passages: list[Passage] = []
        documents = []
        for doc, record in reporter.documents(product.files, "vendor", load):
            doc.user_data["source"] = record["source"]
            passages += passages_of(doc)
            documents.append(record)
        if not documents:
            # "No evidence found" would be a verdict on documents that nobody has read.
            notes.append(f"{product.name} is left out, as none of its documents could be read.")
            say(f"spacy-proto: {notes[-1]}")
            continue
        with Progress() as progress:
            show = partial(progress.show, f"matching {product.name}")
            findings = tally(
                passages, vetting_matcher(load()), catalogue, component, level, min_score, show
            )
        if rerun:
            findings = rerun.decide(product.name, findings, (each.quote for each in passages))
        record = {
            "schema": SCHEMA,
            "product": product.name,
            "model": documents[0]["model"],
            "catalogue": {"title": catalogue.title, "component": component, "level": level},
            "notes": notes,
            "documents": [{k: each[k] for k in _DOCUMENT_KEYS if k in each} for each in documents],
            "unread": reporter.unread,
            "findings": [asdict(finding) for finding in findings],
        }
        records.append(record)
    return records
