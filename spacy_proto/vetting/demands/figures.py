"""Finds the figures in a text, and what each is of: "Operating temperature: -25 to 60 °C"."""

from collections.abc import Iterator
from math import inf
from re import Match
from typing import NamedTuple

from spacy_proto.text.numerals import NUMBER_WORDS

from . import figure_patterns as patterns
from .figure_patterns import QUANTITIES
from .names import NEAR
from .patterns import WORD


class Figure(NamedTuple):
    """A value or range in its dimension's unit. "Up to 8" has no `low`: that is -inf.

    `subject` is a key of `QUANTITIES`, a digit of an IP rating, or else the unit, and then `label`
    tells what it is of. One that `is_firm` is the product's limit, and so can fall short.
    """

    subject: str
    low: float
    high: float
    is_firm: bool = True
    current: str = ""  # "A" or "D", for a voltage
    label: frozenset[str] = frozenset()

    @property
    def is_range(self) -> bool:
        return -inf < self.low < self.high < inf

    @property
    def top(self) -> float:
        return self.low if self.high == inf else self.high


def figures_in(text: str, context: str) -> Iterator[Figure]:
    for rating in patterns.INGRESS.finditer(text):
        for subject, digit in zip(("dust", "water"), rating.groups(), strict=True):
            if digit != "X":
                yield Figure(subject, int(digit), int(digit))
    text = patterns.SPELLED.sub(lambda word: str(NUMBER_WORDS.get(word[0].lower(), 2)), text)
    text = patterns.UNIT_IN_LABEL.sub(r"\2 \1", patterns.BETWEEN.sub(r"\1 to", text))
    text = patterns.IN_BRACKETS.sub(r"\1 x ", patterns.CHOICES.sub(r"\1 \2, ", text))
    text = patterns.MIN_AND_MAX.sub(r"\1 to ", text)
    label = text[: text.find(": ", 0, NEAR) + 1]
    last: dict[str, tuple[int, str, str]] = {}  # for each unit: its end, its cue and its subject
    for found in patterns.FIGURE.finditer(text):
        unit, low, high = _values(found)
        start, end = found.span()
        before = text[max(start - NEAR, 0) : start]
        after = patterns.PART_BREAK.split(text[end : end + NEAR])[0]
        if unit:
            since, cued, subject = last.get(unit, (0, "", ""))
            own = text[max(start - NEAR, since) : start]
            # "Idle: 3 W 4 W" has a figure for each model.
            if not subject or WORD.search(f"{own} {after}".lower()):
                cued, subject = _measured(unit, own, found[0], after, cued, f"{label} {context}")
            last[unit] = end, cued, subject
        else:
            subject = _counted(found, before, after, label, context)
        least, most = patterns.LIKELY.get(subject, (-inf, inf))
        is_angle = found["unit"] == "°" and low >= 0
        if not subject or is_angle or not least <= high <= most:
            continue
        bound = patterns.BOUND_BEFORE.search(before) or patterns.BOUND_AFTER.match(after)
        if bound and low == high:
            low, high = (low, inf) if bound["least"] else (-inf, high)
        current = unit == "V" and patterns.CURRENT.search(f"{found[0]}{after[:5]} {before[-8:]}")
        words = frozenset(WORD.findall(label.lower()))
        figure = Figure(subject, low, high, True, current[1].upper() if current else "", words)
        # Prose may count some of the ports, or tell of one voltage out of many.
        is_listed = label or after.lstrip().startswith("x")
        is_setting = subject in patterns.SETTINGS
        is_limit = is_listed or is_setting or (unit not in ("", "V") and len(text) <= NEAR)
        is_firm = figure.is_range or (is_limit and not patterns.ADJUSTABLE.search(before + after))
        yield figure._replace(is_firm=bool(is_firm))


def _values(found: Match[str]) -> tuple[str, float, float]:
    """The dimension of a match of FIGURE, and its lower and upper end."""
    values = []
    first = None if found["first"] == "°" else found["first"]  # "40° to 95 °F"
    for number, spelt in (found["low"], first), (found["high"] or found["low"], None):
        named = patterns.UNIT.fullmatch(spelt or found["unit"] or found["first"] or "")
        _, unit, size = patterns.UNITS[named.groups().index(named[0])] if named else ("", "", 1)
        digits = patterns.THOUSANDS.sub("", number.lower()).replace(",", ".")
        digits = digits.replace("million", "e6").replace("k", "e3")
        # "200.000 h" has thousands, but "1.125 kg" has not.
        if digits.count(".") > 1 or (
            digits[-4:-3] == "." and digits[-3:].isdigit() and unit in "sm"
        ):
            digits = digits.replace(".", "")
        value = float(digits) * size
        values.append((value - 32) / 1.8 if unit == "°F" else value if unit == "°C" else abs(value))
    spread = int(found["tolerance"] or 0) / 100 if unit == "V" else 0
    return unit.replace("°F", "°C"), min(values) * (1 - spread), max(values) * (1 + spread)


def _measured(
    unit: str, before: str, figure: str, after: str, earlier: str, around: str
) -> tuple[str, str]:
    """The quantity that the nearest words name, and the same again unless other words veto it."""
    near = patterns.PART_BREAK.split(before)[-1]
    # In "512 MB RAM, 32 MB flash" the subject follows, but not in "RAM: 512 MB Flash: 32 MB".
    first = " ".join([figure, *after.split()[:2]])
    if WORD.search(near.lower()) and patterns.NEXT_LABEL.search(after):
        first = figure
    rest = "" if any(map(str.isdigit, after)) else after
    cues = (
        name
        for words in (first, near, rest, before, "" if earlier else around)
        for name, quantity in QUANTITIES.items()
        if quantity.unit == unit and quantity.cue.search(words)
    )
    name = next(cues, earlier)
    veto = name and QUANTITIES[name].veto
    return name, unit if not name or (veto and veto.search(f"{near} {first} {around}")) else name


def _counted(found: Match[str], before: str, after: str, label: str, context: str) -> str:
    """What a bare number counts: by the words that follow it, and by its row's label."""
    is_times = after.lstrip().startswith("x")
    is_name = bool(patterns.AFTER_NAME.search(before) or patterns.SPEED.match(found[0] + after))
    # "10 Serial interface" is a chapter.
    is_name |= not (before or found[0] == "1" or patterns.PLURAL.search(after))
    is_whole = "." not in found["low"][-3:] and found["low"][0] not in "0-"
    if patterns.NO_COUNT.search(before) or not is_whole or (is_name and not is_times):
        return ""
    reach = lead.end() if (lead := patterns.COUNT_LEAD.match(after)) and lead[0].strip() else 0
    is_first = not WORD.search(patterns.BOUND_BEFORE.sub("", before.rpartition(": ")[2]))
    is_alone = (
        is_times or after.strip(" .)") in ("", "port", "ports", "entries") or after.startswith(" (")
    )
    named = label if is_first and is_alone else ""
    if named.lower() == "number of ports:":
        named += context
    for name, quantity in QUANTITIES.items():
        cue = not quantity.unit and reach and quantity.cue.search(after)
        if (cue and cue.start() < reach) or (not quantity.unit and quantity.cue.search(named)):
            is_vetoed = quantity.veto and quantity.veto.search(f"{label} {after[: reach + 12]}")
            needed = patterns.ALSO_NEEDED.get(name)
            is_fit = not needed or needed.search(f"{context} {before} {after}")
            return name if is_fit and not is_vetoed else ""
    return ""
