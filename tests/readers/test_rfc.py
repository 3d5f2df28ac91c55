import json
import re
from collections import defaultdict

import pytest
from block_checks import check_blocks, outline, sentences_of, untidy_text
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.layouts import find_layouts
from spacy_proto.readers.common.decoding import without_overstrikes
from spacy_proto.readers.plain.rfc import looks_like_rfc, parse_rfc

COVER = """\
Network Working Group                                            A. Wick
Request for Comments: 9999                                    Lamps Inc.
Category: Experimental                                        March 2031


                     The Lantern Signalling Protocol
                               Version 2

"""
BODY = """\
1.  Introduction

   A lantern tells its neighbours how much oil it has left, so that the
   keeper can plan a round.  It MUST NOT report more often than once a
   minute, because each report costs some of the oil that it counts.

   o  A lantern that is dark sends nothing at all, and its neighbours
      learn of it from the silence.

1.1.  Header

    0                   1
    0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5
   +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+
   |     Level     |     Flame     |
   +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+

                        Figure 1: Lantern Header

   Level:  8 bits
      The oil that is left, in drops.

   Flame          The height of the flame, which the receiver compares
                  with its own.
"""
DIAGRAM = "   +-+-+-+-+\n   | Level |\n   +-+-+-+-+\n"


def page_break(page):
    return (
        f"\n\nWick                          Experimental                      [Page {page}]\n\f\n"
        "RFC 9999                        Lanterns                      March 2031\n\n\n"
    )


def blocks_after_body(text):
    return parse_rfc(f"{COVER}{BODY}\n{text}").blocks[len(parse_rfc(COVER + BODY).blocks) :]


def test_blocks_and_sections():
    document = parse_rfc(COVER + BODY)
    assert (document.kind, document.text) == ("rfc", COVER + BODY)
    assert document.title == "The Lantern Signalling Protocol Version 2"
    assert [(block.kind, block.section, block.lines[0].number) for block in document.blocks] == [
        ("matter", None, 1),
        ("heading", None, 6),
        ("heading", "1", 9),
        ("paragraph", "1", 11),
        ("bullet", "1", 15),
        ("heading", "1.1", 18),
        ("artwork", "1.1", 20),
        ("caption", "1.1", 26),
        ("paragraph", "1.1", 28),
        ("paragraph", "1.1", 29),
        ("paragraph", "1.1", 31),
    ]
    assert document.blocks[4].lines[0].text.startswith("A lantern")
    assert {line.page for block in document.blocks for line in block.lines} == {None}


@pytest.mark.parametrize("after", range(1, BODY.count("\n")))
def test_a_page_break_anywhere_changes_no_block(after):
    lines = BODY.splitlines(keepends=True)
    text = COVER + "".join(lines[:after]) + page_break(1) + "".join(lines[after:]) + page_break(2)
    document = parse_rfc(text)
    check_blocks(document)
    assert outline(document) == outline(parse_rfc(COVER + BODY))
    assert (document.blocks[0].lines[0].page, document.blocks[-1].lines[-1].page) == (1, 2)


@given(st.sets(st.integers(1, BODY.count("\n")), max_size=5), st.sampled_from(["\n", "\r\n"]))
def test_page_breaks_and_line_ends_change_no_sentence(breaks, line_end):
    lines = enumerate(BODY.splitlines(keepends=True), 1)
    text = "".join(line + (page_break(n) if n in breaks else "") for n, line in lines)
    document = parse_rfc("\ufeff" + (COVER + text).replace("\n", line_end))
    check_blocks(document)
    assert sentences_of(document) == sentences_of(parse_rfc(COVER + BODY))


def test_old_furniture_and_printed_page_numbers():
    pages = [
        f"March 1979\n{'Lantern Protocol':>72}\n{chapter:>72}\n\n  Page {chapter} is here.\n\n"
        f"[Page {page}]\n\f\n"
        for page, chapter in [(7, "Oil"), (8, "Wicks"), (9, "Glass")]
    ]
    document = parse_rfc("RFC:  9999\n\n        LANTERN PROTOCOL\n\f\n" + "".join(pages))
    assert [(block.text, block.lines[0].page) for block in document.blocks[2:]] == [
        ("Page Oil is here.", 7),
        ("Page Wicks is here.", 8),
        ("Page Glass is here.", 9),
    ]


@pytest.mark.parametrize(
    ("text", "kind", "section"),
    [
        ("Appendix A.  Oils", "heading", "A"),
        ("A.1.  Paraffin", "heading", "A.1"),
        ("                               2.  OVERVIEW", "heading", "2"),
        ("   1.2  Trailer", "heading", "1.2"),
        (f"2.  A Title {'That Runs On ' * 4}And On\n    Over Two Lines", "heading", "2"),
        ("Acknowledgements", "heading", None),
        ("   2.  Light the lamp.", "bullet", "1.1"),
        ("2.  LIT                 DARK                 LIT", "artwork", "1.1"),
        ("   Table 2: Oils", "caption", "1.1"),
        ("   Figure 1 shows the header.", "paragraph", "1.1"),
        ("1.1.1. MB Counters", "heading", "1.1.1"),
    ],
)
def test_headings_and_what_resembles_them(text, kind, section):
    assert [(block.kind, block.section) for block in blocks_after_body(text)] == [(kind, section)]


@pytest.mark.parametrize(
    "text",
    [
        "    0 1 2 3\n\n" + DIAGRAM,
        '   report = level SP flame CRLF\n   level  = 1*3DIGIT / "full"',
        "   struct {\n       uint8 level;\n   } Report;",
        "   00 1f 2e 3d 4c 5b\n   6a 79 88 97 a6 b5",
        "   Keeper            Lantern\n     |---- ask ------->|\n     |<--- report -----|",
        "   Oil        1     clear\n   Tallow     2     smoky",
    ],
)
def test_artwork(text):
    assert [block.kind for block in blocks_after_body(text)] == ["artwork"]


def test_a_module_is_artwork_up_to_its_end():
    text = (
        "   LAMP-MIB DEFINITIONS ::= BEGIN\n\n"
        "      This is the text of a description in the module.\n\n"
        "   END\n\n   This is not."
    )
    assert [block.kind for block in blocks_after_body(text)] == [*["artwork"] * 3, "paragraph"]


def test_prose_that_touches_a_diagram():
    text = f"   The trailer is as follows:\n{DIAGRAM}   The level is sent in every report.\n"
    assert [(block.kind, len(block.lines)) for block in blocks_after_body(text)] == [
        ("paragraph", 1),
        ("artwork", 3),
        ("paragraph", 1),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("   S: 1 bit", ["S: 1 bit"]),
        ("   -  the lamp number;\n   -  Oil level;", ["the lamp number;", "Oil level;"]),
        (
            "   |  Note: a lamp that is empty is not the\n   |  same as a dark one.",
            ["Note: a lamp that is empty is not the same as a dark one."],
        ),
        (
            "   The keeper reads the height of the flame from the value of the\n"
            "   |Flame| field in the header.",
            [
                "The keeper reads the height of the flame from the value of the "
                "|Flame| field in the header."
            ],
        ),
        (
            "   Level       Drops of oil that are left, not counting those in the wick\n"
            "   Flame       Height of the flame",
            [
                "Level Drops of oil that are left, not counting those in the wick",
                "Flame Height of the flame",
            ],
        ),
    ],
)
def test_prose_that_resembles_artwork(text, expected):
    blocks = blocks_after_body(text)
    assert [block.text for block in blocks if block.kind in ("paragraph", "bullet")] == expected


def test_matter():
    front = (
        "Status of This Memo\n\n   This memo binds no keeper.\n\n"
        "Abstract\n\n   Lanterns talk.\n\n"
        "Table of Contents\n\n1.  Introduction ........ 2\n\n   1.1.  Header\n\n"
    )
    back = (
        '\n2.  References\n\n2.1.  Books\n\n   [1]  Wick, A., "On Oil", 2030.\n\n'
        "Appendix A.  Oils\n\n   Any will do.\n\nAuthor's Address\n\n   Ada Wick\n"
    )
    assert sentences_of(parse_rfc(COVER + front + BODY + back)) == [
        "Lanterns talk.",
        *sentences_of(parse_rfc(COVER + BODY)),
        "Any will do.",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (COVER, True),
        ("\ufeff\n\n" + COVER.replace("\n", "\r\n"), True),
        ("Lamp Group          A. Wick\nInternet-Draft      Lamps Inc.\n", True),
        ("RFC:  9999\n\n\n      LANTERN PROTOCOL\n", True),
        (f"{'Lantern Protocol':^72}\n\n{'RFC-9999':^72}\n", True),
        ("RFC 9999 defines lanterns.\nIt is short.", False),
        ("RFC 9999", False),
        ("Lantern 3000 datasheet\n\nStandards\n\nRFC 791\nRFC 793\n", False),
        ("Lantern 3000\nSyslog      RFC 5424\nTime        RFC 5905\n", False),
        ("This is a note on the header of the memo that we saw.\n\n" + COVER, False),
        ("", False),
    ],
)
def test_looks_like_rfc(text, expected):
    assert looks_like_rfc(text) is expected


@given(untidy_text)
def test_any_text_gives_sound_blocks(text):
    looks_like_rfc(text)
    for source in (text, COVER + text):
        document = parse_rfc(source)
        check_blocks(document)
        for line in (line for block in document.blocks for line in block.lines):
            assert line.number == source.count("\n", 0, line.start) + 1


def test_no_word_is_lost_but_furniture_and_markers():
    document = parse_rfc(COVER + BODY + page_break(1))
    kept = [word for block in document.blocks for line in block.lines for word in line.text.split()]
    assert kept == [word for word in (COVER + BODY).split() if word != "o"]


def test_rfc_791(rfcs):
    document = parse_rfc((rfcs / "rfc791.txt").read_bytes().decode())
    check_blocks(document)
    [header] = [block for block in document.blocks if block.lines[0].number == 836]
    assert (header.kind, header.section) == ("artwork", "3.1")
    assert (header.lines[-1].number, header.lines[-1].page) == (850, 11)


def test_labelled_sentences_are_found(mirror, rfcs):
    labelled = defaultdict(list)
    for row in (mirror / "labels" / "rfc-security.jsonl").read_text().splitlines()[::25]:
        label = json.loads(row)
        labelled[label["rfc"]].append(re.sub(r"\s", "", label["text"]))
    found = []
    for number, texts in labelled.items():
        text = (rfcs / f"rfc{number}.txt").read_bytes().decode(errors="replace")
        assert looks_like_rfc(text)
        sentences = {sentence.replace(" ", "") for sentence in sentences_of(parse_rfc(text))}
        found += [text in sentences for text in texts]
    # Some labels hold two sentences, or a term and a sentence.
    assert sum(found) / len(found) > 0.9


PAGED = COVER + BODY.replace("so that the\n", f"so that the\n{page_break(1)}") + page_break(2)
BANNER = (
    "[RFC Home] [TEXT|PDF|HTML] [Tracker]\n\n   EXPERIMENTAL\nUpdated by: 9998   Errata Exist\n"
)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + PAGED.replace("\n", "\r\n"),
        PAGED.replace("\n", "   \n"),
        re.sub(r"(?m)^(?: {8})+", lambda margin: "\t" * (len(margin[0]) // 8), PAGED),
        PAGED.replace("   o  A", "   o\tA"),
        PAGED.replace("  ", "\xa0 "),
        *(PAGED.replace("\f", shown) for shown in ("", "^L", "\ufffd", "-" * 72)),
        BANNER + PAGED,
    ],
    ids=range(10),
)
def test_an_rfc_reads_the_same_however_it_was_saved(text):
    document, clean = parse_rfc(text), parse_rfc(PAGED)
    check_blocks(document)
    assert looks_like_rfc(text)
    assert (document.text, document.title) == (text, clean.title)
    assert outline(document) == outline(clean)


def test_overstrikes_leave_their_letters():
    struck = "M\bMU\bUST _\bl_\bamp oil\b\b\b___ a_b\0\n\b\x1b[1mend\x1b[0m"
    assert without_overstrikes(struck) == "MUST lamp oil a_b\nend"


@pytest.mark.parametrize("saved", [("\n", "\r\n"), ("  ", "\xa0 ")], ids=["crlf", "no-break"])
def test_real_layouts_are_the_same_however_the_rfc_was_saved(rfcs, saved):
    def layouts(text):
        return [placed.layout for placed in find_layouts(parse_rfc(text).blocks)[0]]

    for number in (791, 3550, 8754, 9293):
        text = (rfcs / f"rfc{number}.txt").read_text("utf-8-sig")
        assert layouts(text.replace(*saved)) == layouts(text)
