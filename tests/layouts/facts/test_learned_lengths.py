"""Lengths that the text does not state, or states in words that no pattern reads."""

import pytest
from layouts.drawing import layouts_of, ruled

from spacy_proto.protocols.figures.structures import Structures

HEADER = "|     Type      |    Length     |"


def layout(*names, header=HEADER, said=""):
    """A header, and a row for each name. A name that ends in "~" is variable."""
    rows = [f"~{n[:-1]:^31}~" if n.endswith("~") else f"|{n:^31}|" for n in names]
    (found,) = layouts_of(ruled(header, *(part for row in rows for part in ("-", row)), after=said))
    return found


def test_a_lone_length_is_assumed_to_size_the_variable_field_but_not_how():
    length = layout("Colour", "Motto~").fields[-1].length_from
    assert (length.field, length.includes, length.assumed) == ("Length", None, True)
    assert length.line


def test_a_stated_length_is_not_assumed():
    found = layout("Motto~", said="Length: The length of the Motto in octets.\n")
    assert not found.fields[-1].length_from.assumed


def test_a_learned_extent_is_assumed_in_the_structure_too():
    said = "Lamp Name Length: Byte count in the Lamp Name Block.\n"
    found = layout("Lamp Name Length", "Lamp Name Block~", header=f"|{'Kind':^31}|", said=said)
    length = found.fields[-1].length_from
    assert (length.index, length.includes, length.assumed) == (1, (2,), True)
    size = Structures().add_layout(found).fields[1]
    assert size.measures.first == size.measures.last == "lamp_name_block"
    assert any("does not say what it measures" in note for note in size.assumed)


@pytest.mark.parametrize(
    ("header", "said"),
    [
        ("|     Kind      |     Hops      |", ""),
        (HEADER, "Length: The maximum length of a Key that the sender accepts.\n"),
        (HEADER, "Length: The number of 3-byte sayings that follow.\n"),
        ("|     Kind      |   Key Size    |", "Key Size: The logarithm of the Key's size.\n"),
    ],
)
def test_what_sizes_nothing(header, said):
    assert layout("Key~", header=header, said=said).fields[-1].length_from is None


@pytest.mark.parametrize(
    ("said", "includes"),
    [
        (">= 4", (0, 1, 2, 3)),
        ("> 4", (0, 1, 2, 3)),
        ("Variable, minimum 2.", (2, 3)),
        (">= 9", None),
    ],
)
def test_a_least_value_shows_whether_the_header_counts(said, includes):
    extent = layout("Colour", "Motto~", said=f"Length: {said}\n").fields[1].measures
    assert (extent and extent.includes) == includes
    assert not extent or extent.assumed
