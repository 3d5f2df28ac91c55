"""The tables of `vet`, and of `classify requirements`."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from .columns import clip, counted, score_text, table, terminal_width, write_each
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

Lines = Iterator[tuple[bool, str]]


def write_vetting(records: Sequence[Record], stream: TextIO, top: int) -> None:
    width = terminal_width(stream)
    parts = [_coverage(records, width), *(_evidence(record, width, top) for record in records)]
    write_each(parts, stream)


def write_matches(rows: Iterable[Record], stream: TextIO) -> None:
    header = [*(f"match {rank + 1}" for rank in range(_MATCHES_SHOWN)), "text"]
    cells = []
    for row in rows:
        matches = [f"{score_text(each['score'])} {each['id']}" for each in row["requirements"]]
        cells.append([*(matches + [""] * _MATCHES_SHOWN)[:_MATCHES_SHOWN], row["text"]])
    stream.writelines(f"{line}\n" for line in table(header, cells, terminal_width(stream), ()))


def _coverage(records: Sequence[Record], width: int) -> Lines:
    """The products side by side."""
    first = records[0]
    title, component = first["catalogue"]["title"], first["catalogue"]["component"]
    yield True, printable(f"{title}{f', {component} component' if component else ''}")
    notes = textwrap.wrap(printable(" ".join(first["notes"])), width)
    yield from ((False, line) for line in [*notes, ""])
    names = [printable(record["product"]) for record in records]
    clipped = [clip(name, _MAX_PRODUCT_WIDTH) for name in names]
    header = ["id", *(clipped if len(set(clipped)) == len(set(names)) else names), "requirement"]
    rows = [
        [same[0]["id"], *(_STATUSES[each["status"]] for each in same), _name(same[0])]
        for same in zip(*(record["findings"] for record in records), strict=True)
    ]
    yield from ((False, line) for line in table(header, rows, width, ()))


def _evidence(record: Record, width: int, top: int) -> Lines:
    counts = Counter(finding["status"] for finding in record["findings"])
    totals = ", ".join(f"{counts[key]} {name}" for key, name in _STATUSES.items() if counts[key])
    read = counted(len(record["documents"]), "document")
    unread = f", {len(record['unread'])} more not read" if record["unread"] else ""
    yield True, printable(f"{record['product']}: {totals}")
    yield False, printable(f"{read}{unread}; {record['model']}")
    for finding in record["findings"]:
        if finding["status"] in ("no_evidence", "not_applicable"):
            continue
        yield False, ""
        name = clip(printable(f"{finding['id']} {_name(finding)}"), width - len(_INDENT))
        yield True, f"{name}: {_STATUSES[finding['status']]}"
        for side, key in (("for", "claims"), ("against", "contradictions")):
            for quote in finding[key][:top]:
                yield from ((False, line) for line in _quote_lines(side, quote, width))
            if more := len(finding[key][top:]):
                yield False, f"{_INDENT}and {more} more {side}"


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
