"""Fits each head's scores to validation data: how sure it is, and how often it gives a label."""

from collections.abc import Sequence

import numpy
import torch
from spacy.language import Language
from spacy.training import Example

from spacy_proto.ml.optimizing import minimize
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.pipeline.components.head import Head

_TEMPERATURES = numpy.geomspace(0.25, 4, 141)
# How far a label's logit is expected to be off. A few rows then move it little.
_USUAL_SHIFT = 0.3


def calibrate_heads(
    nlp: Language, examples: Sequence[Example], shifts: bool = False
) -> dict[str, float]:
    """Set and return the temperature of each head that the examples have labels for.

    `shifts` also moves each label's logit, and so may change answers. Training rows are picked
    for being rare or hard, so their labels' shares are not those of real documents.
    """
    heads = {name: pipe for name, pipe in nlp.pipeline if isinstance(pipe, Head)}
    docs = nlp.pipe((example.predicted for example in examples), disable=list(heads))
    examples = [Example(doc, each.reference) for doc, each in zip(docs, examples, strict=True)]
    temperatures = {}
    for name, head in heads.items():
        if labelled := head.labelled_logits(examples):
            logits, truths = labelled
            if shifts:
                logits = logits + (moves := best_shifts(logits, truths))
                torch_module(head.model).shift(torch.from_numpy(moves))
            temperatures[name] = head.cfg["temperature"] = best_temperature(logits, truths)
    return temperatures


def best_temperature(logits: numpy.ndarray, truths: numpy.ndarray) -> float:
    """Find the temperature with the least cross-entropy. Both arrays are (items, labels)."""
    scaled = logits[None] / _TEMPERATURES[:, None, None]
    log_scores = scaled - numpy.logaddexp.reduce(scaled, axis=2, keepdims=True)
    return round(float(_TEMPERATURES[(log_scores * truths).sum(axis=(1, 2)).argmax()]), 3)


def best_shifts(logits: numpy.ndarray, truths: numpy.ndarray) -> numpy.ndarray:
    """Find what to add to each label's logit for the least cross-entropy."""
    temperature = best_temperature(logits, truths)
    scaled, wanted = torch.tensor(logits / temperature), torch.tensor(truths)
    shifts = scaled.new_zeros(logits.shape[1], requires_grad=True)

    def loss() -> torch.Tensor:
        misfit = -(wanted * (scaled + shifts).log_softmax(1)).sum()
        return misfit + (shifts / _USUAL_SHIFT).square().sum() / 2

    minimize(loss, [shifts])
    return shifts.detach().numpy() * temperature
