"""Joins what the pair model, a document's plain answers and the rules for figures say of a pair."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from spacy_proto.ml.matching import RELATIONS, STANCES

from .demands import Stated, read_demand
from .matcher import Judged
from .named import named_relations
from .passages import Passage
from .patterns import NEGATION
from .requirement import Catalogue
from .topics import term_hits, topics

AGAINST = ("lacks", "falls_short", "violates")

# How much a relation counts as a lead, beside "meets".
_LEAD_SHARES = {
    "meets": 1.0,
    "hints": 0.6,
    "lacks": 0.8,
    "planned": 0.6,
    "duty": 0.15,
    "mentions": 0.1,
}
# The most by which the pipeline's doubt that a text is a claim lowers its score.
_CLAIM_SHARE = 0.1
_SURE_LEAD = 0.5
# A lead for a version or figure that does not state one is worth less. A hint that does, more.
_INEXACT_SHARE, _NAMED_HINT = 0.6, 0.85
_FEWEST_WORDS = 3


class Verdict(NamedTuple):
    """How a passage bears on a requirement. Only one that `decides` can be more than a lead.

    `score` is the probability of the relation, and `promise` how well it is worth reading.
    """

    relation: str
    score: float
    promise: float
    decides: bool = True
    is_outright: bool = False


Verdicts = dict[int, Verdict]  # by the passage's index
Stances = Sequence[Mapping[str, float]]


def verdicts_on(
    passages: Sequence[Passage], catalogue: Catalogue, judged: Judged
) -> list[Verdicts]:
    """For each requirement, the verdicts on the passages that bear on it."""
    cells: list[Verdicts] = [{} for _ in catalogue.requirements]
    pairs = zip(
        judged.rows.tolist(), judged.columns.tolist(), judged.relations.tolist(), strict=True
    )
    for row, column, chances in pairs:
        if (passage := passages[row]).answer != "blank" or passage.stance == "duty":
            cells[column][row] = _by_model(dict(zip(RELATIONS, chances, strict=True)), passage)
    stances = [dict(zip(STANCES, each, strict=True)) for each in judged.stances.tolist()]
    stated = None if catalogue.is_built_in else Stated(passages)
    for cell, requirement in zip(cells, catalogue.requirements, strict=True):
        if stated:
            _apply_demand(cell, requirement.wording, stated, passages, stances)
        elif requirement.level and requirement.enhances and not requirement.topics:
            # It differs from its requirement by a detail that no model has learnt.
            cell.update({row: verdict._replace(decides=False) for row, verdict in cell.items()})
    _apply_named(cells, passages, catalogue, stances)
    return cells


def _by_model(chances: dict[str, float], passage: Passage) -> Verdict:
    promise = sum(share * chances[name] for name, share in _LEAD_SHARES.items())
    relation = _likeliest(chances)
    if relation != "meets":
        return Verdict(relation, chances[relation], promise, relation == "lacks")
    if passage.answer == "partial":
        return Verdict("partial", chances["meets"], promise, False)
    doubt = (passage.claim or {}).get("none", 0.0) * (passage.answer != "yes")
    score = chances["meets"] * (1 - _CLAIM_SHARE * doubt)
    return Verdict(relation, score, promise, _can_claim(passage))


def _likeliest(chances: Mapping[str, float]) -> str:
    """Of relations or stances. A hint is the weak side of "meets", and not its rival."""
    merged = {name: chances[name] for name in ("lacks", "planned", "duty", "mentions")}
    merged["meets"] = chances.get("meets", chances.get("has", 0.0)) + chances["hints"]
    return max(merged, key=merged.__getitem__)


def _can_claim(passage: Passage) -> bool:
    return passage.kind != "heading" and passage.answer != "blank"


def _is_negated(passage: Passage) -> bool:
    return passage.answer == "no" or bool(NEGATION.search(passage.text))


def _apply_demand(
    cell: Verdicts, wording: str, stated: Stated, passages: Sequence[Passage], stances: Stances
) -> None:
    """Let the rules overrule the model. Likeness alone meets no version, figure or ban."""
    demand, hits = read_demand(wording), term_hits([wording])[0]
    bans_feature = demand.forbids and not any(
        hit and each.iec for hit, each in zip(hits, topics(), strict=True)
    )
    for row, verdict in cell.items():
        if demand.is_exact:
            cell[row] = verdict._replace(decides=False, promise=verdict.promise * _INEXACT_SHARE)
        elif demand.forbids and verdict.relation == "lacks":
            cell[row] = verdict._replace(relation="violates")
        elif bans_feature and not _is_negated(passages[row]):
            # To name a banned feature is never to be without it.
            cell[row] = verdict._replace(decides=False)
    for row, relation in stated.judge(demand).items():
        stance = stances[row]
        # The rules know what a text names, but not whether it speaks of the product.
        score = stance["has"] + stance["lacks"] + _NAMED_HINT * stance["hints"]
        is_whole = relation != "partial"
        cell[row] = Verdict(relation, score, max(score, _SURE_LEAD) * (1 + is_whole) / 2, is_whole)


def _apply_named(
    cells: Sequence[Verdicts], passages: Sequence[Passage], catalogue: Catalogue, stances: Stances
) -> None:
    """Let a statement of conformance overrule all else."""
    named = named_relations(passages, catalogue)
    relations = defaultdict(set)
    for (row, _), relation in named.items():
        relations[row].add(relation)
    # The words of one requirement, or a no to it, say nothing of the others.
    spent = {row for row, found in relations.items() if found.isdisjoint(("meets", "explains"))}
    for cell in cells:
        for row in spent & cell.keys():
            del cell[row]
    for (row, column), relation in named.items():
        cell = cells[column]
        if relation == "quotes":
            cell.pop(row, None)
        elif relation != "explains":
            cell[row] = Verdict(relation, 1.0, 1.0, relation in ("meets", "lacks"), True)
        else:
            relation = _likeliest(stances[row])
            if relation == "meets" and "will" in passages[row].text.split():
                relation = "planned"  # of a requirement, the future tense tells an intent
            score = stances[row]["has" if relation == "meets" else relation]
            # A fragment under a requirement, such as a table's cell, explains nothing.
            is_telling = len(passages[row].text.split()) >= _FEWEST_WORDS
            if is_telling and (row not in cell or cell[row].score < score):
                is_denial = relation == "lacks" and _is_negated(passages[row])
                decides = is_denial or (relation == "meets" and _can_claim(passages[row]))
                cell[row] = Verdict(relation, score, max(score, _SURE_LEAD), decides)
