"""The simple methods that every figure is reported beside."""

import re
from collections.abc import Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import FeatureUnion, make_pipeline, make_union
from sklearn.svm import LinearSVC

from ..corpus.references import Row

_CELL = re.compile(r"(?<=\|)[^|]+(?=\|)")


class TfidfModel:
    """Logistic regression on words and word pairs, and character n-grams of a field's name."""

    def __init__(self, rows: Sequence[Row]) -> None:
        classifier = LogisticRegression(C=10, class_weight="balanced", max_iter=1000)
        self._model = make_pipeline(_features(rows), classifier)
        self._model.fit(rows, [row["label"] for row in rows])

    def classify(self, rows: Sequence[Row]) -> list[Row]:
        labels = self._model.classes_.tolist()
        return [
            {"label": labels[row.argmax()], "scores": dict(zip(labels, row.tolist(), strict=True))}
            for row in self._model.predict_proba(rows)
        ]


def svm_labels(training: Sequence[Row], rows: Sequence[Row]) -> list[Row]:
    """PEL-BERT's baseline, a linear SVM, on the same features."""
    model = make_pipeline(_features(training), LinearSVC(random_state=0))
    model.fit(training, [row["label"] for row in training])
    return [{"label": label, "scores": {label: 1.0}} for label in model.predict(rows).tolist()]


def _features(rows: Sequence[Row]) -> FeatureUnion:
    features = [TfidfVectorizer(preprocessor=_words, ngram_range=(1, 2), sublinear_tf=True)]
    if "name" in rows[0]:
        features.append(TfidfVectorizer(preprocessor=_name, analyzer="char_wb", ngram_range=(2, 5)))
    return make_union(*features)


def _words(row: Row) -> str:
    return str(row.get("text") or row.get("description") or "").lower()


def _name(row: Row) -> str:
    return str(row["name"]).lower()


def cells_as_fields(lines: Sequence[str]) -> list[tuple[str, int]]:
    """Takes whatever stands between two bars for a field, at two columns a bit."""
    cells = (cell for line in lines for cell in _CELL.findall(line))
    return [(cell.strip(), (len(cell) + 1) // 2) for cell in cells if cell.strip()]
