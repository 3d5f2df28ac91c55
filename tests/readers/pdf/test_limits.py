import pymupdf
import pytest

from spacy_proto.errors import ReadError
from spacy_proto.readers.common import limits
from spacy_proto.readers.pdf import extract, read_pdf, view


def greetings(pages):
    pdf = pymupdf.open()
    for number in range(pages):
        pdf.new_page().insert_text((50, 200 + 20 * number), "Hello.")
    return pdf


def pad(pdf, xref, size):
    pdf.update_stream(xref, pdf.xref_stream(xref) + b" " * size)


def test_pages(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGES", 2)
    assert len(read_pdf(greetings(2).tobytes()).blocks) == 2
    with pytest.raises(ReadError, match="more pages than the limit of 2"):
        read_pdf(greetings(3).tobytes())


def test_text(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TEXT_CHARACTERS", 16)
    assert len(read_pdf(greetings(2).tobytes()).blocks) == 2
    with pytest.raises(ReadError, match="longer than the limit of 16"):
        read_pdf(greetings(3).tobytes())


@pytest.mark.parametrize("where", ["page", "form", "shared"])
def test_unpacked_size(monkeypatch, where):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    pdf = greetings(3)
    xref = pdf[0].get_contents()[0]
    if where == "form":
        xref = pdf[0].show_pdf_page(pdf[0].rect, greetings(1))
    if where == "shared":
        for page in pdf:
            page.set_contents(xref)
    pad(pdf, xref, 40_000 if where == "shared" else 120_000)
    with pytest.raises(ReadError, match="unpacks to more than"):
        read_pdf(pdf.tobytes(deflate=True))


def test_one_overfull_page_is_left_out():
    pdf = greetings(2)
    pad(pdf, pdf[1].get_contents()[0], extract._MAX_PAGE_BYTES)
    document = read_pdf(pdf.tobytes())
    assert document.text == "Hello."
    assert [(each.code, each.page) for each in document.warnings] == [("page-too-large", 2)]


def test_characters_on_a_page(monkeypatch):
    monkeypatch.setattr(extract, "_MAX_PAGE_CHARACTERS", 5)
    with pytest.raises(ReadError, match="more than the limit"):
        read_pdf(greetings(1).tobytes())


@pytest.mark.parametrize(("width", "height"), [(14_400, 14_400), (14_400, 10), (3, 3)])
def test_rendered_pixels(width, height):
    picture = view.render(pymupdf.open().new_page(width=width, height=height), [])
    assert 0 < picture.nbytes == picture.shape[0] * picture.shape[1] < 18_100_000
    assert picture.shape[1] < 2**15  # the widest that Tesseract takes


def test_an_owner_password_does_not_keep_a_reader_out():
    data = greetings(1).tobytes(encryption=pymupdf.PDF_ENCRYPT_AES_256, owner_pw="a", permissions=0)
    assert read_pdf(data).text == "Hello."
