"""What a matcher would show as evidence among labelled rows, and whether the labels agree."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from spacy.language import Language
from torch import Tensor

from spacy_proto.rows.docs import classify_rows
from spacy_proto.vetting.matcher import Matcher
from spacy_proto.vetting.requirement import Catalogue
from spacy_proto.vetting.tally import evidence_scores

from ..corpus.references import Row

_STANCES = {"claims": "has", "contradictions": "lacks"}


class Judged(NamedTuple):
    """Both are (rows, requirements)."""

    scores: Tensor
    is_right: Tensor


def truths(wanted: Sequence[Sequence[str]], catalogue: Catalogue) -> Tensor:
    ids = [each.id for each in catalogue.requirements]
    return torch.tensor([[name in names for name in ids] for names in wanted])


def judge(
    matcher: Matcher, nlp: Language, rows: Sequence[Row], catalogue: Catalogue, name: str = ""
) -> dict[str, Judged]:
    """For each side. `name` is the catalogue's key in the rows' `controls`, if it has one."""
    claims = [found["scores"] for found in classify_rows(nlp, "claims", rows)]
    matches = matcher.match([row["text"] for row in rows], catalogue)
    judged = {}
    for side, scores in evidence_scores(matches, claims, catalogue).items():
        if name:
            wanted = [row["controls"][name] * (side == "claims") for row in rows]
        else:
            wanted = [
                row.get("requirements", []) * (row["stance"] == _STANCES[side]) for row in rows
            ]
        judged[side] = Judged(scores, truths(wanted, catalogue))
    return judged
