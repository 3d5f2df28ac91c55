"""A protocol for each first message: its fields, and a table for each structure that it reaches.

The tables are read by `reader.lua`, which does in Lua what `protocols.decoder` does.
"""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from string import Template

from spacy_proto.protocols import decoder
from spacy_proto.protocols.message_size import size_rule
from spacy_proto.protocols.plan import Member, Message, reachable

from ..comments import headline, note_lines, paragraphs, preamble, wrapped
from ..identifiers import NamingRules, is_entry, name_messages
from ..output_file import OutputFile
from ..python_source import INDENT, quoted
from .fields import Declared, Fields, can_share, value_names
from .lua_source import Entry, Table, assignment, filled_rows, indexed, options, rows
from .tables import case_entries, is_read, member_entries, size_table


def write(output: OutputFile) -> str:
    name_messages(output.messages, NamingRules())
    head = "\n".join(paragraphs(preamble("Wireshark dissectors", output), "-- "))
    reader = Template(_lua("reader")).substitute(
        most_depth=decoder.MOST_DEPTH,
        steps_an_octet=decoder.STEPS_AN_OCTET,
        spare_steps=decoder.SPARE_STEPS,
    )
    parts = [head, reader, _lua("tree")]
    written: set[Message] = set()
    held = {m.item for each in reachable(output.messages) for m in each.members if m.is_list}
    for root in output.messages:
        own = [message for message in reachable([root]) if message not in written]
        written.update(own)
        parts.append("\n".join(_Protocol(root, output, held).lines(own)))
    return "\n\n".join(parts) + "\n"


def _lua(name: str) -> str:
    return (files(__package__) / f"{name}.lua").read_text("utf-8").rstrip()


class _Protocol:
    """Writes one protocol, in a block of its own: Lua allows a file only 200 local variables.

    The first message's fields are "protocol.field", and the others' "protocol.structure.field".
    A case shows the members that it inherits with the fields of its general structure.
    """

    def __init__(self, root: Message, output: OutputFile, listed: set[Message | None]) -> None:
        self._root, self._output, self._listed = root, output, listed
        self._name = f"{output.name}_{root.name}"
        self._fields = Fields(self._name)
        self._prefixes = {root: ""}
        self._paths: dict[Member | Message, str] = {}
        self._declared: dict[tuple[Message | None, str], Declared] = {}

    def lines(self, messages: Sequence[Message]) -> Iterator[str]:
        root, output = self._root, self._output
        # Wireshark refuses two protocols with one description.
        names = [quoted(self._name), quoted(f"{root.title} ({self._name})")]
        yield "do"
        yield from assignment("local protocol", "Proto", names)
        yield f"{INDENT}local fields = protocol.fields"
        for message in messages:
            yield ""
            yield from self._structure(message)
        yield ""
        arguments: list[Entry] = ["protocol", indexed("structures", root.name)]
        if rule := size_rule(root):
            arguments.append(size_table(rule))
        yield from assignment("protocol.dissector", "dissector_of", arguments)
        yield f"{INDENT}offer_under_decode_as(protocol)"
        bindings = {"udp.port": output.udp_port, "tcp.port": output.tcp_port}
        for table, number in (bindings | {"ip.proto": output.ip_protocol}).items():
            if number is not None and root is output.messages[0]:
                yield f'{INDENT}DissectorTable.get("{table}"):add({number}, protocol)'
        yield "end"

    def _structure(self, message: Message) -> Iterator[str]:
        inner = 2 * INDENT
        if message not in self._prefixes:
            self._prefixes[message] = self._paths[message] = self._fields.path(message.name)
        body = [line for member in message.members for line in self._member(member, message)]
        field = None
        if self._is_listed(message):
            path = self._paths.get(message) or self._fields.path(message.name)
            field = self._fields.of_structure(message, path)
        yield from wrapped(headline(message), f"{INDENT}-- ")
        yield from note_lines(message.source.assumed, f"{INDENT}-- ")
        yield from self._fields.lines
        self._fields.lines = []
        yield f"{INDENT}{indexed('structures', message.name)} = {{"
        for entry in options(title=quoted(message.title), field=field):
            yield from rows(entry, inner)
        yield from body
        for entry in case_entries(message):
            yield from rows(entry, inner)
        yield f"{INDENT}}}"

    def _is_listed(self, message: Message | None) -> bool:
        """Whether it can be an item of a list, and so needs a field of its own."""
        return bool(message and (message in self._listed or self._is_listed(message.general)))

    def _member(self, member: Member, message: Message) -> Iterator[str]:
        inner = 2 * INDENT
        if not member.is_inherited:
            yield from note_lines(member.notes, f"{inner}-- ")
        if member.is_unread:
            yield f"{inner}-- Not read: {member.name}."
        if not is_read(member):
            return
        entries: list[Entry] = [quoted(member.source.id), quoted(member.label or member.name)]
        if member.is_list and member.item and not message.groups_items_of(member):
            entries += member_entries(member, message)
        else:
            declared = self._declare(member, message)
            # The cases of a case name more values than the general structure's field has.
            more = {n: x for n, x in member.values.items() if n not in declared.member.values}
            entries += [declared.field, *member_entries(member, message), *declared.parts]
            entries += options(names=value_names(more))
        yield from filled_rows(Table(entries), inner)

    def _declare(self, member: Member, message: Message) -> Declared:
        declared = self._declared.get((message.general, member.source.id))
        if not (declared and member.is_inherited and can_share(member, declared.member)):
            path = self._fields.path(self._prefixes[message], member.name)
            if (item := member.item) and is_entry(item) and item not in self._prefixes:
                # The boxes that repeat in a figure are named as the figure's other boxes are.
                self._prefixes[item], self._paths[item] = self._prefixes[message], path
                path = self._fields.path(path, "all") if member.is_list else path
            declared = self._fields.of_member(member, path)
        self._declared[message, member.source.id] = declared
        return declared
