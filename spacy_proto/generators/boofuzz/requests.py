"""A request for each message. In a protocol, each structure is a function that makes its block."""

import builtins
from collections.abc import Iterator, Sequence
from keyword import iskeyword

from spacy_proto.protocols.names import UniqueNames
from spacy_proto.protocols.plan import Member, Message, reachable

from ..comments import headline, literal, preamble
from ..identifiers import NamingRules, class_name, name_messages
from ..list_ends import Fillings
from ..output_file import OutputFile
from ..python_source import INDENT, Code, assigned, call, docstring, quoted
from .blocks import TYPE_CODE, BlockTree, Module, one_per_line
from .defaults import give_defaults
from .kinds import outer_type
from .library import LIBRARY
from .limits import Limits
from .message_types import message_types
from .samples import Sample, Sampler

_TAKEN = {*LIBRARY.names, *vars(builtins), TYPE_CODE}
_TAKEN_IN_ANY_CASE = {name.lower() for name in _TAKEN}
_NAMING = NamingRules(forbids_message=lambda name: iskeyword(name) or name in _TAKEN)
# A structure also names a function, in camel case, and a field that holds parts names a parameter.
_PROTOCOL_NAMING = NamingRules(
    forbids_message=lambda name: (
        _NAMING.forbids_message(name) or name.replace("_", "") in _TAKEN_IN_ANY_CASE
    ),
    entries_stand_apart=True,
)
_USE = "It opens no connection: give a request to the connect method of your own Session."
_SPARE = (
    "Each structure has a function, from which you can put other requests together. A part marked"
    " as spare is sent only while it is mutated: its content is a guess, or it has no room."
)
_FEW_PARTS = 3  # a longer list of them gets a function, which requests share


def write(output: OutputFile) -> str:
    head = [*preamble("boofuzz requests", output), _USE]
    if output.is_protocol:
        return _write_protocol(output, [*head, _SPARE])
    name_messages(output.messages, _NAMING)
    limits = Limits(Sampler().sample(message) for message in output.messages)
    module, blocks = Module(output, limits, Fillings([])), []
    for message in output.messages:
        names = UniqueNames(member.name for member in message.walk())
        # boofuzz finds a field by its last name, which the request must not share.
        name = names.take(message.name)
        children = one_per_line(BlockTree(message, names, module).children())
        request = call("Request", quoted(name), children=children)
        blocks.append(_assignment(message.name, request, message))
    return LIBRARY.module(head, (message.name for message in output.messages), blocks)


def _assignment(name: str, request: Code, message: Message) -> str:
    request.comment = headline(message)
    return "\n".join(assigned(f"{name} = ", request).lines())


def _write_protocol(output: OutputFile, head: Sequence[str]) -> str:
    messages = reachable(output.messages)
    name_messages(output.messages, _PROTOCOL_NAMING)
    for message in messages:
        give_defaults(message)
        _name_parameters(message)
    types = [each for root in output.messages for each in message_types(root)]
    codes = {each.code[0] for each in types if each.code}
    module = Module(output, Limits(each.sample for each in types), Fillings(messages), codes)
    wanted = [each.name + "_message" * _NAMING.forbids_message(each.name) for each in types]
    names = UniqueNames().take_all(wanted)
    calls = _Calls(UniqueNames([*names, *_TAKEN_IN_ANY_CASE]))
    requests = []
    for name, each in zip(names, types, strict=True):
        part = calls.of(each.sample, literal(each.code[1]) if each.code else None)
        requests.append(_assignment(name, call("Message", quoted(name), part), each.cited))
    functions = ("\n".join(_function(message, module)) for message in messages)
    return LIBRARY.module(head, names, [*functions, *calls.shared, *requests])


def _name_parameters(message: Message) -> None:
    names = UniqueNames(member.name for member in message.members)
    for member in message.members:
        if member.item and _NAMING.forbids_message(member.name):
            member.name = names.take(f"{member.name}_parts")


def _function(message: Message, module: Module) -> Iterator[str]:
    parameters = [f"{member.name}=()" for member in message.members if member.item]
    parameters += [f"{TYPE_CODE}={m.default}" for m in message.members if m in module.codes]
    yield from Code(f"def {class_name(message)}(", parameters, "):").lines()
    yield from docstring([headline(message)], INDENT)
    names = UniqueNames(member.name for member in message.members)
    children = one_per_line(BlockTree(message, names, module).children())
    # Zero would end a chain, so items of only one kind say that there is another.
    code = outer_type(message) or any(m in module.fillings.next_types for m in message.members)
    given = literal(int(code)) if code else None
    yield from call("return Part", quoted(message.name), children, outer_type=given).lines(INDENT)


class _Calls:
    """Writes samples as calls. `shared` gets the functions that give the longer lists of parts."""

    def __init__(self, names: UniqueNames) -> None:
        self._names = names
        self._by_text: dict[str, str] = {}
        self.shared: list[str] = []

    def of(self, sample: Sample, type_code: str | None = None) -> Code:
        held = (each for each in sample.held.items() if each[1])
        parts = {holder.name: self._list(holder, parts) for holder, parts in held}
        code = call(class_name(sample.message), **{TYPE_CODE: type_code}, **parts)
        return call("spare", code) if sample.is_spare else code

    def _list(self, holder: Member, parts: Sequence[Sample]) -> Code | str:
        code = one_per_line(map(self.of, parts))
        if len(parts) <= _FEW_PARTS or not holder.item:
            return code
        if (text := str(code)) not in self._by_text:
            name = self._by_text[text] = self._names.take(f"every_{holder.item.name}")
            body = assigned("return ", code).lines(INDENT)
            self.shared.append("\n".join([f"def {name}():", *body]))
        return f"{self._by_text[text]}()"
