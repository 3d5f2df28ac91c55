"""Trains `proto_summary` on RFCs. Each is read once, as whole Docs would be slow to go round."""

from collections.abc import Iterator
from math import ceil
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any

from spacy.language import Language
from spacy.util import fix_random_seed, load_config, load_model_from_config, minibatch

from spacy_proto.summaries.passage import Passage
from spacy_proto.summaries.words import shared_words

from ..corpus.build import Paths
from .abstracts import abstracts_of, introduction


def train_summary(path: Path, paths: Paths) -> Language:
    config = load_config(path, interpolate=True)
    settings = config["training"]
    fix_random_seed(settings["seed"])
    nlp = load_model_from_config(config, auto_fill=True)
    optimizer = nlp.initialize()
    pipe: Any = nlp.get_pipe("proto_summary")
    lessons = [
        lesson
        for passage, reference in abstracts_of(paths, "train")
        for view in _views(passage)
        if (lesson := pipe._lesson(view, reference))
    ]
    steps, size = settings["max_steps"], settings["batcher"]["size"]
    shuffler = Random(settings["seed"])
    epochs = range(ceil(steps * size / len(lessons)))
    drawn = [lesson for _ in epochs for lesson in shuffler.sample(lessons, len(lessons))]
    for batch in minibatch(drawn[: steps * size], size):
        pipe._learn(batch)
        pipe.finish_update(optimizer)
        optimizer.step_schedules()
    score = mean(
        shared_words(" ".join(each.text for each in pipe._choose(passage, pipe._wanted)), reference)
        for passage, reference in abstracts_of(paths, "dev")
    )
    print(f"summary_f on the validation RFCs: {score:.4f}")
    nlp.meta["performance"] = {"summary_f": score}
    return nlp


def _views(passage: Passage) -> Iterator[Passage]:
    """The whole RFC; and its introduction under no heading, which stands for any section."""
    yield passage
    own = [each for each in introduction(passage) if each.heading == each.chapter]
    yield Passage(passage.title, [each._replace(heading="", chapter="") for each in own])
