"""A quick test that stands before a slow one must never turn away what that would accept."""

import re
from itertools import product

import pytest

from spacy_proto.layouts.common.letters import letters_of, squeezed
from spacy_proto.layouts.common.names import initials_of, resemblance
from spacy_proto.text.numerals import DIGITS, HINT_OF_DIGITS, HINT_OF_NUMERAL, NUMERAL


def test_letters_are_the_same_with_and_without_other_scripts():
    plain = "".join(map(chr, range(128)))
    assert letters_of(plain) == re.sub(r"\W", "", plain)
    assert letters_of(f"{plain}– é") == f"{letters_of(plain)}é"


@pytest.mark.parametrize("text", ["Hop Limit", "hop_limit", "HOP-L\u0130M\u0131T", "hop\nlimit"])
def test_spellings_of_a_name_are_squeezed_alike(text):
    assert re.fullmatch(r"(?i)hop[\W_]limit", text)
    assert squeezed(text) == "hoplimit"


@pytest.mark.parametrize("numeral", ["7", "0xAB", "x'AB'", "AB'X", "0CH", "b'101'", "FF0F"])
def test_digits_have_their_hint(numeral):
    assert re.fullmatch(DIGITS, numeral)
    assert re.search(HINT_OF_DIGITS, numeral)


@pytest.mark.parametrize("numeral", ["Twelve", "all-zeroes", '"one"', "0's", "x'AB'"])
def test_numerals_have_their_hint(numeral):
    assert re.fullmatch(NUMERAL, numeral)
    assert re.search(HINT_OF_NUMERAL, numeral)


def test_names_that_resemble_each_other_share_an_initial():
    names = ["HLEN", "Header Length", "Len", "HL", "H", "Hop flag", "Seq #", "Seq", "Y", "IES"]
    alike = [pair for pair in product(names, names) if resemblance(*pair)]
    assert len(alike) > len(names)
    assert all(initials_of([drawn]) & initials_of([written]) for drawn, written in alike)
