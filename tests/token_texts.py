"""Texts that are hard to tokenize, and what to compare their tokens by."""

import spacy
from hypothesis import strategies as st

BLANK = spacy.blank("en")
PIECES = [
    *("don't", "e.g.", "(", ")", ",", ":)", "'", "U.S.", "10km", "a-b", "http://a.example/b"),
    *("|", "|U|A|", "+-+", "word", "Été", "5", "^", "$"),
    *(" ", " ", "  ", "\n", "\n   ", "\t", "\xa0"),
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def tokens(doc):
    return doc.to_array(["ORTH", "SPACY", "NORM", "IDX"]).tolist()
