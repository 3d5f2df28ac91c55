"""Fits the blend of likenesses by which a matcher ranks a user's catalogue."""

from collections.abc import Sequence

import torch
from torch import Tensor

from spacy_proto.ml.optimizing import minimize
from spacy_proto.vetting.matcher import Matcher, blended, read_texts
from spacy_proto.vetting.requirement import Catalogue

from ..corpus.references import Row
from .scores import requirement_mask

_FIRST_BLEND = (2.0, 4.0, 0.0, 1.0, 0.0, 0.0, -5.0, 1.0)


def fit_blend(
    matcher: Matcher, rows: Sequence[Row], catalogues: dict[str, Catalogue]
) -> list[float]:
    rows = [row for row in rows if any(row.get("controls", {}).values())]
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
