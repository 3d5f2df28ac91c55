import io
import struct

import pytest
from captures.made_up import ETHER, OUT, PORT, RAW_IP, pcap, read
from hypothesis import given
from hypothesis import strategies as st
from protocols.harbour import HARBOUR, MESSAGES
from scapy.contrib.mpls import MPLS
from scapy.layers import inet6, l2
from scapy.layers.inet import UDP, fragment
from scapy.packet import Raw

from spacy_proto import ReadError
from spacy_proto.captures.message_file import MessageFile
from spacy_proto.captures.traffic import Traffic

OURS = Traffic(17, PORT)
DATAGRAM = UDP(sport=50000, dport=PORT) / b"hi"
SIX = inet6.IPv6(src="2001:db8::1", dst="2001:db8::2")
EXTENDED = SIX / inet6.IPv6ExtHdrHopByHop() / inet6.IPv6ExtHdrRouting() / inet6.IPv6ExtHdrDestOpt()
LONG = bytes(range(200))


@pytest.mark.parametrize("packet", [OUT / DATAGRAM, EXTENDED / DATAGRAM, OUT / SIX / DATAGRAM])
@pytest.mark.parametrize(
    ("link_type", "header"),
    [
        (1, ETHER),
        (1, ETHER / l2.Dot1AD() / l2.Dot1Q()),
        (1, ETHER / MPLS(s=0) / MPLS()),
        (113, l2.CookedLinux()),
        (113, l2.CookedLinux() / l2.Dot1Q()),
        (276, l2.CookedLinuxV2()),
        (0, l2.Loopback()),
        (9, Raw(b"\xff\x03\x02\x81") / MPLS()),
        (RAW_IP, None),
    ],
)
def test_a_datagram_is_found_on_every_link_without_its_padding(link_type, header, packet):
    frame = bytes(header / packet if header else packet) + bytes(9)
    (message,) = read(pcap([frame], link_type), OURS)
    assert (message.data, message.frame, message.fault) == (b"hi", 1, None)


def test_an_ip_protocol_may_be_a_header_or_the_packet_itself():
    capture = pcap([EXTENDED / DATAGRAM], RAW_IP, order=">")
    sizes = [len(read(capture, Traffic(number))[0].data) for number in (41, 0, 43, 17)]
    assert sizes == [74, 34, 26, 10]
    assert read(capture, OURS)[0].route == "[2001:db8::1]:50000 > [2001:db8::2]:4000"


FRAGMENTS = [
    fragment(OUT / UDP(dport=PORT) / LONG, 56),
    inet6.fragment6(SIX / inet6.IPv6ExtHdrFragment(id=7) / UDP(dport=PORT) / LONG, 104),
]


@given(st.sampled_from(FRAGMENTS).flatmap(st.permutations))
def test_fragments_are_joined_in_any_order(pieces):
    (message,) = read(pcap([pieces[0], *pieces], RAW_IP), OURS)
    assert (message.data, message.frame, message.fault) == (LONG, len(pieces) + 1, None)


@pytest.mark.parametrize("pieces", FRAGMENTS)
def test_what_stands_before_a_lost_fragment_is_kept(pieces):
    (message,) = read(pcap([pieces[0], *pieces[2:]], RAW_IP), OURS)
    assert message.data == LONG[:48]
    assert message.fault.message == "152 octets are missing from the capture"


def test_a_short_snapshot_is_told():
    (message,) = read(pcap([OUT / UDP(dport=PORT) / LONG], RAW_IP, snap=38), OURS)
    assert (message.data, message.fault.offset) == (LONG[:10], 80)


def block(kind, body, order):
    body += bytes(-len(body) % 4)
    size = struct.pack(f"{order}I", len(body) + 12)
    return struct.pack(f"{order}I", kind) + size + body + size


def section(order):
    raw, framed = bytes(OUT / DATAGRAM), bytes(ETHER / OUT / DATAGRAM)
    blocks = [
        (0x0A0D0D0A, struct.pack(f"{order}IHHq", 0x1A2B3C4D, 1, 0, -1)),
        *((1, struct.pack(f"{order}HHI", link_type, 0, 0)) for link_type in (1, RAW_IP, 147)),
        (6, struct.pack(f"{order}5I", 1, 0, 0, len(raw), len(raw)) + raw),
        (5, bytes(12)),
        (3, struct.pack(f"{order}I", len(framed)) + framed),
        (6, struct.pack(f"{order}5I", 2, 0, 0, len(raw), len(raw)) + raw),
    ]
    return b"".join(block(kind, body, order) for kind, body in blocks)


def test_pcapng_has_a_link_type_for_each_interface_and_a_byte_order_for_each_section():
    warnings = []
    found = read(section("<") + section(">"), OURS, warnings)
    assert [(each.frame, each.data) for each in found] == [(n, b"hi") for n in (1, 2, 4, 5)]
    assert warnings == ["link type 147 is not read: 2 of its frames are passed over"]


def test_a_file_that_is_cut_off_gives_its_frames_and_a_warning():
    warnings, capture = [], pcap([OUT / DATAGRAM] * 2, RAW_IP)
    assert len(read(capture[:-35], OURS, warnings)) == 1
    assert warnings == ["it is cut off after frame 1"]


@given(
    st.sampled_from([section("<"), *(pcap(pieces, RAW_IP) for pieces in FRAGMENTS)]),
    st.dictionaries(st.integers(4, 260), st.sampled_from([0, 1, 4, 6, 44, 0x45, 0x60, 0xFF])),
    st.integers(4, 500),
)
def test_a_damaged_capture_raises_only_a_read_error(capture, changes, size):
    damaged = bytes(changes.get(n, octet) for n, octet in enumerate(capture))[:size]
    try:
        MessageFile(io.BytesIO(damaged), print).survey().traffic_for(HARBOUR)
        found = read(damaged, OURS)
    except ReadError as error:
        assert "first frame" in str(error)
    else:
        assert sum(len(message.data) for message in found) < len(damaged)


def test_the_traffic_that_alone_fits_is_chosen():
    def chosen(*frames):
        survey = MessageFile(io.BytesIO(pcap(frames, RAW_IP)), print).survey()
        return survey.traffic_for(HARBOUR)

    def sent(data, port, own=50000):
        return OUT / UDP(sport=own, dport=port) / data

    hail, noise = MESSAGES["hail"], sent(LONG, 53)
    assert chosen(noise, sent(hail, PORT), noise) == OURS
    assert chosen(noise) == Traffic(17, 53)
    assert chosen(sent(hail, 60000, 1), sent(hail, 60000, 2)) == Traffic(17, 60000)
    assert chosen(sent(hail, PORT), sent(hail, 53, 50001)) is None
