"""What a structure's table tells the plugin's reader. `reader.lua` explains each entry."""

from collections.abc import Iterable, Sequence

from spacy_proto.model.protocol import OUTER_TYPE
from spacy_proto.protocols.message_size import SizeRule
from spacy_proto.protocols.plan import Form, IfItFits, IfValues, Member, Message, ValueTest

from ..comments import literal
from ..python_source import quoted
from .fields import form
from .lua_source import Entry, Table, keyed, options


def is_read(member: Member) -> bool:
    return member.form is not Form.REPEATED_ITEM and not member.is_unread


def member_entries(member: Member, message: Message) -> list[Entry]:
    presence, written = member.presence, form(member)
    fit = presence if isinstance(presence, IfItFits) else None
    return options(
        bits=None if member.bits is None else str(member.bits),
        skips=member.undrawn_bits,
        form=written and quoted(written),
        prefix=member.prefix_bits if member.form is Form.PREFIXED else None,
        holds=quoted(member.item.name) if member.item else None,
        repeats=member.is_list,
        item_bits=member.item_bits if member.is_list and not member.count else None,
        count=_id(member.count),
        last=_tests(member.until),
        type_from=_id(member.type_from),
        next_type=_id(member.next_type),
        when=_alternatives(presence) if isinstance(presence, IfValues) else None,
        if_room=str(fit.octets) if fit else None,
        shares_octet_with=_id(fit.head) if fit and fit.head is not member else None,
        measures=_measures(member, message),
        closes_text=member in message.closing_zeros,
        fills=member.is_greedy,
        bound=_bound(member),
    )


def case_entries(message: Message) -> list[Entry]:
    cases = Table([Table([quoted(case.name), _tests(case.when)]) for case in message.cases])
    if message.key_offsets is None:
        read = [member for member in message.members if is_read(member)]
        stop = message.members.index(message.keys[-1])
        ahead = [member for member in read if message.members.index(member) <= stop]
        return options(peek_to=_id(ahead[-1]) if ahead else None, cases=cases)
    places = [
        keyed(key.source.id, Table(options(at=str(offset), bits=key.bits)))
        for key, offset in zip(message.keys, message.key_offsets, strict=True)
    ]
    return options(peek=Table(places), cases=cases)


def size_table(rule: SizeRule) -> Table:
    lengths = (options(at=str(x.offset), bits=x.bits, unit=x.unit_bits) for x in rule.lengths)
    fixed = options(header=rule.header_octets, added=str(rule.added_bits))
    return Table([*fixed, *map(Table, lengths)])


def _id(member: Member | None) -> str | None:
    return quoted(member.source.id) if member else None


def _tests(tests: Iterable[ValueTest]) -> Table:
    return Table(
        [keyed(t.member.source.id if t.member else OUTER_TYPE, _ranges(t.ranges)) for t in tests]
    )


def _ranges(ranges: Sequence[tuple[int, int]]) -> Entry:
    if len(ranges) == 1 and ranges[0][0] == ranges[0][1]:
        return literal(ranges[0][0])
    return Table([Table([literal(low), literal(high)]) for low, high in ranges])


def _alternatives(condition: IfValues) -> Table:
    return Table([_tests(tests) for tests in condition.alternatives])


def _units(unit_bits: int, added_bits: int) -> list[Entry]:
    return options(unit=unit_bits if unit_bits != 8 else None, added=added_bits)


def _measures(length: Member, message: Message) -> Table | None:
    if not (measured := length.measured):
        return None
    inside = list(filter(is_read, message.members[measured.indexes.start : measured.indexes.stop]))
    ends = [quoted(member.source.id) for member in inside] + ["PAYLOAD"] * measured.has_payload
    if not ends:
        return None
    units = _units(measured.unit_bits, measured.added_bits)
    return Table([keyed("from", ends[0]), keyed("to", ends[-1]), *units])


def _bound(member: Member) -> Table | None:
    if not (bound := member.bound):
        return None
    later = [
        Table(options(bits=str(other.item_bits or 0), when=_alternatives(other.presence)))
        for other in bound.later
        if isinstance(other.presence, IfValues)
    ]
    return Table(
        [
            *options(length=_id(bound.length), or_length=_id(bound.other_length)),
            *_units(bound.unit_bits, bound.added_bits),
            *options(from_start=bound.from_start, to_zero=bound.to_zero),
            *options(multiple_of=8 * (bound.boundary or 0), leaves=Table(later)),
        ]
    )
