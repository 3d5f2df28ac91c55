import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.model.document import Block, Line
from spacy_proto.text.sentences import BlockSentence, sentences_in, split_sentences


def split(text, kind="paragraph"):
    return [sentence.text for sentence in split_sentences(Block(kind, (Line(text, 0),)))]


@pytest.mark.parametrize(
    "marked",
    [
        "Lamps burn. ¶Wicks char! ¶Why? ¶Nobody knows.",
        "Use a fuel, e.g. Paraffin, i.e. Lamp oil.",
        "Oil, wax, etc. are fuels. ¶So are gas, tallow, etc. ¶Water is not.",
        "See Fig. 3 and Sec. 4.1 for wicks.",
        "Wicks are defined in [RFC9999]. ¶[RFC9998] defines oil.",
        "Wicks are trimmed daily. [RFC9999]",
        "See TS 33.501 clause 5.1.2. ¶Then see Section 3.1. ¶It is short.",
        "Thanks go to J. R. Wick and Ada B. Tallow et al. for oil.",
        "It goes to host B. ¶Packets return to A. ¶The end is near.",
        'It is called "dim." ¶(Others say "low".) ¶Both are right.',
        'A query for "lamp.example."  is answered.',
        'It asks "lit?" and waits.',
        "NOTE 1: The lamp is lit. ¶NOTE 2: It is hot.",
        "The lamp attaches. ¶gNB selection follows. ¶5G is assumed.",
        "1. Light the lamp.",
        "Draws 5 W max. at 12 V. ¶Weighs approx. 3 kg.",
        "Made by Lamps Inc. in the U.S. Midwest.",
        "Values are 1, 2, ... 9.",
        "The count is kept.  ¶members is never negative.",
        "Version 1.2.Next has no space.",
        "The hooks are shown in Fig. A and in Tab. A below.",
        "See the fig. ¶A lamp is shown.",
        "Made by Wick Co. & Sons for oil, gas, etc. & more.",
        "Copy it to register B. ¶Servers MUST NOT log it.",
        "It is sent to B. ¶Lamps are lit at time T. ¶Wick length is then noted.",
        "It was found by J. Wick in a lamp, as A. Tallow and B. Flame have shown.",
        "It is sold in the U.S. ¶Keepers must register it.",
        "It is sold where the U.S. Government may allow it.",
        "It is sent to other MRs. ¶Lamps use NR. ¶RRC is not used.",
        "The Max. Flame Height is 3 in. (76 mm) at most.",
        "It is obsolete. ¶<fuel> is ignored.",
    ],
)
def test_boundaries(marked):
    expected = [" ".join(part.split()) for part in marked.split("¶")]
    assert split(marked.replace("¶", "")) == expected


def test_offsets_skip_indentation_and_text_skips_furniture():
    text = "   One is lit.  Two is half-\n[Page 1]\n   lit."
    lines = (Line("   One is lit.  Two is half-", 0), Line("   lit.", text.index("   lit.")))
    assert split_sentences(Block("paragraph", lines)) == [
        BlockSentence(3, 14, "One is lit."),
        BlockSentence(16, len(text), "Two is half-lit."),
    ]


def test_a_row_stays_whole_unless_it_is_long():
    assert split("Wick: Cotton. Replaceable.", "row") == ["Wick: Cotton. Replaceable."]
    assert len(split("The wick is made of cotton. " * 30, "row")) == 30


@given(st.text(alphabet="aA1 .?!\"'()[]\t\xa0", max_size=60))
def test_sentences_partition_the_words(text):
    sentences = split_sentences(Block("paragraph", (Line(text, 0),)))
    pieces = [text[sentence.start : sentence.end] for sentence in sentences]
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert [word for piece in pieces for word in piece.split()] == text.split()


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It is sold in the E.U. Devices carry a mark.", 2),
        ("It is made in the U.S. Export is restricted.", 2),
        ("It is sold to the U.S. Government and others.", 1),
        ("It is sold in the U.S. Virgin Islands only.", 1),
        ("Ask Dept. A about it.", 1),
    ],
)
def test_a_country_may_end_a_sentence(text, count):
    assert len(sentences_in(text)) == count
