"""The report of `vet`."""

from collections.abc import Iterable
from typing import TextIO

from ..record import SCHEMA, Record
from .page import page

_STYLES = ("base.css", "report.css", "vetting.css")
_SCRIPTS = ("dom.js", "report.js", "evidence.js", "vetting.js")
_OF_REQUIREMENT = ("id", "general_id", "title", "text", "group")
_OF_FINDING = ("status", "claims", "contradictions")
_OF_PRODUCT = ("product", "model", "documents", "unread")


def write_vetting(records: Iterable[Record], stream: TextIO) -> None:
    """One record for each product, all with the same requirements in the same order."""
    products = list(records)
    if not products:
        return
    catalogue = products[0]["catalogue"]
    requirements = [
        {
            **_picked(findings[0], _OF_REQUIREMENT),
            "findings": [_picked(finding, _OF_FINDING) for finding in findings],
        }
        for findings in zip(*(product["findings"] for product in products), strict=True)
    ]
    data = {
        "schema": SCHEMA,
        "catalogue": catalogue,
        "notes": list(dict.fromkeys(note for product in products for note in product["notes"])),
        "products": [_picked(product, _OF_PRODUCT) for product in products],
        "requirements": requirements,
    }
    names = ", ".join(product["product"] for product in products)
    stream.write(page(f"{names} against {catalogue['title']}", data, _STYLES, _SCRIPTS))


def _picked(record: Record, keys: Iterable[str]) -> Record:
    return {key: record[key] for key in keys}
