import ast

import boofuzz
from generators.made_up import INTERNET_CHECKSUM, counted_by, explained, field, layout, length, when
from generators.readings import mutants
from generators.tools import exported, imported, quietly
from scapy.layers.inet import IP, UDP
from scapy.utils import checksum

from spacy_proto import Value

KIND = field("Kind", 8, "enum", values=(Value(1, "Lit"), Value(7, "Dark")))


def request(*fields, **options):
    (found,) = exported(quietly(explained(layout(*fields)), "boofuzz", **options))
    return found


def test_an_enum_tries_its_values_their_neighbours_and_its_ends():
    assert {each[0] for each in mutants(request(KIND))["kind"]} == {0, 1, 2, 6, 7, 8, 255}


def test_a_field_within_an_octet_leaves_its_neighbours_alone():
    version = field("Version", 3, "version", constant=Value(5))
    tried = mutants(request(version, field("Hops", 13, "quantity")))
    assert {each[0] >> 5 for each in tried["hops"]} == {5}
    assert {len(each) for each in tried["hops"]} == {2}
    assert b"\xbf\xff" in tried["hops"]


def test_sizes_and_checksums_stay_valid_until_they_are_mutated_themselves():
    whole = length(1, 0, 1, 2, 3)
    lamp = request(
        KIND,
        field("Length", 8, "length"),
        field("Checksum", 16, "checksum", INTERNET_CHECKSUM),
        field("Motto", None, "data", length_from=whole),
    )
    tried = mutants(lamp)
    others = [*tried["kind"], *tried["motto"]]
    assert all(each[1] == len(each) and checksum(each) == 0 for each in others)
    assert len({len(each) for each in others}) > 3
    assert any(each[1] != len(each) and checksum(each) == 0 for each in tried["length"])
    assert any(checksum(each) for each in tried["checksum"])
    kinds = {name.rpartition(".")[2]: type(each) for name, each in lamp.names.items()}
    assert (kinds["length"], kinds["checksum"]) == (boofuzz.Size, boofuzz.Checksum)


def test_a_pseudo_header_has_the_addresses_that_the_user_sets():
    said = f"{INTERNET_CHECKSUM} In its pseudo-header, the protocol is 17."
    size = field("Size", 16, constant=Value(8))
    fields = (field("From", 16), field("To", 16), size, field("Checksum", 16, "checksum", said))
    module = imported(quietly(explained(layout(*fields)), "boofuzz"))
    module.PSEUDO_HEADER.update(source="1.1.1.1", destination="2.2.2.2")
    expected = IP(src="1.1.1.1", dst="2.2.2.2") / UDP(sport=0, dport=0)
    assert module.lamp_report.render() == bytes(expected)[20:]


def test_a_count_follows_its_list():
    tried = mutants(request(field("Peers", 8, "count"), field("Peer 1", 16, **counted_by(0))))
    assert [(each[0], len(each)) for each in tried["peer"]] == [(0, 1), (2, 5), (255, 511)]


def test_a_list_has_only_as_many_items_as_its_length_can_tell_of():
    size = field("Length", 32, "length", "The length of the whole message in 32-bit words.")
    lamp = request(size, field("Peer 1", 16, repeats=True))
    for octets in [lamp.render(), *mutants(lamp)["peer"]]:
        assert 4 * int.from_bytes(octets[:4]) == len(octets)


def test_mutating_an_optional_field_sets_its_flag():
    lamp = request(field("K", 1, "boolean"), field("Hops", 7), field("Key", 16, **when(0)))
    assert lamp.render() == b"\x00"
    assert {(each[0], len(each)) for each in mutants(lamp)["key"]} == {(0x80, 3)}


def test_a_field_may_have_the_name_of_its_message():
    assert request(field("Lamp Report", None, encoding="length16")).render() == b"\x00\x00"


def test_it_only_defines_messages():
    tree = ast.parse(quietly(layout(KIND), "boofuzz"))
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    assert "Request" in used
    assert not used & {"Session", "Target", "socket", "SocketConnection"}
