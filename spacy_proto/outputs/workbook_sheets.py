"""What the sheets of the workbook of `vet` hold, for its writer and its reader alike.

The reader finds a row by its number and a column by its header, so both are part of the format.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from . import patterns
from .decision_file import flagged_in, quotes_of
from .finding_words import FLAGS, STATUSES, change_text, machine_status
from .record import Record

WORKBOOK_FORMAT = 1
DATA_SHEET = "spacy-proto"  # hidden: the format, then the run's records, packed
NUMBER, ID = "No.", "ID"
CELL_LIMIT = 32_767  # Excel's, in UTF-16 units
VERDICTS = {name: name for name in ("claim", "contradiction", "rejected")}


class Entry(NamedTuple):
    """A cell that the assessor may change, which stands for `subject[key]`.

    `choices` has the words for each value, unless any text will do.
    """

    subject: Record
    key: str
    shown: str | None
    choices: Mapping[str, str] | None = None


SheetRow = dict[str, Entry | str | float | None]


def sheets(records: Sequence[Record]) -> dict[str, list[SheetRow]]:
    """The rows of each sheet that has any."""
    tables = {
        "Matrix": _matrix(records),
        "Evidence": _evidence(records),
        "Flagged": _flags(records),
    }
    numbered = {
        title: [{NUMBER: number, **row} for number, row in enumerate(rows, 1)]
        for title, rows in tables.items()
    }
    return {title: rows for title, rows in numbered.items() if rows}


def cell_text(text: str) -> str:
    """Make a text fit for a cell: no control characters, and no more than a cell holds."""
    text = patterns.NOT_IN_XML.sub("\ufffd", patterns.CONTROL.sub("\ufffd", text.replace("\r", "")))
    text = patterns.WORKBOOK_ESCAPE.sub("_x005F_", text)
    units = text.encode("utf-16-le")
    if len(units) > 2 * CELL_LIMIT:
        return units[: 2 * (CELL_LIMIT - 1)].decode("utf-16-le", "ignore") + "…"
    return text


def _remark(subject: Record) -> Entry:
    return Entry(subject, "remark", subject["remark"])


def _matrix(records: Sequence[Record]) -> Iterator[SheetRow]:
    for findings in zip(*(record["findings"] for record in records), strict=True):
        first, cells = (
            findings[0],
            list(zip([x["product"] for x in records], findings, strict=True)),
        )
        row: SheetRow = {ID: first["id"], "Requirement": first["title"] or first["text"]}
        for name, each in cells:
            row[f"{name}: status"] = Entry(
                each, "assessor_status", STATUSES[each["status"]], STATUSES
            )
            row[f"{name}: machine"] = STATUSES[machine_status(each)]
        row |= {f"{name}: remark": _remark(each) for name, each in cells}
        changes = [f"{name}: {change_text(each)}" for name, each in cells if each["change"]]
        row["Changed"] = "\n".join(changes)
        row["Group"] = first["group"]
        row["Wording"] = " ".join(filter(None, [first["title"] and first["text"], first["reason"]]))
        yield row


def _evidence(records: Sequence[Record]) -> Iterator[SheetRow]:
    for record in records:
        for finding in record["findings"]:
            new = set(finding["change"]["new_quotes"] if finding["change"] else ())
            for side, quote in quotes_of(finding):
                yield {
                    "Product": record["product"],
                    ID: finding["id"],
                    "Requirement": finding["title"] or finding["text"],
                    "Found as": side,
                    "Decision": Entry(quote, "verdict", quote["verdict"], VERDICTS),
                    **_quoted(quote),
                    "Remark": _remark(quote),
                    "Status": STATUSES[finding["status"]],
                    "Columns": " | ".join(x["header"] for x in quote["cells"] or () if x["header"]),
                    "Relation": (quote["relation"] or "").replace("_", " "),
                    "Score": quote["score"],
                    **_place(quote),
                    "Similar": len(quote["also"]) or None,
                    "Changed": "new" if quote["text"] in new else None,
                }


def _flags(records: Sequence[Record]) -> Iterator[SheetRow]:
    for each in (decision for record in records for decision in flagged_in(record)):
        choices = VERDICTS if each["quote"] else STATUSES
        yield {
            "Product": each["product"],
            ID: each["id"],
            "Requirement": each["requirement"],
            "Flag": FLAGS[each["flag"]],
            "Decision": Entry(each, "verdict", choices.get(each["verdict"]), choices),
            **_quoted(each["quote"] or {}),
            "Now": each["now"],
            "Remark": _remark(each),
            **_place(each["quote"] or {}),
        }


def _quoted(quote: Record) -> SheetRow:
    under = " > ".join(filter(None, [quote.get("heading"), quote.get("lead_in")]))
    return {"Quote": quote.get("text"), "Feature": quote.get("feature"), "Under": under}


def _place(quote: Record) -> SheetRow:
    return {key.title(): quote.get(key) for key in ("source", "section", "page", "line")}
