"""Identifiers. They are built from ASCII letters and digits only, so no name can become code."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ._plan import Form, Member, Message

_MOST_WORDS = 6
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
    r"(?i)^(?:(?:the|an?|example|(?:format|structure|layout|outline) of)\s+)+"
    r"|(?:\s+(?:formats?|layout|structure|encoding|field descriptions|information element))+$"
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
        while name.replace("_", "") in self._taken:
            self._tries[wanted] = self._tries.get(wanted, 1) + 1
            name = f"{wanted.rstrip('_')}_{self._tries[wanted]}"
        self._taken.add(name.replace("_", ""))
        return name


def snake(text: str, fallback: str) -> str:
    """`fallback` stands for a text with no letters, and before one that starts with a digit."""
    text = unicodedata.normalize("NFKD", text[:200]).encode("ascii", "ignore").decode()
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])|(?<=[a-z]{3})(?=[A-Z])", " ", text)
    text = re.sub(r"^# ?(?:of )?", "num ", text).replace("'", "")
    words = re.findall(r"[a-z0-9]+", text.lower())[:_MOST_WORDS]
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
    names = Names()
    for message in messages:
        title = _TITLE_NOISE.sub("", _REMARK.sub("", message.title).strip())
        wanted = snake("" if _SAYS_NOTHING.fullmatch(title) else title, "message")
        message.name = names.take(wanted + "_message" * spelling.forbids_message(wanted))
    for message in messages:
        _name_members(message, spelling, Names(), names)


def _name_members(
    message: Message, spelling: Spelling, names: Names, messages: Names, in_item: bool = False
) -> None:
    for member in message.members:
        if in_item and member.form is Form.ECHO:
            continue
        wanted = _wanted_name(member, in_item)
        member.name = names.take(wanted + spelling.field_suffix * spelling.forbids_field(wanted))
        if member.item:
            member.item.name = messages.take(f"{message.name}_entry")
            member.item.title = f"{message.title}, one entry"
            _name_members(member.item, spelling, names, messages, in_item=True)


def _wanted_name(member: Member, in_item: bool) -> str:
    if member.item:
        return "entries"
    label = stem(member.label) if member.is_list or in_item else member.label
    if member.form is not Form.ECHO and re.search(r"[A-Za-z]", bare := _REMARK.sub("", label)):
        label = bare
    label = re.sub(r"^(?:[01] )+(?=[A-Za-z]{2})", "", label)  # 3GPP draws "0 0 Spare"
    if _LITERAL.fullmatch(label) and label.lower() != "x":
        is_constant = member.source.constant and member.category not in ("reserved", "length")
        return "constant" if is_constant else snake(member.category or "", "field")
    return snake(
        label, "field" if re.search(r"\w", label) else snake(member.category or "", "field")
    )
