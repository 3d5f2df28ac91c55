"""The ids of structures and fields, changed where a target forbids them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from spacy_proto.protocols import patterns
from spacy_proto.protocols.names import UniqueNames
from spacy_proto.protocols.plan import Form, Member, Message, reachable

_ENTRY = ", one entry"


class NamingRules(NamedTuple):
    """What a target forbids as the name of a field or a message, and what is then appended."""

    forbids_field: Callable[[str], bool] = lambda name: False
    forbids_message: Callable[[str], bool] = lambda name: False
    field_suffix: str = "_"
    entries_stand_apart: bool = False  # within an item, an entry's fields may share its names


def class_name(message: Message) -> str:
    """A message's name in camel case, with the capitals of its title: "IPv6Header"."""
    spelled = {word.lower(): word for word in patterns.WORD.findall(message.title)}
    words = (spelled.get(word, word) for word in message.name.split("_") if word)
    return "".join(word[0].upper() + word[1:] for word in words)


def name_messages(messages: Sequence[Message], rules: NamingRules) -> None:
    """Name these messages, all that they reach, and the members of each."""
    everything = reachable(messages)
    named = [each for each in everything if each in messages or not is_entry(each)]
    ids = (message.source.id for message in named)
    wanted = [name + "_message" * rules.forbids_message(name) for name in ids]
    names = UniqueNames()
    for message, name in zip(named, names.take_all(wanted), strict=True):
        message.name = name
    entries = set(everything) - set(named)
    for message in named:
        _name_members(message, message.members, rules, UniqueNames(), names, entries)


def is_entry(message: Message) -> bool:
    """Whether it is a part of its holder's figure, with which it shares its name and fields'."""
    return message.source.name.endswith(_ENTRY) and not (message.cases or message.general)


def _name_members(
    message: Message,
    members: Sequence[Member],
    rules: NamingRules,
    names: UniqueNames,
    messages: UniqueNames,
    unnamed_entries: set[Message],
) -> None:
    bare = (member.source.id for member in members)
    wanted = [name + rules.field_suffix * rules.forbids_field(name) for name in bare]
    for member, name in zip(members, names.take_all(wanted), strict=True):
        member.name = name
    for item in (member.item for member in members if member.item in unnamed_entries):
        assert item
        unnamed_entries.remove(item)
        item.name, item.title = messages.take(f"{message.name}_entry"), message.title + _ENTRY
        own = [member for member in item.members if member.form is not Form.REPEATED_ITEM]
        is_apart = rules.entries_stand_apart and bool(message.general or message.is_item)
        _name_members(
            item, own, rules, UniqueNames() if is_apart else names, messages, unnamed_entries
        )
