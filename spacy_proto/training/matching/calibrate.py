"""Fits to the validation rows what a matcher has besides its network."""

from collections.abc import Sequence

import torch
from spacy.language import Language
from torch import Tensor

from spacy_proto.ml.matching import MatchingNet
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.matcher import Matcher, blended, read_texts
from spacy_proto.vetting.requirement import Catalogue

from ..corpus.references import Row
from .evidence import Judged, judge, truths

_FIRST_BLEND = (4.0, 0.0, 2.0, 0.0, 0.0, -5.0, 1.0)
_THRESHOLDS = [step / 50 for step in range(10, 46)]


def calibrate(
    net: MatchingNet,
    nlp: Language,
    rows: Sequence[Row],
    catalogues: dict[str, Catalogue],
    precisions: dict[str, float],
    false_alarms: float,
) -> Matcher:
    """Each threshold is the lowest at which the claims have the precision that is asked for.

    Real contradictions are too few to measure a precision, so at most the share `false_alarms`
    of real rows may be taken for one.
    """
    matcher = Matcher(net, _FIRST_BLEND, {})
    controlled = [row for row in rows if "controls" in row]
    matcher.blend = _fit_blend(
        matcher, [r for r in controlled if any(r["controls"].values())], catalogues
    )
    built_in = load_catalogue()
    known = [row for row in rows if row["stance"] == "neither" or "requirements" in row]
    own = judge(matcher, nlp, known, built_in)
    others = [
        judge(matcher, nlp, controlled, each, name)["claims"] for name, each in catalogues.items()
    ]
    is_real = torch.tensor(["document" in row for row in known])
    against = _rare_alarms(Judged(*(each[is_real] for each in own["contradictions"])), false_alarms)
    # The pipelines have learnt from the other vendors' rows, and so do too well on them.
    is_unseen = torch.tensor([row["set"] == "claims" for row in known])
    unseen = Judged(*(each[is_unseen] for each in own["claims"]))
    claims = max(_threshold([each], precisions["built_in"]) for each in (own["claims"], unseen))
    matcher.thresholds = {
        "built_in": {"claims": claims, "contradictions": against},
        "other": {"claims": _threshold(others, precisions["other"]), "contradictions": against},
    }
    return matcher


def _fit_blend(
    matcher: Matcher, rows: Sequence[Row], catalogues: dict[str, Catalogue]
) -> list[float]:
    texts = [row["text"] for row in rows]
    reading = read_texts(matcher.net, texts)
    cases = [
        (
            matcher.likenesses(texts, reading, catalogue),
            truths([row["controls"][name] for row in rows], catalogue).float(),
        )
        for name, catalogue in catalogues.items()
    ]
    blend = torch.tensor(_FIRST_BLEND, requires_grad=True)
    optimizer = torch.optim.LBFGS([blend], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimizer.zero_grad()
        misfits = [
            torch.nn.functional.binary_cross_entropy(
                blended(likenesses, blend).clamp(1e-7, 1 - 1e-7), wanted, reduction="sum"
            )
            for likenesses, wanted in cases
        ]
        total = torch.stack(misfits).sum() / len(rows)
        total.backward()
        return total

    optimizer.step(loss)
    return [round(weight, 3) for weight in blend.tolist()]


def _rare_alarms(judged: Judged, share: float) -> float:
    false_scores = (judged.scores * ~judged.is_right.any(1, keepdim=True)).max(1).values
    allowed = (each for each in _THRESHOLDS if (false_scores >= each).float().mean() <= share)
    return next(allowed, _THRESHOLDS[-1])


def _threshold(cases: Sequence[Judged], precision: float) -> float:
    """Where none reaches the precision, the one that comes nearest."""
    scores, is_right = (
        torch.cat([each.flatten() for each in part]) for part in zip(*cases, strict=True)
    )

    def reached(threshold: float) -> float:
        shown = is_right[scores >= threshold]
        return min(float(shown.sum()) / max(len(shown), 1), precision)

    return max(_THRESHOLDS, key=reached)
