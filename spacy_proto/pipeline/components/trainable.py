"""What the encoder and the heads share: a versioned saved form."""

from pathlib import Path
from typing import Any, Self

from spacy.pipeline import TrainablePipe
from spacy.vocab import Vocab
from thinc.api import Model

from spacy_proto.errors import ModelError
from spacy_proto.ml.wrapper import torch_module

FORMAT = 1


class VersionedPipe(TrainablePipe):
    def __init__(self, vocab: Vocab, model: Model, name: str) -> None:
        super().__init__(vocab, model, name, format=FORMAT)

    def from_disk(self, path: str | Path, *, exclude: Any = ()) -> Self:
        super().from_disk(path, exclude=exclude)
        return self._checked()

    def from_bytes(self, bytes_data: bytes, *, exclude: Any = ()) -> Self:
        super().from_bytes(bytes_data, exclude=exclude)
        return self._checked()

    def _checked(self) -> Self:
        if self.cfg["format"] > FORMAT:
            raise ModelError(
                f"{self.name} was saved in format {self.cfg['format']}, and this version of "
                f"spacy-proto reads up to {FORMAT}. Upgrade spacy-proto."
            )
        return self

    def _require_weights(self) -> None:
        if torch_module(self.model) is None:
            raise ValueError(
                f"{self.name} has no weights. Train it, or take the trained one with "
                f"nlp.add_pipe({self.name!r}, source=spacy_proto.load())."
            )
