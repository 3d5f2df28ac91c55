"""Reads gold labels where a textcat or a spancat has them: `doc.cats` and span groups."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy.tokens import Doc

from spacy_proto.model.document import LABELLED_KINDS, PROSE_KINDS

from .. import store


class StockLabels(NamedTuple):
    """The scores of a whole Doc, and the start, end and label of each labelled span."""

    cats: dict[str, float]
    spans: list[tuple[int, int, str]]

    @property
    def names(self) -> set[str]:
        return {*self.cats, *(label for _, _, label in self.spans)}


def own_labels(doc: Doc, key: str) -> StockLabels:
    """What names its head: `doc.spans["claim"]` and `doc.cats["claim.LABEL"]`."""
    prefix = f"{key}."
    cats = {name.removeprefix(prefix): n for name, n in doc.cats.items() if name.startswith(prefix)}
    # Where the head has run, those only sum up its sentences.
    has_run = key in doc.spans or "encoder" in store.get(doc)
    return StockLabels({} if has_run else cats, list(_spans(doc, [key])))


def shared_labels(doc: Doc, groups: Iterable[str]) -> StockLabels:
    """What may be meant for any component: other `cats`, and the spans of some groups."""
    heads = tuple(f"{key}." for key in LABELLED_KINDS)
    cats = {name: score for name, score in doc.cats.items() if not name.startswith(heads)}
    return StockLabels(cats, [each for each in _spans(doc, groups) if each[2] not in PROSE_KINDS])


def _spans(doc: Doc, groups: Iterable[str]) -> Iterator[tuple[int, int, str]]:
    for group in groups:
        for span in doc.spans.get(group, ()):
            if span.label_:
                yield span.start_char, span.end_char, span.label_
