import random

import pytest

from spacy_proto import Evidence
from spacy_proto.vetting.bm25 import stems
from spacy_proto.vetting.catalogues import BUILT_IN, load_catalogue
from spacy_proto.vetting.duplicates import group_duplicates
from spacy_proto.vetting.topics import term_hits, term_words, topics


def named(text):
    return {topics()[column].id for column in term_hits([text])[0].nonzero()[0]}


@pytest.mark.parametrize(
    "spellings",
    [
        ("SNMPv3", "SNMP v3", "snmp 3"),
        ("authorise", "Authorization", "authorized"),
        ("authenticates", "authentication"),
        ("logs", "logging", "logged"),
        ("key", "keys"),
        ("verifies", "verification"),
    ],
)
def test_spellings_meet(spellings):
    assert len({tuple(term_words(each)) for each in spellings}) == 1


@pytest.mark.parametrize("pair", ["https http", "IDS ID", "UPS up", "certificate certification"])
def test_unlike_words_stay_apart(pair):
    assert len(set(term_words(pair))) == 2


def test_a_term_needs_all_its_phrases_in_any_order():
    assert named("Hashed passwords") == named("Passwords are hashed") == {"credential-storage"}
    assert not named("Hashed tables")


def test_every_term_finds_its_topic():
    for topic in topics():
        for term in topic.terms:
            assert topic.id in named(" ".join(slot.split("|")[-1] for slot in term.split()))


def test_the_catalogues_and_the_topics_name_each_other_rightly():
    listed = [each for name in BUILT_IN for each in load_catalogue(name).requirements]
    assert {name for each in listed for name in each.topics} <= {each.id for each in topics()}
    basic = {each.id for each in load_catalogue().basic.requirements}
    assert {name for each in topics() for name in each.iec} == basic


@pytest.mark.parametrize("seed", range(20))
def test_merging_loses_no_quote_and_joins_only_likes(seed):
    drawn = random.Random(seed)
    words = [f"w{number}" for number in range(9)]
    texts = [" ".join(drawn.sample(words, drawn.randint(1, 8))) for _ in range(60)]
    merged = group_duplicates(Evidence(t, drawn.random(), line=n) for n, t in enumerate(texts))
    assert sorted(q.line for first in merged for q in (first, *first.also)) == list(range(60))
    for first in merged:
        for other in first.also:
            ours, theirs = set(stems(first.text)), set(stems(other.text))
            assert len(ours & theirs) >= 0.8 * len(ours | theirs)
            assert other.score <= first.score
