"""Says in words what merging did, and how far the labellers agree."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from spacy_proto.outputs.columns import counted

from .merge import Ballot, Merged
from .row_identity import cell


def report(merged: Merged) -> Iterator[str]:
    people = counted(len(merged.answers), "labeller")
    yield f"{merged.task}: {counted(len(merged.ballots), 'row')}, {people}"
    for name, answers in merged.answers.items():
        unsure = sum(answer.label is None for answer in answers)
        line = f"{name}: {len(answers) - unsure} labelled, {unsure} not sure"
        replaced = merged.replaced[name]
        yield line + f", {replaced} changed in a later save under this name" * bool(replaced)
    yield from _agreement(merged)
    labels = Counter(row["label"] for row in merged.rows).most_common()
    listed = ", ".join(f"{count} {label}" for label, count in labels)
    yield f"Kept {counted(len(merged.rows), 'row')}" + f": {listed}" * bool(listed)
    if given := [row for row in merged.rows if cell(row, "given_label")]:
        changed = sum(row["label"] != cell(row, "given_label") for row in given)
        yield f"Changed {changed} of {counted(len(given), 'given label')}"
    yield (
        f"Left out: {len(merged.tied)} tied or with no majority, {len(merged.not_sure)} not sure"
        + f", {len(merged.too_few)} with too few votes" * bool(merged.too_few)
    )


def _agreement(merged: Merged) -> Iterator[str]:
    pairs = defaultdict(list)
    for ballot in merged.ballots:
        for first, second in combinations(sorted(ballot), 2):
            pairs[first, second].append(ballot[first] == ballot[second])
    if not pairs:
        yield "Agreement: unknown, as no row has labels from two people"
        return
    alpha = krippendorff_alpha(merged.ballots)
    corrected = "undefined, as all votes are alike" if alpha is None else f"{alpha:.2f}"
    everyone = [agrees for each in pairs.values() for agrees in each]
    yield f"Agreement: {_share(everyone, 'pair')} of votes; Krippendorff's alpha {corrected}"
    if len(pairs) > 1:
        for (first, second), each in sorted(pairs.items()):
            yield f"{first} and {second}: {_share(each, 'row')}"


def krippendorff_alpha(ballots: Sequence[Ballot]) -> float | None:
    """Measure agreement beyond chance. Unlike in Fleiss's kappa, rows may differ in their voters.

    None where no row has two votes, or all votes are for one label.
    """
    rows = [Counter(ballot.values()) for ballot in ballots if len(ballot) > 1]
    overall = sum(rows, Counter())
    if len(overall) < 2:
        return None
    return 1 - sum(map(_disagreement, rows)) / _disagreement(overall)


def _disagreement(votes: Counter[str]) -> float:
    """Count ordered pairs of unlike votes, weighted so that each vote counts once."""
    total = votes.total()
    return (total**2 - sum(count**2 for count in votes.values())) / (total - 1)


def _share(agreements: Sequence[bool], noun: str) -> str:
    return f"{sum(agreements) / len(agreements):.0%} of {counted(len(agreements), noun)}"
