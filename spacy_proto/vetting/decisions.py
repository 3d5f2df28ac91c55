"""Applies an assessor's decisions to a new run's findings, and finds what has changed since."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

from spacy_proto.model.results import Change, Decision, Evidence, Finding
from spacy_proto.outputs.decision_file import SIDES, wording, words_key

from .decision_files import EarlierCell

_LIKE_QUOTE = 0.5  # the share of their words that a quote and its new wording have in common


def decided_status(
    machine: str, chosen: str | None, quotes: Iterable[tuple[str, str | None]]
) -> str:
    """Give a cell's status from the machine's, the assessor's, and each quote's side and verdict.

    `decidedStatus` in decisions.js is the same rule.
    """
    pairs = list(quotes)
    if chosen or machine == "not_applicable" or not any(verdict for _, verdict in pairs):
        return chosen or machine
    counted = {verdict or side for side, verdict in pairs}
    if "claim" in counted:
        return "conflicting" if "contradiction" in counted else "claimed"
    if "contradiction" in counted:
        return "contradicted"
    return "possible" if "lead" in counted else "no_evidence"


def apply_decisions(
    findings: Sequence[Finding],
    decisions: Iterable[Decision],
    earlier: Mapping[str, EarlierCell],
    passages: Iterable[Evidence],
    is_built_in: bool,
) -> tuple[list[Finding], list[Decision]]:
    """Give one product's findings as decided, and the decisions whose requirement is gone.

    `earlier` has the product's cells by id, and `passages` all that its documents say now.
    """
    wordings = {each.general_id: words_key(wording(each.title, each.text)) for each in findings}
    by_wording = {words: name for name, words in wordings.items()}
    placed, flagged, unplaced = defaultdict(list), defaultdict(list), []
    for decision in decisions:
        name, words = decision.id, words_key(decision.requirement)
        # A release may reword a built-in requirement, and a buyer may renumber a tender.
        if name in wordings and (is_built_in or wordings[name] == words):
            placed[name].append(decision)
        elif words in by_wording:
            placed[by_wording[words]].append(decision)
        elif name in wordings:
            flagged[name].append(replace(decision, flag="requirement_changed", now=None))
        else:
            unplaced.append(replace(decision, flag="requirement_gone", now=None))
    documents, decided = _Documents(passages), []
    for each in findings:
        finding = _decided(each, placed[each.general_id], documents)
        change = _change(finding, earlier.get(each.general_id)) if earlier else None
        all_flagged = (*finding.flagged, *flagged[each.general_id])
        decided.append(replace(finding, flagged=all_flagged, change=change))
    return decided, unplaced


class _Documents:
    """Finds a quote that the documents still have, though the machine no longer offers it."""

    def __init__(self, passages: Iterable[Evidence]) -> None:
        self.passages = passages

    @cached_property
    def by_words(self) -> dict[str, Evidence]:
        return {words_key(each.text, each.lead_in, _heading(each)): each for each in self.passages}

    def find(self, quote: Evidence) -> Evidence | None:
        found = self.by_words.get(words_key(quote.text, quote.lead_in, _heading(quote)))
        return found and replace(found, feature=quote.feature)


def _decided(finding: Finding, decisions: Sequence[Decision], documents: _Documents) -> Finding:
    quotes = _quotes(finding)
    bound, left = _bind(quotes, [(each, each.quote) for each in decisions if each.quote])
    on_cell = [each for each in decisions if not each.quote]
    # Two meet in one cell if a tender has merged two requirements.
    flagged = [replace(each, flag="requirement_changed") for each in on_cell[1:]]
    for decision, earlier in left:
        if found := documents.find(earlier):
            bound[len(quotes)] = decision
            quotes.append(("lead", found))
        else:
            now = _new_wording(earlier, (quote for _, quote in quotes))
            flag = "quote_changed" if now else "quote_gone"
            flagged.append(replace(decision, flag=flag, now=now))
    for index, decision in bound.items():
        side, quote = quotes[index]
        quotes[index] = side, replace(quote, verdict=decision.verdict, remark=decision.remark)
    chosen, remark = (on_cell[0].verdict, on_cell[0].remark) if on_cell else (None, None)
    sides = {name: tuple(quote for side, quote in quotes if side == name) for name in SIDES}
    return replace(
        finding,
        status=decided_status(finding.status, chosen, ((s, each.verdict) for s, each in quotes)),
        machine_status=finding.status,
        assessor_status=chosen,
        remark=remark,
        claims=sides["claim"],
        contradictions=sides["contradiction"],
        leads=sides["lead"],
        flagged=tuple(flagged),
    )


def _bind(
    quotes: Sequence[tuple[str, Evidence]], left: list[tuple[Decision, Evidence]]
) -> tuple[dict[int, Decision], list[tuple[Decision, Evidence]]]:
    """Give the decision for each index of `quotes`, and the decisions that find no quote.

    The words must be the same, and the side or the heading too: "Secure boot" that has moved from
    "Features" to "Not supported" is another statement. The closest matches go first.
    """
    bound: dict[int, Decision] = {}
    for in_also, closeness in product((False, True), range(3)) if left else ():
        free = defaultdict(list)
        for index, (side, quote) in reversed(list(enumerate(quotes))):
            for each in quote.also if in_also else [quote]:
                free[_keys(side, each)[closeness]].append(index)
        waiting, left = left, []
        for decision, earlier in waiting:
            found = free[_keys(decision.side, earlier)[closeness]]
            while found and found[-1] in bound:
                found.pop()
            if found:
                bound[found.pop()] = decision
            else:
                left.append((decision, earlier))
    return bound, left


def _keys(side: str | None, quote: Evidence) -> list[tuple[str | None, ...]]:
    words, heading = words_key(quote.text, quote.lead_in, quote.feature), words_key(_heading(quote))
    return [(words, side, heading), (words, side), (words, heading)]


def _heading(quote: Evidence) -> str:
    """The heading without its number, which a new edition changes."""
    return (quote.heading or "").lstrip("0123456789. ")


def _quotes(finding: Finding) -> list[tuple[str, Evidence]]:
    return [(side, quote) for side, key in SIDES.items() for quote in getattr(finding, key)]


def _new_wording(earlier: Evidence, quotes: Iterable[Evidence]) -> str | None:
    words = set(earlier.text.lower().split())

    def likeness(text: str) -> float:
        others = set(text.lower().split())
        return 2 * len(words & others) / max(len(words) + len(others), 1)

    best = max((quote.text for quote in quotes), key=likeness, default="")
    return best if likeness(best) >= _LIKE_QUOTE else None


def quote_keys(findings: Iterable[Finding]) -> set[str]:
    """Digest the quotes as `EarlierCell.quotes` does."""
    quotes = (quote for finding in findings for _, quote in _quotes(finding))
    return {words_key(each.text, each.lead_in) for quote in quotes for each in (quote, *quote.also)}


def _change(finding: Finding, earlier: EarlierCell | None) -> Change | None:
    status, before = (earlier.status, set(earlier.quotes)) if earlier else (None, set())
    new = [q.text for _, q in _quotes(finding) if words_key(q.text, q.lead_in) not in before]
    gone = len(before - quote_keys([finding]))
    is_changed = new or gone or status != finding.machine_status
    return Change(status, tuple(new), gone) if is_changed else None
