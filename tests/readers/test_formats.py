import io
from inspect import signature
from pkgutil import resolve_name

import pytest
from hypothesis import given
from hypothesis import strategies as st
from word_files import SPEC, zipped

from spacy_proto import ReadError
from spacy_proto.readers import SUFFIXES, file_bytes, read_bytes, stream_bytes
from spacy_proto.readers.common import limits
from spacy_proto.readers.formats import FORMATS, detect_format

PAGE = b"\xef\xbb\xbf<!-- saved from a browser -->\r\n<!DOCTYPE HTML><p>Not found"


@pytest.mark.parametrize(
    ("data", "suffix", "form"),
    [
        (b"%PDF-1.7", "", "pdf"),
        (b"\r\n%PDF-1.7", ".PDF", "pdf"),
        (b"A PDF opens with %PDF-1.7", ".txt", "text"),
        (SPEC, "", "docx"),
        (SPEC, ".doc", "docx"),
        (SPEC, ".zip", "docx"),
        (zipped({"a.docx": SPEC}, 0), "", "zip"),
        (rb"{\rtf1 Lit.}", ".doc", "rtf"),
        (PAGE, "", "html"),
        (PAGE, ".txt", "html"),
        (PAGE, ".md", "markdown"),
        (b'<?xml version="1.0"?>\n<html xmlns="">', ".xml", "html"),
        (b'<?xml version="1.0"?>\n<?rfc toc="yes"?><!DOCTYPE rfc [', "", "xml"),
        (b"<b> is a tag.", ".log", "text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_content_tells_the_format_before_the_suffix(data, suffix, form):
    assert detect_format(data, suffix) == form


@pytest.mark.parametrize(
    ("data", "suffix", "cause"),
    [
        (b"\xef\xbb\xbf \n", ".txt", "empty"),
        (PAGE, ".pdf", "not a PDF but a web page"),
        (PAGE, ".zip", "not a zip archive but a web page"),
        (b"plain words", ".doc", "not a Word document"),
        (b"plain words", ".docx", "not a Word document"),
        (b"\x89PNG\r\n", ".pdf", "a picture"),
        (b"\x1f\x8b\x08", ".gz", "unpack it first"),
        (b"PK\x03\x04", ".pptx", "save them as PDF"),
        (bytes(range(256)) * 8, ".html", "not UTF-8|not HTML"),
        (bytes(range(256)) * 8, ".xml", "XML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mislabelled_file_gives_its_cause(data, suffix, cause):
    with pytest.raises(ReadError, match=cause):
        read_bytes(data, suffix)


@pytest.mark.parametrize("row", FORMATS.values(), ids=FORMATS)
def test_each_format_has_a_reader_and_is_searched_for(row):
    signature(resolve_name(f"spacy_proto.readers.{row.reader}")).bind(b"", None)
    assert SUFFIXES.issuperset(row.suffixes)


def test_sizes_past_the_limits_are_refused(tmp_path, monkeypatch):
    with (tmp_path / "huge.pdf").open("wb") as sparse:
        sparse.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(ReadError, match="limit of 500 MB"):
        file_bytes(tmp_path / "huge.pdf")
    with pytest.raises(ReadError, match="limit of 50,000,000 bytes of text"):
        read_bytes(b"a" * 50_000_001, ".txt")
    monkeypatch.setattr(limits, "MAX_TEXT_CHARACTERS", 9)
    with pytest.raises(ReadError, match="limit of 9 characters"):
        read_bytes(b"A lamp is lit.", ".txt")
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 3)
    assert stream_bytes(io.BytesIO(b"abc")) == b"abc"
    with pytest.raises(ReadError, match="larger than the limit"):
        stream_bytes(io.BytesIO(b"abcd"))


OPENINGS = [b"", b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"<html>", b"<rfc>"]


@given(st.sampled_from(OPENINGS), st.binary(max_size=80), st.sampled_from(sorted(SUFFIXES)))
def test_any_bytes_give_a_document_or_one_line(opening, rest, suffix):
    try:
        assert read_bytes(opening + rest, suffix).kind in ("text", "vendor", "rfc")
    except ReadError as error:
        assert len(str(error).split("\n")) == 1
