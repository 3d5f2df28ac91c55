"""The ways to sum up a passage, and what each gives."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from spacy_proto.text.lead_ins import with_lead_ins

from .passage import PassageSentence, SummaryPassage

Method = Literal["builtin", "extractive", "abstractive"]
Choose = Callable[[SummaryPassage, int], list[PassageSentence]]

DEFAULT_MODELS = {
    "extractive": "sentence-transformers/all-MiniLM-L6-v2",
    "abstractive": "google-t5/t5-small",
}


class Draft(NamedTuple):
    """A summary without its places: either the passage's own sentences, or generated ones."""

    quoted: Sequence[PassageSentence] = ()
    generated: Sequence[str] = ()
    shortened: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.generated) or joined(self.quoted)


def joined(sentences: Iterable[PassageSentence]) -> str:
    return " ".join(with_lead_ins((each.lead_in, each.text) for each in sentences))


def model_of(method: Method, model: str | None) -> str | None:
    """The name of the pretrained model that a method uses, if any."""
    if method == "builtin" and model:
        raise ValueError('A model for summaries needs the method "extractive" or "abstractive".')
    if method != "builtin" and method not in DEFAULT_MODELS:
        raise ValueError(f'The method is "builtin", "extractive" or "abstractive", not "{method}".')
    return model or DEFAULT_MODELS.get(method)
