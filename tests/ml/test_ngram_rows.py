"""Counting n-grams in bulk gives what the plain way does."""

import re
from collections import Counter
from itertools import pairwise
from zlib import crc32

from hypothesis import given
from hypothesis import strategies as st
from token_texts import texts

from spacy_proto.ml.ngrams import _count


def plain_bags(name, text):
    words = re.findall(r"\w+|[^\w\s]", re.sub(r"\d+", "0", text.lower()))
    stems = [f"stem {word[:5]}" for word in words if len(word) >= 5]
    pairs = map(" ".join, pairwise(["^", *words, "$"]))
    marked = [f"<{word}>" for word in name.lower().split()]
    parts = [
        f"name {word[start : start + size]}"
        for word in marked
        for size in range(2, 6)
        for start in range(len(word) - size + 1)
    ]
    bags = parts, [*words, *stems, *pairs]
    return [Counter(crc32(gram.encode()) % 2**16 for gram in bag) for bag in bags]


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_ngrams_fall_in_the_rows_that_the_weights_were_trained_on(items):
    counted = _count(*zip(*items, strict=True))
    bags = [Counter() for _ in range(2 * len(items))]
    for bag, row, count in zip(counted.bags, counted.rows, counted.counts, strict=True):
        bags[bag][row] = count
    assert bags == [bag for item in items for bag in plain_bags(*item)]
