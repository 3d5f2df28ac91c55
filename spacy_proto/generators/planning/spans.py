"""What each length measures: by the layout, by its description, or by the document's custom."""

import re
from dataclasses import replace

from spacy_proto.model.layout import Length

from ..plan import Form, Member, Message, Size, Span
from .customs import Customs
from .stated_lengths import counts_payload, is_length, stated_span

_OF_CONTENTS = re.compile(r"(?i)length of .*contents?")
_OF_PREFIX = re.compile(r"(?i)prefix|mask|max|min")
_IN_OCTETS = "The text gives no unit for it: it is taken to count octets."


def find_spans(message: Message, customs: Customs | None) -> None:
    """An item of a list has no `customs`, and only the lengths that its layout gives."""
    given = {f.length_from.index: f.length_from for f in message.layout.fields if f.length_from}
    for index, member in enumerate(message.members):
        if not member.is_number or not (index in given or is_length(member)):
            continue
        span, note = _given(message, given[index]) if index in given else (None, None)
        if not span and customs:
            span, note = _inferred(message, index, customs)
        if span and _is_possible(message, member, span):
            member.span, member.values = span, {}
            member.notes += [note] if note else []
        elif not member.source.constant and not _OF_PREFIX.search(member.label):
            member.why_unfilled = "What it measures is not known"


def settle_fixed_lengths(message: Message) -> None:
    """A length of nothing that varies is a constant, unless a payload adds to it."""
    for member in message.members:
        if not (span := member.span) or (size := message.size_of(span.indexes)).varying:
            continue
        if not member.source.constant:
            member.default = max(span.value_for(size.bits), 0)
        if not span.has_payload:
            member.span = None


def _given(message: Message, length: Length) -> tuple[Span | None, str | None]:
    if not length.includes or not set(length.includes) <= set(range(len(message.members))):
        return None, None
    start, stop = min(length.includes), max(length.includes) + 1
    while stop < len(message.members) and message.members[stop].form is Form.ECHO:
        stop += 1
    span = Span(range(start, stop), length.unit_bits or 8, length.added_bits)
    if stop == len(message.members) and start <= length.index + 1:
        span = replace(span, has_payload=counts_payload(message.members[length.index]))
    return span, None if length.unit_bits else _IN_OCTETS


def _inferred(message: Message, index: int, customs: Customs) -> tuple[Span | None, str | None]:
    member = message.members[index]
    if span := stated_span(message.members, index):
        return span, None
    if member.source.constant:
        return None, None
    if index < 2 and _OF_CONTENTS.fullmatch(member.label):
        return Span(range(index + 1, len(message.members)), 8), _IN_OCTETS
    note = "It is taken to measure what it does in the document's other figures."
    return customs.span(message.layout, message.members, index), note


def _is_possible(message: Message, length: Member, span: Span) -> bool:
    """Whether the figure bears out what the text was read to say."""
    members = message.members[span.indexes.start : span.indexes.stop]
    if members and (members[0].shift or members[0].form is Form.ECHO):
        return False
    if span.indexes.stop < len(message.members) and message.members[span.indexes.stop].shift:
        return False
    # A varint's own size depends on its value.
    if length.form is Form.VARINT and (length in members or span.unit_bits != 8):
        return False
    size = Size.of(members)
    if span.unit_bits < 1 or size.bits % 8 or span.value_for(size.bits) > length.highest:
        return False
    if span.unit_bits > 1 and (span.unit_bits % 8 or span.added_bits % 8):
        return False
    if size.varying or span.has_payload or any(member.source.optional for member in members):
        return True
    return (size.bits - span.added_bits) % span.unit_bits == 0 and size.bits >= span.added_bits
