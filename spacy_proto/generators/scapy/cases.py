"""What the classes of a protocol declare beside their fields, and what a case inherits."""

from collections.abc import Iterator, Mapping

from spacy_proto.model.protocol import Place
from spacy_proto.protocols.names import place
from spacy_proto.protocols.plan import Form, Member, Message

from ..comments import literal
from ..identifiers import class_name
from ..python_source import Code, assigned, call, listed, quoted, tests_literal


def attributes(message: Message) -> Iterator[Code]:
    general = message.general
    if general:
        when = assigned("_when = ", tests_literal(message.when))
        at = message.source.link_at or Place()
        where = place(section=at.section, line=at.line, page=None if at.line else at.page)
        when.comment = f"As stated in {where}." if where else ""
        when.notes = list(message.source.assumed)
        yield when
        for test in message.when:
            if not test.member:
                yield Code(f"_outer_type = {literal(test.ranges[0][0])}")
    if message.cases:
        yield Code("dispatch_hook = classmethod(_pick_case)")
    if not (general or message.is_item):
        yield Code("_has_payload = True")
    lengths = _lengths(message)
    if str(lengths) != (str(_lengths(general)) if general else "[]"):
        yield assigned("_lengths = ", lengths)


def _lengths(message: Message) -> Code:
    lengths = []
    for member in message.members:
        if measured := member.measured:
            covered = message.members[measured.indexes.start : measured.indexes.stop]
            names = [quoted(each.name) for each in covered if each.form is not Form.REPEATED_ITEM]
            names += ["_PAYLOAD"] * measured.has_payload
            unit = None if measured.unit_bits == 8 else measured.unit_bits
            sizes = {"unit_bits": unit, "added_bits": measured.added_bits or None}
            name = quoted(member.name)
            lengths.append(call("_Length", name, first=names[0], last=names[-1], **sizes))
    return listed(lengths)


def inherit(
    message: Message, entries: Mapping[Message, Mapping[Member, list[Code]]]
) -> tuple[list[Code] | None, list[str]]:
    """The entries of `fields_desc`, or None if all are the general class's, and new defaults.

    An inherited field is only named, or each of hundreds of cases would list all the type codes.
    """
    if not (general := message.general):
        return [code for run in entries[message].values() for code in run], []
    above = {member.name: code for member, code in _by_member(general, entries[general])}
    ours = {id(code): member for member, code in _by_member(message, entries[message])}
    fields, defaults, shared = [], [], []
    for code in (code for run in entries[message].values() for code in run):
        member = ours.get(id(code))
        theirs = above.get(member.name) if member and member.is_inherited else None
        if member and theirs and (str(code) == str(theirs) or _differs_in_default(code, theirs)):
            fields.append(Code(f"{class_name(general)}.{member.name}"))
            defaults += [f"{member.name} = {code.items[1]}"] * (str(code) != str(theirs))
            shared.append(member.name)
        else:
            fields.append(code)
    is_same = len(shared) == len(fields) and shared == [each.name for each in general.members]
    return None if is_same else fields, defaults


def _by_member(
    message: Message, entries: Mapping[Member, list[Code]]
) -> Iterator[tuple[Member, Code]]:
    """The entries that are one member's field, and no wrapper around several."""
    for head, run in entries.items():
        later = message.members[message.members.index(head) :]
        members = later if len(run) == 1 else [m for m in later if m.form is not Form.REPEATED_ITEM]
        yield from (each for each in zip(members, run, strict=False) if each[1].opening[0] != "*")


def _differs_in_default(ours: Code, theirs: Code) -> bool:
    """Scapy takes a class's attribute as a field's default, but only for a bare number."""
    is_bare = isinstance(ours.items[0], str) and ours.opening != "FlagsField("
    first, second = ([c.opening, *map(str, (c.items[0], *c.items[2:]))] for c in (ours, theirs))
    return is_bare and first == second
