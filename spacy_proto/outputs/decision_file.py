"""The decisions file: what an assessor has decided in the records of `vet`, and their cells."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from . import patterns
from .record import Record

DECISIONS_SCHEMA = 1
# The keys of a finding that hold quotes, by the name of one such quote.
SIDES = {"contradiction": "contradictions", "claim": "claims", "lead": "leads"}
_QUOTE_KEYS = (
    "text",
    "score",
    "feature",
    "lead_in",
    "heading",
    "source",
    "section",
    "page",
    "line",
)


def words_key(*texts: str | None) -> str:
    """Digest texts, whatever their case, line breaks and punctuation. Ticks and signs count."""
    folded = (unicodedata.normalize("NFKC", text or "").casefold() for text in texts)
    joined = "\n".join(patterns.TYPESETTING.sub("", text) for text in folded)
    return blake2b(joined.encode(errors="replace"), digest_size=8).hexdigest()


def wording(title: str | None, text: str) -> str:
    return ". ".join(filter(None, [title, text]))


def quotes_of(finding: Record) -> Iterator[tuple[str, Record]]:
    """Yield each quote with its side. The results of 0.1.0 have no leads."""
    return ((side, quote) for side, key in SIDES.items() for quote in finding.get(key, ()))


def flagged_in(record: Record) -> list[Record]:
    in_cells = (each for finding in record["findings"] for each in finding.get("flagged", ()))
    return [*in_cells, *record.get("unplaced", ())]


def subjects(records: Sequence[Record]) -> Iterator[tuple[Record, Record]]:
    """Yield each finding, quote and flagged decision, with the decision on it, even an empty one.

    A decision's `key` is its own in the grid, and starts with that of its cell.
    """
    seen: Counter[str] = Counter()
    for record in records:
        for subject, decision in _subjects(record):
            key = words_key(decision["product"], decision["id"], decision["requirement"])
            if quote := decision["quote"]:
                words = words_key(quote["text"], quote["lead_in"], quote["feature"])
                key += f"/{decision['side']}/{words}"
            seen[key] += 1
            yield subject, decision | {"key": key if seen[key] == 1 else f"{key}/{seen[key]}"}


def _subjects(record: Record) -> Iterator[tuple[Record, Record]]:
    for finding in record["findings"]:
        cell = {
            "product": record["product"],
            "catalogue": record["catalogue"]["title"],
            "id": finding["general_id"],
            "requirement": wording(finding["title"], finding["text"]),
        }
        said = {"verdict": finding.get("assessor_status"), "remark": finding.get("remark")}
        yield finding, {**cell, "side": None, "quote": None, **said}
        for side, quote in quotes_of(finding):
            words = {key: quote.get(key) for key in _QUOTE_KEYS}
            said = {key: quote.get(key) for key in ("verdict", "remark")}
            yield quote, {**cell, "side": side, "quote": words, **said}
    for decision in flagged_in(record):
        yield decision, decision


def decision_file(records: Sequence[Record]) -> Record:
    """`source` names the file that the decisions were taken from, until someone changes them."""
    return {
        "schema": DECISIONS_SCHEMA,
        "source": records[0].get("decisions_from"),
        "decisions": [each for _, each in subjects(records) if each["verdict"] or each["remark"]],
        "cells": [cell for record in records for cell in _cells(record)],
    }


def _cells(record: Record) -> Iterator[Record]:
    for finding in record["findings"]:
        quotes = (each for _, quote in quotes_of(finding) for each in (quote, *quote["also"]))
        keys = {words_key(each["text"], each.get("lead_in")) for each in quotes}
        yield {
            "product": record["product"],
            "id": finding["general_id"],
            "status": finding.get("machine_status") or finding["status"],
            "quotes": sorted(keys),
        }
    yield from record.get("absent_cells", ())
