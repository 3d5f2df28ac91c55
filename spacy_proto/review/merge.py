"""Merges the answers of one task by majority, and tells how far the labellers agree."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from spacy_proto.errors import ReadError
from spacy_proto.outputs.columns import counted
from spacy_proto.rows.files import Row

from .label_files import Answer
from .row_identity import SCHEMA, cell

# One row's labels by person, without any "not sure".
Ballot = Mapping[str, str]


@dataclass
class Merged:
    task: str
    rows: list[Row] = field(default_factory=list)
    # The rows left out, by the reason. Their label is None.
    tied: list[Row] = field(default_factory=list)
    not_sure: list[Row] = field(default_factory=list)
    too_few: list[Row] = field(default_factory=list)
    ballots: list[Ballot] = field(default_factory=list)
    # Each person's answers that count, and on how many rows they changed their mind.
    answers: dict[str, list[Answer]] = field(default_factory=dict)
    replaced: Counter[str] = field(default_factory=Counter)


def merge(task: str, answers: Sequence[Answer], min_votes: int = 1) -> Merged:
    """Give each row the label that has over half of its votes. "Not sure" is no vote."""
    merged = Merged(task)
    by_row: dict[str, dict[str, Answer]] = defaultdict(dict)
    for name, own in _by_person(_unify_case(answers)).items():
        merged.answers[name] = _latest(own)
        last = {answer.row_id: answer.label for answer in merged.answers[name]}
        changed = {each.row_id for each in own if each.label != last[each.row_id]}
        merged.replaced[name] = len(changed)
        for answer in merged.answers[name]:
            by_row[answer.row_id][name] = answer
    for people in by_row.values():
        ballot = {name: answer.label for name, answer in people.items() if answer.label}
        merged.ballots.append(ballot)
        own_columns = next(iter(people.values())).row
        votes = {name: answer.label for name, answer in people.items()}
        row = {"schema": SCHEMA, "task": task, **own_columns, "label": None, "votes": votes}
        if not ballot:
            merged.not_sure.append(row)
            continue
        label, count = Counter(ballot.values()).most_common(1)[0]
        if 2 * count <= len(ballot):
            merged.tied.append(row)
        elif count < min_votes:
            merged.too_few.append(row)
        else:
            merged.rows.append(row | {"label": label})
    return merged


def _unify_case(answers: Sequence[Answer]) -> list[Answer]:
    """Spell each label one way: in a file that was edited, "Device" is a vote for `device`."""
    labels = sorted({answer.label for answer in answers if answer.label})
    spellings = {label.lower(): label for label in labels}  # lower case sorts last, and stays
    return [each._replace(label=each.label and spellings[each.label.lower()]) for each in answers]


def _by_person(answers: Iterable[Answer]) -> dict[str, list[Answer]]:
    """Group answers by name in any case, as a phone capitalises what its owner types."""
    people = defaultdict(list)
    for answer in answers:
        people[unicodedata.normalize("NFKC", answer.labeller).lower()].append(answer)
    return {min(each.labeller for each in own): own for _, own in sorted(people.items())}


def _latest(answers: Sequence[Answer]) -> list[Answer]:
    """Keep one person's last answer to each row, whatever the order of the files."""
    latest: dict[str, Answer] = {}
    for answer in sorted(answers, key=lambda each: each.time, reverse=True):
        kept = latest.setdefault(answer.row_id, answer)
        if kept.time == answer.time and kept.label != answer.label:
            raise ReadError(
                f"{answer.labeller} has two labels with one time for the row {answer.row_id} "
                f"({kept.label}, {answer.label}): if a file was edited, leave out its old copy"
            )
    return [latest[identity] for identity in dict.fromkeys(each.row_id for each in answers)]


def report(merged: Merged) -> Iterator[str]:
    """Say in words what merging did."""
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
