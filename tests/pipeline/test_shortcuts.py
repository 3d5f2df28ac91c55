"""Each fast way gives what the plain one does."""

import json
import pickle
import re
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from zlib import crc32

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_proto.ml.ngrams import _count
from spacy_proto.outputs.record import _sentence, analysis
from spacy_proto.pipeline import store
from spacy_proto.pipeline.components.tokens import split_tokens
from spacy_proto.pipeline.tokenizer import PrimedTokenizer
from spacy_proto.runs import batch, model

BLANK = spacy.blank("en")
PIECES = [
    *("don't", "e.g.", "(", ")", ",", ":)", "'", "U.S.", "10km", "a-b", "http://a.example/b"),
    *(
        "|",
        "|U|A|",
        "+-+",
        "word",
        "Été",
        "5",
        "^",
        "$",
        " ",
        " ",
        "  ",
        "\n",
        "\n   ",
        "\t",
        "\xa0",
    ),
]
texts = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def tokens(doc):
    return doc.to_array(["ORTH", "SPACY", "NORM", "IDX"]).tolist()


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


@given(texts)
def test_the_text_is_the_docs(text):
    assert store.text(BLANK(text)) == text


@given(texts)
def test_splitting_at_once_equals_the_retokenizer(text):
    bare, marked = BLANK(text), BLANK(text)
    marked.spans["other"] = []
    for doc in (bare, marked):
        doc.cats["kept"], doc.user_data["kept"] = 1.0, True
        split_tokens(doc, {token.i: list(token.text) for token in doc if token.text[1:2] in "U-"})
    assert tokens(bare) == tokens(marked)
    assert (bare.text, bare.cats, bare.user_data) == (text, {"kept": 1.0}, {"kept": True})


def test_a_token_that_is_held_outlives_the_splitting():
    doc = BLANK("Flags |U|A|P| follow. " * 20_000)
    held = doc[0]
    split_tokens(doc, {1: list(doc[1].text)})
    assert (held.text, doc[2].text) == ("Flags", "U")


def plain_bags(name, text):
    words = re.findall(r"\w+|[^\w\s]", re.sub(r"\d+", "0", text.lower()))
    stems = [f"stem {word[:5]}" for word in words if len(word) >= 5]
    pairs = map(" ".join, pairwise(["^", *words, "$"]))
    marked = [f"<{word}>" for word in name.lower().split()]
    parts = [
        f"name {word[start : start + size]}"
        for word in marked
        for size in range(2, 6)
        for start in range(len(word) - size + 1)
    ]
    bags = parts, [*words, *stems, *pairs]
    return [Counter(crc32(gram.encode()) % 2**16 for gram in bag) for bag in bags]


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_ngrams_fall_in_the_rows_that_the_weights_were_trained_on(items):
    counted = _count(*zip(*items, strict=True))
    bags = [Counter() for _ in range(2 * len(items))]
    for bag, row, count in zip(counted.bags, counted.rows, counted.counts, strict=True):
        bags[bag][row] = count
    assert bags == [bag for item in items for bag in plain_bags(*item)]


def test_the_output_is_what_the_extensions_give(sm, lantern):
    doc = sm(lantern)
    doc.spans["sentences"] = [*doc.spans["sentences"], doc.spans["sentences"][3][1:4]]
    assert analysis(doc)["sentences"] == list(map(_sentence, doc.spans["sentences"]))


def test_a_document_is_the_same_alone_and_among_others(trained, lantern):
    others = [lantern.replace("sensor", "meter"), "The router encrypts all traffic.", lantern[:900]]
    alone = analysis(trained(lantern))
    for place in range(3):
        docs = list(trained.pipe([*others[:place], lantern, *others[place:]]))
        assert analysis(docs[place]) == alone


def test_only_what_a_head_needs_is_encoded_and_only_once(sm, monkeypatch):
    model, seen = sm.get_pipe("proto_encoder").model, []
    forward = model._func
    monkeypatch.setattr(
        model,
        "_func",
        lambda model, texts, is_train: seen.extend(texts) or forward(model, texts, 0),
    )
    doc = sm("Keys are rotated. Logs are kept. Keys are rotated.\n\n+----+\n| A  |\n+----+\n")
    assert sorted(seen) == ["Keys are rotated.", "Logs are kept."]
    assert all(span._.claim and span._.security for span in doc.spans["sentences"])


def test_an_endless_sentence_is_kept_whole_and_labelled_by_its_start(sm):
    start = "the key is sent and " * 1000
    first, second = sm(start + "lamps glow"), sm(start + "an attacker steals it " * 1000)
    assert first.cats == second.cats
    assert second.spans["sentences"][0]._.clean_text.count("attacker") == 1000


@pytest.fixture
def three(tmp_path, lantern):
    for name in ("meter", "probe", "gauge"):
        (tmp_path / f"{name}.txt").write_text(lantern.replace("sensor", name))
    return "analyze", "meter.txt", "probe.txt", "gauge.txt", "--format", "jsonl"


def test_a_long_run_forgets_words_and_no_result_changes(cli, three, monkeypatch):
    expected, pipelines, load = cli(*three).stdout, [], model.load
    monkeypatch.setattr(model, "load", lambda name: pipelines.append(load(name)) or pipelines[0])
    monkeypatch.setattr(model, "_MOST_WORDS", 0)
    assert cli(*three).stdout == expected
    assert [word in pipelines[0].vocab for word in ("meter", "gauge")] == [False, True]


def test_for_a_gpu_documents_go_together_and_fail_alone(cli, three, monkeypatch):
    expected, sizes, analyze = cli(*three).stdout.splitlines(), [], batch._analyze

    def failing(group, *others):
        sizes.append(len(group))
        if any(each.source == "probe.txt" for each in group):
            raise MemoryError
        return analyze(group, *others)

    monkeypatch.setattr(batch, "on_gpu", lambda nlp: True)
    assert cli(*three).stdout.splitlines() == expected
    monkeypatch.setattr(batch, "_analyze", failing)
    result = cli(*three)
    assert (result.exit_code, sizes) == (1, [3, 1, 1, 1])
    assert result.stdout.splitlines() == expected[::2]


def test_sm_on_the_command_line_imports_nothing_that_it_does_not_need(examples):
    command = [sys.executable, "-X", "importtime", "-m", "spacy_proto", "analyze", "--format=json"]
    done = subprocess.run([*command, examples / "lantern-protocol.txt"], capture_output=True)
    assert json.loads(done.stdout)[0]["layouts"]
    imported = set(re.findall(r"\| +(\w+)\b", done.stderr.decode()))
    assert "spacy" in imported
    assert not imported & {"transformers", "onnxruntime", "pymupdf", "pyarrow", "ray"}
