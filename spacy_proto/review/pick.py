"""Chooses the rows that are most worth a person's time."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from spacy_proto.rows.files import Row

from .row_identity import is_empty, row_id


class Candidate(NamedTuple):
    """A row, which may have a person's `given_label`, and the model's scores for it."""

    row: Row
    scores: dict[str, float]

    @property
    def margin(self) -> float:
        """By how much the given label, or else the model's own, beats its best rival.

        It is near zero where the model is unsure, and below zero where it disagrees.
        """
        given = self.row.get("given_label")
        held = given if given in self.scores else max(self.scores, key=self.scores.__getitem__)
        rival = max((score for label, score in self.scores.items() if label != held), default=0)
        return self.scores[held] - rival

    @property
    def disagrees(self) -> bool:
        return self.margin < 0


class Picked(NamedTuple):
    chosen: list[Candidate]
    eligible: int
    passed_over: Counter[str]


def pick(
    task: str,
    candidates: Iterable[Candidate],
    limit: int,
    only: str | None = None,  # "disagreements" or "unsure"
    seen: Container[str] = (),
) -> Picked:
    """Pick the rows that the model doubts most, each once, without those whose id is `seen`."""
    distinct: dict[str, Candidate] = {}
    passed_over: Counter[str] = Counter()
    for candidate in sorted(candidates, key=lambda each: each.margin):
        identity = row_id(task, candidate.row)
        if is_empty(task, candidate.row):
            passed_over["empty"] += 1
        elif identity in seen:
            passed_over["already reviewed"] += 1
        elif identity in distinct:
            passed_over["repeated"] += 1
        else:
            distinct[identity] = candidate
    eligible = [
        each for each in distinct.values() if not only or each.disagrees == (only != "unsure")
    ]
    return Picked(eligible[:limit], len(distinct), passed_over)
