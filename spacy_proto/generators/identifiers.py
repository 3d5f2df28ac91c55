"""Identifiers. They are built from ASCII letters and digits only, so no name can become code."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from .plan import Form, Member, Message

_MOST_WORDS = 7
_SMALL_WORD = re.compile(r"an?|and|as|by|for|from|if|in|is|of|on|or|the|to|when|with")
_LONGEST_WORD = 30
_REMARK = re.compile(r"\([^()]*\)")
_ITEM_NUMBER = re.compile(
    r"(?i)\s*[(\[<]\s*#?(?:[0-9]{1,3}|[ijkmn](?: ?[-+] ?[0-9])?)\s*[)\]>]"
    r"|(?:[ _-]#? ?|#|(?<=[a-z])(?<!ipv)(?=[0-9]))"
    r"(?:[0-9]{1,3}|[ijkmnxy](?: ?[-+] ?[0-9])?)(?![\w./-])"
    r"|^(?:first|second|third|last|[nkm]-?th|1st|2nd|3rd) "
)
_LITERAL = re.compile(r"(?i)[\s01x]*|0x[0-9a-f]+|[0-9]+(?: or [0-9]+)?")
_TITLE_NOISE = re.compile(
    r"(?i)^(?:(?:the|an?|[0-9]+(?:\.[0-9]*)+|example"
    r"|(?:format|structure|layout|outline) (?:of|for))\s+)+"
    r"|(?:\s+(?:formats?|layout|structure|encoding|field descriptions))+$| information element\b"
)
_SAYS_NOTHING = re.compile(r"(?i)introduction|overview|formats?|fields|description|general|syntax")


class Spelling(NamedTuple):
    """What a target forbids as the name of a field or a message, and what is then appended."""

    forbids_field: Callable[[str], bool]
    forbids_message: Callable[[str], bool]
    field_suffix: str = "_"


class Names:
    """Hands out names that differ in more than underscores, which camel case would lose."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.replace("_", "") for name in taken}
        self._tries: dict[str, int] = {}

    def copy(self) -> "Names":
        return Names(self._taken)

    def take(self, wanted: str) -> str:
        name = wanted
        while self._has(name):
            self._tries[wanted] = self._tries.get(wanted, 1) + 1
            name = f"{wanted.rstrip('_')}_{self._tries[wanted]}"
        self._taken.add(name.replace("_", ""))
        return name

    def take_all(self, wanted: Sequence[str]) -> list[str]:
        """A second "Flag" must not get the name that the field "Flag 2" asks for."""
        free = [None if self._has(name) else self.take(name) for name in wanted]
        return [name or self.take(again) for name, again in zip(free, wanted, strict=True)]

    def _has(self, name: str) -> bool:
        return name.replace("_", "") in self._taken


def snake(text: str, fallback: str) -> str:
    """`fallback` stands for a text with no letters, and before one that starts with a digit."""
    text = unicodedata.normalize("NFKD", text[:200]).encode("ascii", "ignore").decode()
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[a-z]{3})(?=[A-Z])", " ", text)
    text = re.sub(r"^# ?(?:of )?", "num ", text).replace("'", "")
    words = re.findall(r"[a-z0-9]+", text.lower())
    if len(words) > _MOST_WORDS:
        words = [word for word in words if not _SMALL_WORD.fullmatch(word)][:_MOST_WORDS]
    name = "_".join(word[:_LONGEST_WORD] for word in words)
    return name if name[:1].isalpha() else f"{fallback}_{name}".rstrip("_")


def class_name(message: Message) -> str:
    """Each word keeps the capitals that it has in the title: "IPv6Header"."""
    spelled = {word.lower(): word for word in re.findall(r"[A-Za-z0-9]+", message.title)}
    words = (spelled.get(word, word) for word in message.name.split("_") if word)
    return "".join(word[0].upper() + word[1:] for word in words)


def stem(label: str) -> str:
    """A name without the number of its item: "Address" for "Address [n]"."""
    return " ".join(_ITEM_NUMBER.sub("", label).split()) or label


def name_messages(messages: Sequence[Message], spelling: Spelling) -> None:
    titles = (_TITLE_NOISE.sub("", _REMARK.sub("", each.title).strip()) for each in messages)
    bare = (snake("" if _SAYS_NOTHING.fullmatch(title) else title, "message") for title in titles)
    names = Names()
    wanted = [name + "_message" * spelling.forbids_message(name) for name in bare]
    for message, name in zip(messages, names.take_all(wanted), strict=True):
        message.name = name
    for message in messages:
        _name_members(message, spelling, Names(), names)


def _name_members(message: Message, spelling: Spelling, names: Names, messages: Names) -> None:
    members = [m for m in message.members if not (message.is_item and m.form is Form.ECHO)]
    bare = (_wanted_name(member, message) for member in members)
    wanted = [name + spelling.field_suffix * spelling.forbids_field(name) for name in bare]
    for member, name in zip(members, names.take_all(wanted), strict=True):
        member.name = name
    for item in (member.item for member in members if member.item):
        item.name = messages.take(f"{message.name}_entry")
        item.title = f"{message.title}, one entry"
        _name_members(item, spelling, names, messages)


def _wanted_name(member: Member, message: Message) -> str:
    if member.item:
        return "entries"
    label = member.label
    # Within an entry, "Digit 1" and "Digit 2" are numbered for another reason than the entry is.
    stems = (stem(other.label) for other in message.members)
    if member.is_list or (message.is_item and sum(each == stem(label) for each in stems) == 1):
        label = stem(label)
    if member.form is not Form.ECHO and re.search(r"[A-Za-z]", bare := _REMARK.sub("", label)):
        label = bare
    label = re.sub(r"^(?:[01] )+(?=[A-Za-z]{2})", "", label)  # 3GPP draws "0 0 Spare"
    if re.search(r"[^\W_]", label) and (not _LITERAL.fullmatch(label) or label.lower() == "x"):
        return snake(label, "field")
    if member.category in ("reserved", "padding", "data"):
        return member.category
    return "constant" if member.source.constant else "unnamed"
