"""Scores constants, listed values, lengths, counts, presence and repetition against a key.

Precision is over the fields whose names are in the key, and recall over all of the key.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from spacy.scorer import PRFScore

from spacy_proto.model.layout import Field
from spacy_proto.text import patterns

from ..corpus.references import Row, digest
from .layout_cases import Case

# A field's index in the key, a kind of fact, and what is said.
Fact = tuple[int, str, Any]

_KINDS = (
    "constant",
    "value",
    "length_field",
    "length",
    "unassumed_length_field",
    "unassumed_length",
    "measures",
    "count",
    "optional",
    "present_if",
    "repeats",
)


def score_facts(cases: Sequence[Case]) -> dict[str, Any]:
    scores: dict[str, PRFScore] = defaultdict(PRFScore)
    agreements: list[bool] = []
    for case in cases:
        gold, found = facts_of(case)
        agreements += _length_agreements(gold, found)
        for kind in _KINDS:
            scores[kind].score_set(*({f for f in facts if f[1] == kind} for facts in (found, gold)))
    figures: dict[str, Any] = {}
    for kind, score in scores.items():
        if labelled := score.tp + score.fn:
            figures |= {f"{kind}_p": score.precision, f"{kind}_r": score.recall}
            figures[f"{kind}_rows"] = labelled
    if agreements:
        figures["length_stated_p"] = sum(agreements) / len(agreements)
    return figures


def _length_agreements(gold: set[Fact], found: set[Fact]) -> Iterator[bool]:
    """For each length found, whether the key has all that it states. It may leave parts open."""
    key = {number: said for number, kind, said in gold if kind == "length"}
    for number, kind, said in found:
        if kind == "length":
            index, unit, run, added = said
            right = key.get(number)
            yield bool(
                right
                and index == right[0]
                and unit in (None, right[1])
                and (not run or (run, added) == right[2:])
            )


def facts_of(case: Case) -> tuple[set[Fact], set[Fact]]:
    """The key's facts, and those found."""
    numbers = {index: number for number, index in case.align(by_width=False)}
    gold = {(number, *fact) for number, row in enumerate(case.gold) for fact in _facts(row)}
    found = set()
    start = 0
    for layout in case.layouts:
        # A field that is not in the key has no index there.
        in_key = [numbers.get(start + index, -1) for index in range(len(layout.fields))]
        for number, field in zip(in_key, layout.fields, strict=True):
            if number >= 0:
                found |= {(number, *fact) for fact in _facts(_as_row(field, in_key.__getitem__))}
        start += len(layout.fields)
    # The key says what a length measures only where that length sizes a variable field.
    extents = [said for _, kind, said in gold if kind == "length" and said[2]]
    gold |= {(index, "measures", tuple(extent)) for index, *extent in extents}
    labelled = {index for index, *_ in extents}
    return gold, {fact for fact in found if fact[1] != "measures" or fact[0] in labelled}


def value_digest(name: str) -> str:
    """Digest the first word of a value's name, as no two readers agree where a name ends."""
    return digest(next(iter(patterns.WORD.findall(name.lower())), ""))


def _as_row(field: Field, renumber: Callable[[int], int]) -> Row:
    row: Row = {"optional": field.optional, "repeats": field.repeats}
    row["values"] = {str(each.value): value_digest(each.name or "") for each in field.values}
    if field.constant:
        row["constant"] = field.constant.value
    if length := field.length_from:
        run = length.includes and [renumber(length.includes[0]), renumber(length.includes[-1])]
        row["length_from"] = asdict(length) | {"index": renumber(length.index), "includes": run}
    if (extent := field.measures) and extent.includes:
        ends = renumber(extent.includes[0]), renumber(extent.includes[-1])
        row["measures"] = extent.unit_bits, ends, extent.added_bits
    if field.count_from:
        row["count_from"] = renumber(field.count_from.index)
    if (condition := field.present_if) and condition.indexes:
        indexes = list(map(renumber, condition.indexes))
        row["present_if"] = {"indexes": indexes, "value": condition.value}
    return row


def _facts(row: Row) -> Iterator[tuple[str, Any]]:
    yield from ((kind, row[kind]) for kind in ("constant", "measures") if kind in row)
    yield from (("value", each) for each in row.get("values", {}).items())
    if length := row.get("length_from"):
        run = tuple(length["includes"] or ())
        whole = length["index"], length["unit_bits"], run, length["added_bits"]
        for kind in ("length",) if length.get("assumed") else ("length", "unassumed_length"):
            yield f"{kind}_field", length["index"]
            yield kind, whole
    if "count_from" in row:
        yield "count", row["count_from"]
    if condition := row.get("present_if"):
        yield "present_if", (tuple(sorted(condition["indexes"])), condition["value"])
    yield from ((kind, True) for kind in ("optional", "repeats") if row.get(kind))
