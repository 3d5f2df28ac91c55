"""What the small linear models of layouts share: their fitting, and their folds."""

from collections.abc import Mapping, Sequence
from zlib import crc32

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from spacy_proto.layouts.common.weights import BIAS

FOLDS = 5
_SMALLEST_WEIGHT = 0.02


def fold_of(document: str) -> int:
    return crc32(document.encode()) % FOLDS


def fit(
    rows: Sequence[Mapping[str, float]],
    answers: Sequence[bool],
    counts: Sequence[float] | None = None,
    penalty: float = 1.0,
) -> dict[str, float]:
    """The bias and the cues' weights of a logistic regression. `counts` weighs the rows."""
    vectorizer = DictVectorizer()
    model = LogisticRegression(C=1 / penalty, max_iter=1000)
    model.fit(vectorizer.fit_transform(rows), answers, sample_weight=counts)
    pairs = zip(vectorizer.feature_names_, model.coef_[0], strict=True)
    kept = {cue: weight for cue, weight in pairs if abs(weight) >= _SMALLEST_WEIGHT}
    return {cue: round(float(w), 2) for cue, w in {BIAS: model.intercept_[0], **kept}.items()}
