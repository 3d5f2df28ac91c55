"""CyBERT's Tally-Vet: what one product's sentences say for and against each requirement."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import torch
from spacy.tokens import Doc
from torch import Tensor

from spacy_proto.model.results import Evidence, Finding
from spacy_proto.pipeline import store

from .bm25 import stems
from .matcher import CHUNK, SCORE_DIGITS, Matcher, Matches, ShowProgress
from .requirement import Catalogue, Requirement
from .stated import StatedStance, stated_stances

VENDORS_WORD = "A claim is the vendor's word, not proof of conformance."

_MOST_REQUIREMENTS = 3
# Exponents on the pipeline's score, the stance and the relevance, chosen on the validation rows.
_PIPELINE_SHARE, _CERTAIN_STANCE, _CERTAIN_MATCH = 0.75, 3, 9
_DUPLICATE_OVERLAP = 0.8

ClaimScores = Mapping[str, float] | None


class VendorSentence(NamedTuple):
    quote: Evidence
    claim: ClaimScores
    stated: StatedStance = None


def sentences_of(doc: Doc) -> Iterator[VendorSentence]:
    blocks = list(stated_stances(store.blocks(doc)))
    starts = [block.lines[0].start for block, _ in blocks]
    for span in doc.spans["sentences"]:
        found = span._
        place = doc.user_data.get("source"), found.section, found.page, found.line
        _, stated = blocks[bisect_right(starts, span.end_char - 1) - 1]
        claim = found.claim and found.claim.scores
        yield VendorSentence(Evidence(found.clean_text, 0.0, *place), claim, stated)


def tally(
    sentences: Sequence[VendorSentence],
    matcher: Matcher,
    catalogue: Catalogue,
    component: str | None,
    min_score: float | None = None,
    progress: ShowProgress | None = None,
) -> list[Finding]:
    thresholds = matcher.thresholds[threshold_group(catalogue)]
    if min_score is not None:
        thresholds = dict.fromkeys(thresholds, min_score)
    found: dict[tuple[str, int], list[Evidence]] = defaultdict(list)
    for start in range(0, len(sentences), CHUNK):
        quotes, claims, stated = zip(*sentences[start : start + CHUNK], strict=True)
        matches = matcher.match([quote.text for quote in quotes], catalogue, progress)
        matches, claims = _apply_stated(matches, claims, stated)
        for side, scores in evidence_scores(matches, claims, catalogue).items():
            for row, column in ((scores >= thresholds[side]) & (scores > 0)).nonzero().tolist():
                score = round(float(scores[row, column]), SCORE_DIGITS)
                found[side, column].append(replace(quotes[row], score=score))
    return [
        _finding(requirement, component, found["claims", index], found["contradictions", index])
        for index, requirement in enumerate(catalogue.requirements)
    ]


def _apply_stated(
    matches: Matches, claims: Sequence[ClaimScores], stances: Sequence[StatedStance]
) -> tuple[Matches, tuple[ClaimScores, ...]]:
    """Overrule both models where the document states outright what the product has or lacks."""
    has, lacks = matches.has.clone(), matches.lacks.clone()
    for row, stated in enumerate(stances):
        if stated:
            has[row] = float(stated == "has")
        if stated in ("has", "lacks"):
            lacks[row] = float(stated == "lacks")
    kept = tuple(None if stated else claim for claim, stated in zip(claims, stances, strict=True))
    return Matches(matches.relevance, has, lacks), kept


def threshold_group(catalogue: Catalogue) -> str:
    return "built_in" if catalogue.is_built_in else "other"


def evidence_scores(
    matches: Matches, claims: Sequence[ClaimScores], catalogue: Catalogue
) -> dict[str, Tensor]:
    """Score texts as claims and as contradictions, each (texts, requirements); never as both."""
    has, lacks = matches.has[:, None], matches.lacks[:, None]
    pairs = zip(matches.has.tolist(), claims, strict=True)
    security, device = torch.tensor([_claim_scores(*pair) for pair in pairs]).T[:, :, None]
    best = matches.relevance.topk(min(_MOST_REQUIREMENTS, len(catalogue.requirements)), 1)
    relevance = torch.zeros_like(matches.relevance).scatter(1, best.indices, best.values)
    support = has ** (1 - _PIPELINE_SHARE) * security**_PIPELINE_SHARE
    if catalogue.is_built_in:
        # The pipeline takes a backup or a login banner for a plain feature. That is claim enough
        # where the matcher is all but certain.
        certainty = has**_CERTAIN_STANCE * relevance**_CERTAIN_MATCH
        support = support.maximum(certainty * (security + device) ** _PIPELINE_SHARE)
    else:
        # A user's requirements need not be about security.
        support = support + device
    support = support.minimum(1 - lacks)
    is_for = support.max(1, keepdim=True).values >= lacks
    return {
        "claims": relevance * support * is_for,
        "contradictions": relevance * lacks * ~is_for,
    }


def _claim_scores(has: float, claim: ClaimScores) -> tuple[float, float]:
    """Give the pipeline's scores for a security and a device claim, or else the matcher's own.

    The pipeline counts, as it knows the sentence's heading and may be the user's own.
    """
    if claim is None or not {"none", "device", "generic", "cybersecurity"} >= set(claim):
        return has, 0.0
    return claim.get("cybersecurity", 0.0), claim.get("device", 0.0)


def _finding(
    requirement: Requirement,
    component: str | None,
    claims: Sequence[Evidence],
    contradictions: Sequence[Evidence],
) -> Finding:
    if not requirement.applies_to(component):
        status = "not_applicable"
    elif claims:
        status = "conflicting" if contradictions else "claimed"
    else:
        status = "contradicted" if contradictions else "no_evidence"
    return Finding(
        id=requirement.id_for(component),
        general_id=requirement.id,
        title=requirement.title,
        text=requirement.text,
        group=requirement.group,
        status=status,
        claims=group_duplicates(claims),
        contradictions=group_duplicates(contradictions),
    )


def group_duplicates(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    """Sort quotes surest first, and move each near-duplicate into the `also` of its like."""
    groups: list[tuple[set[str], list[Evidence]]] = []
    for each in sorted(evidence, key=lambda each: -each.score):
        words = set(stems(each.text)) or {each.text}
        for first, members in groups:
            if len(words & first) >= _DUPLICATE_OVERLAP * len(words | first):
                members.append(each)
                break
        else:
            groups.append((words, [each]))
    return tuple(replace(first, also=tuple(rest)) for _, (first, *rest) in groups)
