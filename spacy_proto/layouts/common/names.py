"""Telling whether a name in the text and a name in a drawing are the same."""

import re
from collections.abc import Iterable
from functools import lru_cache

from .letters import letters_of

_REMARK = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
# In "Egress (Root) Nickname", the remark stands for one word and not for the name.
_QUALIFIER = re.compile(r"(?<=[a-z]{3} )\([A-Z][a-z][^()]*\)(?= (?!Flag|Field)[A-Z][a-z]{3})")
_CALLED = re.compile(r"^(?:designated|marked|labell?ed|called|denoted)(?: as| by)? ")
_WORD = re.compile(r"IPv\d|[A-Z]+(?![a-z])(?:v\d|\d+)?|[A-Z]?[a-z]+|\d+|#")
_NOUN = re.compile(r"(?i)(?<=\S)[- ]+(?:fields?|bits?|flag)$")
_ARTICLE = re.compile(r"^(?:[Tt]he|An?) (?!(?i:bit|flag|field)$)(?=\S\S|[A-Z])")
_LETTER_PER_BIT = re.compile(r"([A-Za-z])(?: ?\1)+")
_QUOTES = "\"'`<>*"
_INDEX = re.compile(r"(?:[ _-]+#?|#|(?<=[a-z])(?=\d))(?:\d+|[NnMmKki])$|\s*\[\w+\]$")
_SMALL_WORDS = frozenset({"of", "the", "for", "to", "and", "in", "field"})
# A field and its length, type or count are different fields.
_ROLES = ("length", "type", "count")
_INDEX_IN_NAME = re.compile(
    r"(?:(?:[ _-]#? ?|#|(?<=[a-z])(?<!IPv)(?<!0x)(?=[0-9N]))"
    r"(?P<bare>[0-9]{1,3}|[a-zKMNXY](?: ?[-+] ?[0-9])?)"
    r"|[ _]?[(\[<](?:[A-Za-z]+ |#)?"
    r"(?P<bracketed>[0-9]{1,3}(?:\.\.[nN])?|[a-zKMN](?: ?[-+] ?[0-9])?)[)\]>])"
    r"(?![\w./-])"
)
_ORDINAL = re.compile(r"(?i)(first|second|third|last|[nkm]-?th|1st|2nd|3rd) ")
_ORDINALS = {
    "first": "1",
    "1st": "1",
    "second": "2",
    "2nd": "2",
    "third": "3",
    "3rd": "3",
    "last": "last",
}
_LONGEST_NAME = 120
_SHORTEST_MISSPELT = 6
_SHORT_FORMS = {"#": "number", "no": "number", "nr": "number", "nb": "number", "id": "identifier"}


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A name without case, punctuation and "field". One letter keeps its case: "A" is no "a"."""
    name = _NOUN.sub("", _ARTICLE.sub("", name.strip())).strip(_QUOTES)
    key = letters_of(name).replace("_", "")
    return key.lower() if len(key) > 1 else key or name


@lru_cache(maxsize=4096)
def spellings(name: str) -> tuple[str, ...]:
    """The name without its remarks, and each remark that may be another name for it."""
    has_remarks = "(" in name or "[" in name
    others = _other_names(name) if has_remarks else []
    bare = " ".join((_REMARK.sub(" ", name) if has_remarks else name).split())
    if letter := _LETTER_PER_BIT.fullmatch(bare):
        others.append(letter[1])
    return tuple(filter(None, (bare, *others)))


def _other_names(name: str) -> list[str]:
    found = _REMARK.finditer(_QUALIFIER.sub("", name))
    remarks = [_CALLED.sub("", (each[1] or each[2] or "").strip()) for each in found]
    return [
        remark
        for remark in remarks
        if re.fullmatch(r"""["']?[A-Za-z][\w "'./-]*""", remark)
        and not re.search(
            r"(?i)\b(?:optional|variable|cond|if|octets?|bytes?|bits|mandatory)\b", remark
        )
    ]


@lru_cache(maxsize=4096)
def split_index(name: str) -> tuple[str, str | None]:
    """ "Address [n]" is "Address" and "n"."""
    name = name[:_LONGEST_NAME]
    if found := [*_INDEX_IN_NAME.finditer(name)]:
        last = found[-1]
        return name[: last.start()] + name[last.end() :], last["bare"] or last["bracketed"]
    if ordinal := _ORDINAL.match(name):
        return name[ordinal.end() :], _ORDINALS.get(ordinal[1].lower(), "n")
    return name, None


@lru_cache(maxsize=1024)
def without_index(name: str) -> str:
    """ "Address 1" and "Address [n]" are explained as "Address"."""
    return _INDEX.sub("", name) or name


@lru_cache(maxsize=1024)
def is_distinctive_name(name: str) -> bool:
    """A name of several words, or an abbreviation."""
    return bool(re.search(r"\w\w[ _-]\w\w|_|[A-Z]{2}|[a-z][A-Z\d]", name))


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    bare = _NOUN.sub("", _ARTICLE.sub("", name)).replace("'s ", " ")
    words = (word.lower() for word in _WORD.findall(bare))
    return tuple(_SHORT_FORMS.get(word, word) for word in words if word not in _SMALL_WORDS)


def initials_of(names: Iterable[str]) -> set[str]:
    """Names that share none of these have no resemblance. "y" may stand for "ies"."""
    return {word[0].replace("y", "i") for name in names for word in _words(name)}


@lru_cache(maxsize=4096)
def resemblance(drawn: str, written: str) -> float:
    """From 0 to 1: how surely a cell's label is a shortened or padded form of a written name."""
    ours, theirs = _words(drawn), _words(written)
    if not ours or not theirs or not any(word.isalpha() for word in ours):
        return 0.0
    if len(ours) == len(theirs) and all(map(_is_same_word, ours, theirs)):
        return 1.0
    if (*ours, "number") == theirs or (*theirs, "number") == ours:
        return 0.95
    initials = "".join(word[0] for word in theirs)
    if len(ours) == 1 and ours[0] == initials and theirs != ("flags",):
        return 0.9 if len(initials) > 1 else 0.5
    if len(theirs) == 1 and len(ours) > 1 and theirs[0] == "".join(word[0] for word in ours):
        return 0.8
    if len(ours) == 1 and len(ours[0]) == 1:
        is_flag = re.search(r"(?i)\b(?:flag|bit)\b", written)
        return 0.5 if is_flag and initials.startswith(ours[0]) else 0.0
    if len(ours) < len(theirs) and _is_contraction("".join(ours), theirs):
        return 0.7 if len(ours) == 1 else 0.9
    shorter, longer = sorted((ours, theirs), key=len)
    if _role(longer[-1]) and not any(_role(word) == _role(longer[-1]) for word in shorter):
        return 0.0
    remaining = iter(longer)
    if all(any(_is_same_word(word, other) for other in remaining) for word in shorter):
        share = len(shorter) / len(longer)
        if theirs[-len(ours) :] == ours and len(theirs) - len(ours) <= 2:
            # The text often qualifies a name: "the option's Type", "the TLV Length".
            return max(share, 0.8)
        if ours[-len(theirs) :] == theirs and len(ours) - len(theirs) == 1:
            return max(share, 0.6)
        return share if share > 0.3 else 0.0
    return 0.0


@lru_cache(maxsize=1024)
def _role(word: str) -> str | None:
    return next((role for role in _ROLES if _is_same_word(word, role)), None)


def _is_same_word(first: str, second: str) -> bool:
    """Equal, or one is the other cut short ("Len"), thinned out ("Rsvd") or misspelt."""
    short, long = (first, second) if len(first) <= len(second) else (second, first)
    if short == long:
        return True
    if short.endswith("y") and long == f"{short[:-1]}ies":
        return True
    if len(short) < 3 or not short.isalpha() or short[0] != long[0]:
        return False
    if len(short) == len(long) >= _SHORTEST_MISSPELT:
        slips = sum(ours != theirs for ours, theirs in zip(short, long, strict=True))
        return slips == 1 or (slips == 2 and sorted(short) == sorted(long))
    letters = iter(long)
    is_thinned = not re.search(r"[aeiou]", short[2:]) or len(long) - len(short) == 1
    return long.startswith(short) or (is_thinned and all(letter in letters for letter in short))


def _is_contraction(short: str, words: tuple[str, ...]) -> bool:
    """Whether the beginnings of the words, run together, make the short name ("HLEN")."""
    ends = {0}
    for word in words:
        ends = {
            start + size
            for start in ends
            for size in range(1, len(word) + 1)
            if short.startswith(word[:size], start)
        }
        if not ends:
            return False
    return len(short) in ends
