"""The types of the values that Kaitai has none for."""

from collections.abc import Iterable
from typing import Any

from spacy_proto.protocols.plan import Form, Member

from .yaml_source import DocText

Node = dict[Any, Any]

_VARINT = {
    "doc": DocText(["An integer of 1, 2, 4 or 8 octets, whose first two bits give its size."]),
    "seq": [
        {"id": "size_code", "type": "b2"},
        {"id": "high", "type": "b6"},
        {"id": "low8", "type": "u1", "if": "size_code >= 1"},
        {"id": "low16", "type": "u2", "if": "size_code >= 2"},
        {"id": "low32", "type": "u4", "if": "size_code == 3"},
    ],
    "instances": {
        # JavaScript shifts in 32 bits, and without the cast Java and C++ keep only as many.
        "value": {
            "value": "(size_code == 0 ? high : size_code == 1 ? high * 0x100 + low8"
            " : size_code == 2 ? (high * 0x100 + low8) * 0x10000 + low16"
            " : ((high * 0x100 + low8) * 0x10000 + low16) * 0x100000000 + low32).as<u8>"
        }
    },
}
_NAME = {
    "doc": DocText(["A domain name: labels up to an empty one, or up to a pointer to more."]),
    "seq": [
        {
            "id": "labels",
            "type": "counted_label",
            "repeat": "until",
            "repeat-until": "_.len_text == 0 or _.is_pointer",
        }
    ],
}
_LABEL = {
    "seq": [
        {"id": "len_text", "type": "u1"},
        {"id": "text", "size": "len_text", "if": "not is_pointer"},
        {"id": "pointer_low", "type": "u1", "if": "is_pointer"},
    ],
    "instances": {
        "is_pointer": {"value": "len_text >= 0xC0"},
        "target": {
            "io": "_root._io",
            "pos": "(len_text - 0xC0) * 0x100 + pointer_low",
            "type": "counted_labels",
            "if": "is_pointer",
        },
    },
}
_DIGITS = {
    "doc": DocText(["Decimal digits, two in each octet. A last 15 is a filler."]),
    "seq": [{"id": "pairs", "type": "bcd_pair", "repeat": "eos"}],
}
_PAIR = {"seq": [{"id": "second", "type": "b4"}, {"id": "first", "type": "b4"}]}
_FAMILIES: dict[str, Node] = {
    "quic_varint": {"quic_varint": _VARINT},
    "counted_labels": {"counted_labels": _NAME, "counted_label": _LABEL},
    "bcd_digits": {"bcd_digits": _DIGITS, "bcd_pair": _PAIR},
}


def integer(bits: int) -> str:
    return f"u{bits // 8}" if bits in (8, 16, 32, 64) else f"b{bits}"


def shared_type(member: Member) -> str | None:
    match member.form:
        case Form.VARINT:
            return "quic_varint"
        case Form.LABELS:
            return "counted_labels"
        case Form.PREFIXED:
            return f"vector{member.prefix_bits}"
        case Form.OCTETS | Form.VARIABLE if member.value_type == "bcd":
            return "bcd_digits"
    return None


def shared_types(members: Iterable[Member]) -> Node:
    """Those that these members need."""
    types: Node = {}
    for member in members:
        if name := shared_type(member):
            types |= _FAMILIES.get(name) or {name: _vector(member.prefix_bits)}
    return types


def _vector(bits: int) -> Node:
    return {
        "doc": DocText([f"Octets, after a prefix of {bits} bits that counts them."]),
        "seq": [{"id": "len_data", "type": integer(bits)}, {"id": "data", "size": "len_data"}],
    }
