"""Messages whose tables list their headers too. Those of one table of types make a family."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from re import Pattern

from spacy_proto.layouts.common.letters import letters_of
from spacy_proto.model.outline import Table
from spacy_proto.model.protocol import Place

from . import patterns
from .clauses import Clauses, key_of, outwards
from .tables import ListedElement, ListedType, binary_types, listed_elements, numbered_types


@dataclass(frozen=True)
class MessageTable:
    """`names` are those of its clause and caption. `header` ends with the message type, if any."""

    names: list[str]
    header: list[ListedElement]
    body: list[ListedElement]
    at: Place


@dataclass
class Family:
    name: str
    at: Place
    types: list[ListedType]
    messages: dict[ListedType, list[MessageTable]] = field(default_factory=dict)

    @property
    def header(self) -> list[ListedElement]:
        return next(iter(self.messages.values()))[0].header


def family_groups(clauses: Clauses) -> list[tuple[list[Family], list[MessageTable]]]:
    """The families that start alike, with the messages that have no type. The largest is first."""
    messages = list(_messages(clauses))
    groups: dict[str, list[Family]] = defaultdict(list)
    for family in _families(clauses, messages):
        groups[_opening(family.header)].append(family)
    ordered = sorted(groups.items(), key=lambda each: -sum(len(x.messages) for x in each[1]))
    return [
        (families, [x for x in messages if not x.header and _opening(x.body) == opening])
        for opening, families in ordered
    ]


def _opening(rows: Sequence[ListedElement]) -> str:
    return "" if patterns.DISCRIMINATOR.search(rows[0].kind) else key_of(rows[0].kind)


def _messages(clauses: Clauses) -> Iterator[MessageTable]:
    for table in clauses.tables:
        if not (rows := listed_elements(table, clauses)):
            continue
        titles = [clauses.titles.get(x, "") for x in islice(outwards(table.section), 2)]
        caption = patterns.CONTENT_CAPTION.sub("", table.caption or "")
        typed = (n for n, row in enumerate(rows) if patterns.MESSAGE_TYPE.search(row.kind))
        end = next(typed, -1) + 1
        if all(row.value_bits and not row.has_type for row in rows[:end]):
            yield MessageTable([*titles, caption], rows[:end], rows[end:], clauses.place(table))


def _families(clauses: Clauses, messages: Sequence[MessageTable]) -> list[Family]:
    tables = [x for x in clauses.tables if _is_about(x, clauses, patterns.MESSAGE_TYPE)]
    found = [Family(_subject(x), clauses.place(x), list(binary_types(x, clauses))) for x in tables]
    if numbered := numbered_types(clauses, patterns.MESSAGE_TYPE):
        found.append(Family("Message", numbered[0].at, numbered))
    by_name: dict[str, list[tuple[Family, ListedType]]] = defaultdict(list)
    for family in found:
        for listed in family.types:
            by_name[key_of(listed.name)].append((family, listed))
    for message in (each for each in messages if each.header):
        whole = [letters_of(name).lower() for name in message.names]
        # "Probe (upwards)" in the table of types is "Probe (upwards probing)" in a heading.
        family_and_type = max(
            (each for name in message.names for each in by_name[key_of(name)]),
            key=lambda each: any(x.startswith(letters_of(each[1].name).lower()) for x in whole),
            default=None,
        )
        if family_and_type:
            family, listed = family_and_type
            if not family.messages or _size(message.header) == _size(family.header):
                family.messages.setdefault(listed, []).append(message)
    return [each for each in found if each.messages and each.header[-1].value_bits == 8]


def _is_about(table: Table, clauses: Clauses, subject: Pattern[str]) -> bool:
    return bool(subject.search(table.caption or clauses.titles.get(table.section or "", "")))


def _subject(table: Table) -> str:
    """ "Probe control" for "Table 3: Message types for probe control"."""
    caption = patterns.CONTENT_CAPTION.sub("", table.caption or "")
    return patterns.TYPES_OF.sub("", caption).strip() or "Plain"


def _size(rows: Sequence[ListedElement]) -> int:
    return sum(row.value_bits or 0 for row in rows)


def named_codes(documents: Sequence[Clauses], subject: Pattern[str]) -> dict[str, int]:
    return {
        key_of(listed.name): listed.codes[0]
        for clauses in documents
        for table in clauses.tables
        if _is_about(table, clauses, subject)
        for listed in binary_types(table, clauses)
    }
