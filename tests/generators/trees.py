"""The trees of the decoder and of a generated dissector, in one form that can be compared."""

import inspect
import re
from dataclasses import replace
from itertools import zip_longest

from generators.tools import dissected, faults, quietly, udp_frame, write_capture
from kaitaistruct import KaitaiStruct

PORT = 50000
_BEFORE_MESSAGE = len(udp_frame(PORT, b""))
_HUGE = re.compile(r"\d{16,}")  # Lua rounds what is beyond 53 bits
_DRAWN_BITS = re.compile(r"([01. ]{9,}) = ")


def in_wireshark(folder, protocol, messages, *arguments):
    """Each message's packet, as PDML."""
    plugin = folder / "ours.lua"
    plugin.write_text(quietly(protocol, "wireshark", name="ours", udp_port=PORT), "utf-8")
    capture = write_capture(folder / "ours.pcap", [udp_frame(PORT, each) for each in messages])
    return dissected(capture, *arguments, plugins=[plugin])


def shown_places(element):
    """The first bit, the width and the parts of each field of ours, and of any data after them."""
    places = []
    for each in element:
        name, start = each.get("name"), 8 * (int(each.get("pos", 0)) - _BEFORE_MESSAGE)
        if each.tag == "proto" or name == "data":
            places += shown_places(each)
        elif name.startswith("ours_") or name == "data.data":
            bits = 8 * int(each.get("size"))
            if drawn := _DRAWN_BITS.match(each.get("showname")):
                marks = drawn[1].replace(" ", "")
                assert len(marks) == bits
                start, bits = start + bits - len(marks.lstrip(".")), len(marks.strip("."))
            places.append((start, bits, [] if name.endswith(".vector") else shown_places(each)))
    return places


def decoded_places(fields):
    """A group that breaks off within an octet is shown to the end of that."""
    return [
        (
            each.offset,
            each.bits + -each.bits % 8 * (each.value is None),
            decoded_places(each.fields),
        )
        for each in fields
    ]


def assert_same_tree(packet, decoded):
    problems = (problem.message for problem in decoded.problems)
    ours = [_HUGE.sub("many", text) for text in faults(packet)], shown_places(packet)
    theirs = [_HUGE.sub("many", text) for text in problems], decoded_places(decoded.fields)
    assert ours == theirs, f"{decoded.layout}:\n{ours}\n{theirs}"


def kaitai_values(held):
    """The numbers and octets that a compiled specification has read, in order."""
    kind = type(held).__name__
    if isinstance(held, list):
        for each in held:
            yield from kaitai_values(each)
    elif kind == "QuicVarint":
        yield held.value
    elif kind == "CountedLabels" or kind == "BcdDigits" or re.fullmatch(r"Vector\d+", kind):
        if getattr(held, "pairs", True):
            yield _as_text(held)
    elif isinstance(held, KaitaiStruct):
        # Parameters are set before the sequence is read.
        params = inspect.signature(type(held).__init__).parameters
        for name, value in vars(held).items():
            if not name.startswith("_") and name not in params:
                yield from kaitai_values(value)
    elif held is not None and held != b"":
        yield held


def _as_text(held):
    if hasattr(held, "pairs"):
        return "".join(f"{pair.first:x}{pair.second:x}" for pair in held.pairs).rstrip("f")
    if hasattr(held, "data"):
        return held.data
    return b"".join(
        bytes([x.len_text]) + (bytes([x.pointer_low]) if x.is_pointer else x.text)
        for x in held.labels
    )


def _leaves(fields):
    for each in fields:
        yield from _leaves(each.fields) if each.value is None else [each]


def zeros_apart(leaves, protocol, octets):
    """Only the decoder and Wireshark count a closing zero as a part of its text."""
    texts = {x.name for each in protocol.structures.values() for x in each.fields if x.ends_at_zero}
    for each in leaves:
        last = each.offset + each.bits - 8
        if each.name in texts and not octets[last // 8]:
            yield from [replace(each, bits=each.bits - 8)] * (each.bits > 8)
            yield replace(each, offset=last, bits=8, value=0)
        else:
            yield each


def assert_same_values(struct, protocol, decoded, octets):
    """Kaitai leaves what follows the message unread, and gives addresses and texts as octets."""
    leaves = list(zeros_apart(_leaves(decoded.fields), protocol, octets))
    while leaves and leaves[-1].name in ("Payload", "Trailing octets") and not leaves[-1].line:
        leaves.pop()
    values = list(kaitai_values(struct))
    whole = int.from_bytes(octets, "big")
    for leaf, value in zip_longest(leaves, values):
        assert leaf and value is not None, f"{decoded.layout}: {leaf} is {value!r}"
        number = whole >> (8 * len(octets) - leaf.offset - leaf.bits) & ((1 << leaf.bits) - 1)
        own = octets[leaf.offset // 8 : (leaf.offset + leaf.bits) // 8]
        after_prefix = [
            own[n:] for n in (1, 2, 3, 4) if int.from_bytes(own[:n], "big") == len(own) - n
        ]
        is_same = value in (leaf.value, number, own, *after_prefix) or str(value) == leaf.value
        assert is_same, f"{decoded.layout}: {leaf} is {value!r}"
