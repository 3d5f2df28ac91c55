"""The rank of headings and the depth of list items in plain text."""

import pytest
from block_checks import sentences_of

from spacy_proto.readers.plain import parse_text


def levels(text, of, kind):
    return [block.level for block in parse_text(text, kind).blocks if block.kind == of]


def test_numbered_headings():
    titles = ["Abstract", "1.  Lamps", "1.1.  Wicks", "1.1.1.  Cotton", "Trimming", "2.  Oil"]
    titles += ["Appendix A.  Fuels", "A.1.  Gas", "Authors' Addresses"]
    text = "".join(f"{title}\n\n   It is all in the book.\n\n   Read it.\n\n" for title in titles)
    assert levels(text, "heading", "rfc") == [1, 1, 2, 3, 4, 1, 1, 2, 1]


def test_underlined_headings():
    titles = ["Lamps\n=====", "Wicks\n-----", "Shades\n------", "Fuels\n====="]
    text = "".join(f"{title}\n\nIt is all in the book.\n\n" for title in titles)
    assert levels(text, "heading", "text") == [1, 2, 2, 1]


@pytest.mark.parametrize(
    ("kind", "marked"),
    [
        ("rfc", "1   o  Oil:|2      *  clear|3         +  warm|2      *  dark|1   o  Gas"),
        ("rfc", "1   o  The fuels are these:|1   o  oil"),
        ("rfc", "1    9.  Fill it.|1   10.  Light it:|2        1.  Strike.|1   11.  Wait."),
        ("rfc", "1   o  Oil.|0      It is dear:|2      -  in town.|0   So:|1      -  save it."),
        ("3gpp", "1a)\tif dark:|21)\tif dry:|3i)\tfill; and|3ii)\tlight;|22)\twait;|1b)\trest."),
        ("3gpp", "1h)\tfill it;|1i)\tlight it:|2-\tby hand;|0NOTE:\tIt is hot.|2-\tor not."),
        ("3gpp", "1-\tif dark:|2-\tfill; and|2-\tlight.|1-\tif bright:|2-\trest."),
        ("3gpp", "11>\tif dark:|33>\tlight;|22>\twait."),
    ],
)
def test_items(kind, marked):
    parts = marked.split("|")
    text = "\n\n".join(["   The lamp is used as follows:", *(part[1:] for part in parts)])
    assert levels(text, "bullet", kind) == [int(part[0]) for part in parts if part[0] != "0"]


def test_boxes_and_crosses_keep_their_meaning():
    text = "It has:\n[x] a hook\n[ ] a shade\n- [ ] a lock\n✗ a spare wick\n☐ a case\n✓ a handle\n"
    assert levels(text, "bullet", "text") == [1] * 6
    assert sentences_of(parse_text(text, "text"))[1:] == [
        *("☑ a hook", "☐ a shade", "☐ a lock", "✗ a spare wick", "☐ a case", "✓ a handle")
    ]


@pytest.mark.parametrize(
    ("lead", "numbers", "texts"),
    [
        ("It may be:", "01", ["(0) Off", "(1) Dim"]),
        ("These codes are defined:", "12", ["(1) Off", "(2) Dim"]),
        ("Take these steps:", "12", ["Off", "Dim"]),
    ],
)
def test_a_number_that_gives_a_value_stays_in_its_item(lead, numbers, texts):
    text = f"   {lead}\n\n   ({numbers[0]}) Off\n\n   ({numbers[1]}) Dim\n"
    assert [x.text for x in parse_text(text, "rfc").blocks if x.kind == "bullet"] == texts
