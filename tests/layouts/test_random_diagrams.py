import textwrap

from hypothesis import given
from hypothesis import strategies as st
from layouts.drawing import (
    BORDER,
    KIND_AND_HOPS,
    RULER,
    blocks_of,
)

from spacy_proto.layouts import find_layouts


@st.composite
def messages(draw):
    """Widths that fill whole 32-bit rows."""
    total = 32 * draw(st.integers(1, 5))
    cuts = sorted(draw(st.sets(st.integers(1, total - 1), max_size=12)))
    return [end - start for start, end in zip([0, *cuts], [*cuts, total], strict=True)]


def draw_message(sizes, indent):
    """Borders are open where a field runs on; where that leaves no opening, it is named twice."""
    owners = [chr(ord("A") + index) for index, size in enumerate(sizes) for _ in range(size)]
    rows = [owners[start : start + 32] for start in range(0, len(owners), 32)]
    lines = [" " + " ".join(str(bit % 10) for bit in range(32))]
    for above, row in zip([[""] * 32, *rows], [*rows, None], strict=True):
        is_open = [row is not None and above[bit] == row[bit] for bit in range(32)]
        border = "".join(
            (" " if bit and is_open[bit] and is_open[bit - 1] else "+") + (" " if gap else "-")
            for bit, gap in enumerate(is_open)
        )
        lines.append(border + "+")
        if row:
            cells = [name.ljust(2 * row.count(name) - 1) for name in dict.fromkeys(row)]
            wraps_in = above[-1] == row[0] and not any(is_open)
            lines.append((":" if wraps_in else "|") + "|".join(cells) + "|")
    return textwrap.indent("\n".join(lines), " " * indent)


@given(messages(), st.integers(0, 8))
def test_random_layouts_read_back(sizes, indent):
    text = draw_message(sizes, indent)
    (placed,), warnings = find_layouts(blocks_of(text))
    names = [chr(ord("A") + index) for index in range(len(sizes))]
    offsets = [sum(sizes[:index]) for index in range(len(sizes))]
    found = [(field.name, field.offset, field.bits) for field in placed.layout.fields]
    assert found == list(zip(names, offsets, sizes, strict=True))
    assert [text[start:end] for start, end in placed.cells] == names
    assert not warnings


SCRAPS = ["+-+-+-+-+", "+---+", "+", "|", "|", "!", "~", ":", "/", "...", " ", "   ", "\t", "-",
          "=", "A", "Kind", "(2 octets)", "(8)", "0 1 2 3", "^", "<--", "(cont.)"]  # fmt: skip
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
