"""The fast tokenizer gives what the stock one does."""

import pickle

import spacy
from hypothesis import given
from token_texts import BLANK, texts, tokens

from spacy_proto.outputs.record import analysis
from spacy_proto.pipeline.tokenizer import PrimedTokenizer, forget_words


@given(texts)
def test_the_tokens_are_the_stock_ones(sm, text):
    long = text + "\nand more " * 200 + text
    assert tokens(sm.make_doc(long)) == tokens(BLANK(long))


def test_the_tokens_of_real_documents_are_the_stock_ones(sm, rfcs):
    for number in (791, 1035, 3550):
        text = (rfcs / f"rfc{number}.txt").read_text()
        assert tokens(sm.make_doc(text)) == tokens(BLANK(text))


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
