"""Whole protocols in the Kaitai compiler, against the decoder."""

import subprocess

import pytest
import yaml
from generators.sampler import SAMPLE, SAMPLER, damaged, protocol_of, random_protocol
from generators.tools import kaitai_class, kaitai_results, needs_kaitai, quietly
from generators.trees import assert_same_values
from kaitaistruct import KaitaiStructError
from protocols.harbour import (
    HARBOUR,
    MESSAGES,
    case,
    field,
    length,
    option,
    packet,
    structure,
    when,
)

pytestmark = needs_kaitai

# Cases of cases, on fields of the header and of the body, by ranges and by several keys
FLEET = protocol_of(
    structure("Fleet", field("Ships", structure="ship", repeats=True)),
    structure(
        "Ship",
        field("Rig", 7),
        field("Laden", 1),
        field("Mark", prefix_bits=8),
        length("rig", "hold"),
        field("Hold", type="text"),
    ),
    case("Raft", "ship", {"rig": 0}, mark=[], length=[], hold=[]),
    case("Wreck", "ship", {"rig": (100, 127), "laden": 0}, length=[], hold=[field("Depth", 8)]),
    case(
        "Sloop",
        "ship",
        {"rig": (1, 40)},
        hold=[
            field("Tons", 8, when=when("laden", 1)),
            field("Gap", pads_to_bits=32),
            field("Trade", 8),
            field("Cargo", type="unknown"),
        ],
    ),
    case("Tea Sloop", "sloop", {"trade": 1}, cargo=[field("Chests", 16, repeats=True)]),
    case("Yacht", "sloop", {"rig": 2, "trade": 2}, trade=[field("Guests", 4), field("Crew", 4)]),
)
SHIPS = [
    b"\x03\x01A\x0d\x09---\x01\0\x01\0\x02" + b"\x04\0\x06-\x02?" + b"\xc8\x01B\x07" + b"\0",
    b"\x02\0\x06-\x03?" + b"\x60\0\x04?",
]
KNOT = protocol_of(
    structure("Knot", field("Voids", structure="void", repeats=True)), structure("Void")
)
PROTOCOLS = {
    "harbour": (HARBOUR, list(MESSAGES.values())),
    "sampler": (SAMPLER, [SAMPLE]),
    "fleet": (FLEET, SHIPS),
    "knot": (KNOT, [b"abc"]),
    "random": (random_protocol(seed=2, count=60), []),
}


@pytest.fixture(scope="module")
def parsers():
    results = kaitai_results(quietly(protocol, "kaitai") for protocol, _ in PROTOCOLS.values())
    return dict(zip(PROTOCOLS, map(kaitai_class, results), strict=True))


@pytest.mark.parametrize("name", list(PROTOCOLS)[:-1])
def test_whole_messages_have_the_decoders_values(parsers, name):
    protocol, messages = PROTOCOLS[name]
    for octets in messages:
        decoded = protocol.decode(octets)
        assert not decoded.problems
        assert_same_values(parsers[name].from_bytes(octets), protocol, decoded, octets)


@pytest.mark.parametrize("name", PROTOCOLS)
def test_a_damaged_message_that_fits_has_the_decoders_values(parsers, name):
    protocol, messages = PROTOCOLS[name]
    messages = messages or [bytes([n]) + bytes([n % 3]) * 40 for n in range(60)]
    fitting = 0
    for octets in damaged(messages, 600):
        decoded = protocol.decode(octets)
        try:
            struct = parsers[name].from_bytes(octets)
        except (KaitaiStructError, EOFError, ValueError):
            assert decoded.problems, octets.hex()
        else:
            if not decoded.problems:
                fitting += 1
                assert_same_values(struct, protocol, decoded, octets)
    assert fitting > 50


def test_a_case_that_replaces_only_the_body_is_a_switch_on_a_sized_body():
    types = yaml.safe_load(quietly(HARBOUR, "kaitai"))["types"]
    value = types["option_general"]["seq"][-1]
    assert (value["size"], value["type"]["switch-on"]) == ("length", "type")
    assert value["type"]["cases"]["type_values::tide"] == "tide"
    assert [each["id"] for each in types["tide"]["seq"]] == ["height", "rest"]
    # Only the options that have no length need look-ahead.
    ahead = types["option"]["seq"][-1]["type"]["cases"]
    assert set(ahead.values()) == {"filler", "end_message", "option_general"}


def test_java_switches_on_no_long():
    (result,) = kaitai_results([quietly(HARBOUR, "kaitai")], "java")
    assert "switch (((Number) (outerType())).intValue())" in result["source"]


def test_nesting_has_the_decoders_limit(parsers):
    inner = b""
    for depth in range(1, 34):
        inner = option(6, inner)
        assert bool(HARBOUR.decode(packet(1, 0, inner)).problems) == (depth == 33)
        if depth == 32:
            parsers["harbour"].from_bytes(packet(1, 0, inner))
    with pytest.raises(KaitaiStructError):
        parsers["harbour"].from_bytes(packet(1, 0, inner))


def test_texts_signed_bits_and_pointers_have_instances(parsers):
    read = parsers["sampler"].from_bytes(SAMPLE)
    assert (read.nudge_signed, read.wide_signed_signed, read.drift_signed) == (-1, -2, -3)
    assert (read.motto_text, read.remark_text, read.double_field) == ("Ahoy", "calm", 0.1)
    assert [label.text for label in read.alias.labels[-1].target.labels] == [b"port", b"sea", b""]


def test_an_eight_octet_varint_keeps_its_bits_in_other_languages():
    source = quietly(protocol_of(structure("Frame", field("Size", type="varint"))), "kaitai")
    java, cpp, script = (
        kaitai_results([source], each)[0]["source"] for each in ("java", "cpp_stl", "javascript")
    )
    assert "public Long value()" in java and "uint64_t value();" in cpp
    program = f"""
        var self = {{}}, module, exports, KaitaiStream;\n{script}
        const varint = Object.create(self.SpecFrame.SpecFrame.QuicVarint.prototype);
        Object.assign(varint, {{ sizeCode: 3, high: 0, low8: 1, low16: 2, low32: 0x80000003 }});
        console.log(varint.value.toString(16));
    """
    command = ["node", "-e", "new Function(require('fs').readFileSync(0, 'utf8'))()"]
    done = subprocess.run(command, input=program, capture_output=True, text=True)
    assert done.stdout == "1000280000003\n", done.stderr
