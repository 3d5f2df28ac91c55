"""Reads an assessor's decisions: from their own file, a saved page, a workbook or JSON results."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from spacy_proto.errors import ReadError, check_format, naming
from spacy_proto.model.results import Decision
from spacy_proto.outputs.decision_file import DECISIONS_SCHEMA, decision_file
from spacy_proto.outputs.finding_words import STATUSES
from spacy_proto.outputs.record import SCHEMA, Record
from spacy_proto.readers.sources.files import file_bytes

from . import patterns
from .workbook_edits import edited_records

# What each verdict on a quote teaches the matcher.
_RELATIONS = {"claim": "meets", "contradiction": "lacks", "rejected": "unrelated"}
_UNKNOWN = "is not a decisions file, nor a page, workbook or JSON that `vet` has written"


@dataclass(frozen=True)
class EarlierCell:
    """The machine's status in the earlier run, and a digest of each quote's words."""

    product: str
    id: str
    status: str
    quotes: tuple[str, ...]


@dataclass(frozen=True)
class DecisionFile:
    """`source` is the file that these are an unchanged copy of.

    `additions` name what a user has added to a workbook, and we do not read.
    """

    decisions: tuple[Decision, ...]
    cells: tuple[EarlierCell, ...] = ()
    source: str | None = None
    additions: tuple[str, ...] = ()

    @property
    def products(self) -> list[str]:
        return [*{x.product: 0 for x in self.cells} | {x.product: 0 for x in self.decisions}]


def read_decisions(path: str | PathLike[str]) -> DecisionFile:
    from pydantic import TypeAdapter, ValidationError

    with naming(path):
        try:
            stored = _stored(file_bytes(Path(path)))
            check_format("the file", stored["schema"], DECISIONS_SCHEMA, ReadError)
            file = TypeAdapter(DecisionFile).validate_python(stored)
        except ReadError:
            raise
        except ValidationError as error:
            fault = error.errors()[0]
            raise ReadError(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}") from error
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ReadError(_UNKNOWN) from error
        for each in file.decisions:
            allowed = _RELATIONS if each.quote else STATUSES
            if each.verdict and each.verdict not in allowed:
                cause = f'"{each.verdict}" is not one of {", ".join(allowed)}'
                raise ReadError(f"{each.product}, {each.id}: {cause}")
        return file


def _stored(data: bytes) -> Record:
    if data.startswith(b"PK"):
        records, additions = edited_records(data)
        return decision_file(records) | {"additions": additions}
    if page := patterns.PAGE_DATA.search(data):
        return dict(json.loads(page[1])["decisions"])
    try:
        stored = json.loads(data)
    except ValueError:
        stored = [json.loads(line) for line in data.splitlines() if line.strip()]
    if isinstance(stored, dict) and "decisions" in stored:
        return stored
    records = stored if isinstance(stored, list) else [stored]
    check_format("the file", records[0]["schema"], SCHEMA, ReadError)
    return decision_file(records)


def decision_rows(path: str | PathLike[str]) -> Iterator[Record]:
    """Yield a labelled pair of quote and requirement for each verdict, for training.

    In a row of many features, `text` is the one that counts. A flagged verdict is as good as any.
    """
    for each in read_decisions(path).decisions:
        if (quote := each.quote) and each.verdict:
            yield {
                "text": quote.feature or quote.text,
                "heading": quote.heading,
                "lead_in": quote.lead_in,
                "requirement": each.requirement,
                "id": each.id,
                "catalogue": each.catalogue,
                "relation": _RELATIONS[each.verdict],
            }
