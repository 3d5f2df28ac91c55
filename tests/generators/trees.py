"""The trees of the decoder and of a generated dissector, in one form that can be compared."""

import re

from generators.tools import dissected, faults, quietly, udp_frame, write_capture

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
