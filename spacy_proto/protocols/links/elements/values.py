"""Reads one figure as an element's value: its digits, lengths, counts, conditions and types."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from spacy_proto.layouts.field_roles import has_own_name, is_code, is_length, measured_part
from spacy_proto.model.protocol import PAYLOAD, Measure, ProtocolField, equal_to

from ...figures.forms import make_variable
from ...figures.lists import LIST_NOTES
from ...names import snake_case, unnumbered
from ..specification import Figure
from . import patterns
from .clauses import Clauses, key_of
from .conditions import add_conditions, name_bits
from .fields import add_after, all_but, copied, in_octets, index_of, is_number, new_field, placed
from .tables import headers_of, named_values

_ADDRESS_BITS = {"4": 32, "6": 128}
_BY_NAME = "What it measures is taken from its name and place."
_AS_DIGITS = "It is taken to hold BCD digits, by its name."


def figure_fields(figure: Figure, skipped: int, clauses: Clauses) -> list[ProtocolField]:
    """Copies of a figure's fields, but for the first `skipped`, which are the element's header."""
    start = sum(each.bits or 0 for each in figure.layout.fields[:skipped])
    clause = figure.layout.section or ""
    fields = copied(figure.structure.fields[skipped:])
    _join_digits(fields, [each.name for each in figure.layout.fields[skipped:]])
    fields = _without_redrawn(fields)
    for field in fields:
        _settle_type(field)
        _add_values(field, clause, clauses)
    name_bits(fields, start, clause, clauses)
    _add_lengths(fields, title_of(figure))
    add_conditions(fields, start, clause, clauses)
    _add_sizes_by_type(fields, start, clause, clauses)
    _add_addresses(fields)
    return fields


def title_of(figure: Figure) -> str:
    """The key of a figure's name, without the words that say which variant it draws."""
    return key_of(patterns.QUALIFIER.split(figure.layout.name or "")[0])


def _join_digits(fields: Sequence[ProtocolField], names: Sequence[str]) -> None:
    """Make one field of "Digit 2 | Digit 1", "Digit 4 | Digit 3", unless other digits mingle."""
    digits = [patterns.DIGIT.fullmatch(name) for name in names]
    totals = Counter(digit[1] for digit in digits if digit)
    for stem, group in groupby(enumerate(digits), lambda each: each[1] and each[1][1]):
        run = [(index, digit[2]) for index, digit in group if digit]
        first = fields[run[0][0]] if run else None
        is_aligned = run and sum(each.bits or 0 for each in fields[: run[0][0]]) % 8 == 0
        if stem is None or not first or first.drawn_again or not is_aligned or len(run) % 2:
            continue
        is_open = not all(number.isdecimal() for _, number in run)
        if not is_open and (len(run) < totals[stem] or first.repeats or first.bits != 4):
            continue
        make_variable(first, "bcd")
        first.name, first.bits = stem or "Digits", None if is_open else 4 * len(run)
        first.structure, first.repeats, first.count, first.assumed = None, False, None, []
        first.id = snake_case(first.name, "digits")
        for index, _ in run[1:]:
            fields[index].drawn_again = True


def _without_redrawn(fields: Sequence[ProtocolField]) -> list[ProtocolField]:
    kept: list[ProtocolField] = []
    stands_for = {}
    for field in fields:
        kept += [field] * (not field.drawn_again)
        stands_for[field.id] = kept[-1].id if kept else field.id
    for field in kept:
        if field.measures and field.measures.last in stands_for:
            field.measures = replace(field.measures, last=stands_for[field.measures.last])
    return copied(kept)


def _settle_type(field: ProtocolField) -> None:
    if has_own_name(field.name):
        field.constant = None  # a value that the text gives it on some occasion
    if field.repeats:
        field.name = unnumbered(field.name)
    if field.structure or field.measures or field.values:
        return
    described, version = field.description or "", patterns.IP_ADDRESS.search(field.name)
    if version and field.bits == _ADDRESS_BITS[version[1]]:
        field.type = "ipv4" if version[1] == "4" else "ipv6"
    elif field.bits in (8, 16, 32, 64) and patterns.SIGNED.search(described):
        field.type = "signed"
    elif field.is_variable and field.type == "octets":
        if patterns.TEXT.search(described):
            field.type = "text"
        elif patterns.SUBSCRIBER_NUMBER.fullmatch(field.name):
            field.type = "bcd"
            field.assumed.append(_AS_DIGITS)
        elif patterns.ANY_ADDRESS.search(field.name):
            field.type = "address"


def _add_values(field: ProtocolField, clause: str, clauses: Clauses) -> None:
    """Take a type's values from the table that has its name as a header."""
    for table in clauses.tables_in[clause] if is_number(field) and is_code(field.name) else ():
        if not field.values and key_of(field.name) in map(key_of, headers_of(table)):
            field.values = named_values(table)


def _add_lengths(fields: Sequence[ProtocolField], title: str) -> None:
    """A length that is named after the figure measures its rest, and any other the next field."""
    measured = {each.measures.first for each in fields if each.measures}
    for run, (following, *_) in pairwise(in_octets(fields)):
        length = next((x for x in run if is_length(x.name) and is_number(x)), None)
        if not length or following.id in measured:
            continue
        if key_of(measured_part(length.name) or "") == title:
            length.measures = Measure(first=following.id, last=PAYLOAD, at=length.at)
        elif following.is_variable:
            length.measures = Measure(first=following.id, last=following.id, at=length.at)
        else:
            continue
        length.category, length.values = "length", {}
        length.assumed.append(_BY_NAME)


def _add_sizes_by_type(
    fields: list[ProtocolField], start: int, clause: str, clauses: Clauses
) -> None:
    """Size a field by a list such as "1 indicates that Peer is an IPv6 address and p = 21"."""
    fixed = list(placed(fields))
    kind = next((x for _, _, x in reversed(fixed) if is_code(x.name) and is_number(x)), None)
    if not kind or len(fixed) == len(fields) or not (field := fields[len(fixed)]).is_variable:
        return
    for block in clauses.prose[clause][::-1]:
        found = patterns.LAST_OCTET.match(block.text)
        if found and key_of(found[2]) == key_of(field.name):
            bits, code = 8 * int(found[3]) - start - fixed[-1][1], int(found[1])
            if bits > 0 and code < 1 << (kind.bits or 0):
                sized = new_field(field.name, clauses.place(block), bits)
                if (version := patterns.IP_ADDRESS.search(block.text)) and bits in (32, 128):
                    sized.type = "ipv4" if version[1] == "4" and bits == 32 else "address"
                sized.when, sized.link_at = [{kind.id: equal_to(code)}], sized.at
                add_alternative(fields, field, sized, kind)


def _add_addresses(fields: list[ProtocolField]) -> None:
    """Read the value after a type as an address, or a name, where the type is "IPv4 address"."""
    for kind, field in list(pairwise(fields)):
        if not (field.is_variable and is_number(kind)) or field.when or field.type == "text":
            continue
        for code, name in reversed(kind.values.items()):
            version = patterns.ADDRESS_KIND.fullmatch(name)
            # A bare "IPv6" may announce a prefix or an interface identifier.
            if version and name.lower() != "ipv6" and code < 1 << (kind.bits or 0):
                address = new_field(f"IPv{version[1]} address", field.at, _ADDRESS_BITS[version[1]])
                address.type = "ipv4" if version[1] == "4" else "ipv6"
                address.when, address.link_at = [{kind.id: equal_to(code)}], kind.at
                address.category, field.type = "address", "octets"
                add_alternative(fields, field, address, kind)
            elif patterns.DOMAIN_NAME.fullmatch(name) and code < 1 << (kind.bits or 0):
                domain = replace(new_field(name, field.at), when=[{kind.id: equal_to(code)}])
                add_alternative(fields, field, replace(domain, link_at=kind.at), kind)


def add_alternative(
    fields: list[ProtocolField], general: ProtocolField, new: ProtocolField, key: ProtocolField
) -> None:
    """Let a field stand in another's place for some values of `key`, which its `when` gives."""
    bits = key.bits or 0
    taken = all_but(general.when[0].get(key.id, []), bits) if general.when else []
    if others := all_but([*taken, *new.when[0][key.id]], bits):
        general.when = [{key.id: others}]
        add_after(fields, general, new)
    else:
        fields[index_of(general, fields)] = replace(new, id=general.id)


def add_counts(fields: list[ProtocolField]) -> None:
    """Give a list the "Number of ..." before it. One whose 0 means "1 item" counts the others."""
    count = None
    for field in list(fields):
        if not field.repeats:
            field.count = None
        if is_number(field) and patterns.COUNT.match(field.name):
            count = field
        elif count and field.repeats and field.count in (None, count.id):
            field.count, field.optional = count.id, bool(field.when)
            field.assumed = [note for note in field.assumed if note not in LIST_NOTES]
            if patterns.ONE_ITEM.match(count.values.get(0, "")):
                add_after(fields, field, replace(field, assumed=[]))
                field.repeats, field.count = False, None
            # Alternatives to it have the same count.
            count = count if field.when else None
