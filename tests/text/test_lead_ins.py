from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.readers import parse_text
from spacy_proto.readers.common.builder import DocumentBuilder, Piece
from spacy_proto.text.lead_ins import lead_in_chains, lead_in_text, with_lead_ins

KINDS = {"#": "heading", "-": "bullet", "?": "bullet", "@": "artwork", "|": "row", ">": "paragraph"}


def lead_ins(*lines):
    """Here "--" opens an item of level 2, "?" one of no level, and ">" a further paragraph."""
    builder = DocumentBuilder()
    for line in lines:
        sign, _, text = line.partition(" ") if line[0] in KINDS else (">", "", line)
        level = len(sign) if line[0] in "->" else None
        builder.add(KINDS[sign[0]], [Piece(text)], level=level)
    document = builder.build("3gpp", None)
    return list(map(lead_in_text, lead_in_chains(document.blocks, document.text)))


def test_a_nested_item_has_the_whole_chain_and_other_text_has_none():
    lead = "It shall not:"
    assert lead_ins(
        *("# Storms", f"A lamp is lit. {lead}", "- at sea:", "-- by night:", "--- blink;"),
        *("- smoke.", "That is all."),
    ) == [None, None, lead, f"{lead} at sea:", f"{lead} at sea: by night:", lead, None]


@pytest.mark.parametrize(
    "between",
    ["NOTE 2: It is hot.", "@ +--+", "| a | b", "It may be hot.", "> It does the following.", "or"],
)
def test_a_list_goes_on_past_what_interrupts_it(between):
    assert lead_ins("It shall not:", "- blink;", between, "- smoke.")[-1] == "It shall not:"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["# Features", "- Wick"], "Features"),
        (["# Features", "- Wick", "-- Cotton"], "Features: Wick"),
        (["It shall:", "- blink.", "# Oil", "- Olive"], "Oil"),
        (["It shall not:", "- blink.", "It may:", "- hum."], "It may:"),
        (["It shall not:", "- blink.", "Sounds", "- Hum"], "Sounds"),
        (
            ["It has the following parts. See [2].", "@ +--+", "- Wick"],
            "It has the following parts.",
        ),
        (["It shall:", "NOTE: It is hot.", "- blink."], "It shall:"),
        (["Cases:", "- Rain.", "> It is wet. It shall:", "-- dim."], "Cases: Rain. It shall:"),
        (["Cases:", "- Rain.", "It shall:", "-- dim."], "Cases: Rain. It shall:"),
        (["If:", "- wet; or", "- cold,", "it shall:", "- dim."], "If: wet; or cold, it shall:"),
        (["Do:", "- if wet; or", "- if cold:", "-- dim."], "Do: if wet; or if cold:"),
        (["Do:", "- if wet:", "-- dim;", "- else:", "-- hum."], "Do: if wet: … else:"),
        (["Do:", "? if wet:", "? dim;", "? hum;"], "Do: if wet:"),
        (["Do:", "? if wet:", "? dim;", "? if cold:", "? hum."], "Do: if cold:"),
        (["Do:", "? if wet:", "? dim.", "? hum."], "Do:"),
        (["It shall not smoke. This includes:", "- soot."], "It shall not smoke. This includes:"),
        (["It is lit.", "Note", "- It is hot."], "Note"),
        (["Causes:", "- #1 (wet);", "- #2 (cold).", "> It dims."], "Causes: #1 (wet); #2 (cold)."),
        (["It shall not:", "- blink.", "> It may:", "- hum."], "It may:"),
        (["It is sent at dusk. See table 3.", "- Type: GLOW"], "It is sent at dusk."),
        (["It lacks:", "- A lid", "It is well made.", "- Brass foot"], "It is well made."),
        (["Do:", "- if a:", "- dim;", "- if b; or", "- if c:", "- hum."], "Do: if b; or if c:"),
        (["- Wick"], None),
    ],
)
def test_what_leads_into_the_last_item(lines, expected):
    assert lead_ins(*lines)[-1] == expected


TYPED = """\
   A lamp MUST NOT:

   1.  burn these:

       *  tar

       *  pitch

       Both of them smoke.

   Oil is better.

   2.  blink.

   A wick is short.

   o  It is cotton.
"""


@pytest.mark.parametrize("has_levels", [True, False])
def test_indentation_and_numbers_show_what_belongs_together(has_levels):
    blocks = parse_text(TYPED, "rfc").blocks
    blocks = blocks if has_levels else [replace(block, level=None) for block in blocks]
    outer, inner = "A lamp MUST NOT:", "A lamp MUST NOT: burn these:"
    assert list(map(lead_in_text, lead_in_chains(blocks, TYPED))) == [
        *(None, outer, inner, inner, inner, None, outer, None, "A wick is short.")
    ]


def test_a_long_chain_is_cut_and_keeps_its_prohibition():
    long = "very " * 400
    items = (f"{'-' * depth} if it is {long}wet:" for depth in range(1, 30))
    found = lead_ins(f"A {long}hot lamp shall not, when {long}old:", *items)
    assert all(len(each) <= 1000 and "shall not" in each for each in found[1:])
    assert found[-1].endswith("very wet:")


SIGNS = st.sampled_from(["", "# ", "- ", "--- ", "? ", "> ", "| ", "@ "])
TEXTS = st.sampled_from(["if a; or", "else:", "NOTE: It is:", "It is.", "Title", "and"])


@given(st.lists(st.tuples(SIGNS, TEXTS), max_size=12))
def test_only_the_parts_of_items_have_a_lead_in(lines):
    found = lead_ins(*map("".join, lines))
    assert all(
        sign[:1] in ("-", "?", ">") for (sign, _), each in zip(lines, found, strict=True) if each
    )


def test_a_summary_says_each_lead_in_once():
    chosen = [(None, "It has:"), ("It has:", "a wick;"), ("It has: oil:", "tar."), ("Use", "Trim.")]
    assert list(with_lead_ins(chosen)) == ["It has:", "a wick;", "oil: tar.", "Use: Trim."]
