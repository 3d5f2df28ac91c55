import random
from dataclasses import replace

import numpy as np
import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.errors import ReadError
from spacy_proto.readers.pdf import extract, read_pdf, scan, tesseract

needs_tesseract = pytest.mark.skipif(
    not tesseract.TESSERACT.find(), reason=tesseract.TESSERACT.advice
)
LINES = [
    "The controller keeps a signed copy of every",
    "recipe that an operator has loaded, and it",
    "checks that copy each time that the line is",
    "stopped for more than a minute and then",
    "started again after the loss of mains power.",
    "Any recipe that fails the check is set aside",
    "until an engineer has looked at it again, or",
    "until the batch has been thrown away.",
]
PROSE = " ".join(LINES)


def sheet(*columns, width=300):
    page = pymupdf.open().new_page(width=width, height=220)
    for index, lines in enumerate(columns):
        page.insert_text((40 + 230 * index, 70), lines, fontsize=10, lineheight=1.25)
    return page


def scanned(page, angle=0):
    pixmap = page.get_pixmap(matrix=pymupdf.Matrix(3, 3).prerotate(angle), colorspace="gray")
    return picture(pixmap, pixmap.width / 3, pixmap.height / 3)


def picture(pixmap, width=300, height=220):
    page = pymupdf.open().new_page(width=width, height=height)
    page.insert_image(page.rect, pixmap=pixmap, keep_proportion=False)
    return page


def read(*pages):
    pdf = pymupdf.open()
    for page in pages:
        pdf.insert_pdf(page.parent)
    return read_pdf(pdf.tobytes())


def blocks(document):
    return [(block.kind, block.text) for block in document.blocks]


def places(document):
    return [(each.code, each.page) for each in document.warnings]


@needs_tesseract
@pytest.mark.parametrize("angle", [0, 3, -1.5, 90, 180, 272])
def test_a_scan_is_read_whichever_way_it_lies(angle):
    document = read(scanned(sheet(LINES), angle))
    assert blocks(document) == [("paragraph", PROSE)]
    assert places(document) == [("ocr", 1)]


@needs_tesseract
def test_columns_are_read_one_after_the_other():
    assert blocks(read(scanned(sheet(LINES[:4], LINES[4:], width=520)))) == [("paragraph", PROSE)]


@needs_tesseract
def test_a_ruled_table_gives_rows():
    page = sheet()
    rows = [("Login", "Password or token"), ("Spare ports", "4"), ("Boot", "Signed images only")]
    for index, row in enumerate(rows):
        for left, text in zip((40, 150), row, strict=True):
            top = 60 + 18 * index
            page.draw_rect((left, top, left + 110, top + 18))
            page.insert_text((left + 3, top + 13), text, fontsize=10)
    assert blocks(read(scanned(page, 1))) == [("row", ": ".join(row)) for row in rows]


@needs_tesseract
def test_headings_and_bullets():
    page = sheet()
    page.insert_text((40, 60), "Safety features", fontsize=16, fontname="hebo")
    items = ["Signed logs are kept for a year", "Spare ports are shut", "Keys stay in the chip"]
    for index, item in enumerate(items):
        page.draw_circle((44, 87 + 16 * index), 1.6, fill=0)
        page.insert_text((54, 90 + 16 * index), item, fontsize=10)
    expected = [("heading", "Safety features")] + [("bullet", item) for item in items]
    assert blocks(read(scanned(page))) == expected


@needs_tesseract
def test_a_paragraph_goes_on_from_a_text_page_over_scanned_ones():
    document = read(sheet(LINES[:2]), scanned(sheet(LINES[2:4])), scanned(sheet(LINES[4:])))
    assert blocks(document) == [("paragraph", PROSE)]
    assert [line.page for line in document.blocks[0].lines] == [1, 1, 2, 2, 3, 3, 3, 3]
    assert places(document) == [("ocr", 2)]
    assert "pages 2 to 3" in document.warnings[0].message


@needs_tesseract
def test_a_stamp_does_not_hide_a_scan():
    page = scanned(sheet(LINES))
    page.insert_text((40, 214), "Copied by the archive of the town brewery", fontsize=7)
    assert blocks(read(page))[0] == ("paragraph", PROSE)


@needs_tesseract
def test_a_few_stamped_lines_are_read_beside_the_scan():
    page = scanned(sheet(LINES), 1)
    stamps = ["Copied by the archive of the town brewery.", "This copy must not be passed on."]
    for y, stamp in zip((35, 195), stamps, strict=True):
        page.insert_text((40, y), stamp, fontsize=7)
    document = read(page)
    assert [text for _, text in blocks(document)] == [stamps[0], PROSE, stamps[1]]
    assert places(document) == [("ocr", 1)]


def test_a_letterhead_is_no_scan(stand_in):
    stand_in("eng", "exit 3")
    page = scanned(sheet(["Town Brewery Ltd"]))
    page.insert_text((40, 120), LINES[:2], fontsize=10)
    document = read(page)
    assert (blocks(document), places(document)) == ([("paragraph", " ".join(LINES[:2]))], [])


@needs_tesseract
def test_text_that_cannot_be_decoded_is_read_by_its_looks():
    page = sheet(LINES)
    pdf, mapping = page.parent, page.parent.get_new_xref()
    pdf.update_object(mapping, "<<>>")
    pdf.update_stream(
        mapping,
        b"begincmap 1 begincodespacerange <00> <ff> endcodespacerange "
        b"1 beginbfrange <61> <7a> <e000> endbfrange endcmap",
    )
    pdf.xref_set_key(page.get_fonts()[0][0], "ToUnicode", f"{mapping} 0 R")
    document = read(page)
    assert (blocks(document), places(document)) == ([("paragraph", PROSE)], [("ocr", 1)])


@needs_tesseract
def test_noise_and_bare_paper_give_no_text():
    noise = pymupdf.Pixmap(pymupdf.csGRAY, 300, 220, random.Random(0).randbytes(300 * 220), 0)
    document = read(sheet(["Hello."]), picture(noise), scanned(sheet()))
    assert (document.text, places(document)) == ("Hello.", [("no-text-layer", 2)])
    with pytest.raises(ReadError, match="OCR found no text"):
        read(picture(noise))


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Leaves nothing on PATH, and gives a way to put a script there in Tesseract's place."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(languages, action):
        script = tmp_path / "tesseract"
        script.write_text(
            f'#!/bin/sh\nif [ "$1" = --list-langs ]; then echo {languages}; else {action}; fi\n'
        )
        script.chmod(0o755)

    return install


@pytest.mark.parametrize("package", ["tesseract-ocr", "tesseract-ocr-eng"])
def test_what_to_install_is_said(stand_in, package):
    if package.endswith("eng"):
        stand_in("osd", "exit 1")
    advice = f"apt install {package})"
    with pytest.raises(ReadError) as error:
        read(scanned(sheet(LINES)))
    assert advice in str(error.value)
    document = read(sheet(["Hello."]), scanned(sheet(LINES)))
    assert (document.text, places(document)) == ("Hello.", [("no-text-layer", 2)])
    assert advice in document.warnings[0].message


@pytest.mark.parametrize(
    ("action", "cause"),
    [("/bin/sleep 60", "stopped after 1 s"), ("exit 3", "status 3"), ("echo '<'", "output")],
)
def test_a_page_that_fails_leaves_the_rest(stand_in, monkeypatch, action, cause):
    stand_in("eng", action)
    monkeypatch.setattr(tesseract, "TESSERACT", replace(tesseract.TESSERACT, seconds=1))
    document = read(sheet(["Hello."]), scanned(sheet(LINES)))
    assert (document.text, places(document)) == ("Hello.", [("no-text-layer", 2)])
    assert cause in document.warnings[0].message


def test_a_smooth_picture_is_not_sent_to_tesseract(stand_in):
    stand_in("eng", "exit 3")
    dusk = pymupdf.Pixmap(pymupdf.csGRAY, 256, 1, bytes(range(256)), 0)
    assert "found no text" in read(sheet(["Hello."]), picture(dusk)).warnings[0].message


def test_other_threads_may_use_mupdf_while_tesseract_runs(stand_in, monkeypatch):
    stand_in("eng", "exit 3")
    held = []

    def recognise(_):
        held.append(extract._MUPDF_LOCK.locked())
        return []

    monkeypatch.setattr("spacy_proto.readers.pdf.ocr.recognise", recognise)
    read(sheet(["Hello."]), scanned(sheet(LINES)))
    assert held == [False]


@given(st.integers(1, 200), st.integers(1, 200), st.binary(min_size=1, max_size=40))
def test_any_picture_can_be_prepared(width, height, shades):
    pixels = bytes(shades[y % len(shades)] for y in range(height) for _ in range(width))
    grey = scan.straightened(np.frombuffer(pixels, np.uint8).reshape(height, width))
    clean, horizontals, verticals = scan.lift_rules(grey)
    assert clean.shape == grey.shape
    for rules in (horizontals, verticals):
        assert [rule.at for rule in rules] == sorted(rule.at for rule in rules)


@needs_tesseract
def test_a_real_scan_keeps_the_cells_of_its_rows(mirror):
    pdf = pymupdf.open(next(mirror.glob("vendor/pdf/pentek__*")))
    pdf.select([0])
    rows = [text for kind, text in blocks(read_pdf(pdf.tobytes())) if kind == "row"]
    assert [row.count(" | ") for row in rows] == [5] * 3 + [2] * 13
