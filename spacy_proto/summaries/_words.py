"""Words as a summary counts them: "defines" and "defined" are one."""

import re
from collections import Counter
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ations?|ions?|ings?|ies|ied|e[sd]?|y|(?<!s)s)$")
_LONGEST_STEM = 7


def stems(text: str) -> list[str]:
    return list(map(_stem, _WORD.findall(text)))


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    return _ENDING.sub("", word.lower())[:_LONGEST_STEM]


def shared_words(summary: str, reference: str) -> float:
    """The F-measure of their words: ROUGE-1, but for the stemmer."""
    found, known = Counter(stems(summary)), Counter(stems(reference))
    return 2 * (found & known).total() / max(found.total() + known.total(), 1)
