"""The training that resumes, and goes on from another pipeline's weights."""

import pytest
import spacy
import torch
from conftest import ROOT
from spacy.language import Language
from spacy.util import load_config
from transformers import (
    AutoModel,
    AutoTokenizer,
    BertConfig,
    GPT2Config,
    ModernBertConfig,
    ModernBertModel,
)

from spacy_proto.ml.transformer import TransformerEncoder
from spacy_proto.ml.weights import pinned
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.pipeline.loading import load_shipped
from spacy_proto.rows.docs import classify_rows
from spacy_proto.training.corpus.gold import labelled_docs, write_docs
from spacy_proto.training.pipelines import fit
from spacy_proto.training.pipelines.publish import write_shipped

ROWS = [
    {"text": "Logins are audited.", "label": "cybersecurity"},
    {"text": "Open the lid.", "label": "none"},
]


def config(name, folder, steps):
    write_docs(folder / "rows.spacy", labelled_docs(spacy.blank("en"), "claims", ROWS))
    overrides = {
        "paths.train": str(folder / "rows.spacy"),
        "paths.dev": str(folder / "rows.spacy"),
        "nlp.pipeline": ["proto_structure", "proto_encoder", "proto_claims"],
        "training.max_steps": steps,
    }
    return load_config(ROOT / "configs" / f"{name}.cfg", overrides)


def test_a_training_that_is_cut_off_resumes(tmp_path, monkeypatch):
    biases, update = [], Language.update

    def watched(nlp, *arguments, **options):
        biases.append(torch_module(nlp.get_pipe("proto_claims").model).output.bias.tolist())
        if len(biases) == 4:
            raise KeyboardInterrupt
        update(nlp, *arguments, **options)

    monkeypatch.setattr(Language, "update", watched)
    monkeypatch.setattr(fit, "_CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        fit.fit_pipeline(config("sm", tmp_path, 5), tmp_path / "out", None)
    fit.fit_pipeline(config("sm", tmp_path, 5), tmp_path / "out", None)
    assert len(biases) == 6
    assert biases[4] == biases[3] != biases[0]
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["model-best"]


def test_adapters_go_on_from_shipped_ones_and_ship_again(trf, tmp_path):
    fit.fit_pipeline(config("trf", tmp_path, 3), tmp_path, trf)
    write_shipped(spacy.load(tmp_path / "model-best"), {"name": "trf"}, tmp_path / "shipped")
    again = load_shipped(tmp_path / "shipped")
    before, after = (torch_module(nlp.get_pipe("proto_encoder").model) for nlp in (trf, again))
    torch.testing.assert_close(after.state_dict(), before.state_dict(), atol=0.003, rtol=0)
    assert [each["label"] for each in classify_rows(again, "claims", ROWS)] == [
        row["label"] for row in ROWS
    ]


def test_only_the_layers_above_the_frozen_ones_learn_from_the_mean_vector(tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(pinned("sentence-transformers/all-MiniLM-L6-v2"))
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    ModernBertModel(ModernBertConfig(num_hidden_layers=4, **sizes)).save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    model = TransformerEncoder(str(tmp_path), 4, 32, 200, False, 0.0, False, 2, "mean", 3).build()
    transformer = torch_module(model.initialize())
    texts = ["The lamp is lit.", "So.", "It is lit and it is warm."]
    with torch.no_grad():
        states = transformer(torch.tensor([tokenizer.encode(texts[1])])).last_hidden_state
    alone = model.predict(texts)
    assert alone[1] == pytest.approx(states[0].mean(0).numpy(), abs=1e-4)

    packed, backprop = model.begin_update(texts)
    backprop(packed)
    assert packed == pytest.approx(alone, abs=1e-4)
    learning = [name for name, each in transformer.named_parameters() if each.grad is not None]
    assert learning
    assert all(name.startswith("layers.2.") for name in learning)


@pytest.mark.parametrize(("kind", "pooling"), [(BertConfig, "pooler"), (GPT2Config, "last")])
def test_a_pooled_vector_is_that_of_the_text_alone(kind, pooling, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(pinned("sentence-transformers/all-MiniLM-L6-v2"))
    stock = AutoModel.from_config(kind(hidden_size=8, num_attention_heads=2, num_hidden_layers=1))
    stock.eval().save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    model = TransformerEncoder(str(tmp_path), 0, 32, 200, False, 0.0, False, 0, pooling).build()
    texts = ["The lamp is lit.", "So."]
    with torch.no_grad():
        alone = stock(torch.tensor([tokenizer.encode(texts[1])]))
    wanted = alone.pooler_output[0] if pooling == "pooler" else alone.last_hidden_state[0, -1]
    assert model.initialize().predict(texts)[1] == pytest.approx(wanted.numpy(), abs=1e-4)
    assert model.begin_update(texts)[0][1] == pytest.approx(wanted.numpy(), abs=1e-4)
