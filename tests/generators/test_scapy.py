import pytest
from generators.made_up import INTERNET_CHECKSUM, counted_by, explained, field, layout, length, when
from generators.tools import exported, quietly, rebuilt
from scapy import fields as kinds
from scapy.layers.inet import IP, UDP
from scapy.layers.inet6 import IPv6
from scapy.packet import fuzz
from scapy.utils import checksum

from spacy_proto import Value

KIND = field("Kind", 8, "enum")
DATA = field("Data", None, "data")


def layer(*fields, **options):
    (found,) = exported(quietly(explained(layout(*fields)), "scapy", **options))
    return found


def test_the_classes_are_listed_in_the_documents_order():
    layouts = [layout(KIND, name=name) for name in ("Zebra Format", "The IPv6 Lamp", "Zebra")]
    names = [each.__name__ for each in exported(quietly(layouts, "scapy"))]
    assert names == ["Zebra", "IPv6Lamp", "Zebra2"]


@pytest.mark.parametrize(
    ("given", "kind"),
    [
        (field("Sender", 32, "address"), kinds.IPField),
        (field("Sender", 128, "address"), kinds.IP6Field),
        (field("Sender", 48, "address"), kinds.MACField),
        (field("Hardware Address", 128, "address"), kinds.XStrFixedLenField),
        (field("Flags", 8, "boolean"), kinds.FlagsField),
        (field("Kind", 16, "enum", values=(Value(1, "Lit"),)), kinds.ShortEnumField),
        (field("Hops", 24, "quantity"), kinds.ThreeBytesField),
    ],
)
def test_a_category_picks_the_type(given, kind):
    assert type(layer(given).fields_desc[0]) is kind


def test_constants_are_defaults_and_values_have_names():
    version = field("Version", 4, "version", constant=Value(3))
    lamp = layer(version, field("State", 4, "enum", values=(Value(1, "Lit"), Value(2, "Dark"))))
    assert bytes(lamp()) == b"\x31"
    assert bytes(lamp(state="Dark")) == b"\x32"


def test_flags_are_named_after_the_figure_that_details_them():
    whole = layout(field("Flags", 8, "boolean"), section="2")
    bits = (field("A", 1, "boolean"), field("B", 1, "boolean"), field("Spare", 6, "reserved"))
    detail = layout(*bits, name="The Flags field", line=200, section="2")
    (lamp,) = exported(quietly([whole, detail], "scapy", line=10))
    assert bytes(lamp(flags="B")) == b"\x40"


def test_a_length_in_words_fills_itself_in_and_pads_its_field():
    sized = field("Motto", None, "data", length_from=length(1, 0, 1, 2, unit_bits=32))
    lamp = layer(KIND, field("Length", 8, "length"), sized)
    assert bytes(lamp(motto=b"abc")) == b"\x00\x02abc\x00\x00\x00"
    assert lamp(b"\x00\x01abrest").motto == b"ab"
    assert bytes(lamp(length=9)) == b"\x00\x09\x00\x00"
    with pytest.raises(ValueError, match="does not fit"):
        bytes(lamp(motto=bytes(2000)))


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("The length of the whole message in octets.", 9),
        ("The total length of the subobject in octets.", 6),
        ("The size of this option in bytes, without the Kind and Length fields.", 4),
        ("The length in octets, excluding Type, Length and Padding.", 4),
        ("The number of octets following this field.", 4),
        ("Set to 2 + 2*n, for n lamps.", 6),
        ("Equal to 2 x the number of lamps.", 4),
        ("The length of the previous message in octets.", 0),
    ],
)
def test_a_length_is_read_from_its_description(said, expected):
    lamp = layer(
        KIND, field("Length", 8, "length", f"Length: {said}"), field("Lamp 1", 16, repeats=True)
    )
    assert bytes(lamp(lamp=[1, 2]) / b"pay")[1] == expected


@pytest.mark.parametrize(("constants", "expected"), [((4, 4), 5), ((2, 2), 3), ((2, 4), 0)])
def test_a_length_follows_the_documents_other_figures_if_they_agree(constants, expected):
    others = [
        layout(KIND, field("Length", 8, "length", constant=Value(each)), field("Hops", 16), line=90)
        for each in constants
    ]
    ours = layout(KIND, field("Length", 8, "length"), DATA)
    (lamp,) = exported(quietly(explained(*others, ours), "scapy", line=10))
    assert bytes(lamp(data=b"abc"))[1] == expected


def test_a_box_with_only_a_value_is_named_after_the_general_format():
    general = layout(KIND, field("Hops", 8))
    special = layout(field("7", 8, constant=Value(7)), field("Hops", 8), line=90)
    source = quietly(explained(general, special), "scapy")
    assert exported(source)[1]().kind == 7
    assert "named after an earlier figure" in source


def summed(said, *more):
    return layer(field("Checksum", 16, "checksum", said), field("Hops", 16), *more)


@pytest.mark.parametrize(
    ("said", "covered"),
    [
        (INTERNET_CHECKSUM, b"\x00\x05ab"),
        ("The one's complement sum of all words in the header.", b"\x00\x05"),
        ("The Internet checksum of the packet, excluding the Hops field.", b"ab"),
        ("The Internet checksum of the entire message, excluding the IP header.", b"\x00\x05ab"),
        (f"{INTERNET_CHECKSUM} It may change, depending on experience.", b"\x00\x05ab"),
    ],
)
def test_an_internet_checksum_covers_what_the_text_says(said, covered):
    assert bytes(summed(said, DATA)(hops=5, data=b"ab"))[:2] == checksum(covered).to_bytes(2)


@pytest.mark.parametrize(
    "said",
    [
        "An Adler sum of the message.",
        "The Internet checksum of the packet, depending on the Coverage field.",
        f"{INTERNET_CHECKSUM} It does not cover the trailer.",
        f"{INTERNET_CHECKSUM} For IPv6 it is as another document says.",
    ],
)
def test_a_checksum_in_doubt_is_left_alone(said):
    assert bytes(summed(said)(hops=5)) == b"\x00\x00\x00\x05"


@pytest.mark.parametrize("below", [IP, IPv6])
def test_a_pseudo_header_comes_from_the_layer_below(below):
    said = f"{INTERNET_CHECKSUM} A pseudo-header is prefixed."
    ports = [field(name, 16) for name in ("From", "To", "Size")]
    lamp = layer(*ports, field("Checksum", 16, "checksum", said), ip_protocol=17)
    hosts = {"src": "::1", "dst": "::2"} if below is IPv6 else {"src": "1.1.1.1", "dst": "2.2.2.2"}
    ours = below(**hosts) / lamp(from_=1, to=2, size=10) / b"ab"
    assert bytes(ours) == bytes(below(**hosts) / UDP(sport=1, dport=2) / b"ab")


def test_a_pseudo_header_may_be_for_ipv6_alone():
    lamp = summed(f"{INTERNET_CHECKSUM} For IPv6, a pseudo-header counts too.")
    assert bytes(IP(src="1.1.1.1", dst="2.2.2.2") / lamp(hops=5))[20:] == b"\xff\xfa\x00\x05"
    assert bytes(IPv6(src="::1", dst="::2") / lamp(hops=5))[40:] != b"\xff\xfa\x00\x05"


def test_an_optional_field_goes_with_its_flag():
    lamp = layer(field("K", 1, "boolean"), field("Hops", 7), field("Key", 16, **when(0)))
    assert (bytes(lamp(key=5)), bytes(lamp(k=1, key=5))) == (b"\x00", b"\x80\x00\x05")
    assert (lamp(b"\x00ab").key, lamp(b"\x80\x00\x05").key) == (None, 5)


def test_an_optional_field_with_no_flag_is_read_where_it_fits():
    lamp = layer(KIND, field("Key", 16, optional=True))
    assert (lamp(b"\x01").key, lamp(b"\x01\x00\x05").key) == (None, 5)
    assert (bytes(lamp()), bytes(lamp(key=5))) == (b"\x00", b"\x00\x00\x05")


def test_a_series_is_one_list_with_an_entry_for_each_box():
    series = [field(name, 32, "address", **counted_by(0)) for name in ("Peer 1", "Peer n")]
    lamp = layer(field("Peers", 8, "count"), *series, field("Seal", 8))
    built = bytes(lamp(peer=["192.0.2.1"] * 200, seal=7))
    assert len(lamp.fields_desc) == 4
    assert (built[0], len(lamp(built).peer), lamp(built).seal) == (200, 200, 7)
    assert rebuilt(lamp(built[:-1])) == built[:-1]


def test_an_item_of_several_fields_is_a_packet():
    names = ("Lamp 1", "Hops 1", "Lamp n", "Hops n")
    lamp = layer(field("Lamps", 8, "count"), *(field(name, 8, **counted_by(0)) for name in names))
    entries = lamp(b"\x02\x01\x02\x03\x04").entries
    assert [(entry.lamp, entry.hops) for entry in entries] == [(1, 2), (3, 4)]


def test_a_field_that_counts_itself_does_not_nest_without_end():
    lamp = layer(field("Lamp", 8, **counted_by(0)), field("Hops", 8, **counted_by(0)))
    assert [entry.lamp for entry in lamp(b"\x01\x07\x02\x08\x09").entries] == [1, 2]


def test_a_length_in_words_that_no_number_of_items_fills_is_not_used():
    items = field("Lamp", 16, repeats=True, length_from=length(0, 1, 2, unit_bits=32))
    lamp = layer(field("Length", 8), items, field("Hops", 8))
    assert rebuilt(lamp(bytes(lamp(hops=7)))) == b"\x00\x07"


def test_fields_that_carry_their_own_size():
    lamp = layer(
        field("Tick", None, encoding="quic-varint"), field("Motto", None, encoding="length8")
    )
    assert bytes(lamp(tick=300, motto=b"ab")) == b"\x41\x2c\x02ab"
    assert rebuilt(lamp(b"\x40\x01\x00")) == b"\x40\x01\x00"
    assert lamp(bytes(fuzz(lamp()))).tick is not None


def test_a_string_ends_at_the_zero_that_is_drawn_after_it():
    zero = field("0", 8, constant=Value(0))
    packet = layer(field("Motto", None), zero, field("Mode", None), zero)(b"ab\x00c\x00")
    assert (packet.motto, packet.mode) == (b"ab", b"c")


def test_a_port_binds_the_layer():
    lamp = layer(KIND, udp_port=47001)
    assert UDP(bytes(UDP(sport=47001, dport=47002) / b"\x05"))[lamp].kind == 5
