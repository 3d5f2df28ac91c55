"""What the trainable components share: a versioned saved form, and the frame of `update`."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, Self

from spacy.pipeline import TrainablePipe
from spacy.training import Example, validate_examples
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer

from spacy_proto.errors import check_format
from spacy_proto.ml.wrapper import torch_module

FORMAT = 1
# The keys of `cfg` that tell of one set of weights, and that a saved `cfg` may lack.
_OF_THE_WEIGHTS = ("identity", "encoder", "untaught", "outdated", "temperature")

GetExamples = Callable[[], Iterable[Example]]


class VersionedPipe(TrainablePipe):
    def __init__(self, vocab: Vocab, model: Model, name: str) -> None:
        super().__init__(vocab, model, name, format=FORMAT)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from a batch. `drop` is unused, since dropout is the architecture's own."""
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        self._require_weights()
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if self._backprop(examples, losses) and sgd:
            self.finish_update(sgd)
        return losses

    def _backprop(self, examples: list[Example], losses: dict[str, float]) -> bool:
        """Gather gradients and add to `losses`. False says that no step is to be taken."""
        raise NotImplementedError

    def from_disk(self, path: str | Path, *, exclude: Any = ()) -> Self:
        self._forget_weights()
        super().from_disk(path, exclude=exclude)
        check_format(self.name, self.cfg["format"], FORMAT)
        return self

    def from_bytes(self, bytes_data: bytes, *, exclude: Any = ()) -> Self:
        self._forget_weights()
        super().from_bytes(bytes_data, exclude=exclude)
        check_format(self.name, self.cfg["format"], FORMAT)
        return self

    def _forget_weights(self) -> None:
        for key in _OF_THE_WEIGHTS:
            self.cfg.pop(key, None)

    def _require_weights(self) -> None:
        if torch_module(self.model) is None:
            raise ValueError(
                f"{self.name} has no weights. Train it, or take the trained one with "
                f"nlp.add_pipe({self.name!r}, source=spacy_proto.load())."
            )
