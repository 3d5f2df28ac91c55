"""Finds the key word that makes a sentence a requirement."""

import re

from spacy_proto.model.document import DocumentKind

_BCP_14 = re.compile(
    r"(?<![\w-])(?:(?:MUST|SHALL|SHOULD)(?:\s+NOT)?|(?:NOT\s+)?RECOMMENDED|REQUIRED|MAY|OPTIONAL)"
    r"(?!-?\w)"
)
_DRAFTING_RULES = re.compile(
    r"(?<![\w-])(?:(?:shall|should)(?:\s+not(?!\s+only))?|need\s+not|may)(?!-?\w)", re.IGNORECASE
)
# A quick test that spares most sentences the slow ones.
_HINT = re.compile(r"MUST|SHALL|SHOULD|RECOMMENDED|REQUIRED|MAY|OPTIONAL|NEED")
_STRENGTH = {"MUST": 3, "SHALL": 3, "REQUIRED": 3, "SHOULD": 2, "RECOMMENDED": 2}
_QUOTES = "\"'“”‘’`"
_ABOUT_KEY_WORDS = re.compile(r"\b(?:key ?)?words\b.{0,250}\bbe interpreted as\b", re.IGNORECASE)
_YEAR_OR_DAY = re.compile(r",?\s+\d")


def find_modality(sentence: str, kind: DocumentKind) -> str | None:
    """The strongest key word, in capitals; the first of equally strong ones.

    3GPP writes its key words in lower case (TR 21.801); elsewhere only capitals count (BCP 14).
    A vendor's "must" binds nobody.
    """
    if kind == "vendor":
        return None
    if not _HINT.search(sentence.upper() if kind == "3gpp" else sentence):
        return None
    pattern = _DRAFTING_RULES if kind == "3gpp" else _BCP_14
    found = [
        " ".join(match[0].upper().split())
        for match in pattern.finditer(sentence)
        if not _is_quoted(match) and not _is_month(match)
    ]
    if not found or (len(found) > 2 and _ABOUT_KEY_WORDS.search(sentence)):
        return None
    return max(found, key=_strength)


def _strength(key_word: str) -> int:
    return _STRENGTH.get(key_word.removeprefix("NOT ").removesuffix(" NOT"), 1)


def _is_quoted(match: re.Match[str]) -> bool:
    before = match.string[max(match.start() - 1, 0) : match.start()]
    after = match.string[match.end() : match.end() + 2].lstrip(",.")[:1]
    return bool(before and after) and before in _QUOTES and after in _QUOTES


def _is_month(match: re.Match[str]) -> bool:
    if match[0] == "May" and match.start() > 0:
        return True
    return match[0] in ("May", "MAY") and bool(_YEAR_OR_DAY.match(match.string, match.end()))
