import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from protocols.word_specifications import CITED, FERRY, LOCK, TUG, linked, specification

from spacy_proto import Protocol
from spacy_proto.layouts import find_layouts
from spacy_proto.protocols.links.root import own_fields
from spacy_proto.protocols.links.specification import Specification
from spacy_proto.readers import read_file

V6 = "20010db8" + "00" * 11 + "01"


@pytest.fixture(scope="module")
def ferry():
    return linked(specification(*FERRY))


@pytest.fixture(scope="module")
def tug():
    return linked(specification(*TUG))


@pytest.fixture(scope="module")
def lock():
    return linked(specification(*LOCK))


def read(protocol, text):
    """The message's name, and its values by their paths, as "Group/Field"."""

    def walk(fields, path):
        for each in fields:
            if each.value is not None:
                yield f"{path}{each.name}", each.value
            yield from walk(each.fields, f"{path}{each.name}/")

    decoded = protocol.decode(bytes.fromhex(text))
    assert decoded.problems == []
    values = {}
    for path, value in walk(decoded.fields, ""):
        values[path] = [values[path], value] if path in values else value
    return decoded.layout, values


def ie(code, value):
    return f"{code:02x}{len(value) // 2:04x}01{value}"


def boarding(*elements):
    body = "00000700" + "".join(elements)
    return f"4001{len(body) // 2:04x}{body}"


def test_a_header_has_its_conditional_field_and_names_the_message(ferry):
    name, values = read(ferry, "480100080000002a00000700")
    assert (name, values["Route"], values["Sequence Number"]) == ("Boarding Request", 42, 7)
    assert "Route" not in read(ferry, boarding())[1]


@pytest.mark.parametrize(
    ("elements", "wanted"),
    [
        (ie(1, "2143f5"), {"Ticket/Instance": 1, "Ticket/Number": "12345"}),
        (ie(2, "02" + V6), {"Endpoint/IPv6 address": "2001:db8::1", "Endpoint/IPv4 address": None}),
        (ie(2, "05c0000201"), {"Endpoint/IPv4 address": None, "Endpoint/Rest": "c0000201"}),
        (ie(3, "02010009"), {"Position/Pier/Side": 1, "Position/Pier/Pier Code": 9}),
        (ie(4, ie(4, ie(1, "21"))) + ie(1, "43"), {"Vehicle/Vehicle/Ticket/Number": "12"}),
        (ie(5, "02fffe"), {"Wishes/Wish List/MEAL": 1, "Wishes/Depth": -2}),
        (ie(5, "01"), {"Wishes/Wish List/SEAT": 1, "Wishes/Depth": None}),
        (ie(6, "02070802416c"), {"Crew/Badge": [7, 8], "Crew/Captain": "Al"}),
        (ie(200, "0009ab"), {"Information element with Maker/Maker": 9}),
        (ie(99, "ab") + ie(1, "21"), {"Information element/Value": "ab", "Ticket/Number": "12"}),
    ],
)
def test_an_element_is_read_by_its_figure(ferry, elements, wanted):
    values = read(ferry, boarding(elements))[1]
    assert {path: values.get(path) for path in wanted} == wanted


def test_a_header_is_named_by_its_figure_and_an_element_can_stand_alone():
    assert read(linked(specification(*FERRY), figure="5.1-1"), boarding())[0] == "Boarding Request"
    alone = linked(specification(*FERRY), figure="8.4-1")
    assert read(alone, ie(2, "02" + V6))[1]["IPv6 address"] == "2001:db8::1"


def test_a_general_element_is_made_up_where_none_is_drawn():
    undrawn = linked(specification(*(each for each in FERRY if "Element format" not in each)))
    assert read(undrawn, boarding(ie(4, ie(1, "21"))))[1]["Vehicle/Ticket/Number"] == "12"
    assert undrawn.structures["information_element"].assumed


def test_elements_with_no_length_take_their_size_from_the_table(tug):
    values = read(tug, "20010012" + "00" + "0105" + "020006" + "820004c0000201" + "8300020007")[1]
    assert (values["Knots/Knots"], values["Rope/Rope"], values["Load/Tons"]) == (5, 6, 7)
    assert values["Peer Address/Peer Address"] == "192.0.2.1"


def test_extension_headers_are_chained_before_a_payload(tug):
    name, values = read(tug, "21ff000b" + "40" + "01000933" + "01aabb00" + "0105")
    assert (name, values["Berth/Berth number"], values["Payload"]) == ("T-PDU", 9, "0105")
    assert values["Extension Header/Extension Header Content"] == "aabb"


ENTRY = "07413a020109"
TOLL = "5201c1000163"


def test_the_first_half_octet_listed_is_the_low_one(lock):
    name, values = read(lock, ENTRY)
    assert (name, values["Protocol discriminator"]) == ("Entry request", 7)
    assert (values["Urgency"], values["Slow"], values["Heading"]) == (3, 1, 2)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (ENTRY, {"Boat identity/Boat identity/Sail": 9}),
        ("07413a03020109", {"Boat identity/Boat identity/Engine": 265}),
        (ENTRY + "c3a1210102", {"Later direction/Heading": 3, "Draught/Draught": 258}),
        (ENTRY + "2f050104020506", {"Stops/Stop/Stop/Quay": [4, 5], "Stops/Stop/Stop/Hours": 6}),
        (ENTRY + "3001ffe0210102", {"Entry request element/Value": "ff", "Draught/Draught": 258}),
        (ENTRY + "7b0006" + TOLL, {"Toll message container/Toll message container/Transaction": 1}),
        (TOLL, {"Gate identity": 5, "Fare/Fare": "63"}),
        ("c703", {"Strokes": 3}),
        ("17aac1" + ENTRY, {"Seal": 0xAAC1, "Lock message/Heading": 2}),
        ("17aabb1234", {"Lock message/Contents": "1234"}),
    ],
)
def test_a_message_is_read_by_its_table(lock, text, wanted):
    values = read(lock, text)[1]
    assert {path: values.get(path) for path in wanted} == wanted


def test_a_second_document_gives_discriminators_and_cited_elements(lock):
    told = linked(specification(*LOCK), specification(*CITED, source="other.docx"))
    looks_like_entry = "0241c1000163"
    assert read(told, looks_like_entry)[0] == "Toll request"
    assert read(told, ENTRY + "210102")[1]["Draught/Inches"] == 2
    assert not told.structures["toll_control_message"].assumed
    (note,) = lock.structures["toll_control_message"].assumed
    assert "`constant: N` to this header's field `protocol_discriminator`" in note
    fields = own_fields(told.structures["toll_control_message"])
    assert [each.constant for each in fields if each.name == "Protocol discriminator"] == [2]


@pytest.mark.parametrize("name", ["ferry", "tug", "lock"])
def test_links_cite_their_places_and_survive_yaml(name, request):
    protocol = request.getfixturevalue(name)
    for structure in protocol.structures.values():
        assert not structure.case_of or structure.link_at.section
        assert all(field.link_at.section for field in own_fields(structure) if field.structure)
    assert Protocol.from_yaml(protocol.to_yaml()).to_yaml() == protocol.to_yaml()


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.data())
def test_any_part_of_a_specification_gives_a_sound_protocol(data):
    clauses = data.draw(st.sampled_from([FERRY, TUG, LOCK]))
    left_out = data.draw(st.sets(st.sampled_from(clauses), max_size=3))
    part = specification(*(each for each in clauses if each not in left_out))
    if part.layouts:
        linked(part).decode(data.draw(st.binary(max_size=30)))


def real(path):
    blocks = read_file(path).blocks
    return linked(Specification(None, [each.layout for each in find_layouts(blocks)[0]], blocks))


def test_gtp_u(mirror):
    protocol = real(mirror / "3gpp" / "docx" / "29281-i30.docx")
    name, values = read(protocol, "361a00140000000000000040010868001000000001850004c0000201")
    assert (name, values["UDP Port/UDP Port number"]) == ("Error Indication", 2152)
    assert values["GSN Address/GSN Address"] == "192.0.2.1"


def test_pfcp(mirror):
    protocol = real(mirror / "3gpp" / "zip" / "29244-i90.zip")
    created = "0008001f" + "003800020001" + "001500150200000005" + V6
    name, values = read(protocol, "2133002f" + "0000000000000009" + "00000300" + created)
    assert (name, values["SEID"]) == ("PFCP Session Establishment Response", 9)
    assert values["Created PDR/F-TEID/IPv6 address"] == "2001:db8::1"


def test_5g_nas(mirror):
    protocol = real(mirror / "3gpp" / "docx" / "24501-f60.docx")
    values = read(protocol, "7e01aac1ccdd01" + "7e0067010008" + "2e0501c1ffff91a1" + "120581")[1]
    inner = "Plain 5GS NAS message/Payload container/Message/"
    assert values[inner + "PDU session ID"] == 5
    assert values[inner + "SSC mode/SSC mode value"] == 1
