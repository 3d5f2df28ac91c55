import pytest
from boofuzz import Checksum, Size
from boofuzz.mutation_context import MutationContext
from generators.sampler import SAMPLER, protocol_of
from generators.tools import exported, imported, quietly
from protocols.harbour import HARBOUR, case, field, length, structure
from scapy.layers.sctp import crc32c
from scapy.utils import checksum, fletcher16_checksum

from spacy_proto.model.protocol import OUTER_TYPE, ChecksumRule, Measure, equal_to

H = imported(quietly(HARBOUR, "boofuzz"))


def cases(request, most=4):
    """The path of each field that no other is worked out from, and some of its mutants."""
    by_field = {}
    for each in request.get_mutations():
        by_field.setdefault(each[0].qualified_name, []).append(MutationContext(mutations=each))
    for name, contexts in by_field.items():
        element = request.names[name]
        if not isinstance(element, Size | Checksum) and type(element).__name__ != "Derived":
            longest = sorted(contexts, key=lambda each: -len(element.render(each)))[:1]
            chosen = [*contexts[:: -(-len(contexts) // most)], *longest]
            yield from ((name, request.render(each)) for each in chosen)


def groups(fields):
    for each in fields:
        if each.fields:
            yield each.meaning or each.name
            yield from groups(each.fields)


def requests_of(*structures):
    protocol = protocol_of(*structures)
    return protocol, exported(quietly(protocol, "boofuzz"))


def test_each_message_type_has_a_request_that_decodes_as_that_type():
    decoded = [HARBOUR.decode(getattr(H, name).render()) for name in H.__all__]
    assert [each.layout for each in decoded] == ["Hail", "Manifest", "Voyage"]
    assert not any(each.problems for each in decoded)
    hail, manifest, voyage = (list(groups(each.fields)) for each in decoded)
    assert hail == ["Filler", "Tide", "Ship", "Convoy", "Tide", "Phone", "Wind", "End"]
    assert (manifest, voyage) == (["Crates", "Crate", "Agent"], ["Crossing", "Stops"])


@pytest.mark.parametrize("name", H.__all__)
def test_codes_lengths_counts_and_checksums_stay_valid_while_other_fields_mutate(name):
    request = getattr(H, name)
    for path, octets in cases(request):
        assert checksum(octets) == 0 and int.from_bytes(octets[2:4]) == len(octets), path
        decoded = HARBOUR.decode(octets)
        # A name shows its own end, and an unknown type may become a known one.
        if not path.endswith((".host", "option.type", ".role")):
            assert (decoded.layout.lower(), decoded.problems) == (name, []), path
    assert request.num_mutations() == sum(1 for _ in request.get_mutations())


def test_a_spare_part_is_sent_only_while_it_is_mutated():
    assert "Option" not in groups(HARBOUR.decode(H.hail.render()).fields)
    mutants = [octets for path, octets in cases(H.hail) if path.endswith("option.value")]
    assert mutants and all("Option" in groups(HARBOUR.decode(x).fields) for x in mutants)


def test_kinds_that_a_short_length_cannot_all_count_take_turns():
    kinds = [case(f"K{n}", "tag", {"kind": n}, value=[field("Hops", 64)]) for n in range(1, 41)]
    protocol, (request,) = requests_of(
        structure("Bag", length("tags", "tags"), field("Tags", structure="tag", repeats=True)),
        structure(
            "Tag", field("Kind", 8), length("value", "value"), field("Value", type="unknown")
        ),
        *kinds,
    )
    reached = set()
    for path, octets in cases(request, most=1):
        assert octets[0] == len(octets) - 1
        if path.endswith(".hops"):
            kind = path.split(".")[-3].upper()
            assert kind in groups(protocol.decode(octets).fields)
            reached.add(kind)
    assert len(reached) == len(kinds)


def test_a_header_that_picks_its_body_has_a_request_for_each():
    _, requests = requests_of(
        structure("Head", field("Kind", 8), field("Body", structure="body", type_from="kind")),
        structure("Body", field("Data", type="unknown")),
        case("Ping", "body", {OUTER_TYPE: 3}, data=[field("Hops", 8)]),
        case("Pong", "body", {OUTER_TYPE: 4}, data=[field("Hops", 16)]),
    )
    assert {each.name: each.render() for each in requests} == {"ping": b"\3\0", "pong": b"\4\0\0"}


def test_each_listed_type_has_a_request_though_it_has_no_figure():
    kind = field("Type", 8, category="enum", values={1: "Ping", 2: "Keep Alive", 9: "Reserved"})
    _, requests = requests_of(
        structure("Head", kind, field("Body", type="unknown")),
        case("Ping", "head", {"type": 1}, body=[field("Hops", 8)]),
    )
    assert {x.name: x.render() for x in requests} == {"keep_alive": b"\2", "ping": b"\1\0"}


def test_items_that_are_messages_themselves_are_also_sent_alone():
    body = [field("Options", structure="option", repeats=True)]
    _, requests = requests_of(
        structure("Bundle", field("Chunks", structure="chunk", repeats=True)),
        structure("Chunk", field("Kind", 8), length("body", "body"), field("Body", type="unknown")),
        *(
            case(name, "chunk", {"kind": n}, body=body)
            for n, name in enumerate(["Open", "Shut"], 1)
        ),
        *(HARBOUR.structures[name] for name in ("option", "tide")),
    )
    bundle, first, second = (each.render() for each in requests)
    assert (first, bundle) == (b"\1\4\4\2\0\0", first + second)


def test_a_version_and_a_checksum_that_are_not_known_are_guessed():
    version, seal = field("Version", 16, category="version"), field("Sum", 16, category="checksum")
    protocol, (request,) = requests_of(structure("Note", version, seal))
    assert request.render() == b"\0\1\xff\xfe"
    assert "How it is worked out is not known" in quietly(protocol, "boofuzz")


def test_a_list_is_filled_up_to_its_lengths_last_word():
    words = field(
        "Words", 8, category="length", measures=Measure(first="words", last="options", unit_bits=32)
    )
    head = structure("Head", words, field("Options", structure="option", repeats=True))
    options = (HARBOUR.structures[name] for name in ("option", "tide"))
    _, (request,) = requests_of(head, *options)
    assert {4 * octets[0] - len(octets) for _, octets in cases(request)} == {0}


def test_the_last_item_is_marked_whichever_it_is():
    tags = field("Tags", structure="tag", repeats=True, until={"last": equal_to(1)})
    _, (request,) = requests_of(
        structure("Stack", tags),
        structure("Tag", field("Kind", 7), field("Last", 1)),
        *(case(f"K{n}", "tag", {"kind": n}) for n in (1, 2)),
    )
    assert request.render() == b"\x02\x05"
    assert {tuple(x & 1 for x in octets) for _, octets in cases(request)} == {(0, 0, 1)}


def test_a_field_that_needs_two_flags_sets_both_unless_its_case_rules_it_out():
    key = field("Key", 8, when=[{"kind": equal_to(1), "a": equal_to(1), "b": [(2, 3)]}])
    _, (lit, dark) = requests_of(
        structure("Lamp", field("Kind", 4), field("A", 1), field("B", 3), key),
        case("Lit", "lamp", {"kind": 1}),
        case("Dark", "lamp", {"kind": 2}),
    )
    assert {(x[0], len(x)) for path, x in cases(lit) if path.endswith(".key")} == {(0x1A, 2)}
    assert {(x[0] >> 4, len(x)) for _, x in cases(dark)} == {(2, 1)}


def test_a_structure_that_holds_itself_ends():
    knot = structure("Knot", field("Hops", 8), field("Class", structure="knot", repeats=True))
    _, (request,) = requests_of(knot)
    assert len(request.render()) == len(list(request.walk())) == 3


def test_every_kind_of_value_is_sent_in_a_form_that_decodes():
    (request,) = exported(quietly(SAMPLER, "boofuzz"))
    assert not SAMPLER.decode(request.render()).problems


def sealed(bits, **rule):
    seal = field("Seal", bits, checksum=ChecksumRule(last="text", **rule))
    note = structure("Note", field("Age", 16), field("Kind", 16), seal, field("Text", 24))
    return [octets for _, octets in cases(requests_of(note)[1][0])]


def test_crc32c_and_fletchers_sums_stay_valid():
    for octets in sealed(32, algorithm="crc32c"):
        assert int.from_bytes(octets[4:8]) == crc32c(octets[:4] + bytes(4) + octets[8:])
    for octets in sealed(16, algorithm="fletcher", without="age"):
        assert fletcher16_checksum(octets[2:]) == 0
