"""Finds the named things in a text, their versions, and what the text says of each."""

import tomllib
from collections.abc import Iterator
from math import inf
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
_VERSIONED, GRADED, CLEARTEXT, GENERAL = (
    {_key(name) for name in _listed(_THINGS[kind])}
    for kind in ("versioned", "graded", "cleartext", "general")
)
_SPELLINGS = {
    name: name
    for kind in ("versioned", "graded", "cleartext", "plain")
    for name in _listed(_THINGS[kind])
} | {name: meant for names, meant in _THINGS["spellings"].items() for name in _listed(names)}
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
        for stance, (before, after) in patterns.STANCES.items():
            found = after.match(self.after)
            if not found and not before.search(self.before):
                continue
            if stance not in ("lacks", "off"):
                return stance
            if patterns.CONDITION.search(self.before):
                return None
            if stance == "off" and patterns.BY_DEFAULT.search(self.before):
                return "off by default"
            # "does not support RADIUS accounting" is no lack of RADIUS.
            rest = self.after[found.end() if found else 0 :]
            is_advice = self.before.lower().lstrip().startswith(("do not", "don't", "never"))
            return stance if patterns.UNQUALIFIED.match(rest) and not is_advice else None
        in_doubt = patterns.NEGATION.search(self.before) or patterns.DOUBT_AFTER.match(self.after)
        return None if in_doubt else "has"


def plain(text: str) -> str:
    """The text with single spaces, and one form of each sign."""
    return " ".join(text.translate(patterns.SIGNS).split())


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
        if start < done or (text[start - 1 : start].isalpha() and piece[0] != "802"):
            continue
        key, meant, end, last = "", None, start, start
        for each in pieces[index : index + _MOST_PIECES]:
            if key and not patterns.JOINT.fullmatch(text, last, each.start()):
                break
            key, last = key + each[0].lower(), each.end()
            if key not in _PREFIXES:
                break
            is_cut = (
                key[-1].isdigit() and key not in GRADED and patterns.LONGER_NUMBER.match(text, last)
            )
            if (
                key in _MEANINGS
                and not is_cut
                and (key not in _CAPITALISED or text[start].isupper())
            ):
                meant, end = _MEANINGS[key], last
        if meant:
            for place, (name, _, version) in enumerate(each.partition("@") for each in meant):
                if version or place:
                    fixed = ((float(version),) * 2,) if version else ()
                    yield Mention(_key(name), start, end, fixed, is_implied=bool(place))
                else:
                    yield (mention := _with_versions(text, Mention(_key(name), start, end)))
                    end = mention.end
            done = end
        elif found := patterns.STANDARD.match(text, start):
            if not (found[1] or "").startswith(("802", "1588")):
                parts, done = (
                    (found[1] or found[2]).lower().replace(" ", "").split("-"),
                    found.end(),
                )
                for count in range(len(parts), 0, -1):
                    yield Mention(
                        "-".join(parts[:count]), start, done, (), True, count < len(parts)
                    )
        elif (found := patterns.ACRONYM.match(text, start)) and _key(found[0]) not in GENERAL:
            mention = _with_versions(
                text, Mention(_key(found[0]), start, found.end(), is_known=False)
            )
            done = mention.end
            yield mention


def _with_versions(text: str, mention: Mention) -> Mention:
    name, start, end = mention[:3]
    before, spans = text[max(start - NEAR, 0) : start], list[Span]()
    between = patterns.BOUND_BETWEEN.match(text, end) if name in _VERSIONED else None
    found = patterns.FIRST_VERSION.match(text, between.end() if between else end)
    # A bare number is a version only for some names, and a count after a colon: "USB: 2".
    if found and (
        found[1] or "." in found[2] or (name in _VERSIONED | GRADED and ":" not in found[0])
    ):
        spans, end = [(_number(found[2]),) * 2], found.end()
        while found := patterns.NEXT_VERSION.match(text, end):
            number = _number(found[3])
            if not spans[-1][0] / 4 <= number <= spans[-1][0] * 5:
                break
            spans.append((spans.pop()[0] if found[1] else number, number))
            end = found.end()
    elif name in GRADED:
        if found := patterns.KEY_SIZE_BEFORE.search(before):
            before = before[: found.start()]
        elif found := patterns.KEY_SIZE_AFTER.match(text, end):
            before, end = text[end : found.start(1)], found.end()
        spans = [(float(size),) * 2 for size in patterns.DIGITS.findall(found[1])] if found else []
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
    return sum(int(part) / 1000**place for place, part in enumerate(version.split(".")))
