"""Finds the figures in a text, and what each is of: "Operating temperature: -25 to 60 °C"."""

from collections.abc import Iterator
from math import inf
from re import Match
from typing import NamedTuple

from spacy_proto.text.numerals import NUMBER_WORDS

from . import figure_patterns as patterns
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
    words: str = ""  # those that follow it


def figures_in(text: str, context: str = "") -> Iterator[Figure]:
    for rating in patterns.INGRESS.finditer(text):
        for subject, digit in zip(("dust", "water"), rating.groups(), strict=True):
            if digit != "X":
                yield Figure(subject, int(digit), int(digit))
    text = patterns.SPELLED.sub(lambda word: str(NUMBER_WORDS[word[0].lower()]), text)
    text = patterns.UNIT_IN_LABEL.sub(r"\2 \1", patterns.BETWEEN.sub(r"\1 to", text))
    text = patterns.CHOICES.sub(r"\1 \2, ", text)
    label = text[:NEAR].partition(": ")[0] + ":" if ": " in text[:NEAR] else ""
    subjects: dict[str, str] = {}
    ends: dict[str, int] = {}
    for found in patterns.FIGURE.finditer(text):
        unit, low, high = _values(found)
        start, end = found.span()
        before, after = text[max(start - NEAR, 0) : start], text[end : end + NEAR]
        after = patterns.PART_BREAK.split(after)[0]
        if unit:
            own = text[max(start - NEAR, ends.get(unit, 0)) : start]
            around = f"{label} {context}"
            subjects[unit], ends[unit] = (
                _measured(unit, own, after, subjects.get(unit), around),
                end,
            )
            subject: str | None = subjects[unit]
            veto = subject in patterns.QUANTITIES and patterns.QUANTITIES[subjects[unit]].veto
            if veto and veto.search(f"{patterns.PART_BREAK.split(own)[-1]} {after} {around}"):
                continue
        else:
            subject = _counted(found, before, after, label, context)
        if subject is None or (unit == "°C" and found["unit"] == "°" and low >= 0):
            continue
        if low == high and (
            bound := patterns.BOUND_BEFORE.search(before) or patterns.BOUND_AFTER.match(after)
        ):
            low, high = (low, inf) if bound["least"] else (-inf, high)
        current = patterns.CURRENT.search(found[0] + after[:5]) or patterns.CURRENT.search(
            before[-8:]
        )
        quantity = patterns.QUANTITIES.get(subject)
        if quantity and quantity.is_setting:
            is_firm = (low != high and inf not in (-low, high)) or not patterns.ADJUSTABLE.search(
                before + after
            )
        else:
            # Prose may count some of the ports, or tell of one voltage out of many.
            is_listed = label or after.lstrip().startswith("x") or low != high
            is_firm = bool(is_listed or unit not in ("", "V", "°C", "%", "byte"))
        yield Figure(
            subject, low, high, is_firm, current[1].upper() if current and unit == "V" else "",
            frozenset(WORD.findall(label.lower())), "" if unit else after,
        )  # fmt: skip


def _values(found: Match[str]) -> tuple[str, float, float]:
    """The dimension of a match of FIGURE, and its lower and upper end."""
    values = []
    for number, spelt in (found["low"], found["first"]), (found["high"] or found["low"], None):
        named = patterns.UNIT.fullmatch(spelt or found["unit"] or found["first"] or "")
        _, unit, size = (
            patterns.UNITS[named.lastindex - 1] if named and named.lastindex else ("", "", 1)
        )
        digits = patterns.THOUSANDS.sub("", number.lower()).replace(",", ".")
        digits = digits.replace("million", "e6").replace("k", "e3")
        # "200.000 h" has thousands, but "1.125 kg" has not.
        if digits.count(".") > 1 or (digits[-4:-3] == "." and unit in ("", "s", "m")):
            digits = digits.replace(".", "")
        value = float(digits) * size
        values.append((value - 32) / 1.8 if unit == "°F" else value if unit == "°C" else abs(value))
    spread = int(found["tolerance"] or 0) / 100 if unit == "V" else 0
    return unit.replace("°F", "°C"), min(values) * (1 - spread), max(values) * (1 + spread)


def _measured(unit: str, before: str, after: str, earlier: str | None, around: str) -> str:
    """What a figure with a unit is of, by the nearest words that tell, or the figure before."""
    near = patterns.PART_BREAK.split(before)[-1]
    after = after if not any(map(str.isdigit, after)) else " ".join(after.split()[:2])
    # In "512 MB RAM, 32 MB flash" the subject follows, but not in "RAM: 512 MB Flash: 32 MB".
    first = " ".join(after.split()[:2]) if ":" not in after else ""
    for words in first, near, after, before, "" if earlier else around:
        for name, quantity in patterns.QUANTITIES.items():
            if quantity.unit == unit and quantity.cue.search(words):
                return name
    return earlier or unit


def _counted(found: Match[str], before: str, after: str, label: str, context: str) -> str | None:
    """What a bare number counts: by the words that follow it, or else by its row's label."""
    if patterns.NO_COUNT.search(before) or "." in found["low"][-3:] or found["low"][0] == "0":
        return None
    lead = patterns.COUNT_LEAD.match(after)
    following = after[: lead.end() + 12] if lead and lead.end() > 1 else ""
    is_alone = not WORD.search(patterns.BOUND_BEFORE.sub("", before.rpartition(": ")[2])) and (
        after.strip(" .)") in ("", "ports") or after.lstrip().startswith(("x", "("))
    )
    for words, reach in (following, lead.end() if lead else 0), (label if is_alone else "", NEAR):
        for name, quantity in patterns.QUANTITIES.items():
            if not quantity.unit and (cue := quantity.cue.search(words)) and cue.start() < reach:
                if quantity.veto and quantity.veto.search(f"{label} {words}"):
                    return None
                if name == "password length" and not patterns.PASSWORD_MINIMUM.match(
                    f"{context} {before} {after}"
                ):
                    return None
                return name
    return None
