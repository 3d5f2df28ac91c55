"""The tables of `vet`, and of `classify requirements`."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from .columns import Heading, clip, counted, score_text, table, terminal_width, write_parts
from .escaping import printable
from .record import Record, place_of

_STATUSES = {
    "claimed": "claimed",
    "conflicting": "conflicting",
    "contradicted": "contradicted",
    "no_evidence": "no evidence found",
    "not_applicable": "not applicable",
}
_MAX_PRODUCT_WIDTH = 24
_MAX_QUOTE_LINES = 3
_MATCHES_SHOWN = 3
_INDENT = " " * 17


def write_vetting(records: Sequence[Record], stream: TextIO, top: int) -> None:
    width = terminal_width(stream)
    evidence = [_evidence_lines(record, width, top) for record in records]
    write_parts([_coverage_lines(records, width), *evidence], stream)


def write_matches(rows: Iterable[Record], stream: TextIO) -> None:
    header = [*(f"match {rank + 1}" for rank in range(_MATCHES_SHOWN)), "text"]
    cells = []
    for row in rows:
        matches = [f"{score_text(each['score'])} {each['id']}" for each in row["requirements"]]
        cells.append([*(matches + [""] * _MATCHES_SHOWN)[:_MATCHES_SHOWN], row["text"]])
    write_parts([table(header, cells, terminal_width(stream))], stream)


def _coverage_lines(records: Sequence[Record], width: int) -> Iterator[str]:
    """Yield a table with a row for each requirement and a column for each product."""
    first = records[0]
    title, component = first["catalogue"]["title"], first["catalogue"]["component"]
    yield Heading(printable(f"{title}, {component} component" if component else title))
    yield from (*textwrap.wrap(printable(" ".join(first["notes"])), width), "")
    names = [printable(record["product"]) for record in records]
    clipped = [clip(name, _MAX_PRODUCT_WIDTH) for name in names]
    header = ["id", *(clipped if len(set(clipped)) == len(set(names)) else names), "requirement"]
    rows = [
        [findings[0]["id"], *(_STATUSES[each["status"]] for each in findings), _name(findings[0])]
        for findings in zip(*(record["findings"] for record in records), strict=True)
    ]
    yield from table(header, rows, width)


def _evidence_lines(record: Record, width: int, top: int) -> Iterator[str]:
    counts = Counter(finding["status"] for finding in record["findings"])
    totals = ", ".join(f"{counts[key]} {name}" for key, name in _STATUSES.items() if counts[key])
    read = counted(len(record["documents"]), "document")
    unread = f", {len(record['unread'])} more not read" if record["unread"] else ""
    yield Heading(printable(f"{record['product']}: {totals}"))
    yield printable(f"{read}{unread}; {record['model']}")
    for finding in record["findings"]:
        if finding["status"] in ("no_evidence", "not_applicable"):
            continue
        name = clip(printable(f"{finding['id']} {_name(finding)}"), width - len(_INDENT))
        yield from ("", Heading(f"{name}: {_STATUSES[finding['status']]}"))
        for side, key in (("for", "claims"), ("against", "contradictions")):
            for quote in finding[key][:top]:
                yield from _quote_lines(side, quote, width)
            if more := len(finding[key][top:]):
                yield f"{_INDENT}and {more} more {side}"


def _quote_lines(side: str, quote: Record, width: int) -> Iterator[str]:
    opening = f"  {side:7}  {score_text(quote['score'])}".ljust(len(_INDENT))
    yield from textwrap.wrap(
        f'"{printable(quote["text"])}"',
        max(width, 2 * len(_INDENT)),
        initial_indent=opening,
        subsequent_indent=_INDENT,
        max_lines=_MAX_QUOTE_LINES,
        placeholder=' …"',
    )
    others = f" (and {len(quote['also'])} like it)" if quote["also"] else ""
    yield f"{_INDENT}{printable(place_of(quote))}{others}"


def _name(finding: Record) -> str:
    return str(finding["title"] or finding["text"])
