"""The base of the components that work by rules, and have no weights."""

from collections.abc import Hashable, Iterable
from typing import Any, ClassVar

from spacy.pipeline import Pipe
from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from .. import store


class RulePipe(Pipe):
    _score_prefix: ClassVar[str]

    def __init__(self, name: str) -> None:
        self.name = name

    def _found(self, doc: Doc) -> set[Hashable]:
        """What the component has found in a Doc. Each is right only if the gold Doc has it too."""
        raise NotImplementedError

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        """Precision, recall and F1. Given rows do not count."""
        score = PRFScore()
        for example in examples:
            gold = store.get(example.reference)
            if gold and not gold["given"]:
                score.score_set(self._found(example.predicted), self._found(example.reference))
        figures = score.to_dict().items()
        return {f"{self._score_prefix}_{key}": value if score else None for key, value in figures}
