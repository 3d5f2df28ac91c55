import random
from functools import partial

import pytest
from protocols.written import families, figure, linked, replaced, specification, specification_at

from spacy_proto.protocols.check import faults
from spacy_proto.protocols.links.build import build_protocol

TLV = figure("Type:8, Length:8, Value")
COUNTS_VALUE = "Length: The length of the Value field in octets."
HEADER = (
    "2.  Message Header",
    figure("Version:8, Type:8, Length:16"),
    "Type: The kind of message.",
    "   1 - Light\n   2 - Dim\n   3 - Rest",
    "Length: The length of the whole message in octets, including this header.",
)


@pytest.fixture
def write(tmp_path):
    return partial(specification, tmp_path)


def test_a_figure_that_repeats_the_header_keeps_only_what_differs(write):
    structures = linked(
        write(
            "2.  Common Header",
            figure("Type:8, Flags:8, Checksum:16"),
            "2.1.  Light Message",
            figure("Type = 1:8, U:1, Reserved:7, Checksum:16, Colour:32"),
            "2.2.  Dim and Fade Messages",
            figure("3 or 4:8, Flags:8, Checksum:16, Level:32"),
        )
    )
    cases = {"light_message": "type=1", "dim_and_fade_messages": "type=3,4"}
    assert families(structures) == {"common_header": cases}
    light = structures["light_message"]
    assert replaced(light) == {"flags": ["u", "reserved"], "body": ["colour"]}
    assert light.link_at.line and not light.assumed


def test_a_figure_that_starts_after_the_header_is_found_by_its_name(write):
    light, dim = figure("Colour:16, Hours:16"), figure("Level:32")
    document = write(*HEADER, "3.  Light Message Format", light, "4.  DIM Message", dim)
    protocol = build_protocol([document])
    cases = {"light_message": "type=1", "dim_message": "type=2"}
    assert families(protocol.structures) == {"message_header": cases}
    assert protocol.structures["dim_message"].assumed
    decoded = protocol.decode(bytes.fromhex("0102000800000007"))
    assert (decoded.fields[-1].name, decoded.fields[-1].value) == ("Level", 7)
    # A listed type with no figure keeps its name.
    assert protocol.decode(bytes.fromhex("01030004")).fields[1].meaning == "Rest"


def test_a_header_may_be_one_box_and_have_two_forms(write):
    structures = linked(
        write(
            "2.  Generic Header",
            "If the last bit of the second octet is one, the Serial is wide.",
            figure("Port:8, Type:7, 1:1, Spare:16, Serial:32"),
            "If it is zero, the Serial is narrow.",
            figure("Port:8, Type:7, 0:1, Short Serial:16"),
            "3.  Light Packets",
            figure("Generic Header with Type=5:32, Colour:32"),
            "4.  Dim Packets",
            figure("Generic Header with Type=6:32, Level:32"),
        )
    )
    assert list(families(structures)["generic_header"].values()) == ["type=5", "type=6"]
    assert replaced(structures["light_packets"]) == {"body": ["colour"]}
    conditions = {
        f.id: list(f.when[0].values()) for f in structures["generic_header"].fields if f.when
    }
    assert conditions == {"spare": [[(1, 1)]], "serial": [[(1, 1)]], "short_serial": [[(0, 0)]]}


def test_values_under_a_generic_header_are_keyed_on_two_fields(write):
    structures = linked(
        write(
            "2.  Object Format",
            figure("Length:16, Class-Num:8, C-Type:8, Object contents"),
            "Length: The total length of the object in octets.",
            "3.  Object Definitions",
            "3.1.  SITE Class",
            "SITE Class = 4.",
            "o  Short SITE object: C-Type = 1\n\n   o  Spare SITE object: C-Type = 3",
            figure("Street:32"),
            "o  Long SITE object: C-Type = 2",
            figure("Town:32, Street:32"),
            "3.2.  HOURS Class",
            "The HOURS Class is 9, and its C-Type is 1.",
            figure("From:16, Until:16"),
        )
    )
    tests = [sorted(each.split()) for each in families(structures)["object"].values()]
    assert tests == [
        ["c_type=1,3", "class_num=4"],
        ["c_type=2", "class_num=4"],
        ["c_type=1", "class_num=9"],
    ]


def test_two_sizes_of_one_type_are_told_apart_by_the_length(write):
    structures = linked(
        write(
            *("2.  Option Format", TLV, COUNTS_VALUE),
            "2.1.  Clock Option",
            figure("Type = 7:8, Length:8, Minutes:16"),
            "A lamp with a better clock sends this instead:",
            figure("Type = 7:8, Length:8, Minutes:16, Seconds:32"),
        )
    )
    assert list(families(structures)["option"].values()) == ["type=7", "type=7 length=6"]


def test_a_second_drawing_of_a_type_is_not_kept(write):
    hours = figure("Type = 7:8, Length:8, Hours:16")
    parts = ("2.1.  Hours Option", hours, "2.2.  Hours Option Again", hours)
    structures = linked(write("2.  Option Format", TLV, COUNTS_VALUE, *parts))
    assert families(structures) == {"option": {"hours_option": "type=7"}}


def test_an_item_that_names_the_next_is_picked_by_the_type_from_outside(write):
    block = "Next Block:8, Reserved:8, Block Length:16"
    structures = linked(
        write(
            *("2.  Generic Block Header", figure(block)),
            *("3.  Colour Block", figure(f"{block}, Colour:32")),
            "The block type for the Colour block is twelve (12).",
            *("4.  Hours Block", figure(f"{block}, Hours:32")),
            "The block type for the Hours block is thirteen (13).",
        )
    )
    cases = {"colour_block": "outer_type=12", "hours_block": "outer_type=13"}
    assert families(structures) == {"generic_block_header": cases}


def test_a_general_structure_is_made_from_the_shared_opening(write):
    document = write(
        "2.  Messages",
        *("2.1.  Ask Message", figure("Type = 1:8, Patience:8, Checksum:16, Lamp:32")),
        *("2.2.  Tell Message", figure("Type = 2:8, Reserved:8, Checksum:16, Level:32")),
    )
    protocol = build_protocol([document], line=document.layouts[0].first_line)
    general = protocol.structures[protocol.root]
    assert [field.id for field in general.fields] == ["type", "type_specific", "checksum", "body"]
    assert general.assumed and next(iter(protocol.structures)) == protocol.root
    assert replaced(protocol.structures["ask_message"])["type_specific"] == ["patience"]
    assert protocol.decode(bytes.fromhex("0200000000000009")).layout == "Tell Message"


def test_a_chosen_case_keeps_the_names_of_its_type_and_length(write):
    document = write(
        *("2.  Chunk Format", figure("Chunk Type:8, Chunk Length:8, Value")),
        "Chunk Length: The length of the Value field in octets.",
        *("2.1.  Site Chunk", figure("Type = 1:8, Length:8, Town:16")),
    )
    protocol = build_protocol([document], line=document.layouts[1].first_line)
    names = [field.name for field in protocol.decode(bytes.fromhex("01020007")).fields]
    assert (protocol.root, names) == ("chunk", ["Type", "Length", "Town"])


def test_a_further_figure_in_a_message_s_section_is_no_message(write):
    inner = figure("Version:8, Type = 1:8, Length:16, Hue:32")
    parts = ("3.  Dim Message", figure("Level:32"), "Its parts may look alike.", inner)
    assert families(linked(write(*HEADER, *parts))) == {"message_header": {"dim_message": "type=2"}}


def test_a_sentence_on_both_type_and_length_measures_the_length(write):
    sentence = "Type tells the kind, and Length is the length of the Value field in octets."
    (layout,) = write("2.  Items", TLV, sentence).layouts
    assert [bool(field.measures) for field in layout.fields] == [False, True, False]


def test_a_made_up_length_counts_as_those_of_its_cases_do(write):
    structures = linked(
        write(
            "2.  Options",
            "2.1.  Filler Option",
            "The code for the filler option is 0, and its length is 1 octet.",
            *("2.2.  Hours Option", figure("Code = 1:8, Len = 4:8, Hours:16")),
            *("2.3.  Site Option", figure("Code = 2:8, Len = 8:8, Town:16, Street:32")),
        )
    )
    cases = {"hours_option": "code=1", "site_option": "code=2", "filler_option": "code=0"}
    assert families(structures) == {"option": cases}
    measure = structures["option"].fields[1].measures
    assert (measure.first, measure.last) == ("code", "value")
    assert replaced(structures["filler_option"]) == {"len": [], "value": []}


def test_families_that_only_look_alike_stay_apart(write):
    structures = linked(
        write(
            *("2.  TLV Format", TLV, "3.  Sub-TLV Format", TLV),
            "4.  Specific TLVs",
            *("4.1.  Pad", figure("Type = 0:8")),
            *("4.2.  Site", figure("Type = 1:8, Length:8, Town:16")),
            "5.  Specific Sub-TLVs",
            *("5.1.  Street", figure("Type = 2:8, Length:8, Street:16")),
        )
    )
    outer = {"pad": "type=0", "site": "type=1"}
    assert families(structures) == {"tlv": outer, "sub_tlv": {"street": "type=2"}}


def test_an_extension_adds_cases_to_its_base(write):
    base = write(
        *("2.  Attributes", TLV, COUNTS_VALUE),
        *("2.1.  Site", figure("Type = 1:8, Length:8, Town:16")),
    )
    extension = write(
        *("2.  Attributes", TLV, COUNTS_VALUE),
        *("2.1.  Hours", figure("Type = 9:8, Length:8, Hours:16")),
        name="more.txt",
    )
    structures = linked(base, extension)
    assert families(structures) == {"attributes": {"site": "type=1", "hours": "type=9"}}
    assert structures["hours"].link_at.source == "more.txt"


def test_codes_come_from_headings_and_registries(write):
    structures = linked(
        write(
            *("2.  Attributes", figure("Type:16, Length:16, Value"), COUNTS_VALUE),
            *("2.1.  SITE", figure("Town:16, Street:16")),
            *("2.2.  HOURS", figure("From:16, Until:16")),
            *("2.3.  COLOUR", figure("Hue:16, Depth:16")),
            *("2.4.  Owner (12)", figure("Type:16, Length:16, Person:32")),
            "3.  IANA Considerations",
            "   0x0001: SITE\n   0x0002: HOURS\n   0x0020: COLOUR\n   0x0021: WEIGHT",
        )
    )
    cases = {"owner": "type=12", "site": "type=1", "hours": "type=2", "colour": "type=32"}
    assert families(structures) == {"attributes": cases}
    assert structures["attributes"].fields[0].values[0x21] == "WEIGHT"


def test_a_figure_of_several_items_gives_a_case_for_each(write):
    structures = linked(
        write(
            *("2.  Parameter Format", figure("Tag:16, Length:16, Value"), COUNTS_VALUE),
            "3.  Report Message",
            figure("Tag = 6:16, Length:16, Town:32, Tag = 9:16, Length:16, Hours:32"),
        )
    )
    assert families(structures) == {"parameter": {"town": "tag=6", "hours": "tag=9"}}


def test_a_type_that_cases_draw_with_its_flag_is_split(write):
    structures = linked(
        write(
            *("2.  TLV Format", figure("Type:15, C:1, Length:16, Contents")),
            *("2.1.  Site", figure("Type = 257:16, Length:16, Town:32")),
        )
    )
    assert families(structures) == {"tlv": {"site": "type=128 c=1"}}


def test_a_subsection_with_its_own_list_is_an_inner_family(write):
    document = write(
        *("2.  TLV Format", figure("Type:16, Length:16, Value"), COUNTS_VALUE),
        "   1     Sites\n   2     Hours\n   3     Colour",
        *("2.1.  Sites", "   1     Town Site\n   2     Road Site"),
        *("2.1.1.  Town Site", figure("Town:32"), "2.1.2.  Road Site", figure("Road:32")),
        *("2.2.  Hours", figure("From:16, Until:16"), "2.3.  Colour", figure("Hue:32")),
    )
    protocol = build_protocol([document], line=document.layouts[0].first_line)
    (site,) = protocol.decode(bytes.fromhex("000100080002000400000009")).fields[2:]
    assert (site.name, site.fields[-1].name, site.fields[-1].value) == ("Road Site", "Road", 9)


def test_a_second_header_stands_before_the_cases_that_have_it(write):
    structures = linked(
        write(
            *HEADER,
            *("3.  Lamp Header", "The lamp header follows the message header in most messages."),
            figure("Lamp:32"),
            *(
                "4.  Light Message",
                "It has the lamp header, and then it has a colour.",
                figure("Colour:32"),
            ),
            *("5.  Dim Message", "It is the message header followed by this:", figure("Level:32")),
            *("6.  Rest Message", "It has only the lamp header."),
        )
    )
    bodies = {
        name: replaced(structures[name])["body"] for name in families(structures)["message_header"]
    }
    assert bodies == {
        "light_message": ["lamp_header", "colour"],
        "dim_message": ["level"],
        "rest_message": ["lamp_header", "body"],
    }


def test_the_arms_of_a_select_are_cases(write):
    definitions = """\
      enum { light(1), dim(2), (255) } Kind;

      struct {
          Kind kind;
          uint16 length;
          select (Order.kind) {
              case light: uint32 colour;
              case dim:   uint8 level;
          };
      } Order;"""
    protocol = build_protocol([write("2.  Orders", definitions)])
    assert list(families(protocol.structures)["order"].values()) == ["kind=1", "kind=2"]
    assert protocol.decode(bytes.fromhex("02000107")).fields[-1].value == 7


def test_the_likeliest_root_is_no_option_and_the_rest_is_kept_apart(write):
    document = write(
        *("1.  Stamp Flags", figure("A:1, B:1, Reserved:6")),
        *HEADER,
        *("3.  Light Message", figure("Colour:32")),
    )
    protocol = build_protocol([document])
    assert list(protocol.structures) == ["message_header", "light_message"]
    assert list(protocol.unlinked) == ["stamp_flags"]
    assert not build_protocol([document], line=document.layouts[1].first_line).unlinked


def test_descriptions_are_clipped_to_their_opening_sentences(write):
    entry = "Serial: The number of the lamp.\n" + "It never changes while the lamp burns.\n" * 20
    protocol = build_protocol([write("2.  Report", figure("Serial:32"), entry.strip())])
    description = protocol.structures[protocol.root].fields[0].description
    assert 200 < len(description) <= 300 and description.endswith("burns.")


@pytest.mark.parametrize("seed", range(25))
def test_any_mix_of_figures_gives_a_sound_protocol(write, seed):
    rng = random.Random(seed)
    openings = ["Type{}:8, Length:8", "Code{}:8, Flags:8", "Next Item:8, Len{}:8", "U:1, Type{}:15"]
    tails = ["Value", "Hours:16", "Checksum:16, Data", "Count:16, Lamps", "Type = 2:8, Length:8"]
    parts = []
    for number in range(1, 9):
        section = rng.choice([f"{number}.", f"{number}.1.", "2.1."])
        title = rng.choice(["Common ", "Lamp "]) + rng.choice(["Header", "Options", "Sub-TLV"])
        opening = rng.choice(openings).format(rng.choice(["", f" = {rng.randrange(4)}"]))
        parts += [f"{section}  {title}", figure(f"{opening}, {rng.choice(tails)}")]
        parts.append(rng.choice([COUNTS_VALUE, "Its Type is 3.", "   1  Lamp\n   2  Site"]))
    document = write(*parts)
    protocol = build_protocol([document], rng.choice([None, document.layouts[2].first_line]))
    assert not list(faults({**protocol.structures, **protocol.unlinked}))
    assert protocol.decode(rng.randbytes(12)).bits == 96


@pytest.mark.parametrize(
    ("numbers", "general", "size", "case", "test"),
    [
        ([4271], "message_header", 3, "update_message", "type=2"),
        ([2328], "lsa_header", 4, "network_lsas", "ls_type=2"),
        ([4443, 4861], "icmpv6_messages", 11, "redirect_message", "type=137"),
        ([7296], "generic_payload_header", 14, "identification_payload", "outer_type=35,36"),
        ([1350], "message", 4, "ack_packet", "opcode=4"),
        ([8966], "sub_tlv", 2, "padn_2", "type=1"),
        ([9000], "frame", 20, "stream_frame", "frame_type=8-15"),
    ],
)
def test_real_families(rfcs, numbers, general, size, case, test):
    structures = linked(*(specification_at(rfcs / f"rfc{number}.txt") for number in numbers))
    cases = families(structures)[general]
    assert (len(cases), cases[case]) == (size, test)


def test_a_number_that_opens_a_types_entry_is_its_value_and_no_list(write):
    def option(number, title, code, body):
        entry = f"   Option Type\n\n      {code}.  Lamps that do not know it pass it on."
        return f"{number}.  {title}", figure(f"Option Type:8, Length:8, {body}"), entry

    document = write(*option(2, "Fill Option", 0, "Data"), *option(3, "Dim Option", 1, "Level:16"))
    (cases,) = families(linked(document)).values()
    assert cases == {"fill_option": "option_type=0", "dim_option": "option_type=1"}


def test_the_results_that_each_message_lists_are_no_types(write):
    def message(number, title, flag, codes):
        boxes = f"Sequence:16, {flag}:1, Reserved:7, Code:8, Level:32"
        return f"{number}.  {title}", figure(boxes), "Code: One of these values:", codes

    start = message(2.1, "Light Start", "S", "      2: Light is warm\n      3: Light is cold")
    reply = message(2.2, "Light Reply", "U", "      0: Light accepted\n      5: Light refused")
    assert families(linked(write("2.  Messages", *start, *reply))) == {}


def test_links_of_a_chain_with_no_common_header_are_no_cases_of_one_another(write):
    names = ["Wick", "Oil", "Glass", "Hook", "Shade", "Base"]
    listed = "\n".join(f"      {n} - {name}" for n, name in enumerate([*names, "Seal"], 1))
    parts = ["2.  Extra Payload", figure("Next Payload:8, Kind:8, Length:16, Data")]
    parts += ["Next Payload: What comes after it.", listed]
    for n, name in enumerate(names, 3):
        parts += [f"{n}.  {name} Payload", figure(f"Next Payload:8, {name} Mark:24")]
    parts += ["9.  Seal Payload", figure("Colour:4, Stamp:28")]
    assert families(linked(write(*parts))) == {}


@pytest.mark.parametrize(
    ("limit", "said"),
    [("repeating.MOST_GENERALS", "general formats"), ("link.MOST_LISTS", "lists")],
)
def test_a_search_that_stops_short_says_so(write, monkeypatch, limit, said):
    def notes():
        protocol = build_protocol([write(*HEADER)])
        return " ".join(protocol.structures[protocol.root].assumed)

    assert said not in notes()
    monkeypatch.setattr(f"spacy_proto.protocols.links.cases.{limit}", 0)
    assert said in notes()
