"""Cuts texts into windows of wordpieces."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

import numpy
from tokenizers import Tokenizer
from tokenizers.pre_tokenizers import BertPreTokenizer

Windows = Sequence[Sequence[int]]

_REMEMBERED_WORDS = 50_000


class _Cutter:
    """It gives the tokenizer no batch, which would take every core whatever the user has set."""

    def __init__(self, tokenizer: Any) -> None:
        # A copy, because each call of `tokenizer` leaves its truncation and padding behind.
        backend = Tokenizer.from_str(tokenizer.backend_tokenizer.to_str())
        backend.no_padding()
        backend.no_truncation()
        marked = backend.encode("a")
        first = marked.special_tokens_mask.index(0)
        last = first + marked.special_tokens_mask.count(0)
        self._opening, self._closing = marked.ids[:first], marked.ids[last:]

        def pieces(text: str) -> list[int]:
            return list(backend.encode(text, add_special_tokens=False).ids)

        self._pieces: Callable[[str], list[int]] = pieces
        if isinstance(backend.pre_tokenizer, BertPreTokenizer):
            # It cuts each word without regard to the others.
            of_word = lru_cache(_REMEMBERED_WORDS)(pieces)
            self._pieces = lambda text: list(chain.from_iterable(map(of_word, text.split(" "))))

    def windows(self, text: str, window: int, truncate: bool) -> Iterator[list[int]]:
        pieces = self._pieces(text)
        room = window - len(self._opening) - len(self._closing)
        for start in range(0, 1 if truncate else max(len(pieces), 1), room):
            yield self._opening + pieces[start : start + room] + self._closing


_CUTTERS: WeakKeyDictionary[Any, _Cutter] = WeakKeyDictionary()


def split_windows(
    tokenizer: Any, texts: Sequence[str], window: int, truncate: bool = False
) -> tuple[list[list[int]], numpy.ndarray]:
    """The windows, and for each the index of its text. `truncate` keeps only a text's first."""
    if tokenizer not in _CUTTERS:
        _CUTTERS[tokenizer] = _Cutter(tokenizer)
    cutter = _CUTTERS[tokenizer]
    by_text = [list(cutter.windows(text, window, truncate)) for text in texts]
    owners = numpy.repeat(numpy.arange(len(texts)), list(map(len, by_text)))
    return list(chain.from_iterable(by_text)), owners
