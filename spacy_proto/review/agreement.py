"""How far labellers agree. A ballot is one row's labels by person, without any "not sure"."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations

Ballot = Mapping[str, str]


def pair_agreements(ballots: Iterable[Ballot]) -> dict[tuple[str, str], list[bool]]:
    """For each two people, whether they agree on each row that both labelled."""
    pairs = defaultdict(list)
    for ballot in ballots:
        for first, second in combinations(sorted(ballot), 2):
            pairs[first, second].append(ballot[first] == ballot[second])
    return dict(sorted(pairs.items()))


def krippendorff_alpha(ballots: Sequence[Ballot]) -> float | None:
    """Nominal. Unlike Fleiss's kappa, it allows each row its own number of labellers.

    None where no row has two votes, or all votes are for one label.
    """
    rows = [Counter(ballot.values()) for ballot in ballots if len(ballot) > 1]
    overall = sum(rows, Counter())
    if len(overall) < 2:
        return None
    return 1 - sum(map(_disagreement, rows)) / _disagreement(overall)


def _disagreement(votes: Counter[str]) -> float:
    """Ordered pairs of unlike votes, weighted so that each vote counts once."""
    total = votes.total()
    return (total**2 - sum(count**2 for count in votes.values())) / (total - 1)
