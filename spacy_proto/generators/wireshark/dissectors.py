"""One protocol, with its dissector, for each message."""

from collections.abc import Iterator, Sequence

from spacy_proto.protocols.plan import (
    WIDEST_NUMBER,
    Form,
    IfItFits,
    IfValues,
    Member,
    Message,
    octet_runs,
)

from ..comments import headline, note_lines, paragraphs, preamble, wrapped
from ..formulas import Formulas, Sum
from ..identifiers import NamingRules, name_messages
from ..output_file import OutputFile
from ..python_source import INDENT, quoted
from .fields import assignment, declarations, named_flags
from .reader import METHODS, OFFER, READER

_KEYWORDS = """
    and break do else elseif end false for function goto if in local nil not or repeat return then
    true until while
"""
_NAMING = NamingRules(frozenset(_KEYWORDS.split()).__contains__)


def write(output: OutputFile) -> str:
    name_messages(output.messages, _NAMING)
    called: set[str] = set()
    protocols = ["\n".join(_protocol(message, output, called)) for message in output.messages]
    head = "\n".join(paragraphs(preamble("Wireshark dissectors", output), "-- "))
    methods = [source for name, source in METHODS.items() if name in called]
    return "\n\n".join([head, READER, *methods, OFFER, *protocols]) + "\n"


def _protocol(message: Message, output: OutputFile, called: set[str]) -> Iterator[str]:
    """A message's protocol, in a block of its own: Lua allows a file only 200 local variables."""
    name = f"{output.name}_{message.name}"
    # Wireshark refuses two protocols with one description.
    description = f"{message.title} ({name})"
    yield from wrapped(headline(message), "-- ")
    yield "do"
    yield from assignment("local protocol", "Proto", [quoted(name), quoted(description)])
    yield f"{INDENT}local fields = protocol.fields"
    for member in message.walk():
        yield from declarations(member, name)
    yield ""
    yield f"{INDENT}function protocol.dissector(tvb, pinfo, root)"
    yield f"{2 * INDENT}local reader = Reader.new(protocol, tvb, pinfo, root)"
    yield from _Statements(message, called).lines(2 * INDENT)
    yield f"{2 * INDENT}return reader:finish()"
    yield f"{INDENT}end"
    yield ""
    yield f"{INDENT}offer_under_decode_as(protocol)"
    bindings = {"udp.port": output.udp_port, "tcp.port": output.tcp_port}
    for table, number in (bindings | {"ip.proto": output.ip_protocol}).items():
        if number is not None:
            yield f'{INDENT}DissectorTable.get("{table}"):add({number}, protocol)'
    yield "end"


class _Statements(Formulas):
    """The statements that read a message. `called` collects the reader's methods that they use."""

    variable, position = "values", "reader:offset()"
    quotient, if_else_zero = "math.floor({} / {})", "(({test}) and {number} or 0)"

    def __init__(self, message: Message, called: set[str]) -> None:
        super().__init__(message)
        self._called, self._needed_later = called, message.needed_later()

    def left(self, member: Member) -> Sum:
        return Sum.of("reader:left()")

    def lines(self, indent: str) -> Iterator[str]:
        if self._needed_later:
            yield f"{indent}local values = {{}}"
        for run in octet_runs(self.message.members):
            for member in run:
                yield from note_lines(member.notes, f"{indent}-- ")
            if run[0].is_unread:
                yield from wrapped(f"Not read: {', '.join(m.name for m in run)}.", f"{indent}-- ")
            elif test := self._test(run[0]):
                yield f"{indent}if {test} then"
                yield from self._run(run, indent + INDENT)
                yield f"{indent}end"
            else:
                yield from self._run(run, indent)

    def _test(self, head: Member) -> str | None:
        if isinstance(head.presence, IfValues):
            return self.condition(head.presence)
        if isinstance(head.presence, IfItFits):
            return f"{self.available(head)} >= {head.presence.octets}"
        return None

    def _call(self, method: str, *arguments: object) -> str:
        self._called.add(method)
        return f"reader:{method}({', '.join(map(str, arguments))})"

    def _run(self, run: Sequence[Member], indent: str) -> Iterator[str]:
        for member in run:
            if member.is_list:
                yield from self._loop(member, indent)
            else:
                kept = f"values.{member.name} = " if member in self._needed_later else ""
                yield f"{indent}{kept}{self._single(member)}"
            if member.undrawn_bits:
                yield indent + self._call("take", member.undrawn_bits)

    def _loop(self, member: Member, indent: str) -> Iterator[str]:
        count = self.item_count(member)
        items = self._call("times" if count else "within", count or self.available(member))
        inner = indent + INDENT
        yield f"{indent}for _ in {items} do"
        if member.item:
            yield inner + self._call("entry", f"fields.{member.name}", "function(")
            yield from _Statements(member.item, self._called).lines(inner + INDENT)
            yield f"{inner}end)"
        else:
            yield inner + self._single(member)
        yield f"{indent}end"

    def _single(self, member: Member) -> str:
        field, bits = f"fields.{member.name}", member.bits or 0
        match member.form:
            case Form.NUMBER if flags := named_flags(member):
                return self._call("number", field, bits, *(f"fields.{key}" for key in flags))
            case Form.NUMBER:
                return self._call("number" if bits <= WIDEST_NUMBER else "bits", field, bits)
            case Form.VARINT:
                return self._call("varint", field)
            case Form.PREFIXED:
                return self._call("vector", field, member.prefix_bits)
            case Form.VARIABLE if member.bound and member.bound.to_zero:
                return self._call("up_to_zero", field)
            case Form.VARIABLE:
                return self._call("octets", field, self.available(member))
        return self._call("octets", field, bits // 8)
