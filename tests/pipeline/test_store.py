"""The plain data behind the extensions."""

from hypothesis import given
from token_texts import BLANK, texts

from spacy_proto.pipeline import store


@given(texts)
def test_the_text_is_the_docs(text):
    assert store.text(BLANK(text)) == text
