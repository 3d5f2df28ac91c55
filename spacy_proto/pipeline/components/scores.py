"""The heads' scores, under their own names and under those that `spacy evaluate` prints."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from spacy_proto.model.document import LABELLED_KINDS

# A gold label and the predicted one, which is None where the item was not found.
Pair = tuple[str, str | None]

# spaCy keeps the last value of each score, so a head repeats those before it. They are kept
# with an evaluation's first Doc.
_SO_FAR: WeakKeyDictionary[Doc, dict[str, Any]] = WeakKeyDictionary()


def label_scores(prefix: str, pairs: Sequence[Pair]) -> dict[str, Any]:
    """Accuracy, and F1 for each label of the gold data and averaged over them."""
    if not pairs:
        return dict.fromkeys((f"{prefix}_acc", f"{prefix}_macro_f", f"{prefix}_per_type"))
    counts: dict[str | None, PRFScore] = defaultdict(PRFScore)
    for gold, predicted in pairs:
        if gold == predicted:
            counts[gold].tp += 1
        else:
            counts[gold].fn += 1
            counts[predicted].fp += 1
    per_type = {label: counts[label].to_dict() for label in sorted({gold for gold, _ in pairs})}
    return {
        f"{prefix}_acc": sum(gold == predicted for gold, predicted in pairs) / len(pairs),
        f"{prefix}_macro_f": _macro_f(per_type),
        f"{prefix}_per_type": per_type,
    }


def textcat_scores(
    examples: Sequence[Example], prefix: str, per_type: dict[str, Any] | None
) -> dict[str, Any]:
    """A textcat's scores for the labels of all heads so far, unless the pipeline has a textcat."""
    if not per_type:
        return {}
    first = examples[0].predicted
    if any(name.partition(".")[0] not in LABELLED_KINDS for name in first.cats):
        return {}
    known = _SO_FAR.setdefault(first, {})
    known.update({f"{prefix}.{label}": scores for label, scores in per_type.items()})
    return {
        "cats_score": _macro_f(known),
        "cats_score_desc": "macro F",
        "cats_f_per_type": dict(known),
    }


def _macro_f(per_type: dict[str, Any]) -> float:
    return float(sum(scores["f"] for scores in per_type.values()) / len(per_type))
