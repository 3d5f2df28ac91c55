"""`proto_claims`: what a vendor says that its product has or does."""

from collections.abc import Sequence
from typing import Any

from .scores import Pair
from .sentence_head import SentenceHead


class Claims(SentenceHead):
    """Sets `sent._.claim` in vendor documents and plain text."""

    _key = _score_prefix = "claim"
    _default_labels = ("cybersecurity", "device", "generic", "none")

    @classmethod
    def score_pairs(cls, pairs: Sequence[Pair]) -> dict[str, Any]:
        """Adds CyBERT's binary task: `none` against all other labels."""
        agreed = sum(
            found is not None and (gold == "none") == (found == "none") for gold, found in pairs
        )
        binary = agreed / len(pairs) if pairs else None
        return {**super().score_pairs(pairs), "claim_binary_acc": binary}
