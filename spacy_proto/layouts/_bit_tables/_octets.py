"""The octet numbers beside a bit table: "octet 4*", "2-(4n-1)", "(m+2) to p"."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

# A sum of terms: the factor of each letter, and the constant under "".
Position = Counter[str]

_LONGEST_LABEL = 100
_BETWEEN_POSITIONS = re.compile(
    r"octets?|bytes?|(?<![a-z])(?:to|and)(?![a-z])|…|\.\.+|[~,]|(?<=[\w)]) (?=[\w(])"
)
_OPEN_END = re.compile(r"(…|\.\.|etc\.?)\W*$")
_TERM = re.compile(r"([+-]?)(\d*)([a-z]{1,2}\d*(?![a-z])|\((?:[^()]|\([^()]*\))*\))?")
_COUNT = re.compile(r"(0 or )?(\d{1,6})")


@dataclass(frozen=True, slots=True)
class Octets:
    """`count` is None where it varies; `first` and `last` where the label does not give them."""

    count: int | None
    first: Position | None = None
    last: Position | None = None
    optional: bool = False


def read_positions(labels: Sequence[str]) -> Octets | None:
    """The octets from the first position named to the last, or None if none is named."""
    texts = [text for label in labels for text in _split(label[:_LONGEST_LABEL])]
    positions = [_evaluate(text) for text in texts]
    if all(position is None for position in positions):
        return None
    first, last = positions[0], None if _OPEN_END.search(labels[-1]) else positions[-1]
    gap = distance(first, last)
    count = gap + 1 if gap is not None and gap >= 0 else None
    return Octets(count, first, last, optional=any("*" in label for label in labels))


def read_counts(labels: Sequence[str]) -> Octets | None:
    """For a column headed "Number of octets", which says "2", "0 or 4" or "0-3"."""
    if not labels:
        return None
    counts = [match for label in labels if (match := _COUNT.fullmatch(label))]
    if len(counts) < len(labels):
        return Octets(None)
    return Octets(sum(int(c[2]) for c in counts), optional=any(c[1] for c in counts))


def distance(start: Position | None, end: Position | None) -> int | None:
    """None where it depends on a letter."""
    if start is None or end is None:
        return None
    if any(start[letter] != end[letter] for letter in {*start, *end} if letter):
        return None
    return end[""] - start[""]


def number(position: Position | None) -> int | None:
    return distance(Counter(), position)


def _split(label: str) -> list[str]:
    label = re.sub(r"[–—−]", "-", label.lower().replace("*", ""))
    label = re.sub(r"\(?\b(note ?\d*|etc|optional)\b\)?", "", label)
    parts = [part.replace(" ", "").strip("-.,:") for part in _BETWEEN_POSITIONS.split(label)]
    parts = [part for part in parts if part]
    return _split_at_dash(parts[0]) if len(parts) == 1 else parts


def _split_at_dash(text: str) -> list[str]:
    """A dash makes a range, as in "3-n", unless it takes a number from a letter, as in "n-1"."""
    for dash in re.finditer("-", text):
        left, right = text[: dash.start()], text[dash.end() :]
        is_outermost = left.count("(") == left.count(")")
        if is_outermost and (left.isdigit() or not right.partition("-")[0].isdigit()):
            return [left, right]
    return [text]


def _evaluate(text: str) -> Position | None:
    total: Position = Counter()
    index = 0
    while index < len(text):
        term = _TERM.match(text, index)
        if not term or not (term[2] or term[3]) or (index and not term[1]):
            return None
        factor = int(term[1] + (term[2] or "1"))
        symbol = term[3] or ""
        inner = _evaluate(symbol[1:-1]) if symbol.startswith("(") else {symbol: 1}
        if inner is None:
            return None
        total.update({letter: factor * value for letter, value in inner.items()})
        index = term.end()
    return total
