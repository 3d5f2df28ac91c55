"""Decoded messages as JSON, as trees for the terminal and as a page, and how well they fitted."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TextIO

from spacy_proto.model.decoded import CapturedMessage, DecodedField, DecodedMessage, Problem

from .columns import Heading, clip, counted, table, write_parts
from .escaping import printable
from .pages import REPORT_ASSETS, html_page
from .record import Record, write_json

SCHEMA = 1
_COLUMNS = ("octet", "bits", "field", "value", "meaning", "source")
_WIDEST_NAME, _WIDEST_VALUE, _WIDEST_MEANING = 44, 39, 36
_INDENT = "\u2800"  # a blank that `printable` keeps, until the columns are set
_PAGE_ASSETS = (*REPORT_ASSETS, "messages.css", "view.js", "messages.js")
# A page takes messages up to this many fields and octets, and then misfits up to twice as many.
_PAGE_SIZE = 250_000
_SHORTEST_TEXT = 4
_LARGEST_DECIMAL = 0xFFFF  # a larger number is shown in hex too
_MOST_NAMED = 3

Decoded = tuple[CapturedMessage, DecodedMessage]


@dataclass
class Tally:
    """How much of the messages the protocol explains, and where it first failed."""

    messages: int = 0
    misfits: int = 0
    bits: int = 0
    explained_bits: int = 0
    first_misfit: str | None = None
    unexplained_bits: Counter[tuple[str, str]] = field(default_factory=Counter)  # by name, source

    def counting(self, results: Iterable[Decoded]) -> Iterator[Decoded]:
        for captured, decoded in results:
            self.messages += 1
            self.misfits += bool(decoded.problems)
            self.bits += decoded.bits
            self.explained_bits += decoded.explained_bits
            for each in decoded.unexplained:
                self.unexplained_bits[each.name, _source(each)] += each.bits
            if decoded.problems and not self.first_misfit:
                self.first_misfit = f"{place_of(captured)}, {_problem(decoded.problems[0])}"
            yield captured, decoded

    def lines(self) -> list[str]:
        totals = f"{counted(self.messages, 'message')}, {counted(self.bits // 8, 'octet')}"
        share = 1000 * self.explained_bits // max(self.bits, 1) / 10  # down, so that 100% is all
        lines = [f"{totals}: {share:g}% explained."]
        if rest := [
            f"{name} ({', '.join(filter(None, [counted(bits // 8, 'octet'), source]))})"
            for (name, source), bits in self.unexplained_bits.most_common(_MOST_NAMED)
        ]:
            more = ", ..." if len(self.unexplained_bits) > _MOST_NAMED else "."
            lines.append(f"Not explained: {', '.join(rest)}{more}")
        misfits = f"{counted(self.misfits, 'message')} did not fit. The first: {self.first_misfit}"
        lines.append(misfits if self.misfits else "Every field fitted.")
        return list(map(printable, lines))


def place_of(captured: CapturedMessage) -> str:
    return f"frame {captured.frame}" if captured.frame else f"line {captured.line}"


def message_record(captured: CapturedMessage, decoded: DecodedMessage) -> Record:
    return {
        "schema": SCHEMA,
        **({"frame": captured.frame} if captured.frame else {"line": captured.line}),
        "layout": decoded.layout,
        "fields": list(map(_field_record, decoded.fields)),
        "problems": [{"offset": p.offset, "message": p.message} for p in decoded.problems],
    }


def _field_record(node: DecodedField) -> Record:
    record: Record = {"name": node.name, "offset": node.offset, "bits": node.bits}
    if node.value is not None:
        record["value"] = node.value
    if node.meaning:
        record["meaning"] = node.meaning
    if node.source:
        record["source"] = node.source
    if node.line:
        record["line"] = node.line
    if node.section:
        record["section"] = node.section
    if node.fields:
        record["fields"] = list(map(_field_record, node.fields))
    return record


def write_message_records(form: str, results: Iterable[Decoded], stream: TextIO) -> None:
    write_json(form, (json.dumps(message_record(*each)) for each in results), stream)


def write_trees(results: Iterable[Decoded], stream: TextIO, tally: Tally) -> None:
    """Write each message as a tree, and last what `tally`, which counts them, has found."""

    def parts() -> Iterator[Iterable[str]]:
        yield from (_tree_lines(*each) for each in results)
        yield tally.lines()

    write_parts(parts(), stream)


def _tree_lines(captured: CapturedMessage, decoded: DecodedMessage) -> Iterator[str]:
    about = filter(None, [counted(len(captured.data), "octet"), captured.route])
    yield Heading(printable(f"{place_of(captured)}: {decoded.layout} ({', '.join(about)})"))
    rows = [
        (
            *(_octet(offset), bits, 2 * depth * _INDENT + clip(name, _WIDEST_NAME)),
            *(clip(value or "", _WIDEST_VALUE), clip(meaning or "", _WIDEST_MEANING), source),
        )
        for depth, name, offset, bits, value, meaning, source in _rows(
            decoded.fields, captured.data
        )
    ]
    # The source is never clipped: it is what the reader goes to the document with.
    for line in table(_COLUMNS, rows, sys.maxsize, right_aligned=(0, 1)):
        yield line.replace(_INDENT, " ")
    yield from (printable(f"! {_problem(problem)}") for problem in decoded.problems)


def write_page(
    results: Iterable[Decoded], stream: TextIO, tally: Tally, title: str, protocol: str
) -> str | None:
    """Write the page. If it cannot hold all the messages, give the words that say so."""
    messages, size = [], 0
    for captured, decoded in results:
        if size < _PAGE_SIZE * (2 if decoded.problems else 1):
            rows = list(_rows(decoded.fields, captured.data))
            size += 1 + len(rows) + len(captured.data)
            messages.append(
                {
                    **{"place": place_of(captured), "route": captured.route},
                    **{"layout": decoded.layout, "hex": captured.data.hex(), "fields": rows},
                    "problems": [(each.offset, each.message) for each in decoded.problems],
                }
            )
    left_out = None
    if len(messages) < tally.messages:
        left_out = (
            f"The page has {len(messages):,} of the messages: the first, and then some that did "
            "not fit. --format jsonl gives them all."
        )
    data = {"title": title, "protocol": protocol, "summary": tally.lines(), "left_out": left_out}
    stream.write(html_page(title, data | {"messages": messages}, _PAGE_ASSETS))
    return left_out


class _Row(NamedTuple):
    depth: int
    name: str
    offset: int
    bits: int
    value: str | None  # JavaScript would round a number of 64 bits
    meaning: str | None
    source: str


def _rows(fields: Sequence[DecodedField], data: bytes, depth: int = 0) -> Iterator[_Row]:
    for node in fields:
        value = None if node.value is None else str(node.value)
        if value and ("\\x" in value or not value.isprintable()):  # meant as text, but it is none
            value = _octets(node, data).hex()
        meaning = node.meaning or _other_spelling(node, data)
        yield _Row(depth, node.name, node.offset, node.bits, value, meaning, _source(node))
        # Of the flags that have no names, only those that are set tell anything.
        inner = [x for n, x in enumerate(node.fields) if (x.name, x.value) != (f"bit{n}", 0)]
        yield from _rows(inner, data, depth + 1)


def _source(node: DecodedField) -> str:
    if node.section:
        return f"{node.source or ''} § {node.section}".strip()
    return ":".join(str(part) for part in (node.source, node.line) if part)


def _octets(node: DecodedField, data: bytes) -> bytes:
    return data[node.offset // 8 : (node.offset + node.bits) // 8]


def _other_spelling(node: DecodedField, data: bytes) -> str | None:
    """A large number in hex, and octets as text in quotes if all of them are printable."""
    if isinstance(node.value, int):
        return hex(node.value) if node.value > _LARGEST_DECIMAL else None
    octets = _octets(node, data)
    if not node.value or node.value != octets.hex() or not octets.isascii():
        return None
    text = octets.rstrip(b"\0").decode()
    return f'"{text}"' if len(text) >= _SHORTEST_TEXT and text.isprintable() else None


def _octet(offset: int) -> str:
    """An offset in bits as its octet, and after a dot the bit within that: "4.3"."""
    return f"{offset // 8}.{offset % 8}" if offset % 8 else str(offset // 8)


def _problem(problem: Problem) -> str:
    return f"octet {_octet(problem.offset)}: {problem.message}"
