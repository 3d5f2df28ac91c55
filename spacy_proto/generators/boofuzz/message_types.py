"""The types of message that a protocol has, each of which gets a request."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_proto.layouts.field_roles import Role, role_of
from spacy_proto.protocols.names import snake_case
from spacy_proto.protocols.plan import Member, Message

from .. import patterns
from ..list_ends import family, is_free
from .kinds import is_a_kind, kinds_in
from .samples import Sample, Sampler

_MOST_CODES = 64


class MessageType(NamedTuple):
    """`cited` is the structure that says most about it. One structure may serve several `code`s."""

    name: str
    cited: Message
    sample: Sample
    code: tuple[Member, int] | None = None


def message_types(root: Message) -> list[MessageType]:
    found = [each for message in family(root) for each in _types_of(message, root)]
    return found or [MessageType(root.name, root, Sampler().sample(root))]


def _types_of(message: Message, root: Message) -> Iterator[MessageType]:
    if codes := _open_codes(message):
        sample = Sampler().sample(message)
        for key, value in codes:
            name = snake_case(key.values[value], "message")
            yield MessageType(name, message, sample, (key, value))
    if codes or not is_a_kind(message) or (message.cases and _type_field(message)):
        return
    # A message that wraps any other is one type, and not as many again.
    holders = [m for m in message.members if m.item and m.item.cases and m.item is not root]
    last = message.members[-1:]
    body = next((m for m in holders if not m.is_list and (m.type_from or m in last)), None)
    if not body:
        yield MessageType(message.name, message, Sampler().sample(message))
        body = next((m for m in holders if message is root and _lists_messages(m)), None)
    for kind in filter(is_a_kind, kinds_in(body)) if body else ():
        assert body
        yield MessageType(kind.name, kind, Sampler({body: kind}).sample(message))


def _lists_messages(holder: Member) -> bool:
    """Whether its items have lists of their own kinds. Some such items may only be sent alone."""
    items = (m.item for kind in kinds_in(holder) for m in kind.members if m.is_list)
    return sum(bool(item and item is not holder.item) for item in items) > 1


def _open_codes(message: Message) -> list[tuple[Member, int]]:
    """The listed type codes that this structure stands for: those that no case of it takes."""
    if not (key := _type_field(message)):
        return []
    ranges = message.source.when.get(key.source.id, [(0, key.highest)])
    values = [
        value
        for value, name in sorted(key.values.items())
        if any(low <= value <= high for low, high in ranges)
        and not patterns.NO_REAL_TYPE.search(name)
        and not (message.cases and message.case_for((None, value)))
    ]
    is_choice = len(values) > 1 or bool(message.cases)
    return [(key, value) for value in values[:_MOST_CODES]] if is_choice else []


def _type_field(message: Message) -> Member | None:
    if message.cases:
        keys = message.keys if len(message.keys) == 1 else []
    elif message.general:
        keys = [m for m in message.members if m.source.id in message.source.when][-1:]
    elif any(m.item and m.is_list for m in message.members):
        types = {member.type_from for member in message.members}
        keys = [m for m in message.members if m not in types and is_free(m, message)]
    else:
        keys = []
    numbers = (m for m in keys if m.is_number and not m.is_derived)
    return next((m for m in numbers if role_of(m.label) is Role.CODE), None)
