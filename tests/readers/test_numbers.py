import pytest

from spacy_proto.readers.common.numbers import from_roman, to_roman


@pytest.mark.parametrize(("number", "numeral"), [(4, "iv"), (14, "xiv"), (1999, "mcmxcix")])
def test_roman_numerals(number, numeral):
    assert to_roman(number) == numeral
    assert from_roman(numeral.upper()) == number


def test_a_large_number_stays_in_digits():
    assert to_roman(4000) == "4000"
