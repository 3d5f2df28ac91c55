"""Scores a matcher beside BM25, and beside negating words for contradictions."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from spacy.language import Language
from torch import Tensor

from spacy_proto.rows.docs import classify_rows
from spacy_proto.vetting.bm25 import Bm25
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.matcher import Matcher
from spacy_proto.vetting.requirement import Catalogue
from spacy_proto.vetting.tally import evidence_scores, threshold_group

from .. import patterns
from ..corpus.references import Row

Metrics = dict[str, dict[str, float]]

_STANCES = {"claims": "has", "contradictions": "lacks"}


class ScoredRows(NamedTuple):
    """Each row's score as evidence, and whether the labels agree. Both are (rows, requirements)."""

    scores: Tensor
    is_right: Tensor


def requirement_mask(wanted: Sequence[Sequence[str]], catalogue: Catalogue) -> Tensor:
    """Turn each row's ids into a row of booleans, one for each of the catalogue's requirements."""
    ids = [each.id for each in catalogue.requirements]
    return torch.tensor([[name in names for name in ids] for names in wanted])


def score_evidence(
    matcher: Matcher, nlp: Language, rows: Sequence[Row], catalogue: Catalogue, name: str = ""
) -> dict[str, ScoredRows]:
    """Score rows as claims and as contradictions. `name` is the catalogue's key in `controls`."""
    claims = [found["scores"] for found in classify_rows(nlp, "claims", rows)]
    matches = matcher.match([row["text"] for row in rows], catalogue)
    scored = {}
    for side, scores in evidence_scores(matches, claims, catalogue).items():
        stance = _STANCES[side]
        if name:
            wanted = [row["controls"][name] * (side == "claims") for row in rows]
        else:
            wanted = [row.get("requirements", []) * (row["stance"] == stance) for row in rows]
        scored[side] = ScoredRows(scores, requirement_mask(wanted, catalogue))
    return scored


def score_matcher(
    matcher: Matcher,
    nlp: Language,
    rows: Sequence[Row],
    catalogues: dict[str, Catalogue],
    statements: Sequence[Row],
) -> Metrics:
    built_in = load_catalogue().basic
    sets = {name: [row for row in rows if row["set"] == name] for name in {r["set"] for r in rows}}
    controlled = [row for row in rows if "controls" in row]
    metrics = {}
    for name in ("claims", "more-claims", "terse"):
        has = [row for row in sets.get(name, ()) if row["stance"] == "has"]
        wanted = [row.get("requirements", []) for row in has]
        metrics[f"ranking, {name}"] = _ranking_figures(matcher, has, wanted, built_in)
    for name, catalogue in catalogues.items():
        wanted = [row["controls"][name] for row in controlled]
        metrics[f"ranking, {name}"] = _ranking_figures(matcher, controlled, wanted, catalogue)
    nist = catalogues["sp800-53"]
    wanted = [_with_enhancements(row["control"], nist) for row in statements]
    metrics["ranking, components"] = _ranking_figures(matcher, statements, wanted, nist)

    def evidence(side: str, chosen: Sequence[Row], name: str = "") -> dict[str, float]:
        if not chosen:
            return {}
        catalogue = catalogues.get(name, built_in)
        scored = score_evidence(matcher, nlp, chosen, catalogue, name)[side]
        threshold = matcher.thresholds[threshold_group(catalogue)][side]
        return _evidence_figures(scored, threshold, _shown_by_bm25(side, chosen, nlp, catalogue))

    metrics["evidence, claims"] = evidence("claims", sets["claims"])
    # The pipelines' claim heads have learnt from the vendors that only the matchers hold out.
    unseen = [row for row in controlled if row["set"] == "claims"]
    metrics |= {f"evidence, {name}": evidence("claims", unseen, name) for name in catalogues}
    real = [row for row in rows if "document" in row]
    metrics["contradictions, real"] = evidence("contradictions", real)
    metrics["contradictions, written"] = evidence("contradictions", sets.get("contradictions", ()))
    return {name: figures for name, figures in metrics.items() if figures}


def read_statements(folder: Path) -> list[Row]:
    """Read what the folder's OSCAL component definitions say of each control, each text once."""
    rows: dict[str, Row] = {}
    for path in sorted(folder.glob("component-*.json")):
        for component in json.loads(path.read_bytes())["component-definition"]["components"]:
            rows |= {row["text"]: row for row in _statements(component)}
    return list(rows.values())


def _statements(component: Row) -> Iterator[Row]:
    for implementation in component.get("control-implementations", ()):
        for each in implementation["implemented-requirements"]:
            # Where a control has statements, its own description only points to them.
            for part in each.get("statements") or [each]:
                yield {"text": " ".join(part["description"].split()), "control": each["control-id"]}


def _with_enhancements(control: str, catalogue: Catalogue) -> list[str]:
    base = control.upper().split(".")[0]
    return [each.id for each in catalogue.requirements if each.id.split("(")[0] == base]


def _bm25(rows: Sequence[Row], catalogue: Catalogue) -> Tensor:
    index = Bm25([each.wording for each in catalogue.requirements])
    return torch.from_numpy(index.scores([row["text"] for row in rows]))


def _ranking_figures(
    matcher: Matcher, rows: Sequence[Row], wanted: Sequence[Sequence[str]], catalogue: Catalogue
) -> dict[str, float]:
    """Of the rows that have a requirement, the share with a right one in the top 1 and 3."""
    rows = [row for row, names in zip(rows, wanted, strict=True) if names]
    if not rows:
        return {}
    is_right = requirement_mask([names for names in wanted if names], catalogue)
    relevance = matcher.match([row["text"] for row in rows], catalogue).relevance
    figures: dict[str, float] = {"rows": len(rows)}
    for prefix, scores in (("", relevance), ("baseline_", _bm25(rows, catalogue))):
        for depth in (1, 3):
            hits = is_right.gather(1, scores.topk(depth).indices).any(1)
            figures[f"{prefix}top{depth}"] = round(float(hits.float().mean()), 3)
    return figures


def _shown_by_bm25(side: str, rows: Sequence[Row], nlp: Language, catalogue: Catalogue) -> Tensor:
    """Mark the best requirement of each claim, or of each sentence with a negating word."""
    if side == "claims":
        labels = ("cybersecurity",) if catalogue.is_iec else ("cybersecurity", "device")
        counts = [found["label"] in labels for found in classify_rows(nlp, "claims", rows)]
    else:
        counts = [bool(patterns.NEGATION.search(row["text"])) for row in rows]
    best = _bm25(rows, catalogue).max(1, keepdim=True)
    is_shown = torch.tensor(counts)[:, None] & (best.values > 0)
    nothing = torch.zeros(len(rows), len(catalogue.requirements), dtype=torch.bool)
    return nothing.scatter(1, best.indices, is_shown)


def _evidence_figures(scored: ScoredRows, threshold: float, baseline: Tensor) -> dict[str, float]:
    """Precision is over quotes. Recall is over the rows that should be quoted somewhere."""
    wanted = int(scored.is_right.any(1).sum())
    figures: dict[str, float] = {"rows": len(scored.scores), "wanted": wanted}
    for prefix, shown in (("", scored.scores >= threshold), ("baseline_", baseline)):
        right = shown & scored.is_right
        figures[f"{prefix}shown"] = int(shown.sum())
        figures[f"{prefix}precision"] = round(int(right.sum()) / max(int(shown.sum()), 1), 3)
        figures[f"{prefix}recall"] = round(int(right.any(1).sum()) / max(wanted, 1), 3)
    return figures
