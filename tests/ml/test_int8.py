"""The transformer's fast path on a CPU."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy
import pytest
import torch
import transformers
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Example

import spacy_proto
from spacy_proto.ml.batches import split_windows
from spacy_proto.ml.int8 import encoder
from spacy_proto.ml.int8.backlog import Backlog, Job
from spacy_proto.ml.int8.encoder import open_int8
from spacy_proto.ml.prediction import int8_encoder, predict_floats
from spacy_proto.ml.transformer import _objects
from spacy_proto.pipeline.components import head
from spacy_proto.rows.docs import rows_to_doc, set_labels


def objects_of(nlp):
    return _objects(nlp.get_pipe("proto_encoder").model.layers[0])


def error(found, exact):
    return numpy.linalg.norm(found - exact) / numpy.linalg.norm(exact - exact.mean(0))


def scores(doc):
    return numpy.array([[*span._.security.scores.values()] for span in doc.spans["sentences"]])


@pytest.fixture(scope="module")
def tokenizer(trf):
    return objects_of(trf).tokenizer


@pytest.fixture(scope="module")
def windows(tokenizer, lantern):
    return split_windows(tokenizer, lantern.split("\n\n") + lantern.split("\n"), 128)[0]


@pytest.fixture
def graphs(tmp_path, monkeypatch):
    monkeypatch.setenv("SPACY_PROTO_CACHE", str(tmp_path))
    return tmp_path / "graphs"


@pytest.fixture
def small(tokenizer):
    """Makes a small random transformer, and opens its int8 form."""

    def make(kind="bert", **settings):
        torch.manual_seed(0)
        sizes = {"hidden_size": 64, "intermediate_size": 128, "num_attention_heads": 2}
        config = transformers.AutoConfig.for_model(
            kind,
            vocab_size=len(tokenizer),
            num_hidden_layers=2,
            initializer_range=0.1,
            **sizes | settings,
        )
        return transformers.AutoModel.from_config(config)

    def to_int8(model):
        return open_int8(model, lambda texts: split_windows(tokenizer, texts[:30], 128)[0])

    return SimpleNamespace(make=make, to_int8=to_int8)


@given(st.lists(st.text("ab ,.\x1c\xa0é中[SEP]", max_size=30), min_size=1), st.booleans())
def test_the_windows_are_the_tokenizers(tokenizer, texts, truncate):
    found, owners = split_windows(tokenizer, texts, 6, truncate)
    own = tokenizer(texts, truncation=True, max_length=6, return_overflowing_tokens=not truncate)
    assert found == own["input_ids"]
    assert list(owners) == list(own.get("overflow_to_sample_mapping", range(len(texts))))


def test_it_is_the_default_and_close_to_floats(trf, lantern, monkeypatch):
    fast = scores(trf(lantern))
    monkeypatch.setenv("SPACY_PROTO_INT8", "0")
    exact = scores(trf(lantern))
    assert 0 < abs(fast - exact).max() < 0.05
    assert (fast.argmax(1) == exact.argmax(1)).all()


def test_close_calls_are_made_in_floats(trf, lantern, monkeypatch):
    fast = scores(trf(lantern))
    margins = numpy.ptp(numpy.sort(fast)[:, -2:], axis=1)
    middle = numpy.sort(margins)[9:11].mean()
    monkeypatch.setattr(head, "_CLOSE_CALL", middle)
    mixed = scores(trf(lantern))
    monkeypatch.setenv("SPACY_PROTO_INT8", "0")
    expected = numpy.where(margins[:, None] < middle, scores(trf(lantern)), fast)
    assert mixed == pytest.approx(expected, abs=1.5e-4)
    assert (mixed != fast).any()


def test_a_vector_depends_on_no_batch_and_no_thread(trf, windows, monkeypatch):
    encode = int8_encoder(objects_of(trf), 128)
    monkeypatch.setattr(encoder, "_REMEMBERED_WINDOWS", 0)
    encode(windows[:1])
    alone = numpy.concatenate([encode([window]) for window in windows])
    run, used = encode._run, set()
    monkeypatch.setattr(encode, "_run", lambda keys: used.add(threading.get_ident()) or run(keys))
    for threads in (1, 3):
        monkeypatch.setattr(torch, "get_num_threads", lambda threads=threads: threads)
        used.clear()
        assert (encode(windows) == alone).all()
        assert len(used) == threads


def test_a_doc_is_encoded_while_the_next_is_read(trf, lantern, monkeypatch):
    texts = [lantern.replace(" the ", word) for word in (" one ", " each ")]
    encode, is_begun = int8_encoder(objects_of(trf), 128), threading.Event()
    run = encode._run
    monkeypatch.setattr(encode, "_run", lambda keys: is_begun.set() or run(keys))
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)

    def read():
        yield texts[0]
        assert is_begun.wait(30)
        yield from (texts[1], "")

    found = [scores(doc).tolist() for doc in trf.pipe(read())]
    encode._recent.clear()
    assert found == [scores(trf(text)).tolist() for text in (*texts, "")]


def test_an_error_in_another_thread_is_raised_for_the_caller(monkeypatch):
    monkeypatch.setattr(torch, "get_num_threads", lambda: 2)
    backlog, job = Backlog(), Job(lambda: 1 / 0)
    backlog.start([job])
    with pytest.raises(ZeroDivisionError):
        backlog.finish([job])


def test_a_window_is_remembered_for_a_while(small, windows, graphs, monkeypatch):
    monkeypatch.setattr(encoder, "_REMEMBERED_WINDOWS", 2)
    encode, encoded = small.to_int8(small.make()), []
    run = encode._run
    monkeypatch.setattr(encode, "_run", lambda keys: encoded.extend(keys) or run(keys))
    first, second, third = windows[:3]
    counts = []
    for batch in ([first, first, second], [first], [third], [first], [second]):
        encode(batch)
        counts.append(len(encoded))
    assert counts == [2, 2, 3, 3, 4]


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_the_graph_is_the_model(small, kind, tokenizer, windows, graphs, monkeypatch):
    model = small.make(kind)
    with torch.no_grad():  # outliers, as pretrained models have them
        model.encoder.layer[0].intermediate.dense.bias[3] = 25
        model.encoder.layer[0].attention.output.LayerNorm.weight[5] = 8
    monkeypatch.setattr(encoder, "_MOST_ERROR", 1)
    exact = predict_floats(
        SimpleNamespace(transformer=model, tokenizer=tokenizer), 512, False, windows
    )
    found = small.to_int8(model)(windows)
    assert error(found, exact) < 0.15
    monkeypatch.setattr(encoder, "_adds_in_16_bits", lambda: True)
    assert error(small.to_int8(model)(windows), exact) < 0.15


def test_a_graph_is_built_once_for_each_model(small, windows, graphs, monkeypatch):
    model = small.make()
    expected = small.to_int8(model)(windows)
    (path,) = graphs.iterdir()
    whole = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.delattr(encoder, "calibrate")
        assert (small.to_int8(small.make())(windows) == expected).all()
    for damaged in (b"", whole[: len(whole) // 2]):
        path.write_bytes(damaged)
        assert (small.to_int8(model)(windows) == expected).all()
        assert path.read_bytes() == whole
    model.encoder.layer[1].output.dense.bias.data[0] += 1
    assert (small.to_int8(model)(windows) != expected).any()
    assert len(list(graphs.iterdir())) == 2


def test_threads_that_start_together_build_one_graph(small, tokenizer, graphs, monkeypatch):
    objects = SimpleNamespace(transformer=small.make(), tokenizer=tokenizer)
    calibrate, calls = encoder.calibrate, []
    monkeypatch.setattr(encoder, "calibrate", lambda *given: calls.append(1) or calibrate(*given))
    with ThreadPoolExecutor(3) as threads:
        encoders = set(threads.map(int8_encoder, [objects] * 3, [128] * 3))
    assert (len(encoders), len(calls)) == (1, 1)


def test_a_cache_that_cannot_be_written_is_a_warning(small, windows, graphs):
    graphs.write_text("a file in the folder's place")
    with pytest.warns(UserWarning, match="SPACY_PROTO_CACHE"):
        assert small.to_int8(small.make())(windows).shape == (len(windows), 64)


def test_a_model_that_it_would_spoil_stays_in_floats(small, graphs, monkeypatch):
    assert small.to_int8(small.make(hidden_act="relu")) is None
    assert small.to_int8(small.make("electra")) is None
    monkeypatch.setattr(encoder, "_MOST_ERROR", 0.001)
    assert small.to_int8(small.make()) is None
    monkeypatch.delattr(encoder, "calibrate")
    assert small.to_int8(small.make()) is None


def test_training_leaves_no_stale_graph_in_use():
    nlp = spacy_proto.load("trf")
    model, rows = nlp.get_pipe("proto_encoder").model, [{"text": "Keys leak.", "label": "none"}]
    model.predict(["Keys leak."])
    assert int8_encoder(objects_of(nlp), 128)
    gold = rows_to_doc(nlp, "claims", rows)
    set_labels(gold, "claims", rows)
    nlp.update([Example(rows_to_doc(nlp, "claims", rows), gold)])
    assert int8_encoder(objects_of(nlp), 128) is None


@pytest.mark.parametrize(
    "change",
    [
        lambda model, layer: layer.weight[3, 9].add_(1),
        lambda model, layer: layer.weight.data.mul_(2),
        lambda model, layer: layer.weight.data[:, 77].zero_(),
        lambda model, layer: layer.bias.detach().numpy().put(5, 1),
        lambda model, layer: setattr(layer, "weight", torch.nn.Parameter(-layer.weight)),
        lambda model, layer: layer.load_state_dict(torch.nn.Linear(128, 64).state_dict()),
        lambda model, layer: model.embeddings.word_embeddings.weight.data[2000].zero_(),
        lambda model, layer: model.bfloat16(),
    ],
)
def test_other_changes_leave_no_stale_graph_in_use(small, tokenizer, change, monkeypatch):
    monkeypatch.setattr(encoder, "open_int8", lambda *given: len)
    model = small.make()
    objects = SimpleNamespace(transformer=model, tokenizer=tokenizer)
    assert int8_encoder(objects, 128) is len
    predict_floats(objects, 512, False, [[101, 102]])
    assert int8_encoder(objects, 128) is len
    with torch.no_grad():
        change(model, model.encoder.layer[1].output.dense)
    assert int8_encoder(objects, 128) is None


def test_onnx_runtime_reports_to_nobody(tmp_path):
    """With telemetry on, it writes an identifier and a queue of reports as it is imported."""
    environment = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "PATH": os.defpath}
    code = """
import os, sys
class Watch:
    def find_spec(self, name, *others):
        if name == "onnxruntime":
            assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
sys.meta_path.insert(0, Watch())
import spacy_proto.ml.int8.encoder
assert "onnxruntime" in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert not list(tmp_path.rglob("*onnxruntime*"))
