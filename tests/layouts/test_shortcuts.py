"""A quick test that stands before a slow one must never turn away what that would accept."""

import re
from itertools import product

import pytest

from spacy_proto.layouts.common.letters import letters_of, squeezed
from spacy_proto.layouts.common.names import initials_of, resemblance


def test_letters_are_the_same_with_and_without_other_scripts():
    plain = "".join(map(chr, range(128)))
    assert letters_of(plain) == re.sub(r"\W", "", plain)
    assert letters_of(f"{plain}– é") == f"{letters_of(plain)}é"


@pytest.mark.parametrize("text", ["Hop Limit", "hop_limit", "HOP-L\u0130M\u0131T", "hop\nlimit"])
def test_spellings_of_a_name_are_squeezed_alike(text):
    assert re.fullmatch(r"(?i)hop[\W_]limit", text)
    assert squeezed(text) == "hoplimit"


def test_names_that_resemble_each_other_share_an_initial():
    names = ["HLEN", "Header Length", "Len", "HL", "H", "Hop flag", "Seq #", "Seq", "Y", "IES"]
    alike = [pair for pair in product(names, names) if resemblance(*pair)]
    assert len(alike) > len(names)
    assert all(initials_of([drawn]) & initials_of([written]) for drawn, written in alike)
