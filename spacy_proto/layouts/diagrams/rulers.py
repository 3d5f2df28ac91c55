"""The line of bit numbers above a diagram, and the scale that it sets."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from . import patterns

_WIDEST_USUAL_BIT = 4
_COLUMNS_PER_TEN = 20


@dataclass(frozen=True, slots=True)
class Scale:
    """How columns map to bits: a bit takes `pitch` columns, and a full row has `row_bits`.

    `ticks` are the columns between the bits, where the border marks each.
    """

    pitch: float
    row_bits: int | None = None
    ticks: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Ruler:
    """The numbers of a ruler, each with the column of its middle."""

    numbers: tuple[int, ...]
    columns: tuple[float, ...]
    counts_octets: bool = False

    @property
    def numbers_every_bit(self) -> bool:
        steps = [(b - a) % 10 for a, b in pairwise(self.numbers)]
        return max(steps.count(1), steps.count(9)) >= 0.7 * len(steps)

    def scale(self, left: int, right: int) -> Scale | None:
        """The scale for a box with these edges. Rulers are often shifted, so the box leads."""
        if len(self.numbers) >= 8 and all((b - a) % 10 == 2 for a, b in pairwise(self.numbers)):
            return Scale((self.columns[1] - self.columns[0]) / 2)
        if not self.numbers_every_bit:
            return self._scale_from_boundaries(left, right)
        count = len(self.numbers)
        steps = [b - a for a, b in pairwise(self.columns)]
        pitch = median_low(steps)
        if count < 3 or sum(abs(step - pitch) <= 1 for step in steps) < 0.8 * len(steps):
            return None
        if count >= 8 and pitch == 1:
            return Scale((right - left) / count, count)
        if pitch == _COLUMNS_PER_TEN and count <= 4:
            return Scale(2, 32 if count == 4 else None)
        if pitch != int(pitch):
            pitch = round((right - left) / count)
        if pitch > _WIDEST_USUAL_BIT and (count % 8 or self.counts_octets):
            return Scale(pitch / 8, count * 8)
        if pitch < 2:
            return None
        drawn = (right - left) / pitch
        if abs(drawn - count) <= 2:
            # Of a ruler and a box that disagree a little, the one that fills octets is right.
            whole = next((n for n in (count, round(drawn)) if n % 8 == 0), None)
            return Scale(pitch, whole)
        return Scale(pitch)

    def _scale_from_boundaries(self, left: int, right: int) -> Scale | None:
        """The scale of a ruler that numbers only the ends of fields: `0  7 8  15 16  31`."""
        numbers = sorted(self.numbers)
        if list(self.numbers) not in (numbers, numbers[::-1]) or numbers[0] > 1:
            return None
        row_bits = (numbers[-1] + 1) // 8 * 8
        if not row_bits or numbers[-1] > row_bits:
            return None
        spanned = self.columns[-1] - self.columns[0]
        if abs(spanned - (right - left)) > 0.3 * (right - left):
            return None
        if numbers[-1] == row_bits and self.columns[-1] < right - 1:
            return Scale(spanned / row_bits)
        return Scale((right - left) / row_bits, row_bits)


def read_ruler(text: str) -> Ruler | None:
    """Read a line that holds nothing but bit numbers and a word such as "Bit"."""
    bare = patterns.RULER_WORDS.sub(lambda word: " " * len(word.group()), text)
    if patterns.DENSE_DIGITS.search(bare) and patterns.ONLY_NUMBERS.fullmatch(bare):
        digits = [(int(digit), column) for column, digit in enumerate(bare) if digit.isdecimal()]
        return Ruler(tuple(n for n, _ in digits), tuple(column for _, column in digits))
    found = list(patterns.RULER_NUMBER.finditer(bare))
    strays = len(bare.split()) - len(found)
    if len(found) < 2 or strays > len(found) // 8 or any(len(n.group()) > 3 for n in found):
        return None
    if not found[0].group().isdecimal() and len(found) < 16:
        return None
    return Ruler(
        numbers=tuple(int(n.group(), 10 if n.group().isdecimal() else 16) for n in found),
        columns=tuple((n.start() + n.end() - 1) / 2 for n in found),
        counts_octets=bool(patterns.OCTET_WORD.search(text)),
    )


def is_upper_ruler(text: str) -> bool:
    """Whether a line above a ruler belongs to it: the tens, or the numbers of the octets."""
    return bool(patterns.ONLY_NUMBERS.fullmatch(patterns.RULER_WORDS.sub(" ", text)))


def scale_from_ticks(border: str) -> Scale | None:
    """The scale of a box without a ruler, where its border has a tick for each bit."""
    gaps = [len(gap) + 1 for gap in border.split("+")[1:-1]]
    if len(gaps) < 3:
        return None
    pitch = median_low(gaps)
    if not 2 <= pitch <= 4 or gaps.count(pitch) < 0.8 * len(gaps):
        return None
    drawn = (len(border) - 1) / pitch
    return Scale(pitch, 32 if abs(drawn - 32) <= 2 else None)
