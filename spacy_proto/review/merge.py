"""Merges the answers of one task by majority."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from spacy_proto.errors import ReadError
from spacy_proto.rows.files import Row

from .label_files import Answer
from .row_identity import SCHEMA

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
