"""Finds the key word that makes a sentence a requirement."""

import re

from spacy_proto.model.document import DocumentKind

from . import patterns

_STRENGTH = {"MUST": 3, "SHALL": 3, "REQUIRED": 3, "SHOULD": 2, "RECOMMENDED": 2}
_QUOTES = "\"'“”‘’`"


def find_modality(sentence: str, kind: DocumentKind) -> str | None:
    """The strongest key word, in capitals; the first of equally strong ones.

    3GPP writes its key words in lower case (TR 21.801); elsewhere only capitals count (BCP 14).
    A vendor's "must" binds nobody.
    """
    if kind == "vendor":
        return None
    if not patterns.HINT_OF_KEY_WORD.search(sentence.upper() if kind == "3gpp" else sentence):
        return None
    pattern = patterns.KEY_WORD_OF_3GPP if kind == "3gpp" else patterns.BCP_14_KEY_WORD
    found = [
        " ".join(match[0].upper().split())
        for match in pattern.finditer(sentence)
        if not _is_quoted(match) and not _is_month(match)
    ]
    if not found or (len(found) > 2 and patterns.ABOUT_KEY_WORDS.search(sentence)):
        return None
    return max(found, key=_strength)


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
