import pytest

from spacy_proto.layouts.field_roles import Role, has_own_name, is_length_of_whole, role_of

NAMES = {
    Role.LENGTH: ["RDLENGTH", "Len2", "hdr_len", "Pad Length", "Size of Key", "Length (octets)"],
    Role.PADDING: ["Padding (if any)", "0 (pad)", "Optional Padding"],
    Role.RESERVED: ["Spare", "0 0 Spare", "MBZ", "Rsvd1", "Must Be Zero", "(unused)", "zeros"],
    Role.LITERAL: ["", "0", "0x1e", "(*)", "0 (last) or 3"],
    Role.CHECKSUM: ["Header Checksum"],
    Role.VERSION: ["V", "Vers"],
    Role.CODE: ["Opcode", "Address Type", "Length/Type"],
    Role.FLAGS: ["Flags"],
    Role.ADDRESS: ["Source Address", "6LBR Address"],
    None: [
        *("Reservation Style", "RSVP Node List", "Wavelength", "Variable-Length Metadata"),
        *("Key (Key Length octets)", "Options and Padding", "5GSM cause", "Zero or more Items"),
        *("Encoded Data", "Codec", "Prototype", "Conversion", "Stolen", "Server"),
    ],
}


@pytest.mark.parametrize(("name", "role"), [(n, role) for role in NAMES for n in NAMES[role]])
def test_a_name_has_one_role(name, role):
    assert role_of(name) is role


def test_filler_and_literal_values_have_no_name_of_their_own():
    assert not any(map(has_own_name, ["Spare", "Pad", "0x01"]))
    assert all(map(has_own_name, ["Reservation Style", "Pad Length", "A"]))


def test_a_length_of_the_whole_names_no_field():
    assert all(map(is_length_of_whole, ["Length", "Total Length", "Option Len"]))
    assert not any(map(is_length_of_whole, ["Key Length", "Window Size"]))
