"""Makes the plan of each structure, one concern after the other."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from spacy_proto.model.protocol import OUTER_TYPE, ProtocolField, Structure

from ..names import one_line
from ..plan import WIDEST_NUMBER, Form, Member, Message, TotalSize, ValueTest
from .cases import REST, whole_fields, with_payload_as_field
from .derived import link_counts, plan_checksums, plan_lengths, settle_fixed_lengths
from .presence import align, decide_presence, value_tests
from .size_bounds import plan_size_bounds

_LONGEST_TITLE = 120
_LONGEST_LABEL = 80
_SIZED_FORMS = {("ipv4", 32): Form.IPV4, ("ipv6", 128): Form.IPV6, ("mac", 48): Form.MAC}
_HAS_BITS = (Form.NUMBER, Form.OCTETS, Form.IPV4, Form.IPV6, Form.MAC)
_NUMBERS = ("unsigned", "signed", "float")


def plan_messages(structures: Mapping[str, Structure], roots: Iterable[str]) -> list[Message]:
    """The plans of the structures `roots`, from which those of all their parts are reached."""
    planner = _Planner(structures)
    return [planner.plan(root) for root in roots]


class _Planner:
    """Plans each structure once. One that holds itself meets its own unfinished plan."""

    def __init__(self, structures: Mapping[str, Structure]) -> None:
        self._structures = structures
        self._plans: dict[str, Message] = {}
        self._cases: dict[str, list[str]] = {}
        self._held: set[str | None] = set()
        for each in structures.values():
            if each.case_of:
                self._cases.setdefault(each.case_of, []).append(each.id)
            for fields in (each.fields, *each.replaces.values()):
                self._held.update(field.structure for field in fields)

    def plan(self, name: str) -> Message:
        if name in self._plans:
            return self._plans[name]
        source = self._structures[name]
        general = self.plan(source.case_of) if source.case_of else None
        if name in self._plans:  # planning a general structure plans its cases
            return self._plans[name]
        message = self._plans[name] = self._bare_plan(source, general)
        cases = [self._structures[case] for case in self._cases.get(name, ())]
        self._name_values(message, cases)
        for member in message.members:
            self._link_item(member, message)
        align(message)
        plan_lengths(message)
        link_counts(message)
        decide_presence(message)
        settle_fixed_lengths(message)
        plan_size_bounds(message, has_cases=bool(cases))
        plan_checksums(message)
        size = TotalSize.of(message.members)
        message.fixed_bits = None if size.varying or cases else size.bits
        message.is_open = any(map(_takes_the_rest, message.members))
        # The case with more tests is the more special.
        message.cases = [self.plan(case.id) for case in sorted(cases, key=lambda c: -len(c.when))]
        if message.cases and not any(case.is_open for case in message.cases):
            message.is_open = False
        return message

    def _bare_plan(self, source: Structure, general: Message | None) -> Message:
        is_item = source.id in self._held or bool(general and general.is_item)
        fields = whole_fields(source, self._structures)
        members = list(map(_member, with_payload_as_field(fields) if is_item else fields))
        for before, member in pairwise(members):
            member.shares_description = member.source.description == before.source.description
        title = one_line(source.name, _LONGEST_TITLE) or "Message"
        message = Message(source, members, title, is_item=is_item, general=general)
        if general:
            own = {field.id for fields in source.replaces.values() for field in fields}
            above = {member.source.id: member for member in general.members}
            for member in members:
                name = member.source.id
                member.is_inherited = name not in own and not member.is_rest
                if member.is_inherited and name in above:
                    member.values, member.default = above[name].values, above[name].default
                if name in source.when and source.when[name][0][0] <= member.highest:
                    member.default = source.when[name][0][0]
            message.when = _case_tests(source, general)
        return message

    def _name_values(self, message: Message, cases: Iterable[Structure]) -> None:
        """Name each value that picks a case after that case, unless it has a name."""
        members = {member.source.id: member for member in message.members}
        # A case that only spells out a field has its general form's name, which tells nothing.
        for case in (each for each in cases if each.name != message.source.name):
            for name, ranges in case.when.items() if len(case.when) == 1 else ():
                if (member := members.get(name)) and member.category != "length":
                    named = {
                        low: one_line(case.name, _LONGEST_LABEL)
                        for low, high in ranges
                        if low == high
                    }
                    member.values = named | member.values if member.bits != 1 else member.values

    def _link_item(self, member: Member, message: Message) -> None:
        given = member.source
        if not given.structure or given.drawn_again:
            return
        item = member.item = self.plan(given.structure)
        earlier = message.members[: message.members.index(member)]
        member.until = value_tests(given.until, item.members)
        member.type_from = _number(given.type_from, earlier)
        member.next_type = _number(given.next_type, item.members)


def _number(name: str | None, members: Iterable[Member]) -> Member | None:
    return next((each for each in members if each.source.id == name and each.is_number), None)


def _case_tests(case: Structure, general: Message) -> tuple[ValueTest, ...]:
    own = {name: ranges for name, ranges in case.when.items() if name != OUTER_TYPE}
    outer = [ValueTest(None, tuple(case.when[OUTER_TYPE]))] if OUTER_TYPE in case.when else []
    tests = value_tests(own, general.members)
    if len(tests) < len(own) or not case.when:
        raise ValueError(f"{case.id} must test numbers among the fields of {general.source.id}")
    return (*outer, *tests)


def _takes_the_rest(member: Member) -> bool:
    bound = member.bound
    is_bounded = bound is None or bound.length or bound.boundary or bound.to_zero
    return not (is_bounded or member.until or member.next_type)


def _member(field: ProtocolField) -> Member:
    form = _form(field)
    bits = 0 if field.drawn_again else field.bits if form in _HAS_BITS else None
    member = Member(field, one_line(field.name, _LONGEST_LABEL), form, bits, field.category)
    member.notes, member.prefix_bits = list(field.assumed), field.prefix_bits
    member.is_list = field.repeats and form not in (
        Form.VARIABLE,
        Form.PREFIXED,
        Form.REPEATED_ITEM,
    )
    member.is_rest = field.name == REST and field.type == "unknown" and field.at is None
    member.flag_names = tuple(field.flags) if len(field.flags) == bits else ()
    if bits or form is Form.VARINT:
        named = (each for each in field.values.items() if 0 <= each[0] <= member.highest)
        member.values = {
            value: one_line(name, _LONGEST_LABEL) or str(value) for value, name in named
        }
        if field.constant is not None and 0 <= field.constant <= member.highest:
            member.default = field.constant
        elif field.constant is not None:
            member.notes.append(f"Its constant, {field.constant}, does not fit, and is not used.")
        elif member.category == "enum" and 0 not in member.values:
            member.default = next(iter(member.values), 0)
    return member


def _form(field: ProtocolField) -> Form:
    if field.drawn_again:
        return Form.REPEATED_ITEM
    if field.structure:
        return Form.GROUP
    if field.type in ("varint", "labels"):
        return Form.VARINT if field.type == "varint" else Form.LABELS
    if field.prefix_bits:
        return Form.PREFIXED
    if field.bits is None:
        return Form.VARIABLE
    if form := _SIZED_FORMS.get((field.type, field.bits)):
        return form
    is_number = field.type in _NUMBERS and 0 < field.bits <= WIDEST_NUMBER
    return Form.NUMBER if is_number or field.bits % 8 else Form.OCTETS
