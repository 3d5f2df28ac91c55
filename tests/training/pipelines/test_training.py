"""The components learn, by spaCy's own means."""

import json
import re

import numpy
import pytest
import spacy
import torch
from conftest import ROOT
from spacy.cli import app as spacy_app
from spacy.cli.train import train
from spacy.tokens import DocBin
from spacy.training import Example
from spacy.util import fix_random_seed, registry
from typer.testing import CliRunner

import spacy_proto
from spacy_proto.ml.batches import batch_by_length
from spacy_proto.ml.transformer import TransformerEncoder
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.pipeline.loading import load_shipped
from spacy_proto.rows.docs import classify_rows
from spacy_proto.training.__main__ import app
from spacy_proto.training.corpus.gold import labelled_docs, read_examples, write_docs
from spacy_proto.training.pipelines.publish import write_shipped

ROWS = {
    "fields": [
        {"name": "Size", "description": "Octets that follow.", "label": "length"},
        {"name": "Sum", "label": "checksum"},
    ],
    "claims": [
        {"text": "Logins are audited.", "label": "cybersecurity"},
        {"text": "Open the lid.", "label": "none"},
    ],
    "security": [
        {"text": "A forged reply is accepted.", "label": "security"},
        {"text": "Tables are numbered.", "label": "non_security"},
    ],
}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    for task, rows in ROWS.items():
        write_docs(folder / f"{task}.spacy", labelled_docs(spacy.blank("en"), task, rows))
    return folder


def read(path, nlp):
    return list(registry.readers.get("spacy_proto.Corpus.v1")(path)(nlp))


def pipeline(*names):
    fix_random_seed(0)
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(f"proto_{name}")
    return nlp


def weights(nlp, name):
    state = torch_module(nlp.get_pipe(name).model).state_dict()
    return {key: value.clone() for key, value in state.items()}


@pytest.mark.parametrize("name", ["sm", "trf"])
def test_spacy_train_learns_and_the_result_ships(name, corpus, tmp_path):
    overrides = {
        "paths.train": str(corpus),
        "paths.dev": str(corpus),
        "training.max_steps": 40,
        "training.eval_frequency": 40,
        "training.optimizer.learn_rate.warmup_steps": 2,
        "training.optimizer.learn_rate.total_steps": 40,
    }
    train(ROOT / "configs" / f"{name}.cfg", tmp_path, overrides=overrides)
    nlp = spacy.load(tmp_path / "model-last")
    scores = nlp.evaluate(read(corpus, nlp))
    assert (scores["link_acc"], scores["claim_acc"], scores["security_acc"]) == (1, 1, 1)

    write_shipped(nlp, {"name": name}, tmp_path / "shipped")
    shipped = load_shipped(tmp_path / "shipped")
    for task, rows in ROWS.items():
        results = zip(
            classify_rows(shipped, task, rows), classify_rows(nlp, task, rows), strict=True
        )
        for compact, whole in results:
            assert compact["scores"] == pytest.approx(whole["scores"], abs=0.01)


@pytest.mark.parametrize("rank", [0, 4])
@pytest.mark.parametrize("head", ["linker", "claims", "security"])
def test_each_heads_gradient_reaches_the_transformer(corpus, head, rank):
    nlp = pipeline("structure", "fields")
    model = {"@architectures": "spacy_proto.TransformerEncoder.v1", "adapter_rank": rank}
    nlp.add_pipe("proto_encoder", config={"model": model})
    nlp.add_pipe(f"proto_{head}")
    examples = read(corpus, nlp)
    optimizer = nlp.initialize(lambda: examples)
    before = weights(nlp, "proto_encoder")
    for _ in range(2):
        nlp.update(examples, sgd=optimizer, annotates=["proto_encoder"])
    after = weights(nlp, "proto_encoder")
    assert after.keys() == before.keys()
    changed = {key for key in before if not torch.equal(before[key], after[key])}
    assert "encoder.layer.0.attention.self.query.weight" in changed
    assert ("embeddings.word_embeddings.weight" in changed) == (rank == 0)


def test_the_gradient_is_that_of_the_loss(corpus):
    nlp = pipeline("structure", "encoder")
    head = nlp.add_pipe("proto_claims", config={"balance": 0.5})
    examples = read(corpus, nlp)
    nlp.initialize(lambda: examples)
    head.cfg["frequencies"]["none"] = 9
    logits = numpy.random.default_rng(0).normal(size=(2, 4)).astype("float32")
    loss, gradient = head.get_loss(examples, logits)
    for index in numpy.ndindex(logits.shape):
        moved = logits.copy()
        moved[index] += 0.01
        slope = (head.get_loss(examples, moved)[0] - loss) / 0.01
        assert slope == pytest.approx(gradient[index], abs=0.005)


def test_corrected_documents_train_own_labels_over_a_frozen_encoder(sm, lantern, tmp_path):
    gold = sm(lantern)
    for sentence in gold.spans["sentences"]:
        sentence._.security = "rule" if sentence._.modality else "prose"
    DocBin(docs=[gold], store_user_data=True).to_disk(tmp_path / "gold.spacy")
    nlp = pipeline("structure", "fields")
    nlp.add_pipe("proto_encoder", source=sm)
    head = nlp.add_pipe("proto_security")
    (example,) = read(tmp_path / "gold.spacy", nlp)
    assert [token.text for token in example.x] == [token.text for token in gold]
    assert not any(span.kb_id_ for span in example.x.spans["fields"])

    head.initialize(lambda: [example], nlp=nlp)
    before, optimizer = weights(nlp, "proto_encoder"), nlp.create_optimizer()
    optimizer.learn_rate = 0.05
    frozen = ["proto_encoder"]
    with pytest.raises(ValueError, match="annotating_components"):
        nlp.update([example], sgd=optimizer, exclude=frozen)
    for _ in range(100):
        nlp.update([example], sgd=optimizer, exclude=frozen, annotates=frozen)
    assert head.labels == ("prose", "rule")
    assert nlp.evaluate([example])["security_acc"] == 1
    assert all(torch.equal(before[key], value) for key, value in weights(nlp, frozen[0]).items())


def test_a_corrected_kb_id_is_the_gold_category(sm, lantern):
    gold = sm(lantern)
    first = gold.spans["fields"][0]
    first.kb_id_ = "count"
    gold.spans["fields"][0] = first
    assert sm.evaluate([Example(sm.make_doc(lantern), gold)])["link_acc"] == pytest.approx(8 / 9)


def test_a_category_outside_the_knowledge_base_is_refused(tmp_path):
    nlp = pipeline("structure", "fields", "encoder", "linker")
    path = tmp_path / "gold.spacy"
    write_docs(path, labelled_docs(nlp, "fields", [{"name": "Hue", "label": "colour"}]))
    with pytest.raises(ValueError, match="does not know: colour"):
        nlp.initialize(lambda: read(path, nlp))
    (tmp_path / "kb.json").write_text(
        '{"schema": 1, "entities": [{"id": "colour"}, {"id": "size"}]}'
    )
    settings = {"knowledge_base": str(tmp_path / "kb.json")}
    nlp.config["initialize"]["components"]["proto_linker"] = settings
    nlp.initialize(lambda: read(path, nlp))
    assert sorted(nlp.get_pipe("proto_linker").kb.get_entity_strings()) == ["colour", "size"]


def test_gold_without_user_data_is_refused(rules, lantern, tmp_path):
    DocBin(docs=[rules(lantern)]).to_disk(tmp_path / "gold.spacy")
    with pytest.raises(ValueError, match="store_user_data=True"):
        read(tmp_path / "gold.spacy", rules)


def test_a_text_has_the_same_vector_in_any_company(trained):
    model = trained.get_pipe("proto_encoder").model
    texts = ["Keys are rotated daily.", "", "A far longer sentence, " * 60, "Short."]
    alone = numpy.vstack([model.predict([text]) for text in texts])
    numpy.testing.assert_allclose(model.predict(texts), alone, atol=1e-4)


def test_batches_hold_every_text_once_within_the_budget():
    lengths = numpy.random.default_rng(0).integers(2, 129, 500).tolist()
    batches = list(batch_by_length(lengths, 512))
    assert sorted(index for batch in batches for index in batch) == list(range(500))
    assert all(len(batch) * max(lengths[index] for index in batch) <= 512 for batch in batches)


def test_a_head_that_learnt_nothing_says_so():
    nlp = pipeline("structure", "encoder", "claims")
    nlp.initialize()
    with pytest.warns(UserWarning, match="proto_claims has learnt from no labels"):
        nlp("Open the lid.")


def test_the_stock_corpus_reader_gives_the_same_scores(sm, corpus):
    stock, ours = sm.evaluate(spacy.training.Corpus(corpus)(sm)), sm.evaluate(read(corpus, sm))
    assert stock["cats_f_per_type"] == ours["cats_f_per_type"]
    assert {"link.length", "claim.none", "security.security"} < set(stock["cats_f_per_type"])


def test_a_shipped_pipeline_goes_on_learning(corpus):
    nlp = spacy_proto.load()
    before = weights(nlp, "proto_claims")["output.bias"]
    nlp.update(read(corpus, nlp), sgd=nlp.resume_training())
    assert not torch.equal(weights(nlp, "proto_claims")["output.bias"], before)


def test_rows_are_converted_and_scored(tmp_path):
    rows, gold = tmp_path / "rows.csv", str(tmp_path / "gold.spacy")
    rows.write_text("Text;Label\nWeight: 450 g;device\nWeight: 460 g;generic\n")
    assert (
        "1 device, 1 generic"
        in CliRunner().invoke(app, ["convert", "claims", str(rows), gold]).stdout
    )
    scores = json.loads(CliRunner().invoke(app, ["score", "sm", gold]).stdout)
    assert (scores["claim_acc"], scores["claim_binary_acc"]) == (0.5, 1)


@pytest.mark.parametrize("writer", ["ours", "spacy"])
def test_own_labels_go_from_rows_through_spacys_commands(writer, cli, examples, tmp_path):
    def run(commands, line):
        result = CliRunner().invoke(commands, line.split(), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    rows = "Logins lock.,SEC\nIt has two power inputs. Both work.,FEAT\nMount it,OTHER\n"
    (tmp_path / "rows.csv").write_text(f"text,label\n{rows}")
    run(app, "convert claims rows.csv gold.spacy")
    paths = "config.cfg --paths.train gold.spacy --paths.dev gold.spacy -o out"
    if writer == "ours":
        run(app, "config claims --steps 10")
    else:
        run(spacy_app, "init config config.cfg -p proto_structure,proto_encoder,proto_claims")
        paths += " --training.max_steps 40 --training.batcher.size.start 1"
        paths += " --components.proto_encoder.model.rows 256 --training.optimizer.learn_rate 0.01"
        paths += " --training.eval_frequency 40"
    run(spacy_app, f"train {paths}")
    assert re.search(
        r"claim\.FEAT( +100\.00){3}", run(spacy_app, "evaluate out/model-last gold.spacy")
    )
    table = cli("analyze", examples / "lantern-gateway.pdf", "--model", "out/model-last").stdout
    assert all(f"Claim: {label} (" in table for label in ("SEC", "FEAT", "OTHER"))
    nlp, text = spacy.load("out/model-last"), "The lid is blue."
    before = nlp(text).cats
    nlp.update([Example.from_dict(nlp.make_doc(text), {"cats": {"SEC": 1.0}})])
    assert nlp(text).cats != before


def test_an_ngram_vote_is_fitted_when_the_head_is_initialised(tmp_path):
    rows = [{"text": f"The {noun} is {word}.", "label": label}
            for noun in ("case", "lid", "port")
            for word, label in (("sealed", "device"), ("superb", "generic"))]  # fmt: skip
    write_docs(tmp_path / "rows.spacy", labelled_docs(spacy.blank("en"), "claims", rows))
    nlp = spacy.blank("en")
    nlp.add_pipe("proto_structure")
    nlp.add_pipe("proto_encoder")
    nlp.add_pipe("proto_claims", config={"model": {"ngram_weight": 50.0}})
    nlp.initialize(lambda: read_examples(tmp_path / "rows.spacy", 0, nlp))
    nlp.update(list(read_examples(tmp_path / "rows.spacy", 0, nlp)))
    again = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    doc = again("A sealed box. A superb box.")
    assert [sentence._.claim.label for sentence in doc.spans["sentences"]] == ["device", "generic"]


def test_texts_packed_for_training_get_the_vectors_that_they_get_alone():
    name = "sentence-transformers/all-MiniLM-L6-v2"
    model = TransformerEncoder(name, 4, 32, 200, False, dropout=0.0, truncate=False).build()
    model.initialize()
    texts = ["", *(" ".join(["The lamp is lit."] * count) for count in (1, 9, 2, 3, 20, 1))]
    alone = model.predict(texts)
    assert model.begin_update(texts)[0] == pytest.approx(alone, abs=1e-4)
