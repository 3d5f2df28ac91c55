"""Decoded messages as JSON and as trees for the terminal, and how well they fitted."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TextIO

from spacy_proto.model.decoded import CapturedMessage, DecodedField, DecodedMessage, Problem

from .columns import Heading, clip, counted, table, terminal_width, write_parts
from .escaping import printable
from .record import Record, write_json

SCHEMA = 1
_COLUMNS = ("octet", "bits", "field", "value", "meaning", "source")
_WIDEST_NAME, _WIDEST_VALUE, _WIDEST_MEANING = 44, 39, 36
_INDENT = "\u2800"  # a blank that `printable` keeps, until the columns are set

Decoded = tuple[CapturedMessage, DecodedMessage]


@dataclass
class Tally:
    """How much of the messages the protocol explains, and where it first failed."""

    messages: int = 0
    misfits: int = 0
    bits: int = 0
    explained_bits: int = 0
    first_misfit: str | None = None

    def counting(self, results: Iterable[Decoded]) -> Iterator[Decoded]:
        for captured, decoded in results:
            self.messages += 1
            self.misfits += bool(decoded.problems)
            self.bits += decoded.bits
            self.explained_bits += decoded.explained_bits
            if decoded.problems and not self.first_misfit:
                self.first_misfit = f"{place_of(captured)}, {_problem(decoded.problems[0])}"
            yield captured, decoded

    def lines(self) -> list[str]:
        # Rounded down, so that 100% means all.
        share = 1000 * self.explained_bits // max(self.bits, 1) / 10
        octets = counted(self.bits // 8, "octet")
        explained = f"{counted(self.messages, 'message')}, {octets}: {share:g}% explained."
        if not self.first_misfit:
            return [explained, "Every field fitted."]
        misfits = f"{counted(self.misfits, 'message')} did not fit. The first: {self.first_misfit}"
        return [explained, printable(misfits)]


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


def _field_record(field: DecodedField) -> Record:
    record: Record = {"name": field.name, "offset": field.offset, "bits": field.bits}
    if field.value is not None:
        record["value"] = field.value
    if field.meaning:
        record["meaning"] = field.meaning
    if field.source:
        record["source"] = field.source
    if field.line:
        record["line"] = field.line
    if field.fields:
        record["fields"] = list(map(_field_record, field.fields))
    return record


def write_message_records(form: str, results: Iterable[Decoded], stream: TextIO) -> None:
    write_json(form, (json.dumps(message_record(*each)) for each in results), stream)


def write_trees(results: Iterable[Decoded], stream: TextIO, tally: Tally) -> None:
    """Write each message as a tree, and last what `tally`, which counts them, has found."""

    def parts() -> Iterator[Iterable[str]]:
        yield from (_tree_lines(*each, terminal_width(stream)) for each in results)
        yield tally.lines()

    write_parts(parts(), stream)


def _tree_lines(captured: CapturedMessage, decoded: DecodedMessage, width: int) -> Iterator[str]:
    about = filter(None, [counted(len(captured.data), "octet"), captured.route])
    yield Heading(printable(f"{place_of(captured)}: {decoded.layout} ({', '.join(about)})"))
    rows = list(_rows(decoded.fields, 0))
    # A source is never clipped: it is what the reader goes to the document with.
    for line in table(_COLUMNS, rows, 10 * width, right_aligned=(0, 1)):
        yield line.replace(_INDENT, " ")
    yield from (printable(f"! {_problem(problem)}") for problem in decoded.problems)


def _rows(fields: Sequence[DecodedField], depth: int) -> Iterator[tuple[object, ...]]:
    for field in fields:
        name = 2 * depth * _INDENT + clip(field.name, _WIDEST_NAME)
        value = None if field.value is None else clip(str(field.value), _WIDEST_VALUE)
        meaning = field.meaning and clip(field.meaning, _WIDEST_MEANING)
        source = ":".join(str(part) for part in (field.source, field.line) if part)
        yield _octet(field.offset), field.bits, name, value, meaning, source
        yield from _rows(field.fields, depth + 1)


def _octet(offset: int) -> str:
    """An offset in bits as its octet, and after a dot the bit within that: "4.3"."""
    return f"{offset // 8}.{offset % 8}" if offset % 8 else str(offset // 8)


def _problem(problem: Problem) -> str:
    return f"octet {_octet(problem.offset)}: {problem.message}"
