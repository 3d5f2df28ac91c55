"""The arithmetic behind the components' scorers."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from .. import store

# A gold label and the predicted one, which is None where the item was not found.
Pair = tuple[str, str | None]


def score_labels(pairs: Sequence[Pair], prefix: str) -> dict[str, Any]:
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
        f"{prefix}_macro_f": sum(scores["f"] for scores in per_type.values()) / len(per_type),
        f"{prefix}_per_type": per_type,
    }


def score_found(
    examples: Iterable[Example], found: Callable[[Doc], set[Hashable]], prefix: str
) -> dict[str, float | None]:
    """Precision, recall and F1 of what a rule finds. Given rows do not count."""
    score = PRFScore()
    for example in examples:
        gold = store.get(example.reference)
        if gold and not gold["given"]:
            score.score_set(found(example.predicted), found(example.reference))
    return {f"{prefix}_{key}": value if score else None for key, value in score.to_dict().items()}
