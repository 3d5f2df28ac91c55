"""The fast tokenizer gives what the stock one does."""

import pickle

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from token_texts import BLANK, texts, tokens

from spacy_proto.outputs.record import analysis
from spacy_proto.pipeline import tokenizer as tokenizing
from spacy_proto.pipeline.offsets import token_ranges
from spacy_proto.pipeline.tokenizer import PrimedTokenizer, forget_words


@given(texts)
def test_the_tokens_are_the_stock_ones(sm, text):
    long = text + "\nand more " * 200 + text
    assert tokens(sm.make_doc(long)) == tokens(BLANK(long))


def test_the_tokens_of_real_documents_are_the_stock_ones(sm, rfcs):
    for number in (791, 1035, 3550):
        text = (rfcs / f"rfc{number}.txt").read_text()
        assert tokens(sm.make_doc(text)) == tokens(BLANK(text))


@settings(max_examples=15)
@given(texts)
def test_a_text_that_goes_in_parts_has_the_stock_tokens(sm, text):
    long = text + "\n  and don't (stop)." * 60 + "\n" + text + "on one line " * 100
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokenizing, "_LONGEST_PART", 400)
        assert tokens(sm.make_doc(long)) == tokens(BLANK(long))


@pytest.mark.parametrize("unit", ["=", "0a:1f:", '{"a":[1.5,"b"]},', ".", "'s", "_", "─"])
def test_the_rules_see_only_short_pieces_of_a_long_run(unit):
    seen, stock = [], BLANK.tokenizer
    tokenizer = PrimedTokenizer(
        BLANK.vocab,
        {word: stock.rules[word] for word in ("Don't", "e.g.", "):", "It's")},
        stock.prefix_search,
        lambda text: seen.append(len(text)) or stock.suffix_search(text),
        stock.infix_finditer,
    )
    before, after = "Don't  send (e.g. this): ", "\n  It's long."
    text = before + unit * 1100 + after
    doc = tokenizer(text)
    assert doc.text == text
    assert max(seen) <= 64
    assert [token.norm_ for token in doc[:8]] == [token.norm_ for token in BLANK(before)]
    assert [token.text for token in doc[-5:]] == [token.text for token in BLANK(after)]


def test_a_long_address_and_a_long_number_stay_whole(sm):
    address, number = "https://a.example/" + "b/c-d?e=" * 100 + "f", "0a1f" * 2000
    doc = sm.make_doc(f"See {address} for ({number}).")
    assert [token.text for token in doc] == ["See", address, "for", "(", number, ")", "."]


@given(texts.filter(len), st.data())
def test_a_range_of_characters_gets_the_tokens_that_it_touches_or_the_next(text, data):
    doc, place = BLANK(text), st.integers(0, len(text))
    start, end = sorted(data.draw(st.tuples(place, place)))
    first = next((each.i for each in doc if each.idx + len(each) > start), len(doc) - 1)
    last = max(first + 1, sum(each.idx < end for each in doc))
    assert token_ranges(doc, [(start, end)]) == [(first, last)]


def test_the_tokenizer_takes_rules_and_is_pickled_with_them(sm, lantern):
    tokenizer = pickle.loads(pickle.dumps(sm.tokenizer))
    tokenizer(lantern)
    tokenizer.add_special_case("Report", [{"ORTH": "Re"}, {"ORTH": "port"}])
    again = pickle.loads(pickle.dumps(tokenizer))
    assert isinstance(again, PrimedTokenizer)
    for each in (tokenizer, again):
        assert "Report" not in [token.text for token in each(lantern)]


def test_a_memory_zone_gives_the_same_results(trained, lantern):
    text = lantern.replace("collector", "gatherer")
    with trained.memory_zone():
        inside = analysis(trained(text))
    assert analysis(trained(text)) == inside


def test_forgetting_words_keeps_the_rules_and_earlier_docs():
    nlp = spacy.blank("en")
    nlp.tokenizer.add_special_case("Report", [{"ORTH": "Re"}, {"ORTH": "port"}])
    earlier = nlp("Report the gauge (e.g. 10km at http://a.example/b).")
    forget_words(nlp)
    assert "gauge" not in nlp.vocab
    assert tokens(nlp(earlier.text)) == tokens(earlier)
