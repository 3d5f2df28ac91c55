"""The ids of structures and fields, changed where a target forbids them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spacy_proto.protocols import patterns
from spacy_proto.protocols.names import UniqueNames
from spacy_proto.protocols.plan import Form, Message


class NamingRules(NamedTuple):
    """What a target forbids as the name of a field or a message, and what is then appended."""

    forbids_field: Callable[[str], bool] = lambda name: False
    forbids_message: Callable[[str], bool] = lambda name: False
    field_suffix: str = "_"


def class_name(message: Message) -> str:
    """A message's name in camel case, with the capitals of its title: "IPv6Header"."""
    spelled = {word.lower(): word for word in patterns.WORD.findall(message.title)}
    words = (spelled.get(word, word) for word in message.name.split("_") if word)
    return "".join(word[0].upper() + word[1:] for word in words)


def name_messages(messages: Sequence[Message], rules: NamingRules) -> None:
    names = UniqueNames()
    wanted = [
        name + "_message" * rules.forbids_message(name) for name in (m.source.id for m in messages)
    ]
    for message, name in zip(messages, names.take_all(wanted), strict=True):
        message.name = name
    for message in messages:
        _name_members(message, rules, UniqueNames(), names)


def _name_members(
    message: Message, rules: NamingRules, names: UniqueNames, messages: UniqueNames
) -> None:
    members = [m for m in message.members if not (message.is_item and m.form is Form.REPEATED_ITEM)]
    bare = (member.source.id for member in members)
    wanted = [name + rules.field_suffix * rules.forbids_field(name) for name in bare]
    for member, name in zip(members, names.take_all(wanted), strict=True):
        member.name = name
    for item in (member.item for member in members if member.item):
        item.name = messages.take(f"{message.name}_entry")
        item.title = f"{message.title}, one entry"
        _name_members(item, rules, names, messages)
