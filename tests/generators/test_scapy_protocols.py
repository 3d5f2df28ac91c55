import subprocess
import sys

import pytest
from generators.agreement import assert_scapy_agrees
from generators.sampler import SAMPLE, SAMPLER, damaged, protocol_of
from generators.tools import imported, quietly, rebuilt
from protocols.harbour import HARBOUR, MESSAGES, case, field, length, option, packet, structure
from scapy.layers.inet import UDP
from scapy.layers.sctp import crc32c
from scapy.packet import Raw, fuzz
from scapy.utils import fletcher16_checksum

from spacy_proto.model.protocol import ChecksumRule, Measure, equal_to

SOURCE = quietly(HARBOUR, "scapy", udp_port=47003)
H = imported(SOURCE)
ROOT = getattr(H, H.__all__[0])


def made(*structures):
    protocol = protocol_of(*structures)
    return protocol, imported(quietly(protocol, "scapy"))


@pytest.mark.parametrize("name", MESSAGES)
def test_the_root_reads_what_the_decoder_does(name):
    assert_scapy_agrees(ROOT, HARBOUR, MESSAGES[name])


def test_damaged_messages_agree_up_to_their_first_problem():
    for octets in damaged(list(MESSAGES.values()), seed=1, count=300):
        assert_scapy_agrees(ROOT, HARBOUR, octets)


def test_every_kind_of_value_is_the_decoders():
    root = imported(quietly(SAMPLER, "scapy")).Sampler
    for octets in [SAMPLE, *damaged([SAMPLE], count=60)]:
        assert_scapy_agrees(root, SAMPLER, octets)


def test_type_codes_lengths_counts_padding_and_chains_fill_themselves_in():
    inner = H.Convoy(ships=[H.Ship(ship_name="Gull"), H.Convoy(ships=[H.Tide(height=-2)])])
    unknown = H.Option(type=99, value=b"??")
    options = [H.Filler(type=2), inner, H.Phone(digits="123"), H.Wind(speed=2.5), unknown, H.End()]
    hail = H.Hail(urgent=1, pilot="192.0.2.1", options=options, rest=b"\0\0")
    crates = [H.Crate(goods=1, content=b"tea"), H.Crate(large=1, goods=2, content=b"x")]
    manifest = H.Manifest(crates=crates, owner=H.Agent(host="port", address="192.0.2.9"))
    legs = [H.Crossing(miles=256, next=9), H.Leg(data=b"?"), H.Stops(berths=[5, 6])]
    built = [bytes(each) for each in (hail, manifest, H.Voyage(legs=legs))]
    assert built == [MESSAGES[name] for name in ("hail", "manifest", "voyage")]


def test_every_class_builds_and_can_be_fuzzed():
    for name in H.__all__:
        layer = getattr(H, name)
        assert rebuilt(layer(bytes(layer()))) == bytes(layer())
    assert isinstance(ROOT(bytes(H.Manifest())).owner, H.Party)
    assert bytes(fuzz(H.Wind(rest=b"")))


def test_cases_are_bound_and_found_as_their_general_class_is():
    read = UDP(bytes(UDP(sport=1) / H.Hail(options=[H.Tide(height=3)])))
    assert (read.dport, type(read[ROOT]), read[H.Option].height) == (47003, H.Hail, 3)


def test_a_change_deep_within_a_dissected_message_is_built():
    read = ROOT(MESSAGES["hail"])
    read[H.Tide].height = 5
    assert bytes(read) == MESSAGES["hail"].replace(b"\xff\xfe", b"\0\x05")


def test_an_option_that_is_too_short_costs_only_itself():
    tide, ship = ROOT(packet(1, 0, option(4, b"\x01") + option(5, b"Tern"))).options
    assert (tide.height, tide[Raw].load, ship.ship_name) == (None, b"\x01", b"Tern")


def test_nesting_ends_in_raw_at_the_decoders_depth():
    nested = b""
    for _ in range(60):
        nested = option(6, nested)
    assert_scapy_agrees(ROOT, HARBOUR, packet(1, 0, nested))
    assert Raw in ROOT(packet(1, 0, nested))


def test_looking_ahead_through_a_structure_that_holds_itself_ends():
    knot = structure("Knot", field("Pad", 8), field("A", structure="knot"), field("Key", 8))
    _, module = made(knot, case("Loop", "knot", {"key": 1}))
    assert bytes(module.Knot(bytes(50))) == bytes(50)
    assert bytes(module.Knot()) == b"\0\0"


def test_a_flag_that_marks_the_last_item_fills_itself_in():
    stack = structure(
        "Stack", field("Tags", structure="tag", repeats=True, until={"last": equal_to(1)})
    )
    protocol, module = made(stack, structure("Tag", field("Number", 7), field("Last", 1)))
    built = bytes(module.Stack(tags=[module.Tag(number=1), module.Tag(number=2)]) / b"??")
    assert built == b"\x02\x05??"
    assert_scapy_agrees(module.Stack, protocol, built)


def test_a_list_is_filled_up_to_its_lengths_last_word():
    words = field(
        "Words", 8, category="length", measures=Measure(first="words", last="options", unit_bits=32)
    )
    head = structure("Head", words, field("Options", structure="option", repeats=True))
    options = (HARBOUR.structures[name] for name in ("option", "tide"))
    _, module = made(head, *options)
    assert bytes(module.Head(options=[module.Tide(height=7)])) == b"\2\4\2\0\7\0\0\0"


def test_octets_too_few_for_one_more_item_are_left_over():
    protocol, module = made(
        structure("Route", field("Stops", structure="stop", repeats=True)),
        structure("Stop", field("Berth", 8), field("Hours", 8)),
    )
    assert_scapy_agrees(module.Route, protocol, b"abcde")


def test_cases_of_cases_and_odd_values():
    protocol, module = made(
        structure(
            "Note", field("Kind", 4), field("Sort", 4), length("body", "body"), field("Body")
        ),
        case("Log", "note", {"kind": 1}, body=[field("Text"), field("Depth", 12, type="signed")]),
        case("Gust", "log", {"sort": (2, 3)}, text=[field("Speed", 32, type="float")]),
    )
    assert bytes(module.Gust(depth=-1, speed=2.5)) == b"\x12\x06\x40\x20\0\0\xff\xf0"
    # With undrawn bits that are set, and a signalling NaN
    odd = b"\x13\x06\x7f\x80\0\x01\xff\xf5"
    assert type(module.Note(odd)) is module.Gust
    assert_scapy_agrees(module.Note, protocol, odd)


def test_a_case_may_be_held_without_its_general_structure():
    protocol, module = made(
        structure("Report", field("Level", structure="tide")),
        *(HARBOUR.structures[name] for name in ("option", "tide")),
    )
    assert bytes(module.Report(level=module.Tide(height=1))) == option(4, b"\0\x01")
    assert_scapy_agrees(module.Report, protocol, option(4, b"\0\x01"))


def test_a_name_follows_its_pointer_and_keeps_it():
    protocol, module = made(
        structure("Query", field("Hosts", structure="host", repeats=True)),
        structure("Host", field("Host Name", type="labels")),
    )
    octets = b"\x04port\0\x03old\xc0\0"
    assert [each.host_name for each in module.Query(octets).hosts] == ["port", "old.port"]
    for each in (octets, b"\xc0\0"):
        assert_scapy_agrees(module.Query, protocol, each)


def sealed(bits, **rule):
    seal = field("Seal", bits, checksum=ChecksumRule(last="text", **rule))
    return made(structure("Note", field("Age", 16), field("Kind", 16), seal, field("Text")))[1].Note


def test_crc32c_is_stored_as_sctp_does():
    built = bytes(sealed(32, algorithm="crc32c")(kind=7, text=b"abc"))
    assert int.from_bytes(built[4:8]) == crc32c(built[:4] + bytes(4) + built[8:])


def test_fletchers_sums_come_to_zero_without_the_field_that_is_left_out():
    built = bytes(sealed(16, algorithm="fletcher", without="age")(age=9, kind=7, text=b"abc"))
    assert fletcher16_checksum(built[2:]) == 0 != fletcher16_checksum(built)


@pytest.mark.parametrize("target", ["scapy", "boofuzz"])
def test_the_module_is_clean_and_keeps_to_the_line_length(target):
    rules = ["--isolated", "--no-cache", "--select", "E,F,W", "--line-length", "100"]
    command = [sys.executable, "-m", "ruff", "check", *rules, "-"]
    done = subprocess.run(command, input=quietly(HARBOUR, target), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
