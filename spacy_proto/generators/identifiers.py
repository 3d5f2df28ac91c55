"""Identifiers. They are built from ASCII letters and digits only, so no name can become code."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from . import patterns
from .plan import Form, Member, Message

_MOST_WORDS = 7
_SMALL_WORDS = "a an and as by for from if in is of on or the to when with"
_LONGEST_WORD = 30


class NamingRules(NamedTuple):
    """What a target forbids as the name of a field or a message, and what is then appended."""

    forbids_field: Callable[[str], bool] = lambda name: False
    forbids_message: Callable[[str], bool] = lambda name: False
    field_suffix: str = "_"


class UniqueNames:
    """Hands out names that differ in more than underscores, which camel case would lose."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.replace("_", "") for name in taken}
        self._tries: dict[str, int] = {}

    def take(self, wanted: str) -> str:
        name = wanted
        while self._has(name):
            self._tries[wanted] = self._tries.get(wanted, 1) + 1
            name = f"{wanted.rstrip('_')}_{self._tries[wanted]}"
        self._taken.add(name.replace("_", ""))
        return name

    def take_all(self, wanted: Sequence[str]) -> list[str]:
        """Take the free names first, so that a second "Flag" cannot get that of "Flag 2"."""
        free = [None if self._has(name) else self.take(name) for name in wanted]
        return [name or self.take(again) for name, again in zip(free, wanted, strict=True)]

    def _has(self, name: str) -> bool:
        return name.replace("_", "") in self._taken


def snake_case(text: str, fallback: str) -> str:
    """Turn "Hop Count" into "hop_count". `fallback` leads where no letter would."""
    text = unicodedata.normalize("NFKD", text[:200]).encode("ascii", "ignore").decode()
    text = patterns.CAMEL_CASE_JOINT.sub(" ", text)
    text = patterns.NUMBER_SIGN.sub("num ", text).replace("'", "")
    words = patterns.WORD.findall(text.lower())
    if len(words) > _MOST_WORDS:
        words = [word for word in words if word not in _SMALL_WORDS.split()][:_MOST_WORDS]
    name = "_".join(word[:_LONGEST_WORD] for word in words)
    return name if name[:1].isalpha() else f"{fallback}_{name}".rstrip("_")


def class_name(message: Message) -> str:
    """A message's name in camel case, with the capitals of its title: "IPv6Header"."""
    spelled = {word.lower(): word for word in patterns.WORD.findall(message.title)}
    words = (spelled.get(word, word) for word in message.name.split("_") if word)
    return "".join(word[0].upper() + word[1:] for word in words)


def unnumbered(label: str) -> str:
    """A name without any of its item numbers: "Address" for "Address [n]"."""
    return " ".join(patterns.ITEM_NUMBER.sub("", label).split()) or label


def name_messages(messages: Sequence[Message], rules: NamingRules) -> None:
    titles = (patterns.REMARK.sub("", each.title).strip() for each in messages)
    titles = (patterns.TITLE_NOISE.sub("", title) for title in titles)
    bare = (snake_case("" if patterns.VAGUE_TITLE.fullmatch(t) else t, "message") for t in titles)
    names = UniqueNames()
    wanted = [name + "_message" * rules.forbids_message(name) for name in bare]
    for message, name in zip(messages, names.take_all(wanted), strict=True):
        message.name = name
    for message in messages:
        _name_members(message, rules, UniqueNames(), names)


def _name_members(
    message: Message, rules: NamingRules, names: UniqueNames, messages: UniqueNames
) -> None:
    members = [m for m in message.members if not (message.is_item and m.form is Form.REPEATED_ITEM)]
    bare = (_wanted_name(member, message) for member in members)
    wanted = [name + rules.field_suffix * rules.forbids_field(name) for name in bare]
    for member, name in zip(members, names.take_all(wanted), strict=True):
        member.name = name
    for item in (member.item for member in members if member.item):
        item.name = messages.take(f"{message.name}_entry")
        item.title = f"{message.title}, one entry"
        _name_members(item, rules, names, messages)


def _wanted_name(member: Member, message: Message) -> str:
    if member.item:
        return "entries"
    label = member.label
    # Within an entry, "Digit 1" and "Digit 2" are numbered for another reason than the entry is.
    namesakes = (unnumbered(other.label) == unnumbered(label) for other in message.members)
    if member.is_list or (message.is_item and sum(namesakes) == 1):
        label = unnumbered(label)
    bare = patterns.REMARK.sub("", label)
    if member.form is not Form.REPEATED_ITEM and patterns.LETTER.search(bare):
        label = bare
    label = patterns.LEADING_BITS.sub("", label)
    if not patterns.BARE_VALUE.fullmatch(label):
        return snake_case(label, "field")
    if member.category in ("reserved", "padding", "data"):
        return member.category
    return "constant" if member.source.constant else "unnamed"
