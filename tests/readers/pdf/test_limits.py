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


def with_extras():
    """Two pages, and on the second the streams of a font and of an annotation, by name."""
    pdf = greetings(2)
    font = pdf[1].insert_font("own", fontbuffer=pymupdf.Font("cour").buffer)
    pdf[1].insert_text((50, 400), "Typed.", fontname="own")
    note = pdf[1].add_freetext_annot((50, 500, 200, 550), "Noted.").xref
    glyphs = int(pdf.xref_get_key(font, "DescendantFonts")[1].strip("[").split()[0])
    kind = next(k for k in ("", "2", "3") if f"FontFile{k}" in keys_of_descriptor(pdf, glyphs))
    places = {
        "font": (glyphs, f"FontDescriptor/FontFile{kind}"),
        "character map": (font, "ToUnicode"),
        "annotation": (note, "AP/N"),
    }
    return pdf, {name: int(pdf.xref_get_key(*at)[1].split()[0]) for name, at in places.items()}


def keys_of_descriptor(pdf, font):
    return pdf.xref_get_keys(int(pdf.xref_get_key(font, "FontDescriptor")[1].split()[0]))


@pytest.mark.parametrize("where", ["font", "character map", "annotation"])
def test_fonts_and_annotations_count_as_unpacked(monkeypatch, where):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 200_000)
    pdf, streams = with_extras()
    assert "Typed." in read_pdf(pdf.tobytes()).text
    pad(pdf, streams[where], 200_000)
    with pytest.raises(ReadError, match="unpacks to more than"):
        read_pdf(pdf.tobytes(deflate=True))


def test_a_shared_font_counts_once_and_an_image_not_at_all(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 200_000)
    pdf, font = greetings(8), pymupdf.Font("cour").buffer
    for page in pdf:
        page.insert_font("own", fontbuffer=font)
    pdf[0].insert_image((0, 0, 90, 90), pixmap=pymupdf.Pixmap(pymupdf.csGRAY, (0, 0, 700, 700)))
    assert 8 * len(font) > limits.MAX_UNPACKED_BYTES
    assert read_pdf(pdf.tobytes()).text.count("Hello.") == 8


def test_an_annotation_can_overfill_its_page():
    pdf, streams = with_extras()
    pad(pdf, streams["annotation"], extract._MAX_PAGE_BYTES)
    warnings = read_pdf(pdf.tobytes()).warnings
    assert [(each.code, each.page) for each in warnings] == [("page-too-large", 2)]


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
