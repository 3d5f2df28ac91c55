"""The report of `vet`."""

from collections.abc import Iterable
from typing import TextIO

from ..record import SCHEMA, Record
from .page import html_page

_STYLES = ("base.css", "report.css", "vetting.css")
_SCRIPTS = ("dom.js", "report.js", "evidence.js", "vetting.js")
_REQUIREMENT_KEYS = ("id", "general_id", "title", "text", "group")
_FINDING_KEYS = ("status", "claims", "contradictions")
_PRODUCT_KEYS = ("product", "model", "documents", "unread")


def write_vetting(records: Iterable[Record], stream: TextIO) -> None:
    """Write the page. Each record is a product; all have the same requirements in one order."""
    if not (products := list(records)):
        return
    catalogue = products[0]["catalogue"]
    requirements = [
        {
            **_only(findings[0], _REQUIREMENT_KEYS),
            "findings": [_only(finding, _FINDING_KEYS) for finding in findings],
        }
        for findings in zip(*(product["findings"] for product in products), strict=True)
    ]
    data = {
        "schema": SCHEMA,
        "catalogue": catalogue,
        "notes": list(dict.fromkeys(note for product in products for note in product["notes"])),
        "products": [_only(product, _PRODUCT_KEYS) for product in products],
        "requirements": requirements,
    }
    names = ", ".join(product["product"] for product in products)
    stream.write(html_page(f"{names} against {catalogue['title']}", data, _STYLES, _SCRIPTS))


def _only(record: Record, keys: Iterable[str]) -> Record:
    return {key: record[key] for key in keys}
