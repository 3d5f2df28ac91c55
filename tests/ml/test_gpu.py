"""The choice of a GPU, and the device of a model's inputs. Both are mocked: no GPU is needed."""

from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
import thinc.util
import torch

from spacy_proto.ml import gpu
from spacy_proto.ml.wrapper import wrap_scorer


@pytest.mark.parametrize(
    ("is_built", "gpus", "has_cupy", "message"),
    [
        (False, 0, True, "is for the CPU only"),
        (True, 0, True, "PyTorch finds 0"),
        (True, 1, False, "the extra 'gpu'"),
    ],
)
def test_what_a_gpu_lacks_is_a_usage_error(
    cli, examples, monkeypatch, is_built, gpus, has_cupy, message
):
    monkeypatch.setattr(torch.backends.cuda, "is_built", lambda: is_built)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
    monkeypatch.setattr(gpu, "prefer_gpu", lambda number: has_cupy)
    result = cli("analyze", examples / "lantern-protocol.txt", "--device", "cuda")
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.fixture
def elsewhere(monkeypatch):
    """Makes Thinc's default device another than the model's, as it is in a second thread."""
    monkeypatch.setattr(thinc.util, "get_torch_default_device", lambda: torch.device("meta"))


def test_a_head_predicts_on_its_own_device_in_any_thread(sm, lantern, request):
    def claims():
        doc = sm(lantern)
        return [sentence._.claim for sentence in doc.spans["sentences"]]

    expected = claims()
    request.getfixturevalue("elsewhere")
    with ThreadPoolExecutor() as threads:
        assert threads.submit(claims).result() == expected


def test_a_scorers_gradients_go_to_its_own_device(elsewhere):
    class Twice(torch.nn.Linear):
        def forward(self, inputs):
            return super().forward(inputs), super().forward(inputs)

    module = Twice(1, 1)
    outputs, backprop = wrap_scorer(lambda: module).initialize().begin_update(torch.ones(1, 1))
    backprop([numpy.ones_like(output) for output in outputs])
    assert module.bias.grad.item() == 2
