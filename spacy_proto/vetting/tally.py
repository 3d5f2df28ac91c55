"""CyBERT's Tally-Vet: what one product's passages say for and against each requirement."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from spacy_proto.model.results import Evidence, Finding

from .duplicates import group_duplicates
from .matcher import SCORE_DIGITS, Matcher, ShowProgress
from .passages import Passage
from .requirement import Assessed, Catalogue
from .verdicts import AGAINST, Verdict, Verdicts, verdicts_on

VENDORS_WORD = "A claim is the vendor's word, not proof of conformance."

_FIRST_QUOTES = 3
_DOUBT_PER_CLAIM, _MOST_SUPPORT = 0.08, 5


def tally(
    passages: Sequence[Passage],
    matcher: Matcher,
    catalogue: Catalogue,
    component: str | None = None,
    level: int | None = None,
    min_score: float | None = None,
    progress: ShowProgress | None = None,
) -> list[Finding]:
    assert matcher.judge
    thresholds = matcher.judge.thresholds[threshold_group(catalogue)]
    if min_score is not None:
        thresholds = thresholds | dict.fromkeys(("claims", "more", "contradictions"), min_score)
    cells: list[Verdicts] = [{} for _ in catalogue.requirements]
    if passages:
        judged = matcher.relate(passages, catalogue.requirements, progress)
        cells = verdicts_on(passages, catalogue, judged)
    by_id = {each.id: cell for each, cell in zip(catalogue.requirements, cells, strict=True)}
    return [
        finding_for(each, by_id[each.requirement.id], passages, thresholds)
        for each in catalogue.assessed(component, level)
    ]


def threshold_group(catalogue: Catalogue) -> str:
    return "iec" if catalogue.is_iec else "other"


def finding_for(
    assessed: Assessed, cell: Verdicts, passages: Sequence[Passage], thresholds: Mapping[str, float]
) -> Finding:
    """`thresholds` are the least scores of each side, and of `more` claims than the first few."""
    sides: dict[str, Verdicts] = {"claims": {}, "contradictions": {}, "leads": {}}
    # Where the vendor answers for a requirement, other texts can only be leads against that.
    answers = {_side(verdict) for verdict in cell.values() if verdict.is_outright}
    # Beside many claims, a lack is mostly that of one mode or option.
    support = sum(_side(x) == "claims" and x.score >= thresholds["claims"] for x in cell.values())
    raised = thresholds["contradictions"] + min(support, _MOST_SUPPORT) * _DOUBT_PER_CLAIM
    thresholds = {**thresholds, "contradictions": min(raised, 1.0)}
    for row, verdict in cell.items():
        side = _side(verdict)
        if side == "leads" or verdict.score < thresholds[side] or (answers and side not in answers):
            side, verdict = "leads", verdict._replace(score=verdict.promise)
        if verdict.score >= thresholds[side] and verdict.score > 0:
            sides[side][row] = verdict
    if sides["claims"]:  # then only doubts are worth the reading
        doubts = ("partial", "planned", *AGAINST)
        sides["leads"] = {
            row: each
            for row, each in sides["leads"].items()
            if each.relation in doubts and cell[row].score >= thresholds["claims"]
        }
    claims, against, leads = (group_duplicates(_quotes(each, passages)) for each in sides.values())
    surer = (each for each in claims[_FIRST_QUOTES:] if each.score >= thresholds["more"])
    claims = (*claims[:_FIRST_QUOTES], *surer)
    if claims:
        status = "conflicting" if against else "claimed"
    else:
        status = "contradicted" if against else "possible" if leads else "no_evidence"
    return assessed.finding(
        status, claims=claims, contradictions=against, leads=leads[:_FIRST_QUOTES]
    )


def _side(verdict: Verdict) -> str:
    if not verdict.decides:
        return "leads"
    return "contradictions" if verdict.relation in AGAINST else "claims"


def _quotes(verdicts: Verdicts, passages: Sequence[Passage]) -> Iterable[Evidence]:
    """Quote each text once in each place, by the best of its features."""
    best: dict[tuple[object, ...], Evidence] = {}
    for row, verdict in sorted(verdicts.items(), key=lambda each: (-each[1].score, each[0])):
        quote = passages[row].quote
        scored = replace(quote, score=round(verdict.score, SCORE_DIGITS), relation=verdict.relation)
        best.setdefault((quote.text, quote.source, quote.section, quote.page, quote.line), scored)
    return best.values()
