"""Plans what each length measures, where the figure bears that out."""

import re

from spacy_proto.model.layout import Extent, Length

from ..plan import Form, Member, Message, Size, Span

_OF_PREFIX = re.compile(r"(?i)prefix|mask|max|min")
_ASSUMED = "The text does not say what it measures: it is taken to count as such lengths do."
_IN_OCTETS = "The text gives no unit for it: it is taken to count octets."


def find_spans(message: Message) -> None:
    given = {f.length_from.index: f.length_from for f in message.layout.fields if f.length_from}
    for index, member in enumerate(message.members):
        # An item of a list has only `length_from`, and so may a layout that a user has built.
        extent = member.source.measures or given.get(index)
        if not member.is_number or not (extent or member.category == "length"):
            continue
        span = _span(message, extent) if extent else None
        if extent and span and _is_possible(message, member, span):
            member.span, member.values = span, {}
            member.notes += [_IN_OCTETS] * (not extent.unit_bits)
            member.notes += [_ASSUMED] * (isinstance(extent, Extent) and extent.assumed)
        elif not member.source.constant and not _OF_PREFIX.search(member.label):
            member.why_unfilled = "What it measures is not known"


def _span(message: Message, extent: Extent | Length) -> Span | None:
    members, includes = message.members, extent.includes or ()
    has_payload = isinstance(extent, Extent) and extent.payload
    if not (includes or has_payload) or not set(includes) <= set(range(len(members))):
        return None
    start, stop = min(includes, default=len(members)), max(includes, default=len(members) - 1) + 1
    while stop < len(members) and members[stop].form is Form.ECHO:
        stop += 1
    return Span(range(start, stop), extent.unit_bits or 8, extent.added_bits, has_payload)


def settle_fixed_lengths(message: Message) -> None:
    """A length of nothing that varies is a constant, unless a payload adds to it."""
    for member in message.members:
        if not (span := member.span) or (size := message.size_of(span.indexes)).varying:
            continue
        if not member.source.constant:
            member.default = max(span.value_for(size.bits), 0)
        if not span.has_payload:
            member.span = None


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
