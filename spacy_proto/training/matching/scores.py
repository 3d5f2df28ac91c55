"""Scores how a matcher ranks the requirements of single texts, beside BM25."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor

from spacy_proto.vetting.bm25 import Bm25
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.matcher import Matcher
from spacy_proto.vetting.requirement import Catalogue

from ..corpus.references import Row

Metrics = dict[str, dict[str, float]]


def requirement_mask(wanted: Sequence[Sequence[str]], catalogue: Catalogue) -> Tensor:
    """Turn each row's ids into a row of booleans, one for each of the catalogue's requirements."""
    ids = [each.id for each in catalogue.requirements]
    return torch.tensor([[name in names for name in ids] for names in wanted])


def score_ranking(
    matcher: Matcher,
    rows: Sequence[Row],
    catalogues: dict[str, Catalogue],
    statements: Sequence[Row],
) -> Metrics:
    built_in = load_catalogue().basic
    sets = {name: [row for row in rows if row["set"] == name] for name in {r["set"] for r in rows}}
    controlled = [row for row in rows if "controls" in row]
    metrics = {}
    for name in ("claims", "more-claims", "terse"):
        has = [
            row
            for row in sets.get(name, ())
            if row["stances"] == ["has"] and row.get("label") != "device"
        ]
        wanted = [row.get("requirements", []) for row in has]
        metrics[f"ranking, {name}"] = _ranking_figures(matcher, has, wanted, built_in)
    for name, catalogue in catalogues.items():
        wanted = [row["controls"][name] for row in controlled]
        metrics[f"ranking, {name}"] = _ranking_figures(matcher, controlled, wanted, catalogue)
    nist = catalogues["sp800-53"]
    wanted = [_with_enhancements(row["control"], nist) for row in statements]
    metrics["ranking, components"] = _ranking_figures(matcher, statements, wanted, nist)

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
    relevance = matcher.relevance([row["text"] for row in rows], catalogue)
    figures: dict[str, float] = {"rows": len(rows)}
    for prefix, scores in (("", relevance), ("baseline_", _bm25(rows, catalogue))):
        for depth in (1, 3):
            hits = is_right.gather(1, scores.topk(depth).indices).any(1)
            figures[f"{prefix}top{depth}"] = round(float(hits.float().mean()), 3)
    return figures
