"""Trains a run's encoder and one head on rows, by epochs as the papers do, and in folds."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil, inf, log
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import srsly
import torch
from spacy.language import Language
from spacy.training import Example
from spacy.util import fix_random_seed, load_model_from_config, minibatch

from spacy_proto.ml.optimizing import rate_share
from spacy_proto.ml.wrapper import torch_module
from spacy_proto.rows.docs import classify_rows
from spacy_proto.rows.tasks import TASKS

from ..corpus.gold import labelled_docs
from ..corpus.references import Row
from ..corpus.splits import Fold
from ..scoring.baseline import BASELINES
from .experiment import Result, Run, SavedRuns

_WARMUP_SHARE = 0.1
# Scores have four digits, and the loss of a score of 0 would be infinite.
_LEAST_SCORE = 1e-4


class Trainer:
    def __init__(self, run: Run, task: str, rows: Sequence[Row], labels: Sequence[str]) -> None:
        self._run, self._task = run, task
        fix_random_seed(run.seed)
        config = run.config.copy()
        names = ["proto_encoder", TASKS[task].component]
        config["nlp"]["pipeline"] = names
        config["components"] = {name: config["components"][name] for name in names}
        self.peak_rate = config["training"]["optimizer"]["learn_rate"]["initial_rate"]
        config["training"]["optimizer"]["learn_rate"] = self.peak_rate
        self.nlp: Language = load_model_from_config(config, auto_fill=True)
        self._pipes: list[Any] = [pipe for _, pipe in self.nlp.pipeline]
        docs = list(labelled_docs(self.nlp, task, rows, size=1))
        self._examples = [Example(doc, doc) for doc in docs]
        self._initialize(labels)
        self._optimizer: Any = self.nlp.create_optimizer()
        self._shuffler = Random(run.seed)
        if run.frozen:
            # One encoding for all epochs, so that each text is encoded once.
            encoder = self._pipes[0]
            encoder.set_annotations(docs, encoder.predict(docs))

    def _initialize(self, labels: Sequence[str]) -> None:
        encoder, head = self._pipes
        encoder.initialize(lambda: self._examples, nlp=self.nlp)
        with TemporaryDirectory() as folder:
            path = Path(folder, "knowledge_base.json")
            srsly.write_json(path, {"entities": [{"id": label} for label in labels]})
            known = {"knowledge_base": str(path)} if self._task == "fields" else {"labels": labels}
            head.initialize(lambda: self._examples, nlp=self.nlp, **known)

    def start_from(self, other: "Trainer") -> None:
        """Copy the other's networks, but keep the n-gram vote that was fitted on these rows."""
        for ours, theirs in zip(self._modules(), other._modules(), strict=True):
            state = theirs.state_dict()
            networks = {key: state[key] for key in state if not key.startswith("vote.")}
            ours.load_state_dict(networks, strict=False)

    def _modules(self) -> list[torch.nn.Module]:
        return [torch_module(pipe.model) for pipe in self._pipes]

    def batches(self) -> Iterator[list[Example]]:
        """Draw the batches of one epoch."""
        self._shuffler.shuffle(self._examples)
        return minibatch(self._examples, self._run.batch_size)

    def step(self, batch: list[Example], rate: float) -> float:
        """Learn from one batch, and return the head's loss."""
        self._optimizer.learn_rate = rate
        learning = self._pipes[1:] if self._run.frozen else self._pipes
        losses: dict[str, float] = {}
        for pipe in learning:
            pipe.update(batch, losses=losses)
        for pipe in learning:
            pipe.finish_update(self._optimizer)
        return losses[learning[-1].name]

    def classify(self, rows: Sequence[Row]) -> list[Row]:
        return list(classify_rows(self.nlp, self._task, rows))

    def fit(self) -> None:
        """Train for the run's epochs. The last weights stay, so nothing is chosen on other rows."""
        steps = self._run.epochs * ceil(len(self._examples) / self._run.batch_size)
        batches = (batch for _ in range(self._run.epochs) for batch in self.batches())
        for step, batch in enumerate(batches):
            self.step(batch, self.peak_rate * rate_share(step, steps, _WARMUP_SHARE))

    def fit_until_no_gain(self, validation: Sequence[Row], rate: float) -> list[dict[str, float]]:
        """Halve the rate on a plateau, and stop early. Return each epoch's rate and loss."""
        run = self._run
        history: list[dict[str, float]] = []
        lowest, stale, best = inf, 0, []
        while len(history) < run.epochs and stale < run.patience:
            for batch in self.batches():
                self.step(batch, rate)
            loss = self._loss(validation)
            history.append({"rate": rate, "validation_loss": round(loss, 4)})
            stale = 0 if loss < lowest else stale + 1
            if not stale:
                lowest, best = loss, [(each, each.detach().clone()) for each in self._learnt()]
            elif run.plateau and stale % run.plateau == 0:
                rate /= 2
        for parameter, weights in best:
            parameter.data.copy_(weights)
        return history

    def _learnt(self) -> list[torch.nn.Parameter]:
        modules = self._modules()[1:] if self._run.frozen else self._modules()
        return [each for module in modules for each in module.parameters() if each.requires_grad]

    def _loss(self, rows: Sequence[Row]) -> float:
        pairs = zip(rows, self.classify(rows), strict=True)
        scores = [max(found["scores"][row["label"]], _LEAST_SCORE) for row, found in pairs]
        return -sum(map(log, scores)) / len(rows)


class WarmStart(NamedTuple):
    """An earlier training that each fold goes on from, and the data that identifies it."""

    data: object
    train: Callable[[], Trainer]


def cross_validate(
    run: Run, task: str, folds: Sequence[Fold], saved: SavedRuns, start: WarmStart | None = None
) -> list[str]:
    """Train on each fold, and return the label found for each test row."""
    labels = sorted({row["label"] for fold in folds for row in [*fold.training, *fold.test]})

    def compute(fold: Fold) -> Result:
        if run.baseline:
            return {"found": BASELINES[run.baseline](fold.training)(fold.test)}
        earlier = start and start.train()  # first, as it sets the seed too
        trainer = Trainer(run, task, fold.training, labels)
        if earlier:
            trainer.start_from(earlier)
        trainer.fit()
        return {"found": trainer.classify(fold.test)}

    results = []
    for number, fold in enumerate(folds, 1):
        results.append(saved.result(run, [fold, start and start.data], partial(compute, fold)))
        print(f"{run.name}: fold {number} of {len(folds)}, {results[-1]['seconds']:.0f} s")
    return [each["label"] for result in results for each in result["found"]]
