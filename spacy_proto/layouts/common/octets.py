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
_COUNT = re.compile(r"(0 ?or ?)?(\d{1,6})( octets?| bytes?)?", re.IGNORECASE)
_OR_NONE = re.compile(r"0 ?or\b", re.IGNORECASE)
_VARIES = re.compile(r"\bvar(iable|ies)?\b", re.IGNORECASE)
# A star between two operands multiplies; after the last, it marks an octet that may be absent.
_TIMES = re.compile(r"(?<=[\w)])(?:[*\xd7]| [*\xd7] )(?!octet|to)(?=[\w(])")
_FACTOR_LAST = re.compile(r"(\([^()]*\)|[a-z])\xd7(\d+)")
# In "m to k(m+3)", k is 1 where the field is present at all.
_SWITCH = re.compile(r"(?<=to )[a-z](?=\()")
_LETTERED = re.compile(r"(\d+)([a-h])")


@dataclass(frozen=True, slots=True)
class Octets:
    """`count` is None where it varies; `first` and `last` where the label does not give them.

    `optional` says that all of them may be absent, and `may_end_early` that the last may.
    """

    count: int | None
    first: Position | None = None
    last: Position | None = None
    optional: bool = False
    may_end_early: bool = False


def read_positions(labels: Sequence[str]) -> Octets | None:
    """The octets from the first position named to the last, or None if none is named."""
    labels = [_without_products(label[:_LONGEST_LABEL].lower()) for label in labels]
    texts = [text for label in labels for text in _split(label)]
    positions = [_evaluate(text) for text in texts]
    if all(position is None for position in positions):
        return Octets(None) if any(map(_VARIES.search, labels)) else None
    first, last = positions[0], None if _OPEN_END.search(labels[-1]) else positions[-1]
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
    """For a column headed "Number of octets", which says "2", "0 or 4" or "0-3"."""
    if not labels:
        return None
    counts = [match for label in labels if (match := _COUNT.fullmatch(label))]
    if len(counts) < len(labels):
        return Octets(None, optional=bool(_OR_NONE.match(labels[0])))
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


def _without_products(label: str) -> str:
    """Writes "3*(k-1)" and "(k-1)*3" as "3(k-1)"."""
    label = _TIMES.sub("\xd7", _SWITCH.sub("", label))
    return _FACTOR_LAST.sub(r"\2\1", label).replace("\xd7", "")


def _letters_apart(first: str, last: str) -> int | None:
    """Octets added in a later release are numbered "7a", "7b"."""
    start, end = _LETTERED.fullmatch(first), _LETTERED.fullmatch(last)
    return ord(end[2]) - ord(start[2]) if start and end and start[1] == end[1] else None


def _split(label: str) -> list[str]:
    label = re.sub(r"[–—−]", "-", re.sub(r"[*'\"]", "", label))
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
