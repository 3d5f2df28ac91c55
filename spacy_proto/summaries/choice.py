"""Picks the sentences that together best cover the words that a summary is expected to have."""

from collections.abc import Sequence
from typing import Any

import numpy

from . import patterns
from .features import MOST_REPEATS, Features
from .passage import PassageSentence

# The scores are of abstracts, which have about this many sentences. Beyond that, a measure that
# rewards their length would pick the shortest sentences left.
_ABSTRACT_SENTENCES = 4
# The words of an abstract that are in no candidate.
_UNSEEN_WORDS = 10
_OWN_SCORE_WEIGHT = 0.03
_ORPHAN_PENALTY = 0.025  # for "However, ..." without the sentence before it
# An RFC opens with background, but a clause or a paragraph with its subject.
_OPENING_BONUS = 0.04
# Once the subject is covered, the measure would fill up with short details from deep clauses.
_DEPTH_PENALTY = 0.012
_SHORTNESS_PENALTY = 0.02
_SHORT_SENTENCE = 13
_MOST_OVERLAP = 0.7


def choose(features: Features, scores: Any, word_scores: Any, wanted: int) -> list[PassageSentence]:
    """Pick up to `wanted` sentences that are no near repeats, in the document's order.

    `scores` is (candidates,). `word_scores` is (words, repeats): how likely a summary is to have
    the word once, twice and so on.
    """
    chooser = _Chooser(features, scores, word_scores)
    # Nothing sums a document up better than its authors' own abstract.
    abstract = numpy.array([each.heading.lower() == "abstract" for each in features.candidates])

    def pick(kept: list[int], allowed: Any) -> list[int]:
        chosen = chooser.extend(kept, wanted, allowed & abstract)
        return sorted(chooser.extend(chosen, wanted, allowed & ~abstract))

    candidates = features.candidates
    is_item = numpy.array([each.kind == "bullet" or bool(each.lead_in) for each in candidates])
    order = numpy.arange(len(candidates))
    chosen = pick([], order >= 0)
    if chosen and is_item[first := chosen[0]]:
        # Another sentence opens, if one stands before the item or nothing leads into that.
        may_open = ~is_item & (order < first if candidates[first].lead_in else True)
        if opener := chooser.extend([], 1, may_open):
            chosen = pick(opener, ~is_item | (order > opener[0]))
    return [candidates[index] for index in chosen]


class _Chooser:
    def __init__(self, features: Features, scores: Any, word_scores: Any) -> None:
        self._counts, self._scores = features.counts.astype(int), scores
        self._expected_length = word_scores.sum() + _UNSEEN_WORDS
        self._matches = numpy.pad(word_scores.cumsum(1), ((0, 0), (1, 0)))
        has = (features.counts > 0).astype("float32")
        sizes = has.sum(1)
        self._overlaps = has @ has.T / numpy.sqrt(numpy.outer(sizes, sizes))
        candidates = features.candidates
        self._leans = numpy.array([bool(patterns.NEEDS_PREVIOUS.match(c.text)) for c in candidates])
        depths = numpy.array([(each.section or "").count(".") for each in candidates])
        is_short = self._counts.sum(1) < _SHORT_SENTENCE
        self._bonuses = -_DEPTH_PENALTY * depths - _SHORTNESS_PENALTY * is_short
        if len({each.chapter for each in candidates}) == 1:
            self._bonuses[0], self._leans[0] = _OPENING_BONUS - _DEPTH_PENALTY * depths[0], False

    def extend(self, kept: list[int], wanted: int, allowed: Any) -> list[int]:
        chosen = list(kept)
        while len(chosen) < wanted and (best := self._best(chosen, allowed)) is not None:
            chosen.append(best)
            if len(chosen) == min(wanted, _ABSTRACT_SENTENCES):
                # A first choice is made blind to the later ones, so each is made once more.
                for index in chosen[len(kept) :]:
                    chosen.remove(index)
                    again = self._best(chosen, allowed)
                    chosen.append(index if again is None else again)
        return chosen

    def _best(self, chosen: Sequence[int], allowed: Any) -> int | None:
        overlap = self._overlaps[list(chosen)].max(0, initial=0)
        (free,) = numpy.nonzero(allowed & (overlap <= _MOST_OVERLAP))
        if not len(free):
            return None
        is_orphan = self._leans[free] & ~numpy.isin(free - 1, chosen)
        if len(chosen) < _ABSTRACT_SENTENCES:
            merits = self._expected_f(chosen, free) + _OWN_SCORE_WEIGHT * self._scores[free]
            merits += self._bonuses[free] - _ORPHAN_PENALTY * is_orphan
        else:
            merits = self._scores[free] * (1 - overlap[free]) / (1 + is_orphan)
        return int(free[merits.argmax()])

    def _expected_f(self, chosen: Sequence[int], free: Any) -> Any:
        """Estimate the F-measure of the summary's words if each free sentence were added."""
        totals = self._counts[list(chosen)].sum(0) + self._counts[free]
        words = numpy.arange(totals.shape[1])
        places = words * self._matches.shape[1] + numpy.minimum(totals, MOST_REPEATS)
        matches = self._matches.take(places).sum(1)
        return 2 * matches / (totals.sum(1) + self._expected_length)
