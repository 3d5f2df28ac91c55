"""The text is what the page shows: nothing struck or unseen, in whole words and sentences."""

import pymupdf
import pytest

from spacy_proto.readers.pdf import read_pdf

LINES = [
    "The controller keeps a signed copy of every recipe that an",
    "operator has loaded, and it checks that copy each time the",
    "line is stopped for more than a minute and is then started",
    "again after a loss of mains power, or after a repair that",
    "has taken more than one shift.",
]
PROSE = " ".join(LINES)
CLAIM = "Keys are encrypted."
WHITE, NAVY = (1, 1, 1), (0, 0, 0.4)
BAND = (60, 385, 300, 406)


def sheet(lines=LINES):
    page = pymupdf.open().new_page(width=600, height=800)
    page.insert_text((72, 200), lines, fontsize=10, lineheight=1.3)
    return page


def claim(page, text=CLAIM, **style):
    page.insert_text((72, 400), text, fontsize=10, **style)


def read(page):
    return read_pdf(page.parent.tobytes())


def texts(page):
    return [block.text for block in read(page).blocks]


def width(text):
    return pymupdf.get_text_length(text, fontsize=10)


def wrap_contents(page, before, after=b"Q"):
    xref = page.get_contents()[-1]
    page.parent.update_stream(xref, before + page.parent.xref_stream(xref) + after)


def paste(page, source, box):
    page.insert_image(box, pixmap=source.get_pixmap(dpi=150, clip=box))


UNSEEN = {
    "unpainted": lambda page: claim(page, render_mode=3),
    "white": lambda page: claim(page, color=WHITE),
    "nearly white": lambda page: claim(page, color=(0.99, 0.99, 0.99)),
    "transparent": lambda page: claim(page, fill_opacity=0),
    "dark on dark": lambda page: (page.draw_rect(BAND, None, NAVY), claim(page, color=NAVY)),
    "covered": lambda page: (claim(page), page.draw_rect(BAND, None, WHITE)),
    "blacked out": lambda page: (claim(page), page.draw_rect(BAND, None, 0)),
    "clipped": lambda page: (claim(page), wrap_contents(page, b"q 0 0 9 9 re W n")),
    "off the page": lambda page: page.insert_text((700, 400), CLAIM),
    "hidden layer": lambda page: claim(page, oc=page.parent.add_ocg("Draft", on=False)),
    "under the text": lambda page: page.insert_text((72, 200), CLAIM, render_mode=3),
    "sideways": lambda page: claim(page, color=WHITE, rotate=270),
    "on blank picture": lambda page: (paste(page, sheet(), BAND), claim(page, render_mode=3)),
}
SEEN = {
    "on a band": lambda page: (page.draw_rect(BAND, None, NAVY), claim(page, color=WHITE)),
    "on an oval": lambda page: (page.draw_oval((0, 350, 400, 450), 0, 0), claim(page, color=WHITE)),
    "on a line": lambda page: (
        page.draw_line((60, 397), (300, 397), width=20),
        claim(page, color=WHITE),
    ),
    "outlined": lambda page: claim(page, render_mode=1),
    "pale": lambda page: claim(page, color=(0.85, 0.85, 0.85)),
    "tinted": lambda page: (claim(page), page.draw_rect(BAND, None, NAVY, fill_opacity=0.3)),
    "highlighted": lambda page: (claim(page), page.add_highlight_annot(BAND)),
    "underlined": lambda page: (claim(page), page.draw_line((72, 401), (72 + width(CLAIM), 401))),
    "on a rule": lambda page: (claim(page), page.draw_line((20, 397), (500, 397))),
    "over a line": lambda page: (
        page.draw_line((66, 397), (170, 397)),
        page.draw_rect((71, 390, 164, 404), None, WHITE),
        claim(page),
    ),
}


@pytest.mark.parametrize("how", UNSEEN)
def test_what_nobody_sees_is_left_out(how):
    page = sheet()
    UNSEEN[how](page)
    assert (texts(page), read(page).warnings) == ([PROSE], ())


@pytest.mark.parametrize("how", SEEN)
def test_what_is_seen_is_read(how):
    page = sheet()
    SEEN[how](page)
    assert (texts(page), read(page).warnings) == ([PROSE, CLAIM], ())


def test_white_text_on_a_picture_is_read():
    page, dark = sheet(), sheet()
    dark.draw_rect(BAND, None, NAVY)
    paste(page, dark, BAND)
    claim(page, color=WHITE)
    assert texts(page) == [PROSE, CLAIM]


@pytest.mark.parametrize("under", [False, True])
def test_the_ocr_layer_of_a_scan_is_read_once(under):
    page = pymupdf.open().new_page(width=600, height=800)
    if not under:
        paste(page, sheet(), page.rect)
    page.insert_text((72, 200), LINES, fontsize=10, lineheight=1.3, render_mode=0 if under else 3)
    if under:
        paste(page, sheet(), page.rect)
    assert (texts(page), read(page).warnings) == ([PROSE], ())


def test_unseen_words_after_an_underline_do_not_cut_their_line():
    page = sheet(["Keys are "])
    page.draw_line((72, 201), (72 + width("Keys are"), 201))
    page.insert_text((72 + width("Keys are "), 200), "never ever ", fontsize=10, color=WHITE)
    page.insert_text((72 + width("Keys are never ever "), 200), "stored.", fontsize=10)
    assert texts(page) == ["Keys are stored."]


def test_a_correction_that_is_pasted_on_replaces_what_it_covers():
    page = sheet(["Keys of 256 bits are used."])
    left = 72 + width("Keys of ")
    page.draw_rect((left, 190, left + width("256"), 203), None, WHITE)
    page.insert_text((left, 200), "128", fontsize=10)
    assert texts(page) == ["Keys of 128 bits are used."]


STRIKES = {
    "line": lambda page, a, b, y: page.draw_line((a, y - 3), (b, y - 3), width=0.5),
    "bar": lambda page, a, b, y: page.draw_rect((a, y - 3.2, b, y - 2.6), None, (1, 0, 0)),
    "double": lambda page, a, b, y: [page.draw_line((a, y - h), (b, y - h)) for h in (2, 4)],
    "annotation": lambda page, a, b, y: page.add_strikeout_annot((a, y - 9, b, y + 2)),
}


@pytest.mark.parametrize("how", STRIKES)
@pytest.mark.parametrize(
    ("before", "struck", "after", "left"),
    [
        ("Keys are ", "always ", "stored.", "Keys are stored."),
        ("Keys are stored ", "in a chip", ".", "Keys are stored."),
        ("There are ", "5", " 8 ports.", "There are 8 ports."),
    ],
)
def test_struck_words_are_left_out_with_a_warning(how, before, struck, after, left):
    page = sheet([before + struck + after])
    STRIKES[how](page, 72 + width(before), 72 + width(before + struck), 200)
    assert texts(page) == [left]
    assert [(each.code, each.page) for each in read(page).warnings] == [("struck-text", 1)]


def test_a_paragraph_closes_up_over_struck_lines():
    page = sheet()
    for index in (1, 2):
        STRIKES["line"](page, 72, 72 + width(LINES[index]), 200 + 13 * index)
    assert texts(page) == [" ".join([LINES[0], *LINES[3:]])]


@pytest.mark.parametrize(
    ("base", "raised", "rest", "text"),
    [
        ("It has AES-256", "1", " in all.", "It has AES-256 [1] in all."),
        ("It has TLS 1.2", "3", " too.", "It has TLS 1.2 [3] too."),
        ("Up to 500", "2", " users.", "Up to 500 [2] users."),
        ("Secure boot", "a", " is on.", "Secure boot [a] is on."),
        ("Secure boot", "1,2", " is on.", "Secure boot [1,2] is on."),
        ("Up to 2", "n-1", " keys.", "Up to 2^(n-1) keys."),
        ("Under 10", "-3", " in all.", "Under 10^-3 in all."),
        ("Use 4 mm", "2", " wire.", "Use 4 mm^2 wire."),
        ("An I", "2", "C bus.", "An I2C bus."),
        ("The Heron", "TM", " unit.", "The Heron™ unit."),
        ("Up to 70", "o", "C.", "Up to 70°C."),
    ],
)
def test_raised_text(base, raised, rest, text):
    page = sheet([base])
    page.insert_text((72 + width(base), 196), raised, fontsize=6)
    page.insert_text((72 + width(base) + 0.6 * width(raised), 200), rest, fontsize=10)
    assert texts(page) == [text]


@pytest.mark.parametrize(("x", "step"), [(40, 1), (56, 1), (400, 1), (40, 5)])
def test_line_numbers_are_dropped(x, step):
    page = sheet(LINES[:4] * 4)
    for index in range(step - 1, 16, step):
        page.insert_text((x, 200 + 13 * index), str(index + 1), fontsize=9)
    assert texts(page) == [" ".join(LINES[:4] * 4)]


def test_the_numbers_of_rows_are_kept():
    page = sheet(["mains voltage", "mains current", "active power", "power factor"])
    page.insert_text((40, 200), ["1", "2", "3", "4"], fontsize=10, lineheight=1.3)
    assert set("1234") <= set(read(page).text)


@pytest.mark.parametrize(
    ("above", "below", "mended"),
    [
        ("authen-", "tication", "authentication"),
        ("pass-", "word", "password"),
        ("ENCRYP-", "TION", "ENCRYPTION"),
        ("galva-", "nically", "galvanically"),
        ("weld-", "ing", "welding"),
        ("role-", "based", "role-based"),
        ("opto-", "isolated", "opto-isolated"),
        ("anti-", "passback", "anti-passback"),
        ("non-", "zero", "non-zero"),
        ("AES-", "GCM", "AES-GCM"),
        ("pre-", "and post-boot", "pre- and post-boot"),
    ],
)
def test_a_broken_word_that_stands_nowhere_else(above, below, mended):
    page = sheet([f"It keeps the {above}", f"{below} part."])
    assert texts(page) == [f"It keeps the {mended} part."]


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_sideways_paragraph_is_whole(turn):
    page = sheet()
    page.insert_text((320, 520), LINES[2:], fontsize=10, lineheight=1.3, rotate=turn)
    assert texts(page) == [PROSE, " ".join(LINES[2:])]


@pytest.mark.parametrize("matrix", [b"-1 0 0 1 600 0", b"1 0 0 -1 0 800", b"0 1 1 0 0 0"])
def test_a_mirrored_page_is_read_from_its_first_line(matrix):
    page = sheet()
    wrap_contents(page, b"q 0.7 0 0 0.7 0 0 cm " + matrix + b" cm ")
    assert texts(page) == [PROSE]
