"""What `spacy_internals` assumes of spaCy. Each test must pass before the pin is lifted."""

import inspect
import tomllib

import catalogue
import spacy
from conftest import ROOT
from hypothesis import given
from spacy.tokens import Doc
from token_texts import BLANK, texts, tokens

from spacy_proto.pipeline import spacy_internals
from spacy_proto.pipeline.components.spans import split_tokens
from spacy_proto.pipeline.spacy_internals import without_other_plugins


@given(texts)
def test_splitting_at_once_equals_the_retokenizer(text):
    bare, marked = BLANK(text), BLANK(text)
    marked.spans["other"] = []
    for doc in (bare, marked):
        doc.cats["kept"], doc.user_data["kept"] = 1.0, True
        split_tokens(doc, {token.i: list(token.text) for token in doc if token.text[1:2] in "U-"})
    assert tokens(bare) == tokens(marked)
    assert (bare.text, bare.cats, bare.user_data) == (text, {"kept": 1.0}, {"kept": True})


def test_a_token_that_is_held_outlives_the_splitting(monkeypatch):
    monkeypatch.setattr(spacy_internals, "_MANY_TOKENS", 0)
    doc = BLANK("Flags |U|A|P| follow. " * 20_000)
    held, memory = doc[0], doc.mem
    split_tokens(doc, {1: list(doc[1].text)})
    assert (held.text, doc[2].text) == ("Flags", "U")
    assert memory in doc.mem.refs


def test_the_old_tokens_of_a_long_doc_are_freed_if_none_is_held(monkeypatch):
    monkeypatch.setattr(spacy_internals, "_MANY_TOKENS", 0)
    doc = BLANK("Flags |U|A|P| follow.")
    split_tokens(doc, {1: list(doc[1].text)})
    assert (doc[2].text, any(doc.mem.refs)) == ("U", False)


def test_initialising_a_doc_again_resets_only_what_we_know_of():
    """A new attribute may need keeping in `split_in_one_pass`, or checking in `_is_bare`."""
    names = {name for name, value in vars(Doc).items() if inspect.isgetsetdescriptor(value)}
    assert {name for name in names if not name.startswith("_")} == {
        *("cats", "doc", "ents", "has_unknown_spaces", "has_vector"),
        *("is_nered", "is_parsed", "is_sentenced", "is_tagged", "lang"),
        *("lang_", "mem", "noun_chunks", "noun_chunks_iterator", "sentiment"),
        *("sents", "spans", "tensor", "text", "text_with_ws"),
        *("user_data", "user_hooks", "user_span_hooks", "user_token_hooks", "vector"),
        *("vector_norm", "vocab"),
    }


def test_plugins_are_loaded_only_outside_the_block(monkeypatch):
    loaded = []
    monkeypatch.setattr(
        catalogue.Registry, "get_entry_points", lambda self: loaded.append(self.namespace) or {}
    )
    with without_other_plugins():
        assert spacy.blank("en").has_factory("proto_structure")
    assert ("spacy", "factories") not in loaded
    spacy.blank("en")
    assert ("spacy", "factories") in loaded


def test_the_installed_minor_version_is_the_pinned_one():
    major, minor, _ = spacy.__version__.split(".", 2)
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (pin,) = (each for each in needed if each.startswith("spacy>"))
    assert pin.endswith(f",<{major}.{int(minor) + 1}")
