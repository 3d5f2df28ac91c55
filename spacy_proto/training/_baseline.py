"""The simple methods that every figure is reported beside."""

import re
from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union

from ._references import Row

_CELL = re.compile(r"(?<=\|)[^|]+(?=\|)")


def tfidf_labels(train: Sequence[Row], test: Sequence[Row]) -> list[str]:
    """Logistic regression on words and word pairs, and character n-grams of a field's name."""
    features = [TfidfVectorizer(preprocessor=_words, ngram_range=(1, 2), sublinear_tf=True)]
    if "name" in train[0]:
        features.append(TfidfVectorizer(preprocessor=_name, analyzer="char_wb", ngram_range=(2, 5)))
    classifier = LogisticRegression(C=10, class_weight="balanced", max_iter=1000)
    model = make_pipeline(make_union(*features), classifier)
    return list(model.fit(train, [row["label"] for row in train]).predict(test))


def _words(row: Row) -> str:
    return str(row.get("text") or row.get("description") or "").lower()


def _name(row: Row) -> str:
    return str(row["name"]).lower()


def cells_as_fields(lines: Sequence[str]) -> list[tuple[str, int]]:
    """Takes whatever stands between two bars for a field, at two columns a bit."""
    cells = (cell for line in lines for cell in _CELL.findall(line))
    return [(cell.strip(), (len(cell) + 1) // 2) for cell in cells if cell.strip()]
