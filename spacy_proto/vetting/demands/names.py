"""Finds the named things in a text, their versions, and what the text says of each."""

import tomllib
from collections.abc import Iterator
from math import inf
from re import Match
from typing import NamedTuple

from spacy_proto.paths import NAMED_THINGS

from . import patterns

NEAR = 90  # characters around a name or figure that can tell of it
_MOST_PIECES = 9
STEP = 1e-9  # less than the step between any two versions


def _key(spelling: str) -> str:
    return "".join(patterns.PIECE.findall(spelling)).lower()


def _listed(names: str) -> list[str]:
    return [name.strip() for name in names.split(",")]


_THINGS = tomllib.loads(NAMED_THINGS.read_text("utf-8"))
_VERSIONED = {
    _key(name): span for kind in ("versioned", "graded") for name, span in _THINGS[kind].items()
}
GRADED = set(map(_key, _THINGS["graded"]))
CLEARTEXT, _GENERAL = set(_listed(_THINGS["cleartext"])), set(_listed(_THINGS["general"]))
_NAMES = [*_THINGS["versioned"], *_THINGS["graded"], *CLEARTEXT, *_listed(_THINGS["plain"])]
_SPELLINGS = {name: name for name in _NAMES}
_SPELLINGS |= {x: meant for names, meant in _THINGS["spellings"].items() for x in _listed(names)}
_MEANINGS = {_key(spelling): _listed(meant) for spelling, meant in _SPELLINGS.items()}
_MEANINGS = {f"{key}s": meant for key, meant in _MEANINGS.items() if len(key) > 2} | _MEANINGS
_CAPITALISED = {_key(name) + end for name in _SPELLINGS if name[:2].isupper() for end in ("", "s")}
_PREFIXES = {key[:end] for key in _MEANINGS for end in range(1, len(key) + 1)}
FIRST_VERSIONS: dict[str, int] = _THINGS["first_versions"]
FORERUNNERS: dict[str, str] = _THINGS["forerunners"]

Span = tuple[float, float]


class Mention(NamedTuple):
    """A name where it stands. "TLS 1.2 or later" has the one span of versions (1.002, inf)."""

    name: str
    start: int
    end: int
    versions: tuple[Span, ...] = ()
    is_known: bool = True
    is_implied: bool = False  # as Modbus is by "Modbus TCP"


class NameList(NamedTuple):
    """Names that are listed together, and the rest of their clause on each side."""

    mentions: list[Mention]
    before: str
    after: str

    @property
    def is_exclusive(self) -> bool:
        return bool(
            patterns.ONLY_BEFORE.search(self.before) or patterns.ONLY_AFTER.match(self.after)
        )

    @property
    def stance(self) -> str | None:
        """ "has", a key of `STANCES`, or None where a negation or condition leaves it in doubt."""
        if patterns.BY_DEFAULT.search(self.before) and (state := patterns.STATE.match(self.after)):
            return "on by default" if state["on"] else "off by default"
        for stance, (before, after) in patterns.STANCES.items():
            found = after.match(self.after)
            if not found and not before.search(self.before):
                continue
            if stance not in ("lacks", "off"):
                return stance
            if patterns.CONDITION.search(self.before):
                return None
            # "does not support RADIUS accounting" is no lack of RADIUS.
            rest = self.after[found.end() if found else 0 :]
            is_advice = self.before.lower().lstrip().startswith(("do not", "never"))
            return stance if patterns.UNQUALIFIED.match(rest) and not is_advice else None
        in_doubt = patterns.NEGATION.search(self.before) or patterns.DOUBT_AFTER.match(self.after)
        return None if in_doubt else "has"


def plain(text: str) -> str:
    """The text with single spaces, and one form of each sign."""
    text = text.translate(patterns.SIGNS).replace("can't", "cannot").replace("n't", " not")
    return " ".join(text.split())


def name_lists(text: str) -> Iterator[NameList]:
    lists: list[list[Mention]] = []
    for mention in _mentions(text):
        end = lists[-1][-1].end if lists else 0
        if lists and (
            mention.start <= end + 1 or patterns.IN_LIST.fullmatch(text, end, mention.start)
        ):
            lists[-1].append(mention)
        else:
            lists.append([mention])
    for mentions in lists:
        start, end = mentions[0].start, mentions[-1].end
        before = patterns.CLAUSE_BREAK.split(
            text[max(start - NEAR, 0) : start].replace("e.g.", "like")
        )[-1]
        yield NameList(mentions, before, patterns.CLAUSE_BREAK.split(text[end : end + NEAR])[0])


def _mentions(text: str) -> Iterator[Mention]:
    pieces, done = list(patterns.PIECE.finditer(text)), 0
    for index, piece in enumerate(pieces):
        start = piece.start()
        if start < done or (text[start - 1 : start].isalnum() and piece[0] != "802"):
            continue
        meant, end = _spelled(text, pieces[index : index + _MOST_PIECES])
        for place, (name, _, version) in enumerate(each.partition("@") for each in meant):
            spans = ((float(version),) * 2,) if version else ()
            mention = Mention(_key(name), start, end, spans, is_implied=bool(place))
            mention = mention if version or place else _with_versions(text, mention)
            done = end = mention.end
            yield mention
        if meant:
            continue
        if found := patterns.STANDARD.match(text, start):
            # "IEEE 1588" has a spelling of its own, and "IEEE 802.1X" is found from its number.
            if not (found[1] or "").startswith(("802", "1588")):
                parts, done = found[found.lastindex or 0].lower().split("-"), found.end()
                for count in range(len(parts), 0, -1):
                    name = "-".join(parts[:count]).replace(" ", "")
                    yield Mention(name, start, done, is_implied=count < len(parts))
        elif (found := patterns.ACRONYM.match(text, start)) and _key(found[0]) not in _GENERAL:
            mention = _with_versions(text, Mention(_key(found[0]), *found.span(), is_known=False))
            done = mention.end
            yield mention


def _spelled(text: str, pieces: list[Match[str]]) -> tuple[list[str], int]:
    """What the longest spelling at the start of `pieces` stands for, and where it ends."""
    key, last = "", pieces[0].start()
    is_capital, found = text[last].isupper(), (list[str](), last)
    for piece in pieces:
        is_letter_spaced = len(key) == 1 and text[last] == " "
        key += piece[0].lower()
        if (
            is_letter_spaced
            or key not in _PREFIXES
            or not patterns.JOINT.fullmatch(text, last, piece.start())
        ):
            break
        last = piece.end()
        if key in _MEANINGS and (is_capital or key not in _CAPITALISED):
            found = _MEANINGS[key], last
    return found


def _with_versions(text: str, mention: Mention) -> Mention:
    name, start, end = mention[:3]
    before, spans = text[max(start - NEAR, 0) : start], list[Span]()
    least, most = _VERSIONED.get(name, (0, 99))
    between = patterns.BOUND_BETWEEN.match(text, end) if name in _VERSIONED else None
    found = patterns.FIRST_VERSION.match(text, between.end() if between else end)
    # A bare number is a version only for some names, and a count after a colon: "USB: 2".
    if found and (found[1] or "." in found[2] or (name in _VERSIONED and ":" not in found[0])):
        while found and least <= (number := _number(found[2])) <= most:
            is_range = spans and found[1]
            spans.append((spans.pop()[0] if is_range else number, number))
            end, found = found.end(), patterns.NEXT_VERSION.match(text, found.end())
    elif least > 100:  # its versions are the sizes of its keys
        if found := patterns.KEY_SIZE_BEFORE.search(before):
            before = before[: found.start()]
        elif found := patterns.KEY_SIZE_AFTER.match(text, end):
            before, end = text[end : found.start(1)], found.end()
        sizes = map(float, patterns.DIGITS.findall(found[1]) if found else ())
        spans = [(size, size) for size in sizes if least <= size <= most]
    if name in FORERUNNERS:
        name, spans = FORERUNNERS[name], [(low / 10, high / 10) for low, high in spans]
    if spans:
        low, high = spans[-1]
        if found := patterns.OR_LATER.match(text, end):
            spans[-1], end = (low, inf), found.end()
        elif found := patterns.OR_EARLIER.match(text, end):
            spans[-1], end = (-inf, high), found.end()
        elif patterns.BELOW.search(before) or (between and between[1]):
            spans[-1] = (-inf, low - STEP)
        elif patterns.AT_LEAST.search(before) or (between and "least" in between[0]):
            spans[-1] = (low, inf)
    return mention._replace(name=name, end=end, versions=tuple(spans))


def _number(version: str) -> float:
    """A number that sorts as versions do: "1.10" is 1.010."""
    return sum(
        int(part) / 1000**place for place, part in enumerate(version.replace("_", ".").split("."))
    )
