"""The little of Lua that a plugin's tables and calls need, laid out within the line width."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..comments import WIDTH
from ..python_source import INDENT, quoted

_KEYWORDS = """
    and break do else elseif end false for function goto if in local nil not or repeat return then
    true until while
"""
_RESERVED = frozenset(_KEYWORDS.split())
_PIECE_OF_TEXT = 78


class Table(NamedTuple):
    """The entries of a table, after what leads it, such as "cases = "."""

    entries: Sequence["str | Table"]
    lead: str = ""

    def __str__(self) -> str:
        return f"{self.lead}{{ {', '.join(map(str, self.entries))} }}"


Entry = str | Table


def is_name(text: str) -> bool:
    return text.isascii() and text.isidentifier() and text not in _RESERVED


def indexed(table: str, key: str) -> str:
    return f"{table}.{key}" if is_name(key) else f"{table}[{quoted(key)}]"


def keyed(key: str, value: int | Entry) -> Entry:
    lead = f"{key} = " if is_name(key) else f"[{quoted(key)}] = "
    if isinstance(value, Table):
        return Table(value.entries, lead)
    return lead + (str(value).lower() if isinstance(value, bool) else str(value))


def options(**given: int | Entry | None) -> list[Entry]:
    """An entry for each value that is not None, zero or empty."""
    kept = {k: v for k, v in given.items() if (v.entries if isinstance(v, Table) else v)}
    return [keyed(key, value) for key, value in kept.items() if value is not None]


def rows(entry: Entry, indent: str) -> list[str]:
    """An entry and its comma: on one line, with its entries on one line, or with one for each."""
    if len(line := f"{indent}{entry},") <= WIDTH or isinstance(entry, str):
        return [line]
    return [f"{indent}{entry.lead}{{", *_listed(entry.entries, indent + INDENT), f"{indent}}},"]


def filled_rows(table: Table, indent: str) -> list[str]:
    """As `rows`, but with as many entries on each line as fit."""
    if len(line := f"{indent}{table},") <= WIDTH:
        return [line]
    lines: list[str] = []
    is_full = True
    for entry in table.entries:
        own = rows(entry, indent + INDENT)
        if not is_full and len(line := f"{lines[-1]} {entry},") <= WIDTH:
            lines[-1] = line
        else:
            lines += own
        is_full = len(own) > 1
    return [f"{indent}{{", *lines, f"{indent}}},"]


def assignment(
    target: str, function: str, arguments: Sequence[Entry], description: str = ""
) -> list[str]:
    """A call, whose last argument is any description."""
    opening, inner = f"{INDENT}{target} = {function}(", 2 * INDENT
    whole = ", ".join(map(str, [*arguments, *([quoted(description)] if description else [])]))
    if len(line := f"{opening}{whole})") <= WIDTH:
        return [line]
    lines = [*_listed(arguments, inner), *_concatenation(description, inner)]
    return [opening, *lines[:-1], lines[-1].removesuffix(","), f"{INDENT})"]


def _listed(entries: Sequence[Entry], indent: str) -> list[str]:
    if len(line := f"{indent}{', '.join(map(str, entries))},") <= WIDTH:
        return [line]
    return [row for entry in entries for row in rows(entry, indent)]


def _concatenation(text: str, indent: str) -> Iterator[str]:
    """A long text as strings joined by `..`, each quoted by itself so that no escape is cut."""
    pieces = textwrap.wrap(text, _PIECE_OF_TEXT, break_long_words=False, break_on_hyphens=False)
    for number, piece in enumerate(map(quoted, pieces)):
        yield f'{indent}{INDENT}.. " {piece[1:]}' if number else indent + piece
