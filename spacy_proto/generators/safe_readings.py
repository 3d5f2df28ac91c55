"""Warns of what the documents leave unknown, where generated code takes the safe reading."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from spacy_proto.model.protocol import Place
from spacy_proto.model.results import DocWarning
from spacy_proto.protocols.names import one_line, place
from spacy_proto.protocols.plan import Form, Message, reachable

_MORE_PLACES = 2
_OPENING_WORDS = 4


class SafeReading(NamedTuple):
    """A note on a structure or field, which `subject` names."""

    at: Place
    subject: str
    note: str

    @property
    def warning(self) -> DocWarning:
        return DocWarning(
            "safe-reading", f"{self.subject}: {self.note}", self.at.page, self.at.line
        )


def of_layouts(messages: Iterable[Message]) -> Iterator[SafeReading]:
    """One for each note of each field."""
    for message in messages:
        for member in message.walk():
            for note in member.notes:
                yield _reading(message, member.label or member.name, note)


def of_protocol(root: Message) -> list[SafeReading]:
    """One for each kind of note, which counts the others of its kind and names the first."""
    kinds: dict[tuple[str, ...], dict[SafeReading, None]] = {}
    for message in reachable([root]):
        own = (m for m in message.members if not m.is_inherited)
        notes = [("", note) for note in message.source.assumed]
        notes += [(m.label, n) for m in own if m.form is not Form.REPEATED_ITEM for n in m.notes]
        for label, note in notes:
            kinds.setdefault(_kind(note), {})[_reading(message, label, note)] = None
    return [_with_others(first, others) for first, *others in kinds.values()]


def _reading(message: Message, label: str, note: str) -> SafeReading:
    at = message.source.at or Place()
    figure = f" (figure {one_line(at.figure)})" if at.figure else ""
    return SafeReading(at, f"{message.title}{figure}{f': {label}' * bool(label)}", one_line(note))


def _kind(note: str) -> tuple[str, ...]:
    """A note's opening words, without the quotes, names and numbers that vary within a kind."""
    parts = note.split('"')
    words = (f"{parts[0]} {parts[-1]}" if len(parts) > 1 else note).split()
    return tuple(word for word in words[1:] if word.islower())[:_OPENING_WORDS]


def _with_others(first: SafeReading, others: Sequence[SafeReading]) -> SafeReading:
    if not others:
        return first
    named = []
    for each in others[:_MORE_PLACES]:
        source = each.at.source if each.at.source != first.at.source else None
        where = " ".join(filter(None, [source, place(line=each.at.line)]))
        named.append(", ".join(filter(None, [each.subject, where])))
    more = "; ..." * (len(others) > _MORE_PLACES)
    note = f"{first.note} Likewise {len(others)} more: {'; '.join(named)}{more}"
    return first._replace(note=note)
