from itertools import pairwise

from captures.made_up import PORT, RAW_IP, pcap, read, segment
from hypothesis import given
from hypothesis import strategies as st
from protocols.harbour import HARBOUR, MESSAGES, packet

from spacy_proto.captures.stream_cutter import framing_of
from spacy_proto.captures.tcp_streams import Segment, TcpStreams
from spacy_proto.captures.traffic import Traffic

HAIL, VOYAGE = MESSAGES["hail"], MESSAGES["voyage"]
FRAMING = framing_of(HARBOUR)
SYN = 2
SEQUENCES = st.sampled_from([0, 2**31 - 9, 2**32 - 9])
LISTS = st.lists(st.sampled_from(sorted(MESSAGES.values())), min_size=1, max_size=6)


def follow(pieces, first=0, framing=FRAMING, has_start=True):
    """The messages of a stream whose `pieces` are each an offset and octets."""
    sent = [(first - 1, SYN, b"")] * has_start + [(first + at, 0, data) for at, data in pieces]
    streams, found = TcpStreams(framing), []
    for frame, (sequence, flags, data) in enumerate(sent, 1):
        found += streams.add(Segment(frame, ("a", "b"), "", sequence % 2**32, 0, flags, data))
    return [*found, *streams.finish()]


def cut(data, stream):
    places = sorted({0, len(stream), *data.draw(st.sets(st.integers(0, len(stream))))})
    return [(start, stream[start:end]) for start, end in pairwise(places)]


@given(LISTS, SEQUENCES, st.data())
def test_segments_may_be_cut_repeated_and_shuffled_in_any_way(messages, first, data):
    stream = b"".join(messages)
    again = [each for each in cut(data, stream) if data.draw(st.booleans())]
    found = follow(data.draw(st.permutations(cut(data, stream) + again)), first)
    assert [(each.data, each.fault) for each in found] == [(each, None) for each in messages]


@given(LISTS, st.data())
def test_a_gap_after_a_length_costs_only_its_own_message(messages, data):
    hurt = data.draw(st.integers(0, len(messages) - 1))
    start = sum(map(len, messages[:hurt]))
    places = st.integers(start + FRAMING.rule.header_octets, start + len(messages[hurt]))
    first, last = sorted(data.draw(st.sets(places, min_size=2, max_size=2)))
    stream = b"".join(messages)
    after = [(last + at, part) for at, part in cut(data, stream[last:])]
    found = follow(cut(data, stream[:first]) + after)
    assert found.pop(hurt).data == stream[start:first]
    assert [each.data for each in found] == messages[:hurt] + messages[hurt + 1 :]


@given(st.binary(max_size=80), st.booleans(), st.data())
def test_any_octets_come_out_once_and_in_order(stream, has_start, data):
    found = follow(cut(data, stream), has_start=has_start)
    assert b"".join(each.data for each in found) == stream


def test_a_gap_within_a_message_keeps_the_place_of_the_next():
    stream = HAIL + VOYAGE
    hurt, whole = follow([(0, stream[:8]), (12, stream[12:])])
    assert (hurt.data, hurt.fault.message) == (HAIL[:8], "4 octets are missing from the capture")
    assert (whole.data, whole.fault) == (VOYAGE, None)


def test_a_capture_may_start_within_a_message():
    tail = b"\x01\x00\x70\x00 of another"  # which seems to start a long one
    found = follow([(0, tail), (len(tail), HAIL + VOYAGE)], has_start=False)
    assert [(each.data, not each.fault) for each in found] == [
        *[(tail, False), (HAIL, True), (VOYAGE, True)]
    ]


@given(st.integers(1, 8))
def test_messages_are_found_again_within_the_segments_of_a_bulk_transfer(lost):
    stream = HAIL * 40
    pieces = [(at, stream[at : at + 100]) for at in range(0, len(stream), 100) if at != 100 * lost]
    hurt = range(100 * lost // len(HAIL), (100 * lost + 99) // len(HAIL) + 1)
    assert [each.data for each in follow(pieces) if not each.fault] == [HAIL] * (40 - len(hurt))


def test_a_segment_from_before_the_first_one_seen_is_not_lost():
    found = follow([(len(HAIL), VOYAGE), (0, HAIL)], has_start=False)
    assert [each.data for each in found] == [VOYAGE, HAIL]


def test_without_a_length_each_segment_is_a_message():
    assert [x.data for x in follow([(0, b"ab"), (0, b"ab"), (2, b"c")], framing=None)] == [
        b"ab",
        b"c",
    ]


def test_a_gap_that_is_never_filled_does_not_hold_the_rest_back():
    large, streams = packet(9, 0, bytes(60_000)), TcpStreams(FRAMING)
    sent = (Segment(n, (1, 2), "", n * len(large), 0, 0, large) for n in range(100) if n != 1)
    assert sum(len(list(streams.add(each))) for each in sent) == 100  # one of them is the gap


def test_both_directions_come_in_the_order_of_the_capture():
    end = 1 + len(HAIL)
    frames = [
        *(segment(0, flags="S"), segment(70, flags="SA", is_back=True, ack=1)),
        *(segment(1, HAIL[:3]), segment(71, VOYAGE * 2, is_back=True, ack=4), segment(4, HAIL[3:])),
        segment(end + 9, VOYAGE),  # after a segment that the capture lacks, and the receiver has
        segment(71 + 2 * len(VOYAGE), HAIL, is_back=True, ack=end + 9 + len(VOYAGE)),
        *(segment(900, flags="S"), segment(901, HAIL)),  # the same ports again
    ]
    found = read(pcap(frames, RAW_IP), Traffic(6, PORT))
    assert [(each.frame, each.data) for each in found] == [
        *[(4, VOYAGE), (4, VOYAGE), (5, HAIL), (6, b""), (6, VOYAGE), (7, HAIL), (9, HAIL)]
    ]
    assert found[0].route == "192.0.2.2:4000 > 192.0.2.1:50000"
