"""Merges quotes that say nearly the same, in time that grows no faster than their number."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import replace

from spacy_proto.model.results import Evidence

from .bm25 import stems

_OVERLAP = 0.8
_RIVALS = 8  # a quote is compared with so many earlier ones for each of its rare words


def group_duplicates(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
    """Sort quotes surest first, and move each near-duplicate into the `also` of its like."""
    quotes = sorted(evidence, key=lambda each: -each.score)
    words = [frozenset(stems(each.text)) or frozenset([each.text]) for each in quotes]
    counts = Counter(word for own in words for word in own)
    groups: dict[frozenset[str], list[Evidence]] = {}
    recent: defaultdict[str, deque[frozenset[str]]] = defaultdict(lambda: deque(maxlen=_RIVALS))
    for quote, own in zip(quotes, words, strict=True):
        # Two texts that overlap enough have one of their rarest fifth of words in common.
        rare = sorted(own, key=lambda word: (counts[word], word))[: len(own) // 5 + 1]
        rivals = (other for word in rare for other in recent[word])
        likes = (other for other in rivals if len(own & other) >= _OVERLAP * len(own | other))
        like = own if own in groups else next(likes, own)
        if like not in groups:
            for word in rare:
                recent[word].append(own)
        groups.setdefault(like, []).append(quote)
    return tuple(replace(first, also=tuple(rest)) for first, *rest in groups.values())
