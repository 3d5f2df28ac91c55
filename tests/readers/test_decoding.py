import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto import ReadError
from spacy_proto.readers import read_bytes
from spacy_proto.readers.common.decoding import decode

WORDS = st.lists(
    st.sampled_from(
        ["the", "unit", "doesn’t", "–25", "°C", "50 µs", "±2%", "“safe”", "Müller™", "+-+-+", "\n"]
    ),
    min_size=1,
)


@given(WORDS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_text_reads_back_as_windows_saves_it(words, encoding):
    text = " ".join(words)
    assert decode(text.encode(encoding)) == text


@given(st.text("ab |\n✓✗☐─┼é°日", min_size=1))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("suffix", [".txt", ".md", ".rst", ".html"])
@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_every_text_format_takes_them(suffix, encoding):
    text = "It doesn’t start below –25 °C."
    assert [block.text for block in read_bytes(text.encode(encoding), suffix).blocks] == [text]


def test_padding_and_control_codes_are_dropped():
    data = b"The lamp\x07 is lit.\n\x0c" + b"\0" * 9 + b"\nIt burns oil.\x1a\n"
    assert [block.text for block in read_bytes(data).blocks] == [
        "The lamp is lit.",
        "It burns oil.",
    ]


def test_a_mix_of_encodings_is_refused_rather_than_garbled():
    with pytest.raises(ReadError, match="line 2 is UTF-8, but other lines are not"):
        decode(b"Up to 70 \xb0C\n" + "Secure boot ✗".encode())
