import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from protocols.harbour import HARBOUR, MESSAGES

import spacy_proto
from spacy_proto import Protocol, ReadError

TEXT = HARBOUR.to_yaml()


def test_a_protocol_reads_back_the_same(sm, examples):
    assert Protocol.from_yaml(TEXT) == HARBOUR
    built = spacy_proto.protocol(sm(spacy_proto.read(examples / "lantern-protocol.txt", sm)))
    assert Protocol.from_yaml(built.to_yaml()).structures == built.structures


def test_a_few_lines_add_a_case():
    added = """
  cargo:
    name: No
    case_of: option
    when: {type: [0x63, 200-210]}
    replaces:
      value: [{name: Mark, type: text}]
"""
    decoded = Protocol.from_yaml(TEXT + added).decode(MESSAGES["hail"])
    (cargo,) = (field for field in decoded.fields if field.name == "No")
    assert (cargo.fields[-1].name, cargo.fields[-1].value) == ("Mark", "??")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("root: packet", "root: parcel", 'no structure has the id "parcel"'),
        ("bits: 16", "bits: sixteen", "not a whole number"),
        ("bits: 16", "bitz: 16", 'did you mean "bits"'),
        ("bits: 16", "bits: -1", "from 0"),
        ("structure: crate", "structure: crates", 'did you mean "crate"'),
        ("case_of: leg", "case_of: crossing", "a case of itself"),
        ("count: crate_count", "count: owner", "no earlier field"),
        ("when: {kind: 2}", "when: {kind: 256}", "cannot have that value"),
        ("when: {kind: 2}", "when: {body: 1}", "not one unsigned number"),
        ("type: signed", "type: ipv4", "ipv4 takes 32 bits"),
        ("type: signed", "type: integer", "none of unsigned"),
        ("{first: kind, last: body}", "{first: body, last: kind}", "stands after"),
        ("id: height", "id: a);b", "an id is"),
        ("next_type: next", "next_type: following", 'no field of "leg"'),
        ("name: Height", "\tname: Height", "not YAML"),
    ],
)
def test_a_wrong_edit_is_an_error_with_its_line(old, new, cause):
    line = TEXT.count("\n", 0, TEXT.index(old)) + 1
    with pytest.raises(ReadError, match=f"^line {line}: .*{cause}"):
        Protocol.from_yaml(TEXT.replace(old, new, 1))


def test_a_later_format_is_refused():
    with pytest.raises(ReadError, match="Upgrade spacy-proto"):
        Protocol.from_yaml(TEXT.replace("schema: 1", "schema: 2"))


LINES = TEXT.split("\n")
LINE = st.integers(0, len(LINES) - 1)


@settings(max_examples=30)
@given(LINE, st.one_of(st.just(""), st.sampled_from(LINES)))
def test_any_changed_line_gives_an_error_or_a_protocol_that_decodes(index, new):
    try:
        edited = Protocol.from_yaml("\n".join([*LINES[:index], new, *LINES[index + 1 :]]))
    except ReadError as error:
        assert str(error).startswith("line ")
    else:
        assert all(edited.decode(message).bits == 8 * len(message) for message in MESSAGES.values())
