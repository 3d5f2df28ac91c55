"""Reads the tables of types, and those of a message's contents.

Years of editing leave their cells out of line with their headers, so a table is known by its
header or caption, and a cell by what it holds.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from re import Pattern

from spacy_proto.model.outline import Table
from spacy_proto.model.protocol import Place
from spacy_proto.model.tables import TableCell

from ...names import one_line
from . import patterns
from .clauses import Clauses

_LONGEST_NAME = 100
_LONGEST_CELL = 300
_LENGTH_BITS = {None: 8, "E": 16, "E2": 24}
_FORMATS = ("TV", "TLV", "TV/TLV")
_DITTO = ('"', "“", "”")
_MOST_FREE_BITS = 2
_MOST_DIGITS = 5


@dataclass(frozen=True, slots=True)
class ListedType:
    """A row of a table of types. `format` is "TV" or "TLV" where the table tells them apart."""

    codes: tuple[int, ...]
    name: str
    at: Place
    reference: str = ""
    format: str | None = None
    fixed_octets: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedElement:
    """A row of a message's table. `kind` is the name of its type, which `clause` defines.

    `iei` has two hexadecimal digits, or one where the value shares its octet. `value_bits` is None
    for a value of no fixed size.
    """

    name: str
    kind: str
    clause: str | None
    has_type: bool
    iei: str | None
    length_bits: int
    value_bits: int | None
    is_mandatory: bool
    at: Place


def texts_of(row: Sequence[TableCell]) -> list[str]:
    return [cell.text[:_LONGEST_CELL] for cell in row if cell.text]


def headers_of(table: Table) -> list[str]:
    """The columns' headers, or the first row where no row is marked as a header."""
    marked = [each for each in table.headers if each]
    return marked or (texts_of(table.rows[0]) if table.rows else [])


def plain_name(text: str) -> str:
    return one_line(text.partition(". ")[0].partition(" (NOTE")[0].rstrip(".:"), _LONGEST_NAME)


def numbered_types(clauses: Clauses, header: Pattern[str]) -> list[ListedType]:
    """The rows with one decimal code, of the tables whose first column has that header."""
    found: dict[int, ListedType] = {}
    for table in clauses.tables:
        headers = headers_of(table)
        if not headers or not header.search(headers[0]):
            continue
        has_sizes = bool(patterns.FIXED_OCTETS.search(headers[-1]))
        form = None
        for first, *cells in filter(None, map(texts_of, table.rows)):
            code = patterns.DECIMAL_CODE.fullmatch(first)
            if cells and cells[0] in _FORMATS:
                form = cells.pop(0)
            elif cells and cells[0] in _DITTO:
                del cells[0]
            if not code or code[2] or not cells or patterns.UNASSIGNED.match(cells[0]):
                continue
            # Of "9/21/25", the least is fixed.
            size = _integer(cells[-1].partition("/")[0].strip()) if has_sizes else None
            name, reference = plain_name(cells[0]), " ".join(cells[1:])
            listed = ListedType((int(code[1]),), name, clauses.place(table), reference, form, size)
            found.setdefault(int(code[1]), listed)
    return list(found.values())


def named_values(table: Table) -> dict[int, str]:
    """The rows with a decimal value and its name, in either order."""
    rows = (sorted(texts_of(row), key=lambda text: _integer(text) is None) for row in table.rows)
    pairs = (row for row in rows if len(row) == 2 and _integer(row[0]) is not None)
    return {int(code): plain_name(name) for code, name in pairs}


def _integer(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdecimal() and len(text) <= _MOST_DIGITS else None


def binary_types(table: Table, clauses: Clauses) -> Iterator[ListedType]:
    """The rows with a code in bits. "0 1 0 0 - - - -" gives the first bits of those below it."""
    leading = ""
    for row in table.rows:
        found = patterns.BINARY_CODE.fullmatch(" ".join(texts_of(row)))
        if not found:
            continue
        bits = found["bits"].replace(" ", "").lower()
        if len(found["dashes"].split()) > 1:
            leading = bits
            continue
        if len(leading + bits) == 8:
            bits = leading + bits
        if bits.count("x") <= _MOST_FREE_BITS and not patterns.UNASSIGNED.match(found["name"]):
            spelt = product(*("01" if bit == "x" else bit for bit in bits))
            codes = tuple(int("".join(each), 2) for each in spelt)
            yield ListedType(codes, plain_name(found["name"]), clauses.place(table))


def listed_elements(table: Table, clauses: Clauses) -> list[ListedElement]:
    """The elements of a message, if the table gives each one's presence, format and length."""
    rows = (_element(texts_of(row), clauses, clauses.place(table)) for row in table.rows)
    return [each for each in rows if each]


def _element(cells: Sequence[str], clauses: Clauses, at: Place) -> ListedElement | None:
    index = next(
        (
            n
            for n in range(2, len(cells))
            if patterns.FORMAT.fullmatch(cells[n]) and patterns.PRESENCE.fullmatch(cells[n - 1])
        ),
        None,
    )
    if index is None or not (form := patterns.FORMAT.fullmatch(cells[index])):
        return None
    named = list(cells[: index - 1])
    iei = patterns.IEI.fullmatch(named.pop(0)) if form["type"] and len(named) > 2 else None
    name, reference = named[-2:][0], named[-1]
    kind = patterns.CLAUSE.sub("", reference).strip() or name
    size = cells[index + 1].partition(" (")[0] if index + 1 < len(cells) else ""
    octets = _integer(size)
    is_half = patterns.HALF.fullmatch(size) or (form[0] == "TV" and octets == 1)
    bits = 4 if is_half else octets and max(8 * (octets - bool(form["type"])), 0)
    return ListedElement(
        name=one_line(name, _LONGEST_NAME),
        kind=one_line(kind, _LONGEST_NAME),
        clause=clauses.cited(kind, reference),
        has_type=bool(form["type"]),
        iei=iei[1] + ("" if is_half else iei[2] or "") if iei else None,
        length_bits=_LENGTH_BITS[form["wide"]] if form["length"] else 0,
        value_bits=None if form["length"] else bits if form["value"] else 0,
        is_mandatory=cells[index - 1][0] in "Mm",
        at=at,
    )
