"""spaCy's tokenizer, with the same tokens, made fast on long documents."""

from typing import Any

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex, minibatch
from spacy.vocab import create_vocab

from . import patterns

_CACHED_WORDS = 1_000_000
_SHORTEST_PRIMED_TEXT = 2000
_WORDS_PER_CALL = 32


class PrimedTokenizer(Tokenizer):
    """Tokenizes each distinct word of a text before the text itself, to fill the cache.

    spaCy caches nothing more of a text once it has met a special case in it. A line break is one,
    so nearly every word of a document would go through all the rules, each time that it stands.
    """

    def __init__(self, *rules: Any, **named_rules: Any) -> None:
        super().__init__(*rules, **{"max_cache_size": _CACHED_WORDS, **named_rules})

    def __call__(self, text: str) -> Doc:
        tokenize = super().__call__
        # In a memory zone, nothing is cached at all.
        if len(text) >= _SHORTEST_PRIMED_TEXT and not self.vocab.in_memory_zone:
            special = self.rules
            words = [word for word in dict.fromkeys(text.split()) if word not in special]
            # A few at a time, because a special case may hide behind punctuation.
            for some in minibatch(words, _WORDS_PER_CALL):
                tokenize(" ".join(some))
            for gap in set(patterns.WIDE_GAP.findall(text)):
                tokenize(f"a{gap}a")
        return tokenize(text)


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
