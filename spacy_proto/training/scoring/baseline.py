"""The simple methods that every figure is reported beside."""

from collections.abc import Callable, Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.svm import LinearSVC

from .. import patterns
from ..corpus.references import Row

Classify = Callable[[Sequence[Row]], list[Row]]


def fit_tfidf(training: Sequence[Row]) -> Classify:
    """Fit logistic regression to words, word pairs and character n-grams of a field's name."""
    classifier = LogisticRegression(C=10, class_weight="balanced", max_iter=1000)
    model = _fit(classifier, training, reads_names="name" in training[0])
    labels = model.classes_.tolist()
    return lambda rows: [
        {"label": labels[row.argmax()], "scores": dict(zip(labels, row.tolist(), strict=True))}
        for row in model.predict_proba(rows)
    ]


def fit_svm(training: Sequence[Row]) -> Classify:
    """Fit PEL-BERT's baseline, a linear SVM, which reads a field's description alone."""
    model = _fit(LinearSVC(random_state=0), training, reads_names=False)
    return lambda rows: [{"label": n, "scores": {n: 1.0}} for n in model.predict(rows).tolist()]


def by_keyword(rows: Sequence[Row]) -> list[Row]:
    """Call a sentence `security` if it has one of eight stems, such as "secur" or "crypt"."""
    labels = ("security" if has_security_word(row) else "non_security" for row in rows)
    return [{"label": label, "scores": {label: 1.0}} for label in labels]


def has_security_word(row: Row) -> bool:
    return bool(patterns.SECURITY_WORD.search(row["text"]))


BASELINES = {"svm": fit_svm, "tfidf": fit_tfidf}


def _fit(
    classifier: LogisticRegression | LinearSVC, rows: Sequence[Row], reads_names: bool
) -> Pipeline:
    def words(row: Row) -> str:
        return str(row.get("text") or row.get("description") or "").lower()

    features = [TfidfVectorizer(preprocessor=words, ngram_range=(1, 2), sublinear_tf=True)]
    if reads_names:
        grams = {"analyzer": "char_wb", "ngram_range": (2, 5)}
        features.append(TfidfVectorizer(preprocessor=lambda row: str(row["name"]).lower(), **grams))
    labels = [row["label"] for row in rows]
    return make_pipeline(make_union(*features), classifier).fit(rows, labels)
