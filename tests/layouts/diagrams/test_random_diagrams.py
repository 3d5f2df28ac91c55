from itertools import pairwise

import pytest
from hypothesis import assume, given, note, settings
from hypothesis import strategies as st
from layouts.diagrams.drafting import RULERS, VARIABLE_MARKS, Style, draft, draft_octet_boxes
from layouts.drawing import BORDER, KIND_AND_HOPS, RULER, blocks_of, widths

from spacy_proto.layouts import find_layouts


@st.composite
def parts_of(draw, total, most):
    cuts = sorted(draw(st.sets(st.integers(1, total - 1), max_size=most)))
    return [end - start for start, end in pairwise([0, *cuts, total])]


@st.composite
def messages(draw, row_bits):
    """Widths that fill whole rows, with or without a variable field (None) between two runs."""
    run = st.integers(1, 4).flatmap(lambda rows: parts_of(rows * row_bits, 10))
    sizes = draw(run)
    if draw(st.booleans()):
        sizes += [None, *draw(run | st.just([]))]
    return sizes


@st.composite
def styles(draw, ruler):
    pitch = draw(st.sampled_from([2, 3, 4]))
    row_bits = [16] if ruler == "hexadecimal" else [32, 16, 8] if pitch == 2 else [16, 8]
    return Style(
        ruler=ruler,
        row_bits=draw(st.sampled_from(row_bits)),
        pitch=pitch,
        bar=draw(st.sampled_from("|!")),
        dash=draw(st.sampled_from("-=")),
        ticks=ruler == "none" or draw(st.booleans()),
        variable_mark=draw(st.sampled_from(VARIABLE_MARKS)),
        downwards=draw(st.booleans()),
        constants=draw(st.booleans()),
        margins=draw(st.booleans()),
        page_break=draw(st.none() | st.integers(0, 20)),
        indent=draw(st.integers(0, 8)),
    )


@pytest.mark.parametrize("ruler", RULERS)
@given(data=st.data())
@settings(max_examples=40, phases=["generate"])
def test_random_layouts_read_back(ruler, data):
    style = data.draw(styles(ruler))
    sizes = data.draw(messages(style.row_bits))
    text, names = draft(sizes, style)
    note(text)
    (placed,), warnings = find_layouts(blocks_of(text))
    offsets = [None if None in sizes[:n] else sum(sizes[:n]) for n in range(len(sizes))]
    found = [(field.name, field.offset, field.bits) for field in placed.layout.fields]
    assert found == list(zip(names, offsets, sizes, strict=True))
    assert [text[start] for start, _ in placed.cells] == [name[0] for name in names]
    assert not warnings


@given(st.lists(parts_of(4, 3), min_size=1, max_size=4))
def test_random_octet_boxes_read_back(rows):
    octets = [size for row in rows for size in row]
    # Otherwise nothing tells the boxes from a table or a stack.
    assume(1 < len(octets) < 4 * len(rows) and (len(rows) == 1 or rows[0] != rows[1]))
    assert [bits for _, bits in widths(draft_octet_boxes(octets, 4))] == [8 * n for n in octets]


SCRAPS = ["+-+-+-+-+", "+---+", "+", "|", "|", "!", "~", ":", "/", "...", " ", "   ", "\t", "-",
          "=", "A", "Kind", "(2 octets)", "(8)", "0 1 2 3", "^", "<--", "(cont.)",
          "Code Len", "*", "A 1", "A n", "Type: 3", "8 bits", "²", "9" * 30]  # fmt: skip
ART_LINES = st.one_of(
    st.sampled_from([*RULER.splitlines(), BORDER.rstrip(), "   " + KIND_AND_HOPS, "", "\f"]),
    st.lists(st.sampled_from(SCRAPS), max_size=14).map(lambda scraps: "   " + "".join(scraps)),
)


@given(st.lists(ART_LINES, max_size=16), st.sampled_from(["artwork", "bullet", "heading"]))
def test_any_box_art_is_survived(lines, kind):
    text = RULER + BORDER + "\n".join(lines)
    for placed in find_layouts(blocks_of(text, kind))[0]:
        assert len(set(placed.cells)) == len(placed.layout.fields) > 0
        assert all(0 <= start <= end <= len(text) for start, end in placed.cells)
        assert all(field.bits is None or field.bits > 0 for field in placed.layout.fields)
