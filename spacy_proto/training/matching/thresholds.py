"""Fits a matcher's blend of likenesses, and its thresholds, to the validation rows."""

from collections.abc import Sequence

import torch
from spacy.language import Language
from torch import Tensor

from spacy_proto.ml.matching import MatchingNet
from spacy_proto.ml.optimizing import minimize
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.matcher import Matcher, blended, read_texts
from spacy_proto.vetting.requirement import Catalogue

from ..corpus.references import Row
from .scores import ScoredRows, requirement_mask, score_evidence

_FIRST_BLEND = (4.0, 0.0, 2.0, 0.0, 0.0, -5.0, 1.0)
_THRESHOLDS = [step / 50 for step in range(10, 46)]


def fit_matcher(
    net: MatchingNet,
    nlp: Language,
    rows: Sequence[Row],
    catalogues: dict[str, Catalogue],
    precisions: dict[str, float],
    false_alarms: float,
) -> Matcher:
    """Make a matcher of a network, with the lowest thresholds that give claims their `precisions`.

    Real contradictions are too few to measure a precision, so at most the share `false_alarms`
    of real rows may be taken for one.
    """
    matcher = Matcher(net, _FIRST_BLEND, {})
    controlled = [row for row in rows if "controls" in row]
    relevant = [row for row in controlled if any(row["controls"].values())]
    matcher.blend = _fit_blend(matcher, relevant, catalogues)
    known = [row for row in rows if row["stance"] == "neither" or "requirements" in row]
    own = score_evidence(matcher, nlp, known, load_catalogue().basic)
    others = [
        score_evidence(matcher, nlp, controlled, catalogue, name)["claims"]
        for name, catalogue in catalogues.items()
    ]
    real = _select(own["contradictions"], ["document" in row for row in known])
    contradictions = _threshold_for_alarms(real, false_alarms)
    # The pipelines have learnt from the other vendors' rows, and so do too well on them.
    unseen = _select(own["claims"], [row["set"] == "claims" for row in known])
    aim = precisions["built_in"]
    claims = {
        "built_in": max(_threshold_for_precision([each], aim) for each in (own["claims"], unseen)),
        "other": _threshold_for_precision(others, precisions["other"]),
    }
    matcher.thresholds = {
        group: {"claims": claims[group], "contradictions": contradictions} for group in claims
    }
    return matcher


def _select(scored: ScoredRows, is_chosen: list[bool]) -> ScoredRows:
    return ScoredRows(*(each[torch.tensor(is_chosen)] for each in scored))


def _fit_blend(
    matcher: Matcher, rows: Sequence[Row], catalogues: dict[str, Catalogue]
) -> list[float]:
    texts = [row["text"] for row in rows]
    reading = read_texts(matcher.net, texts)
    cases = [
        (
            matcher.likenesses(texts, reading, catalogue),
            requirement_mask([row["controls"][name] for row in rows], catalogue).float(),
        )
        for name, catalogue in catalogues.items()
    ]
    blend = torch.tensor(_FIRST_BLEND, requires_grad=True)

    def loss() -> Tensor:
        misfits = [
            torch.nn.functional.binary_cross_entropy(
                blended(likenesses, blend).clamp(1e-7, 1 - 1e-7), wanted, reduction="sum"
            )
            for likenesses, wanted in cases
        ]
        return torch.stack(misfits).sum() / len(rows)

    minimize(loss, [blend], max_iter=100)
    return [round(weight, 3) for weight in blend.tolist()]


def _threshold_for_alarms(scored: ScoredRows, share: float) -> float:
    false_scores = (scored.scores * ~scored.is_right.any(1, keepdim=True)).max(1).values
    allowed = (each for each in _THRESHOLDS if (false_scores >= each).float().mean() <= share)
    return next(allowed, _THRESHOLDS[-1])


def _threshold_for_precision(cases: Sequence[ScoredRows], precision: float) -> float:
    """Find the lowest threshold that reaches the precision, or else the one that comes nearest."""
    scores = torch.cat([each.scores.flatten() for each in cases])
    is_right = torch.cat([each.is_right.flatten() for each in cases])

    def reached(threshold: float) -> float:
        shown = is_right[scores >= threshold]
        return min(float(shown.sum()) / max(len(shown), 1), precision)

    return max(_THRESHOLDS, key=reached)
