"""Whole protocols in tshark, against the decoder."""

import re
import struct
from collections import Counter

import pytest
from generators.sampler import SAMPLE, SAMPLER, damaged, protocol_of, random_protocol
from generators.tools import needs_tshark, quietly, tshark, udp_frame, write_capture
from generators.trees import PORT, assert_same_tree, in_wireshark
from protocols.harbour import HARBOUR, MESSAGES, case, field, length, option, packet, structure

pytestmark = needs_tshark


def assert_agrees(folder, protocol, messages):
    packets = in_wireshark(folder, protocol, messages)
    for octets, shown in zip(messages, packets, strict=True):
        assert_same_tree(shown, protocol.decode(octets))
    return packets


def texts(packet, name):
    return [each.get("showname") for each in packet.iterfind(f".//field[@name='ours_{name}']")]


def nested(depth):
    return option(6, nested(depth - 1)) if depth else option(5, b"Gull")


def test_every_link_gives_the_decoders_tree_and_problems(tmp_path):
    whole = [*MESSAGES.values(), packet(1, 0, nested(40) + option(5, b"Tern"))]
    packets = assert_agrees(tmp_path, HARBOUR, [*whole, *damaged(MESSAGES.values(), 600)])
    hail, manifest = packets[0], packets[2]
    assert texts(hail, "packet.kind") == ["Kind: Hail (1)"]
    assert texts(hail, "packet.convoy") == ["Convoy", "Convoy"]
    assert texts(hail, "packet.option.type")[1:3] == ["Type: Convoy (6)", "Type: Ship (5)"]
    assert texts(hail, "packet.tide.height") == ["Height: -2"]
    assert texts(hail, "packet.phone.digits") == ["Digits: 123"]
    assert texts(hail, "packet.wind.speed") == ["Speed: 2.5"]
    assert texts(manifest, "packet.manifest.owner") == ["Owner: Agent"]
    assert texts(manifest, "packet.agent.address.ipv4") == ["Address: 192.0.2.9"]


def test_each_kind_of_value_is_shown_as_the_decoder_shows_it(tmp_path):
    shown = assert_agrees(tmp_path, SAMPLER, [SAMPLE, *damaged([SAMPLE], 200)])[0]
    expected = {each.name: each.value for each in SAMPLER.decode(SAMPLE).fields}
    assert (expected["Huge"], expected["Alias"]) == (0x180000005, "old.port.sea")
    for each in SAMPLER.structures["sampler"].fields[:-1]:  # the zero is a part of its text
        value = shown.find(f".//field[@name='ours_sampler.{each.id}']").get("show")
        assert (str(int(value, 16)) if each.flags else value) == str(expected[each.name])
    assert texts(shown, "sampler.nudge") == ["1111 .... = Nudge: Back (-1)"]
    assert texts(shown, "sampler.lamps.green") == ["..1. .... = GREEN: Set"]


def test_random_layouts_give_the_decoders_tree_and_problems(tmp_path):
    protocol = random_protocol(seed=2, count=200)
    bodies = damaged([bytes(40), b"\x01" * 40, b"\x03" * 60], 4 * 200)
    assert_agrees(tmp_path, protocol, [bytes([n // 4]) + body for n, body in enumerate(bodies)])


@pytest.mark.parametrize("holds", [["knot", "knot"], ["void"]])
def test_structures_that_take_no_octets_end(tmp_path, holds):
    fields = [field(f"Part {n}", structure=name, repeats=True) for n, name in enumerate(holds)]
    assert_agrees(tmp_path, protocol_of(structure("Knot", *fields), structure("Void")), [b"abc"])


def test_a_large_protocol_loads_with_a_name_for_each_field(tmp_path):
    kinds = [
        case(f"Kind {n}", "item", {"type": n}, value=[field(f"Lamp {m}", 8) for m in range(8)])
        for n in range(600)
    ]
    # The root's field and the structure ask for one name.
    root = structure("Log", field("Item", 8), field("Items", structure="item", repeats=True))
    item = structure("Item", field("Type", 16), length("value", "value"), field("Value"))
    protocol = protocol_of(root, item, *kinds)
    (shown,) = assert_agrees(tmp_path, protocol, [b"\0\x02\x57\x08abcdefgh"])
    assert texts(shown, "log.kind_599.lamp_7") == ["Lamp 7: 104"]
    names = Counter(re.findall(r'"ours_log\.([\w.]+)"', (tmp_path / "ours.lua").read_text()))
    assert len(names) > 600 * 9 and set(names.values()) == {1}


def tcp_frames(segments):
    sequence, below = 1, udp_frame(PORT, b"")[:-8]
    for data in segments:
        tcp = struct.pack(">HHIIBBHHH", 65000, PORT, sequence, 0, 0x50, 0x08, 9999, 0, 0) + data
        size = struct.pack(">H", 20 + len(tcp))
        yield below[:16] + size + below[18:23] + b"\x06" + below[24:] + tcp
        sequence += len(data)


def test_a_tcp_stream_is_cut_into_messages_by_their_lengths(tmp_path):
    hail, manifest, voyage = MESSAGES["hail"], MESSAGES["manifest"], MESSAGES["voyage"]
    segments = [
        hail + manifest + voyage[:1],  # the last one's length is still to come
        voyage[1:8],
        voyage[8:] + hail,
        b"\x09\0\0\0????",  # a length of zero
    ]
    plugin = tmp_path / "ours.lua"
    plugin.write_text(quietly(HARBOUR, "wireshark", name="ours", tcp_port=PORT), "utf-8")
    capture = write_capture(tmp_path / "ours.pcap", list(tcp_frames(segments)))
    columns = ["-eours_packet.kind", "-e_ws.col.Info", "-e_ws.expert.message"]
    printed = tshark("-r", capture, "-Yours_packet", "-Tfields", *columns, plugins=[plugin])
    assert [row.split("\t") for row in printed.splitlines()] == [
        ["1,2", "Hail, Manifest", ""],
        ["3,1", "Voyage, Hail", ""],
        ["9", "Packet", "Length is 0, which is too small"],
    ]
