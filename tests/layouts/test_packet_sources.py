import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.layouts import find_layouts
from spacy_proto.readers import read_bytes

RANGES = '0-3: "Flame"\n4: "Lit"\n\n5-15: "Oil (11 bits)"\n16-31: "Smoke (variable length)"'
FIELDS = [("Flame", 0, 4), ("Lit", 4, 1), ("Oil", 5, 11), ("Smoke", 16, None)]


def fenced(language, source):
    return f"# Lamps\n\n```{language}\n{source}\n```\n\nFlame: How hot the lamp is.\n", ".md"


def find(source, suffix):
    document = read_bytes(source.encode(), suffix)
    found, warnings = find_layouts(document.blocks)
    return document, found, [(each.code, each.line) for each in (*document.warnings, *warnings)]


@pytest.mark.parametrize(
    ("source", "suffix"),
    [
        fenced("mermaid", f"packet-beta\n{RANGES}"),
        fenced("mermaid", 'packet\n%% a\n+4: "Flame"\n+1: "Lit" %% b\n+11: "Oil"\n+8: "Smoke ..."'),
        fenced("protocol", "Flame:4,Lit:1\nOil:11,Smoke (variable):16?bits=16"),
        fenced(
            "packetdiag",
            "{\ncolwidth = 16\n0-3: Flame; 4: Lit // a\n* Oil [len=11]\n"
            "16-31: Smoke [colheight = 3]\n}",
        ),
        fenced("plantuml", f"@startpacketdiag\npacketdiag {{\n{RANGES}\n}}\n@endpacketdiag"),
        fenced(
            "packetdiag", "scale_direction = rtl\n0-10: Oil\n11: Lit\n12-15: Flame\n16-31: Smoke..."
        ),
        (".. packetdiag::\n\n   " + RANGES.replace("\n", "\n   "), ".rst"),
        (".. mermaid::\n\n   packet\n   " + RANGES.replace("\n", "\n   "), ".rst"),
        (f"<div class=mermaid>\npacket\n{RANGES}</div>", ".html"),
        (f"---\ndocname: draft-a\n--- middle\n~~~ mermaid\npacket\n{RANGES}\n~~~", ".md"),
    ],
)
def test_widths_and_lines(source, suffix):
    document, [placed], warnings = find(source, suffix)
    assert ([(f.name, f.offset, f.bits) for f in placed.layout.fields], warnings) == (FIELDS, [])
    for field, shown in zip(placed.layout.fields, placed.evidence, strict=True):
        assert document.text[shown.cell.start : shown.cell.end].startswith(field.name)
        assert field.name in source.split("\n")[shown.cell.number - 1]


@pytest.mark.parametrize("opening", ['---\ntitle: "Wick"\n---\npacket', "packet\ntitle Wick"])
def test_title_and_description(opening):
    _, [placed], _ = find(*fenced("mermaid", f"{opening}\n{RANGES}"))
    assert placed.layout.name == "Wick"
    assert placed.layout.fields[0].description.text == "Flame: How hot the lamp is."


def test_a_gap_keeps_the_offsets():
    _, [placed], _ = find(*fenced("packetdiag", "0-3: Flame\n8-15: Oil"))
    assert [(f.name, f.offset) for f in placed.layout.fields] == [("Flame", 0), ("", 4), ("Oil", 8)]


@pytest.mark.parametrize(
    ("language", "source", "warnings"),
    [
        ("mermaid", 'packet\n0-7: "Flame"\n4-9: "Oil"', [("unreadable-figure", 4)]),
        ("mermaid", 'packet-beta\n0-7: "Flame"\nn-m: "Oil"', [("unreadable-figure", 4)]),
        ("wavedrom", '{reg: [\n{bits: 8, name: "Oil"}]}', [("unread-notation", 5)]),
        ("bytefield", '(draw-box "Oil" {:span 8})', [("unread-notation", 4)]),
        ("latex", r"\begin{bytefield}{32}", [("unread-notation", 4)]),
        ("yaml", "port:80\npacket\nsize:8", []),
    ],
)
def test_what_is_not_read_warns(language, source, warnings):
    assert find(*fenced(language, source))[1:] == ([], warnings)


_PARTS = ["0", "9", "-", ":", '"', "a", "\n", "*", "[len=", "]", ",", ";", "+", " ", "\t", "packet"]


@given(st.sampled_from(["protocol", "packetdiag"]), st.lists(st.sampled_from(_PARTS), max_size=30))
def test_any_source_gives_sound_widths(language, parts):
    _, found, _ = find(*fenced(language, "".join(parts)))
    assert all(f.bits is None or f.bits > 0 for each in found for f in each.layout.fields)
