import pytest
from protocols.harbour import HARBOUR, MESSAGES, field, length, structure

from spacy_proto import Protocol
from spacy_proto.model.protocol import PAYLOAD, Measure
from spacy_proto.protocols.message_size import size_rule


def rule_of(*fields):
    return size_rule(Protocol("Note", "note", {"note": structure("Note", *fields)}).plan)


def test_a_length_of_the_whole_gives_each_message_its_size():
    rule = size_rule(HARBOUR.plan)
    assert rule.header_octets == 4
    assert [rule.octets(x[:4]) for x in MESSAGES.values()] == list(map(len, MESSAGES.values()))


WORDS = Measure(first="kind", last=PAYLOAD, unit_bits=32, added_bits=32)


@pytest.mark.parametrize(
    ("fields", "header", "size"),
    [
        ([length(PAYLOAD, PAYLOAD), field("Kind", 8)], b"\x05", 7),
        ([length("text", "text"), field("Text"), field("Seal", 16)], b"\x05", 8),
        ([field("Kind", 4), field("Words", 12, measures=WORDS)], b"\xf0\x02", 12),
        ([length("a", "a"), length("b", "b", name="Other"), field("A"), field("B")], b"\1\2", 5),
        ([field("Kind", 8), field("Text", prefix_bits=16)], b"\xff\x01\x00", 259),
    ],
)
def test_lengths_and_fixed_fields_add_up(fields, header, size):
    rule = rule_of(*fields)
    assert (rule.header_octets, rule.octets(header)) == (len(header), size)


def test_there_is_no_rule_where_a_part_is_not_measured():
    assert rule_of(field("Kind", 8)) is None
    assert rule_of(length("a", "a"), field("A"), field("B")) is None
    assert rule_of(field("Host", type="labels"), length("a", "a"), field("A")) is None


def test_a_message_that_is_only_a_list_is_cut_by_its_items():
    several = structure("Several", field("Packets", structure="packet", repeats=True))
    protocol = Protocol("Several", "several", {**HARBOUR.structures, "several": several})
    assert size_rule(protocol.plan) == size_rule(HARBOUR.plan)
