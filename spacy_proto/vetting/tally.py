"""CyBERT's Tally-Vet: what one product's sentences say for and against each requirement."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import torch
from spacy.tokens import Doc
from torch import Tensor

from spacy_proto.model.results import Evidence, Finding
from spacy_proto.pipeline import store
from spacy_proto.text.answer_patterns import IEC_REQUIREMENT, MARK
from spacy_proto.text.answers import Statement
from spacy_proto.text.stated import LONGEST_ANSWERED_TEXT, block_statements

from .bm25 import stems
from .matcher import CHUNK, SCORE_DIGITS, Matcher, Matches, ShowProgress
from .requirement import Assessed, Catalogue

VENDORS_WORD = "A claim is the vendor's word, not proof of conformance."

_MOST_REQUIREMENTS = 3
# Exponents on the pipeline's score, the stance and the relevance, chosen on the validation rows.
_PIPELINE_SHARE, _CERTAIN_STANCE, _CERTAIN_MATCH = 0.75, 3, 9
_DUPLICATE_OVERLAP = 0.8
# From this score as a security capability, a feature's yes or no counts in full.
_SURELY_SECURITY = 0.75
_STRUCK_OUT = {"none": 1.0}  # the scores of a sentence that a user has labelled

ClaimScores = Mapping[str, float] | None


class VendorSentence(NamedTuple):
    quote: Evidence
    claim: ClaimScores
    stated: Statement | None = None

    @property
    def wording(self) -> str:
        """What the matcher reads. Whatever its answer, a feature is worded as one that is there."""
        if self.stated and (self.stated.stance != "no-claim" or MARK.search(self.quote.text)):
            return f"{self.stated.subject}: Yes"
        return self.quote.text


def sentences_of(doc: Doc) -> Iterator[VendorSentence]:
    """Yield each sentence, or each feature that it answers for, as in "☑ TLS ☐ SSH"."""
    data, blocks = store.get(doc), store.blocks(doc)
    statements = block_statements(blocks, store.text(doc))
    spans = groupby(doc.spans["sentences"], lambda span: store.block_index(data, span.end_char - 1))
    for index, group in spans:
        block, said, own = blocks[index], statements[index], list(group)
        # A short block is quoted whole, as "Is it signed? No" is two sentences.
        is_whole = bool(said) and len(block.text) <= LONGEST_ANSWERED_TEXT
        cells = block.row.cells if block.row and (is_whole or len(own) == 1) else None
        stances = {each.stance for each in said}
        for span in own[:1] if is_whole else own:
            found = span._
            text = block.text if is_whole else found.clean_text
            place = doc.user_data.get("source"), found.section, found.page, found.line
            quote = Evidence(text, 0.0, *place, lead_in=found.lead_in, cells=cells)
            claim = found.claim and found.claim.scores
            for stated in said if is_whole else [Statement(text, each) for each in sorted(stances)]:
                if stated.stance != "has" or claim != _STRUCK_OUT:
                    yield VendorSentence(quote, claim, stated)
            if not said:
                yield VendorSentence(quote, claim)


def tally(
    sentences: Sequence[VendorSentence],
    matcher: Matcher,
    catalogue: Catalogue,
    component: str | None,
    min_score: float | None = None,
    progress: ShowProgress | None = None,
    level: int | None = None,
) -> list[Finding]:
    reported, catalogue = catalogue.assessed(component, level), catalogue.basic
    thresholds = matcher.thresholds[threshold_group(catalogue)]
    if min_score is not None:
        thresholds = dict.fromkeys(thresholds, min_score)
    found: dict[tuple[str, str], list[Evidence]] = defaultdict(list)
    for start in range(0, len(sentences), CHUNK):
        chunk = sentences[start : start + CHUNK]
        claims = [None if each.stated else each.claim for each in chunk]
        matches = matcher.match([each.wording for each in chunk], catalogue, progress)
        matches = _apply_stated(matches, chunk, catalogue)
        for side, scores in evidence_scores(matches, claims, catalogue).items():
            for row, column in ((scores >= thresholds[side]) & (scores > 0)).nonzero().tolist():
                score = round(float(scores[row, column]), SCORE_DIGITS)
                found[side, catalogue.requirements[column].id].append(
                    replace(chunk[row].quote, score=score)
                )
    return [
        _finding(
            each, found["claims", each.requirement.id], found["contradictions", each.requirement.id]
        )
        for each in reported
    ]


def _apply_stated(
    matches: Matches, sentences: Sequence[VendorSentence], catalogue: Catalogue
) -> Matches:
    """Overrule the matcher where the document states outright what the product has or lacks."""
    has, lacks = matches.has.clone(), matches.lacks.clone()
    for row, (_, claim, stated) in enumerate(sentences):
        if stated is None:
            continue
        # The built-in requirements are on security, on which "USB port: Yes" does not bear.
        weight = min(float(has[row]) / _SURELY_SECURITY, 1.0)
        security, _ = _claim_scores(weight, claim)
        certainty = float(matches.relevance[row].max()) ** _CERTAIN_MATCH
        support = weight * max(min(2 * security, 1.0), certainty)
        if not catalogue.is_iec or IEC_REQUIREMENT.search(stated.subject):
            weight = support = 1.0
        has[row] = support * (stated.stance == "has")
        if stated.stance != "no-claim":
            lacks[row] = weight**0.5 * (stated.stance == "lacks")
    return Matches(matches.relevance, has, lacks)


def threshold_group(catalogue: Catalogue) -> str:
    return "built_in" if catalogue.is_iec else "other"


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
    if catalogue.is_iec:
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
    assessed: Assessed,
    claims: Sequence[Evidence],
    contradictions: Sequence[Evidence],
) -> Finding:
    if claims:
        status = "conflicting" if contradictions else "claimed"
    else:
        status = "contradicted" if contradictions else "no_evidence"
    return assessed.finding(
        status, claims=group_duplicates(claims), contradictions=group_duplicates(contradictions)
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
