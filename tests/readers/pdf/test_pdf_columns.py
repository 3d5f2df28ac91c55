import pymupdf
import pytest

from spacy_proto.readers.pdf import read_pdf

FIRST = [
    "The controller keeps a signed copy of every",
    "recipe that an operator has loaded, and it",
    "checks that copy each time that the line is",
    "started again after a loss of mains power.",
]
SECOND = [
    "A recipe that fails the check is set aside",
    "until an engineer has looked at it again and",
    "has signed it with the key of the plant, or",
    "has put another recipe in the place of it.",
]


@pytest.fixture
def page():
    return pymupdf.open().new_page()


def write(page, x, y, *lines, size=10, font="helv"):
    page.insert_text((x, y), lines, fontsize=size, fontname=font, lineheight=1.2)


def texts(page):
    return [block.text for block in read_pdf(page.parent.tobytes()).blocks]


def test_sections_that_start_level_with_each_other_are_columns(page):
    titles = [("Recipes", "Checks"), ("Copies", "Keys"), ("Starts", "Faults")]
    for index, pair in enumerate(titles):
        for x, title, lines in zip((50, 310), pair, (FIRST, SECOND), strict=True):
            write(page, x, 200 + 80 * index, title, font="hebo")
            write(page, x, 214 + 80 * index, *lines)
    assert texts(page) == [
        text
        for side, lines in enumerate((FIRST, SECOND))
        for pair in titles
        for text in (pair[side], " ".join(lines))
    ]


def test_the_labels_of_a_drawing_stay_out_of_the_paragraph_beside_it(page):
    write(page, 50, 200, *FIRST)
    for x, y, label in ((330, 212, "RELAY"), (400, 224, "BUS"), (365, 236, "MAINS")):
        write(page, x, y, label)
    assert " ".join(FIRST) in texts(page)


def test_a_paragraph_is_whole_where_the_columns_start_in_the_middle_of_it(page):
    write(page, 50, 200, *FIRST, *SECOND)
    write(page, 270, 212, "A CAPTION THAT STANDS IN THE GUTTER")
    write(page, 310, 236, *SECOND)
    assert " ".join(FIRST + SECOND) in texts(page)


def test_the_last_line_of_a_wide_paragraph_is_not_the_first_of_a_column(page):
    lines = [
        "The unit has one radio for the office and another radio for the plant, and both speak"
    ]
    write(page, 50, 170, *lines, "Wi-Fi 6 at full speed.")
    write(page, 50, 210, *FIRST)
    write(page, 310, 210, *SECOND)
    assert texts(page)[0] == f"{lines[0]} Wi-Fi 6 at full speed."


def test_narrow_lists_side_by_side_are_columns(page):
    write(page, 50, 200, "- Tamper", "  switch in", "  the lid")
    write(page, 150, 200, "- Six zones", "  for wired", "  sensors")
    assert texts(page) == ["Tamper switch in the lid", "Six zones for wired sensors"]


def test_a_wrapped_question_keeps_its_answer(page):
    for index, (lines, answer) in enumerate([(FIRST, "Yes"), (SECOND, "No"), (FIRST, "No")]):
        write(page, 50, 200 + 60 * index, *lines)
        write(page, 400, 200 + 60 * index, answer)
    assert texts(page)[:2] == [f"{' '.join(FIRST)}: Yes", f"{' '.join(SECOND)}: No"]


def test_a_remark_beside_several_ruled_rows_is_given_to_each(page):
    write(page, 310, 200, *FIRST[:3])
    for y, name, value in ((200, "Lower limit", "0"), (224, "Upper limit", "9")):
        write(page, 50, y, name)
        write(page, 200, y, value)
    for y, end in ((188, 550), (215, 300), (230, 550)):
        page.draw_line((45, y), (end, y))
    remark = " ".join(FIRST[:3])
    assert texts(page) == [f"Lower limit | 0 | {remark}", f"Upper limit | 9 | {remark}"]
