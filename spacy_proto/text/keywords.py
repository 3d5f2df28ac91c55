"""Finds the key words that make a sentence a requirement."""

import re
from collections.abc import Sequence

from spacy_proto.model.document import DocumentKind

from . import patterns

_STRENGTH = {"MUST": 3, "SHALL": 3, "REQUIRED": 3, "SHOULD": 2, "RECOMMENDED": 2}
_QUOTES = "\"'“”‘’`"


def find_modalities(sentence: str, kind: DocumentKind) -> list[str]:
    """All the key words, in order and in capitals.

    3GPP writes its key words in lower case (TR 21.801); elsewhere only capitals count (BCP 14).
    A vendor's "must" binds nobody.
    """
    if kind == "vendor":
        return []
    if not patterns.HINT_OF_KEY_WORD.search(sentence.upper() if kind == "3gpp" else sentence):
        return []
    pattern = patterns.KEY_WORD_OF_3GPP if kind == "3gpp" else patterns.BCP_14_KEY_WORD
    found = [
        " ".join(match[0].upper().split())
        for match in pattern.finditer(sentence)
        if not _is_quoted(match) and not _is_month(match)
    ]
    return [] if len(found) > 2 and patterns.ABOUT_KEY_WORDS.search(sentence) else found


def strongest(key_words: Sequence[str]) -> str | None:
    """The strongest key word; the first of equally strong ones."""
    return max(key_words, key=_strength, default=None)


def _strength(key_word: str) -> int:
    return _STRENGTH.get(key_word.removeprefix("NOT ").removesuffix(" NOT"), 1)


def _is_quoted(match: re.Match[str]) -> bool:
    before = match.string[max(match.start() - 1, 0) : match.start()]
    after = match.string[match.end() : match.end() + 2].lstrip(",.")[:1]
    return bool(before and after) and before in _QUOTES and after in _QUOTES


def _is_month(match: re.Match[str]) -> bool:
    """Whether this "May" is the month, as in "May 2004"."""
    if match[0] == "May" and match.start() > 0:
        return True
    is_before_number = bool(patterns.YEAR_OR_DAY.match(match.string, match.end()))
    return match[0] in ("May", "MAY") and is_before_number
