import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from layouts.drawing import BLANK, BORDER, KIND_AND_HOPS, RULER, blocks_of, ruled

from spacy_proto.layouts import find_layouts
from spacy_proto.model.results import DocWarning
from spacy_proto.readers import read_bytes
from spacy_proto.training.project import Project
from spacy_proto.training.scoring.layout_scores import score_errata

NARROW_KIND = "|    Kind     |      Hops       |"
OFF_GRID = "|     Kind       |    Hops      |"
STAMP = "|             Stamp             |"


def warnings_of(text):
    layouts, warnings = find_layouts(blocks_of(text))
    assert layouts
    return warnings


def places(text):
    return [(warning.code, warning.line) for warning in warnings_of(text)]


def test_a_description_against_the_drawing():
    message = 'The field "Kind" is drawn 7 bits wide, but its description on line 8 says 8 bits.'
    text = "\f\n" + ruled(NARROW_KIND, after="Kind: 8 bits\n\nHops: 8 bits")
    assert warnings_of(text) == [DocWarning("width-conflict", message, 2, 5)]


def test_a_cell_against_the_drawing():
    (warning,) = warnings_of(ruled("| Kind (6 bits) |     Hops      |"))
    assert warning.message == 'The field "Kind" is drawn 8 bits wide, but its cell says 6 bits.'


@pytest.mark.parametrize(
    ("row", "description"),
    [
        (NARROW_KIND, "Kind (1 octet): What is carried."),
        (NARROW_KIND, "Kind - an 8-bit number."),
        (NARROW_KIND, "The Kind field is one octet long."),
        (NARROW_KIND, "Kind\n   This is an 8-bit number."),
        (NARROW_KIND, "Kind of cargo (Kind): 8 bits"),
        ("|   Length    |      Hops       |", "Length (8 bits): Counts the cargo."),
        (STAMP, "Stamp: 32 bits"),
        (STAMP, "Stamp: 12 bits"),
    ],
)
def test_ways_to_state_a_width(row, description):
    assert places(ruled(row, after=description)) == [("width-conflict", 4)]


def test_two_wrong_widths_in_a_row_are_two_faults():
    text = ruled(KIND_AND_HOPS, after="Kind: 6 bits\n\nHops: 5 bits")
    assert places(text) == [("width-conflict", 4)] * 2


CORRECT = {
    "agreement": ([KIND_AND_HOPS], "Kind: 8 bits\n\nHops: 1 octet"),
    "a length's value": (["|    Length     |     Hops      |"], "Length: 2 octets"),
    "a length's value in bits": (["|  Key Length   |     Hops      |"], "Key Length: 64 bits"),
    "sized in the cell": (["|       Stamp (4 octets)        |"], ""),
    "far too wide to draw": ([STAMP], "Stamp: 16 octets"),
    "a tall box": ([BLANK, STAMP, BLANK], "Stamp: 24 bits"),
    "torn sides": (["~             Stamp             ~"], "Stamp: 24 bits"),
    "goes on in dots": ([KIND_AND_HOPS, "-", "|      ...      |"], "Hops: 16 bits"),
    "flags carved out": (["|   Flags   |U|P|     Hops      |"], "Flags: 8 bits"),
    "two halves": ([STAMP, "-", STAMP], "Stamp: 32 bits"),
    "one name twice": (["| Spare | Kind  |     Spare     |"], "Spare: 4 bits"),
    "either size": ([KIND_AND_HOPS], "Kind: 4 bits in a probe; 8 bits here."),
    "the size of items": ([STAMP], "Stamp: 4-bit digits."),
    "the size of something else": ([KIND_AND_HOPS], "Kind: Picks a 4-bit mask."),
    "an article": (["|A|            Hops             |"], "A 15-bit count follows."),
    "a short last row": ([KIND_AND_HOPS, "-", "|     Tail      |"], ""),
    "a row that is indented": ([KIND_AND_HOPS, "-", " |     Port      |     Lane      |"], ""),
    "a wall beside a variable field": (["| Cargo (variable) |   Hops     |"], ""),
    "a bracket in the margin": ([KIND_AND_HOPS + " |"], ""),
}


@pytest.mark.parametrize(("rows", "after"), CORRECT.values(), ids=CORRECT)
def test_no_warning(rows, after):
    assert warnings_of(ruled(*rows, after=after)) == []


def test_a_wall_between_bits():
    message = (
        'The boundary between "Kind" and "Hops" is drawn 8.5 bits into its row, '
        "and was read at 8 bits."
    )
    assert warnings_of(ruled(OFF_GRID)) == [DocWarning("off-grid", message, 1, 4)]


def test_a_slip_that_is_copied_down_is_one_fault():
    rows = [
        OFF_GRID,
        "-",
        "|     Port       |    Lane      |",
        "-",
        "| Tag  |          Rest          |",
    ]
    assert places(ruled(*rows)) == [("off-grid", 4), ("off-grid", 8)]


def test_a_row_that_does_not_add_up():
    (warning,) = warnings_of(ruled(STAMP, "-", "|     Kind       |     Hops       |"))
    assert (warning.code, warning.line) == ("row-width", 6)
    assert warning.message == (
        'The row that ends with "Hops" is drawn 17 bits wide, but the ruler has 16 bits.'
    )


def test_a_box_that_is_a_bit_short_is_one_fault():
    border = BORDER.replace("+-", "", 1)
    rows = ["   |     Kind      |    Hops     |\n", "   |     Port      |    Lane     |\n"]
    assert places(RULER + border + border.join(rows) + border) == [("row-width", 4)]


def test_a_border_that_is_too_long():
    (warning,) = warnings_of(RULER + BORDER + f"   {KIND_AND_HOPS}\n" + BORDER.rstrip() + "-+\n")
    assert (warning.code, warning.line) == ("row-width", 5)
    assert "17 bits wide, but the ruler has 16 bits" in warning.message


def test_a_ruler_may_widen_a_bit_for_its_name():
    border = "+-+-+-+-+-+-+--+-+\n"
    assert warnings_of(" 0 1 2 3 4 5 6  7\n" + border + "|   Kind    |UP|F|\n" + border) == []


@seed(1)
@settings(max_examples=60, deadline=None)
@given(st.sets(st.sampled_from([3, 6, 8, 11, 13]), min_size=1), st.data())
def test_only_a_moved_wall_is_warned_of(bounds, data):
    def row(columns):
        marks = ["|" if column in {0, 32, *columns} else " " for column in range(33)]
        for column, name in zip([0, *sorted(columns)], "GHJKLM", strict=False):
            marks[column + 1] = name
        return "".join(marks)

    columns = {2 * bound for bound in bounds}
    moved = data.draw(st.sampled_from(sorted(columns)))
    shift = data.draw(st.sampled_from([-1, 1]))
    assert places(ruled(row(columns))) == []
    assert places(ruled(row(columns - {moved} | {moved + shift}))) == [("off-grid", 4)]


@seed(2)
@settings(max_examples=100, deadline=None)
@given(
    st.lists(st.text("|+-~. (٣)9K", max_size=40) | st.just("-") | st.just(OFF_GRID), max_size=6),
    st.sampled_from(["", "Kind: 0 bits", "Kind (99999 octets)", "Kind: ٣ bits"]),
)
def test_any_drawing_gives_warnings_within_it(rows, after):
    _, warnings = find_layouts(blocks_of(ruled(*rows, after=after)))
    assert all(1 <= warning.line <= len(rows) + 4 for warning in warnings)


@pytest.mark.parametrize(
    ("number", "expected"),
    [(791, []), (793, []), (8357, [261])],
)
def test_real_documents(rfcs, number, expected):
    blocks = read_bytes((rfcs / f"rfc{number}.txt").read_bytes(), ".txt").blocks
    codes = ("width-conflict", "row-width", "off-grid")
    assert [w.line for w in find_layouts(blocks)[1] if w.code in codes] == expected


def test_errata_are_scored_by_split(tmp_path):
    def row(line, split, width_error=True, contradicts_itself=True):
        facts = {"width_error": width_error, "contradicts_itself": contradicts_itself}
        return {"document": "a.txt", "lines": [line, line + 5], "split": split, **facts}

    rows = [row(10, "dev"), row(20, "dev", True, False), row(10, "dev", False), row(30, "test")]
    (tmp_path / "labels").mkdir()
    key = "\n".join(map(json.dumps, [{"schema": 1}, *rows]))
    (tmp_path / "labels" / "errata.jsonl").write_text(key)
    found = [DocWarning("off-grid", "", 1, 15), DocWarning("unreadable-figure", "", 1, 30)]

    warnings_of = {tmp_path / "a.txt": found}.__getitem__
    project = Project(tmp_path, tmp_path, tmp_path)
    scores = {s: score_errata(warnings_of, project, s) for s in ("dev", "test")}

    assert scores["dev"] == {
        "width_errors": 2,
        "width_errors_found": 0.5,
        "contradictions": 1,
        "contradictions_found": 1.0,
    }
    assert scores["test"]["width_errors_found"] == 0.0
