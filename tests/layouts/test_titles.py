"""What a figure is called: by its caption, its title, its lead-in or its heading."""

import pytest
from layouts.drawing import KIND_AND_HOPS, ruled

from spacy_proto.layouts import find_layouts
from spacy_proto.readers import read_bytes

FIGURE = ruled(KIND_AND_HOPS)


def names(heading, *parts):
    text = "\n\n".join([heading, *(each if each[0] == " " else f"   {each}" for each in parts)])
    return [each.layout.name for each in find_layouts(read_bytes(text.encode(), ".txt").blocks)[0]]


@pytest.mark.parametrize(
    ("lead", "name"),
    [
        ("A Wick Size Option is formatted as follows:", "Wick Size Option"),
        ("The format of the Wick Size option is:", "Wick Size option"),
        ("Lamps burn.  The Wick object (Class = 4) has the format:", "Wick object"),
        ("A summary of the Wick Attribute format is shown below.  It is short.", "Wick Attribute"),
        ("where each wick record is of the form:", "wick record"),
        ("Wick option (Kind = 3)", "Wick option"),
        ("o  Wick object: Class = 4, C-Type = 1", "Wick object"),
        ("The format of this option is:", "Lamp Options"),
        ("The Value field has the following format:", "Lamp Options"),
        ("Wicks come in many sizes.", "Lamp Options"),
    ],
)
def test_figures_under_one_heading_have_their_own_names(lead, name):
    first = "An Oil Option is formatted as follows:"
    assert names("1.  Lamp Options", first, FIGURE, lead, FIGURE) == ["Oil Option", name]


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("1.  Wick Size", "Wick Size"),
        ("1.  Trim Request Message", "Trim Request Message"),
        ("1.  Changes to Lamps", "Wick Size option"),
        ("1.  Format", "Wick Size option"),
    ],
)
def test_a_lone_figure_keeps_a_heading_that_names_it(heading, name):
    assert names(heading, "The format of the Wick Size option is:", FIGURE) == [name]


def test_a_heading_that_says_nothing_gives_way_to_its_parent():
    assert names("1.  Wick Size\n\n1.1.  Format", "See below.", FIGURE) == ["Wick Size"]


def test_the_parts_of_a_field_have_its_name():
    whole = ruled(f"|{'Switches':^31}|")
    entry = "Switches: two settings, of which the second is rare."
    assert names("1.  Trim Request", whole, entry, FIGURE) == ["Trim Request", "Switches"]


def test_captions_that_stand_over_their_figures():
    parts = ("      Figure 1: Long Form", FIGURE, "      Figure 2: Short Form", FIGURE)
    assert names("1.  Lamps", *parts) == ["Long Form", "Short Form"]


def test_a_subheading_with_no_number_names_its_figure_and_no_other():
    parts = []
    for name in ("Wick Size", "Oil Level"):
        figure = ruled(f"|{name:^31}|")
        parts += [f"{name} (TRIM, FILL)", f"      The {name} option, Kind 3, is sent once."]
        parts += [
            "      Its value has the following format:",
            figure,
            f"      The {name} is in mm.",
        ]
    assert names("1.  Lamp Options", *parts) == ["Wick Size option", "Oil Level option"]
