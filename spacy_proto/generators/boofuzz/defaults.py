"""The values that a protocol's requests start from, where the document gives none."""

from ipaddress import ip_address

from spacy_proto.model.protocol import ChecksumRule
from spacy_proto.protocols.plan import Form, Member, Message, PlannedChecksum

from ..list_ends import is_key

_EXAMPLES = {
    "text": b"test",
    "bcd": bytes.fromhex("21436587"),
    "labels": b"\x07example\x03com\x00",
    "ipv4": ip_address("192.0.2.1").packed,
    "address": ip_address("192.0.2.1").packed,
    "ipv6": ip_address("2001:db8::1").packed,
    "mac": bytes.fromhex("00005e005301"),
}
_SOME_OCTETS = bytes(4)
_GUESSED_SUM = "How it is worked out is not known: it is sent as the message's Internet checksum."


def give_defaults(message: Message) -> None:
    """Guess what a receiver would take: with a zero there, it would drop every test case."""
    for member in message.members:
        is_open = member.source.constant is None and not (member.values or is_key(member, message))
        if member.category == "version" and member.is_number and is_open:
            member.default = 1
            member.notes.append("Its value is not known: it is sent as 1.")
        if member.category == "checksum" and member.why_unfilled and not message.is_item:
            _guess_checksum(member, message)
        has_room = not (member.bound and member.bound.boundary) and member.category != "padding"
        if member.form in (Form.VARIABLE, Form.PREFIXED, Form.LABELS) and has_room:
            is_value = message.is_item and not member.is_rest and member.value_type != "unknown"
            octets = _EXAMPLES.get(member.value_type, _SOME_OCTETS * is_value)
            _set_octets(member, octets.ljust(member.least_octets, b"\0"))
    _fit_lengths_that_are_keys(message)
    _avoid_cases(message)


def _guess_checksum(member: Member, message: Message) -> None:
    if member.fixed_bits == 16 and member.is_number and not (member.shift or member.is_derived):
        member.checksum = PlannedChecksum(ChecksumRule(), len(message.members), None)
        others = (note for note in member.notes if not note.startswith(member.why_unfilled or ""))
        member.notes = [*others, _GUESSED_SUM]


def _fit_lengths_that_are_keys(message: Message) -> None:
    for length in message.members:
        if (measured := length.measured) and (ranges := message.source.when.get(length.source.id)):
            size = message.size_of(measured.indexes)
            octets = (ranges[0][0] * measured.unit_bits + measured.added_bits - size.bits) // 8
            if size.varying and size.varying[0].form is Form.VARIABLE and octets >= 0:
                given = size.varying[0].default_octets
                _set_octets(size.varying[0], given[:octets].ljust(octets, b"\0"))


def _avoid_cases(message: Message) -> None:
    """Give a general structure's keys values that no case takes."""
    if message.cases and case_of_defaults(message):
        for key in (each for each in message.keys if not each.is_derived):
            for value in (*key.values, 0, 1, key.highest - 1, key.highest, key.default):
                key.default = value
                if not case_of_defaults(message):
                    return


def _set_octets(member: Member, octets: bytes) -> None:
    member.default, member.least_octets = int.from_bytes(octets, "big"), len(octets)


def case_of_defaults(message: Message) -> Message | None:
    return message.case_for((None, *(key.default for key in message.keys)))
