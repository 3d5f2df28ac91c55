"""Divides rows into splits and folds, so that no text stands on both sides."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from .. import patterns
from ..project import SPLITS, Project, ProjectError
from .references import Row, digest, row_key

_TEXT_FOLDS = 5
# Of the word pairs that either of two texts has, near-copies share this many.
_NEAR_SHARE = 0.7


class Fold(NamedTuple):
    training: list[Row]
    test: list[Row]


def held_out_keys(rows: Sequence[Row]) -> set[str]:
    return {row_key(row) for row in rows if row["split"] != "train"}


class HeldOut:
    """Tells the copies and near-copies of validation and test rows."""

    def __init__(self, rows: Iterable[Row]) -> None:
        held_out = [row for row in rows if row["split"] != "train"]
        self._keys = held_out_keys(held_out)
        self._pairs = list(map(_word_pairs, held_out))
        self._holders = defaultdict(list)
        for index, pairs in enumerate(self._pairs):
            for pair in pairs:
                self._holders[pair].append(index)

    def has_copy(self, row: Row) -> bool:
        pairs = _word_pairs(row)
        # A near-copy lacks few of the pairs, so it has one of the rarest few.
        holders = sorted((self._holders.get(pair, ()) for pair in pairs), key=len)
        near = set().union(*holders[: int((1 - _NEAR_SHARE) * len(pairs)) + 1])
        return row_key(row) in self._keys or any(
            len(pairs & other) >= _NEAR_SHARE * len(pairs | other)
            for other in map(self._pairs.__getitem__, near)
        )


def _word_pairs(row: Row) -> set[tuple[str, str]]:
    text = row.get("text") or f"{row['name']} {row.get('description') or ''}"
    return set(pairwise(patterns.LOWER_CASE_WORD.findall(text.lower())))


def write_splits(
    project: Project, name: str, rows: Sequence[Row], held_out: Container[str]
) -> None:
    """Write a file for each split, without the training rows whose key is `held_out`."""
    rows = [row for row in rows if row["split"] != "train" or row_key(row) not in held_out]
    splits = {split: [row for row in rows if row["split"] == split] for split in SPLITS}
    for split, chosen in splits.items():
        project.write_rows(name, split, chosen)
    print(f"{name}: {', '.join(f'{len(chosen)} {split}' for split, chosen in splits.items())}")


def distinct_rows(rows: Sequence[Row]) -> list[Row]:
    """Keep the first row with each text, in the place of the last."""
    return list({row_key(row): row for row in reversed(rows)}.values())[::-1]


def part_of_text(row: Row, parts: int) -> int:
    """Pick one of so many parts by a row's text alone, so that it stays when other rows change."""
    return int(digest(row_key(row)), 16) % parts


def parts_of_groups(groups: Sequence[str], shares: Sequence[float]) -> list[int]:
    """Pick a part for each row, so that a group stays whole and the parts near their shares."""
    sizes = Counter(groups)
    if len(sizes) < len(shares):
        raise ProjectError(f"{len(sizes)} groups of rows cannot be split in {len(shares)} parts")
    filled, parts = [0] * len(shares), {}
    for group in sorted(sizes, key=lambda group: (-sizes[group], digest(group))):
        parts[group] = min(range(len(shares)), key=lambda part: filled[part] / shares[part])
        filled[parts[group]] += sizes[group]
    return [parts[group] for group in groups]


def text_folds(rows: Sequence[Row]) -> list[Fold]:
    return _folds(rows, [part_of_text(row, _TEXT_FOLDS) for row in rows], _TEXT_FOLDS)


def grouped_folds(rows: Sequence[Row], groups: Sequence[str], count: int) -> list[Fold]:
    return _folds(rows, parts_of_groups(groups, [1] * count), count)


def _folds(rows: Sequence[Row], parts: Sequence[int], count: int) -> list[Fold]:
    folds = [Fold([], []) for _ in range(count)]
    for row, part in zip(rows, parts, strict=True):
        for number, fold in enumerate(folds):
            (fold.test if number == part else fold.training).append(row)
    return folds
