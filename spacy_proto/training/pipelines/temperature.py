"""Temperature scaling: makes each head's scores as sure as it is right on validation data."""

from collections.abc import Sequence

import numpy
from spacy.language import Language
from spacy.training import Example

from spacy_proto.pipeline.components.head import Head

_TEMPERATURES = numpy.geomspace(0.25, 4, 141)


def fit_temperatures(nlp: Language, examples: Sequence[Example]) -> dict[str, float]:
    """Set and return the temperature of each head that the examples have labels for."""
    docs = nlp.pipe(example.predicted for example in examples)
    examples = [Example(doc, each.reference) for doc, each in zip(docs, examples, strict=True)]
    temperatures = {}
    for name, head in nlp.pipeline:
        if isinstance(head, Head) and (labelled := head.labelled_logits(examples)):
            temperatures[name] = head.cfg["temperature"] = best_temperature(*labelled)
    return temperatures


def best_temperature(logits: numpy.ndarray, truths: numpy.ndarray) -> float:
    """Find the temperature with the least cross-entropy. Both arrays are (items, labels)."""
    scaled = logits[None] / _TEMPERATURES[:, None, None]
    log_scores = scaled - numpy.logaddexp.reduce(scaled, axis=2, keepdims=True)
    return round(float(_TEMPERATURES[(log_scores * truths).sum(axis=(1, 2)).argmax()]), 3)
