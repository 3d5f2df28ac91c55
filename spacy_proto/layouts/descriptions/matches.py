"""Pairs the names in a figure with the terms that the text around it explains."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..common.names import initials_of, name_key, resemblance, spellings, without_index
from ..field_roles import Role, role_of
from . import patterns
from .positions import Position, numbers_other_bits, states_other_width
from .terms import Cue, Term

LEAST_SCORE = 2.5

_MOST_LOOSE_CANDIDATES = 60
_LONGEST_FLAG = 4
_FLAG_BY_INITIAL = 0.7
_NUMBERED_CELLS = 4
_DOUBTFUL = 2.0


class Match(NamedTuple):
    """A term, scored by how plainly it is explained, how near it is and how well it fits."""

    score: float
    term: Term


def match_names(
    names: Sequence[str], positions: Sequence[Position], nearby: Sequence[Match]
) -> dict[str, list[Match]]:
    """The best matches for each name, all equally good, in the order of `nearby`."""
    # In a list of values, "0" and "1" are not the constants of the drawing.
    are_numbered = all(str(bit) in names for bit in range(_NUMBERED_CELLS))
    drawn = defaultdict(set)
    for name, position in zip(names, positions, strict=True):
        drawn[name].add(position)
    by_key = defaultdict(list)
    for match in nearby:
        for key in dict.fromkeys(match.term.keys):
            by_key[key].append(match)
    flags = {name_key(name) for name in drawn if all(each.bits == 1 for each in drawn[name])}
    found = {
        name: list(_exact_matches(_key_penalties(name, are_numbered=are_numbered), by_key, flags))
        for name in drawn
    }
    matched = {match.term for matches in found.values() for match in matches}
    taken = set(map(_place, matched))
    free = [
        match
        for match in nearby
        if (match.term.cue != Cue.ASIDE or match.score == Cue.ASIDE)
        and (match.term not in matched if match.term.is_listed else _place(match.term) not in taken)
    ]
    free = sorted(free, key=lambda match: -match.score)[:_MOST_LOOSE_CANDIDATES]
    for name, matches in found.items():
        if not any(match.score >= Cue.ASIDE for match in matches):
            matches += _loose_matches(name, {each.bits for each in drawn[name]}, free)
        matches[:] = [match for match in matches if not _contradicts_drawing(match, drawn[name])]
    return _best_matches(found, nearby)


def _best_matches(found: dict[str, list[Match]], nearby: Sequence[Match]) -> dict[str, list[Match]]:
    """Give each term to the name that fits it best, and to others only if they fit as well."""
    order = {match.term: number for number, match in enumerate(nearby)}
    pairs = [(name, m) for name in found for m in found[name] if m.score >= LEAST_SCORE]
    best: dict[str, list[Match]] = {name: [] for name in found}
    owners: dict[Term, tuple[str, float]] = {}
    for name, match in sorted(pairs, key=lambda pair: (-pair[1].score, order[pair[1].term])):
        if not best[name] or match.score == best[name][0].score:
            owner, score = owners.setdefault(match.term, (_bare_key(name), match.score))
            is_new = all(other.term.line != match.term.line for other in best[name][-1:])
            if is_new and (owner == _bare_key(name) or score == match.score):
                best[name].append(match)
    return best


def exact_keys(names: Sequence[str]) -> set[str]:
    return {key for name in names for key in _key_penalties(name, are_numbered=False)}


def _place(term: Term) -> tuple[int, int | None]:
    return term.line, term.sentence


def _contradicts_drawing(match: Match, positions: set[Position]) -> bool:
    """Whether the entry gives other bits or another width. A sure match may correct the drawing."""
    term, text = match.term, match.term.paragraph.text
    is_doubtful = term.cue - match.score >= _DOUBTFUL
    return term.sentence is None and all(
        (is_doubtful and states_other_width(text, each.bits))
        or ((is_doubtful or each.entry is not None) and numbers_other_bits(text, each))
        for each in positions
    )


def _bare_key(name: str) -> str:
    return name_key(without_index(next(iter(spellings(name)), name)))


def _exact_matches(
    penalties: Mapping[str, float], by_key: dict[str, list[Match]], drawn_flags: set[str]
) -> Iterator[Match]:
    for key, penalty in penalties.items():
        for score, term in by_key.get(key, ()):
            # "Session ID flag (S)" says whether the Session ID is there.
            flags = map(patterns.ENDS_IN_FLAG.search, term.names[:2])
            is_its_flag = len(key) > _LONGEST_FLAG and any(flags)
            is_its_flag |= key not in drawn_flags and not drawn_flags.isdisjoint(term.keys)
            yield Match(score - penalty - 0.4 * is_its_flag, term)


@lru_cache(maxsize=512)
def _key_penalties(name: str, *, are_numbered: bool) -> Mapping[str, float]:
    """The keys under which a name may be explained, each with a penalty for how far it strays."""
    forms = spellings(name)
    blank = {"reserved": 3.0} if patterns.BLANK_CELL.fullmatch(name) else {}
    if not forms or (name.replace(" ", "").isdecimal() and not are_numbered):
        return blank
    base = without_index(patterns.LAST_BUT_ONE.sub("", forms[0]))
    stem = name_key(base)
    penalties = blank | {name_key(part): 1.0 for part in _main_words(base)}
    if len(stem) >= _LONGEST_FLAG:
        penalties[stem.removesuffix("s") if stem.endswith("s") else f"{stem}s"] = 0.7
    if role_of(name) is Role.RESERVED:
        penalties |= dict.fromkeys(("reserved", "unused", "mbz"), 1.5)
    penalties[stem] = 0.5
    if base != forms[0]:
        penalties |= {name_key(f"{base} {index}"): 0.3 for index in "nik"}
    return penalties | {name_key(form): 0.2 for form in forms} | {name_key(name): 0.0}


def _main_words(name: str) -> list[str]:
    """Cut "Length of Data" to "Length", "Optional TLVs" to "TLVs", "Tag or Spare" to "Tag"."""
    return [patterns.QUALIFIER.split(name)[0], patterns.LEADING_OPTIONAL.sub("", name)]


def _telling_names(term: Term) -> list[str]:
    """Drop a sentence's everyday words: "the rule" is no sign of a field R."""
    is_entry = term.sentence is None
    return [name for name in term.names if is_entry or not patterns.EVERYDAY_WORD.fullmatch(name)]


def _loose_matches(name: str, widths: set[int | None], free: Sequence[Match]) -> Iterator[Match]:
    """Match terms that only resemble the name, as "Header Length" does "HLEN"."""
    forms = [without_index(form) for form in spellings(name)]
    initials = initials_of(forms)
    for score, term in free:
        if initials.isdisjoint(term.initials):
            continue
        # An initial fits the subjects of too many sentences, unless they are called flags.
        if len(name) == 1 and term.sentence is not None and not _is_about_a_flag(term):
            continue
        pairs = ((form, written) for form in forms for written in _telling_names(term))
        if likeness := max((resemblance(*pair) for pair in pairs), default=0.0):
            is_flag_entry = term.sentence is None and patterns.ENDS_IN_FLAG.search(term.names[0])
            if widths == {1} and is_flag_entry:
                likeness = max(likeness, _FLAG_BY_INITIAL)
            # A guess must be close by, and the wilder it is the closer.
            distance = max(term.cue - score, 0)
            yield Match(score - 1 - (6 + 2 * distance) * (1 - likeness), term)


def _is_about_a_flag(term: Term) -> bool:
    return any(map(patterns.ENDS_IN_FLAG.search, term.names))
