"""Octet numbers, beside a bit table ("octet 4*", "2-(4n-1)") and in prose ("octets p to p+3")."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from . import patterns

# A sum of terms: the factor of each letter, and the constant under "".
OctetNumber = Counter[str]

_LONGEST_LABEL = 100
_PLAIN_MARKS = str.maketrans("–—−", "---", "*'\"")
_MOST_FIELDS = 64  # in one range


@dataclass(frozen=True, slots=True)
class Octets:
    """The octets that a row or a field takes. `count`, `first` and `last` are None if unknown.

    `optional` says that all of them may be absent, and `may_end_early` that the last may.
    """

    count: int | None
    first: OctetNumber | None = None
    last: OctetNumber | None = None
    optional: bool = False
    may_end_early: bool = False


def read_positions(labels: Sequence[str]) -> Octets | None:
    """The octets from the first position named to the last, or None if none is named."""
    labels = [_without_products(label[:_LONGEST_LABEL].lower()) for label in labels]
    texts = [text for label in labels for text in _split(label)]
    positions = [_evaluate(text) for text in texts]
    if all(position is None for position in positions):
        return Octets(None) if any(map(patterns.VARIES.search, labels)) else None
    first, last = positions[0], None if patterns.OPEN_END.search(labels[-1]) else positions[-1]
    gap = distance(first, last)
    if gap is None and last is not None:
        gap = _letters_apart(texts[0], texts[-1])
    count = gap + 1 if gap is not None and gap >= 0 else None
    whole = " ".join(labels)
    before_star, star, _ = whole.partition("*")
    # "octet 3, octet n*" has one octet at least.
    optional = bool(star) and (count is not None or len(_split(before_star)) <= 1)
    return Octets(count, first, last, optional or "optional" in whole, bool(star))


def read_counts(labels: Sequence[str]) -> Octets | None:
    """The octets that a column headed "Number of octets" gives: "2", "0 or 4", "0-3"."""
    if not labels:
        return None
    counts = [match for label in labels if (match := patterns.OCTET_COUNT.fullmatch(label))]
    if len(counts) < len(labels):
        return Octets(None, optional=bool(patterns.OR_NONE.match(labels[0])))
    return Octets(sum(int(c[2]) for c in counts), optional=any(c[1] for c in counts))


def distance(start: OctetNumber | None, end: OctetNumber | None) -> int | None:
    """`end` minus `start`: from "n+1" to "n+4" is 3. None if that depends on a letter."""
    if start is None or end is None:
        return None
    if any(start[letter] != end[letter] for letter in {*start, *end} if letter):
        return None
    return end[""] - start[""]


def as_integer(position: OctetNumber | None) -> int | None:
    """A position's value, or None if it has a letter in it."""
    return distance(Counter(), position)


def _without_products(label: str) -> str:
    """A label with "3*(k-1)" and "(k-1)*3" written as "3(k-1)"."""
    label = patterns.TIMES.sub("\xd7", patterns.PRESENCE_FACTOR.sub("", label))
    label = patterns.RANGE_IN_BRACKETS.sub(r"\1", label)
    return patterns.FACTOR_LAST.sub(r"\2\1", label).replace("\xd7", "")


def _letters_apart(first: str, last: str) -> int | None:
    """The distance from "7a" to "7c", as octets that a later release added are numbered."""
    start, end = patterns.LETTERED_OCTET.fullmatch(first), patterns.LETTERED_OCTET.fullmatch(last)
    return ord(end[2]) - ord(start[2]) if start and end and start[1] == end[1] else None


def _split(label: str) -> list[str]:
    """The positions in a label: "octets 3 to n (note)" has "3" and "n"."""
    pieces = patterns.BETWEEN_POSITIONS.split(patterns.ASIDE.sub("", label.translate(_PLAIN_MARKS)))
    parts = [part for piece in pieces if (part := piece.replace(" ", "").strip("-.,:"))]
    return _split_at_dash(parts[0]) if len(parts) == 1 else parts


def _split_at_dash(text: str) -> list[str]:
    """The two ends of a range such as "3-n". The dash in "n-1" is a minus, and makes none."""
    for dash in (index for index, mark in enumerate(text) if mark == "-"):
        left, right = text[:dash], text[dash + 1 :]
        is_outermost = left.count("(") == left.count(")")
        if is_outermost and (left.isdigit() or not right.partition("-")[0].isdigit()):
            return [left, right]
    return [text]


def _evaluate(text: str) -> OctetNumber | None:
    total: OctetNumber = Counter()
    index = 0
    while index < len(text):
        term = patterns.TERM_OF_SUM.match(text, index)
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


class OctetIndex:
    """The fields of a table by the octets in which they start and end."""

    def __init__(self, places: Sequence[Octets | None]) -> None:
        known = [(index, octets) for index, octets in enumerate(places) if octets]
        self._starts = {_key(o.first): index for index, o in reversed(known) if o.first is not None}
        self._ends = {_key(o.last): index for index, o in known if o.last is not None}

    def fields_in(self, octet_list: str) -> list[range]:
        """The fields that a match of OCTET_LIST names: a run for each range of whole fields."""
        runs = []
        for text in patterns.BETWEEN_RANGES.split(octet_list.replace(" from ", " ")):
            octets = read_positions([text])
            if octets and octets.first is not None and octets.last is not None:
                first = self._starts.get(_key(octets.first))
                last = self._ends.get(_key(octets.last))
                if first is not None and last is not None and 0 <= last - first < _MOST_FIELDS:
                    runs.append(range(first, last + 1))
        return runs


def _key(position: OctetNumber) -> Hashable:
    return frozenset(term for term in position.items() if term[1])
