"""spaCy's tokenizer, with the same tokens, made fast and small on long documents."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any

import numpy
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex, minibatch
from spacy.vocab import create_vocab

from spacy_proto.readers.common import limits

from . import patterns

_CACHED_WORDS = 1_000_000
_SHORTEST_PRIMED_TEXT = 2000
_WORDS_PER_CALL = 32
# A Doc that grows by doubling needs up to three times its size, so a longer text goes in parts.
_LONGEST_PART = 2_000_000
# spaCy's rules for affixes and URLs take time by the square of a run without spaces.
_LONGEST_RUN = 1000


class PrimedTokenizer(Tokenizer):
    """Tokenizes each distinct word of a text before the text itself, to fill the cache.

    spaCy caches nothing more of a text once it has met a special case in it. A line break is one,
    so nearly every word of a document would go through all the rules, each time that it stands.
    """

    def __init__(self, *rules: Any, **named_rules: Any) -> None:
        super().__init__(*rules, **{"max_cache_size": _CACHED_WORDS, **named_rules})

    def __call__(self, text: str) -> Doc:
        if len(text) <= _LONGEST_PART:
            return self._tokenize_part(text)
        # The cache of so many words would stay, and take as much memory as the vocabulary.
        own = copy(self)
        own.faster_heuristics = self.faster_heuristics
        return self._join(map(own._tokenize_part, _parts(text)))

    def _tokenize_part(self, text: str) -> Doc:
        tokenize = super().__call__
        if len(text) <= _LONGEST_RUN:
            return tokenize(text)
        words = dict.fromkeys(text.split())
        if max(map(len, words), default=0) > _LONGEST_RUN:
            return self._join(map(tokenize, _cut_in_long_runs(text)))
        # In a memory zone, nothing is cached at all.
        if len(text) >= _SHORTEST_PRIMED_TEXT and not self.vocab.in_memory_zone:
            special = self.rules
            # A few at a time, because a special case may hide behind punctuation.
            for some in minibatch((word for word in words if word not in special), _WORDS_PER_CALL):
                tokenize(" ".join(some))
            for gap in set(patterns.WIDE_GAP.findall(text)):
                tokenize(f"a{gap}a")
        return tokenize(text)

    def _join(self, parts: Iterable[Doc]) -> Doc:
        """Unlike `Doc.from_docs`, hold one part at a time."""
        arrays, count, known = [], 0, len(self.vocab)
        for part in parts:
            arrays.append(part.to_array(["ORTH", "SPACY", "NORM"]))
            count += len(part)
            limits.check_count(count, limits.MAX_TOKENS, "tokens")
            limits.check_count(
                len(self.vocab) - known, limits.MAX_DIFFERENT_WORDS, "different words"
            )
        tokens: Any = numpy.concatenate(arrays)
        del arrays, part
        words, spaces, norms = tokens.T
        return Doc(self.vocab, words.data, spaces.data).from_array(["NORM"], norms)


def _parts(text: str) -> Iterator[str]:
    """Cut a text before words, and where it can at the start of a line, which no rule crosses."""
    start = 0
    while start < len(text):
        least = start + _LONGEST_PART
        cut = patterns.LINE_GAP.search(text, least, least + _LONGEST_PART // 10)
        cut = cut or patterns.WORD_GAP.search(text, least)
        end = cut.end() if cut else len(text)
        yield text[start:end]
        start = end


def _cut_in_long_runs(text: str) -> Iterator[str]:
    """Cut each long run into short pieces, after punctuation. Letters and digits stay together."""
    start = 0
    for run in patterns.RUN.finditer(text):
        if run.end() - run.start() > _LONGEST_RUN:
            for piece in patterns.PIECE_OF_RUN.finditer(text, *run.span()):
                if piece.end() < run.end():
                    yield text[start : piece.end()]
                    start = piece.end()
    yield text[start:]


def primed_tokenizer(nlp: Language) -> PrimedTokenizer:
    language = nlp.Defaults
    return PrimedTokenizer(
        nlp.vocab,
        language.tokenizer_exceptions,
        compile_prefix_regex(language.prefixes).search if language.prefixes else None,
        compile_suffix_regex(language.suffixes).search if language.suffixes else None,
        compile_infix_regex(language.infixes).finditer if language.infixes else None,
        language.token_match,
        language.url_match,
    )


def forget_words(nlp: Language) -> None:
    """Give the pipeline an empty vocabulary. Earlier Docs keep theirs, unlike in a memory zone."""
    old: Any = nlp.tokenizer
    has_more_than_words = nlp.vocab.vectors.size or len(nlp.vocab.lookups)
    if has_more_than_words or type(old) not in (Tokenizer, PrimedTokenizer):
        return
    nlp.vocab = create_vocab(nlp.lang, nlp.Defaults)
    affixes = old.prefix_search, old.suffix_search, old.infix_finditer
    nlp.tokenizer = type(old)(nlp.vocab, old.rules, *affixes, old.token_match, old.url_match)
    for _, pipe in nlp.components:
        if hasattr(pipe, "vocab"):
            pipe.vocab = nlp.vocab
