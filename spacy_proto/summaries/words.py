"""Words as a summary counts them: "defines" and "defined" are one."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from . import patterns

_MARKS_TO_SPACES = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256))
_LONGEST_STEM = 7


def stems(text: str) -> list[str]:
    return list(map(_stem, _words(text)))


def count_stems(texts: Iterable[str]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for word, count in Counter(chain.from_iterable(map(_words, texts))).items():
        counts[_stem(word)] += count
    return counts


def _words(text: str) -> list[str]:
    if text.isascii():  # the same words, several times as fast
        return text.encode().translate(_MARKS_TO_SPACES).decode().split()
    return patterns.WORD.findall(text)


@lru_cache(maxsize=16_384)
def _stem(word: str) -> str:
    return patterns.WORD_ENDING.sub("", word.lower())[:_LONGEST_STEM]


def shared_words(summary: str, reference: str) -> float:
    """The F-measure of their words: ROUGE-1, but for the stemmer."""
    found, known = Counter(stems(summary)), Counter(stems(reference))
    return 2 * (found & known).total() / max(found.total() + known.total(), 1)
