import pytest

from spacy_proto.text.numerals import to_number
from spacy_proto.text.sizes import bits_in


@pytest.mark.parametrize(
    ("word", "number"), [("12", 12), ("Twelve", 12), ("zero", 0), ("sixteen", 16), ("lamp", None)]
)
def test_a_word_as_a_number(word, number):
    assert to_number(word) == number


@pytest.mark.parametrize(
    ("text", "bits"),
    [("a two-octet field", 16), ("eleven bits", 11), ("a single byte", 8), ("0 bits", None)],
)
def test_sizes_in_words(text, bits):
    assert bits_in(text) == bits
