import pytest
from layouts.drawing import ruled

from spacy_proto import GeneralFormat
from spacy_proto.layouts import find_layouts
from spacy_proto.readers import parse_text

VALUE = "~             Value             ~"
MOTTO = "~             Motto             ~"
RULE = "Length: The size of the whole option in octets, with its Type and Length.\n"


def figure(kind, body=MOTTO, said=""):
    return ruled(f"|{kind:^15}|    Length     |", "-", body, after=said)


def read(*sections):
    text = "".join(f"{heading}\n\n{body}\n" for heading, body in sections)
    return [placed.layout for placed in find_layouts(parse_text(text, "rfc").blocks)[0]]


GENERAL = ("1.  Options", figure("Type", VALUE, RULE))


def test_a_special_case_names_its_general_format_and_its_fields_there():
    general, special = read(GENERAL, ("1.1.  Motto Option", figure("7")))
    assert general.case_of is None
    place = {"page": general.page, "line": general.first_line}
    names = ("Type", "Length", None)
    assert special.case_of == GeneralFormat(name="Options", index=0, fields=names, **place)


def test_a_special_case_has_the_general_formats_description_and_length():
    general, special = read(GENERAL, ("1.1.  Motto Option", figure("Type = 7")))
    assert special.fields[1].description == general.fields[1].description
    assert special.fields[1].measures == general.fields[1].measures
    assert special.fields[2].length_from.includes == (0, 1, 2)


@pytest.mark.parametrize(
    "sections",
    [
        [
            ("1.  Lamp Option", figure("Type = 6", VALUE)),
            ("1.1.  Motto Option", figure("Type = 7")),
        ],
        [GENERAL, ("1.1.  Motto Sub-TLV", figure("Type = 7"))],
        [GENERAL, ("2.  Motto", figure("Type = 7"))],
        [GENERAL, ("1.1.  Motto", ruled("|     Type      |     Hops      |", "-", MOTTO))],
    ],
    ids=["a sibling", "another kind of structure", "another chapter", "another opening"],
)
def test_not_every_earlier_figure_is_a_general_format(sections):
    assert [layout.case_of for layout in read(*sections)] == [None, None]


def test_a_general_format_that_no_heading_confirms_is_assumed():
    _, special = read(
        ("1.1.  Lamps", figure("Type", VALUE, RULE)), ("1.2.  Motto", figure("Type = 7"))
    )
    assert (special.case_of.assumed, special.fields[1].measures.assumed) == (True, True)
    assert special.fields[2].length_from.assumed


def test_a_length_that_only_its_siblings_explain_is_marked_as_assumed():
    siblings = [(f"{n}.  Lamp Option", figure(f"Type = {n}", said=RULE)) for n in (1, 2)]
    first, _, silent = read(*siblings, ("3.  Dim Option", figure("Type = 3")))
    assert not first.fields[1].measures.assumed
    extent = silent.fields[1].measures
    assert (extent.includes, extent.assumed, extent.line) == ((0, 1, 2), True, first.first_line)
    assert silent.fields[2].length_from.assumed
