"""Converting columns to bits, with allowance for the errors of a hand-made drawing."""

from collections.abc import Sequence
from math import ceil, floor

from .bands import Band
from .rulers import Scale

_EPSILON = 1e-6


def measure(bands: Sequence[Band], left: int, scale: Scale) -> None:
    """Give each cell its width on one row."""
    for band in bands:
        columns = [band.cells[0].left, *(cell.right for cell in band.cells)]
        origin = band.origin(left)
        if set(columns) <= set(scale.ticks):
            bounds = [scale.ticks.index(column) for column in columns]
        else:
            bounds = _snap([(column - origin) / scale.pitch for column in columns], scale.row_bits)
        for index, cell in enumerate(band.cells):
            cell.bits = max(bounds[index + 1] - bounds[index], 1)


def _snap(drawn: list[float], row_bits: int | None) -> list[int]:
    """Move walls to whole bits, at the least cost in distortion and in unaligned boundaries."""
    slack = 0.0
    if row_bits and abs(row_bits - drawn[-1]) <= max(row_bits / 16, 0.5):
        slack = row_bits - drawn[-1]

    # A row that starts in the middle is as likely to be off at its start.
    starts = {round(drawn[0]), round(drawn[0] + slack)} if drawn[0] > 1 else {round(drawn[0])}
    paths = [(_misalignment(start), [start]) for start in starts]
    for index in range(1, len(drawn)):
        place, width = drawn[index], max(drawn[index] - drawn[index - 1], _EPSILON)
        low, high = sorted((place, place + slack))
        choices = range(floor(low + _EPSILON), ceil(high - _EPSILON) + 1)
        if slack and index == len(drawn) - 1:
            choices = range(round(place + slack), round(place + slack) + 1)
        paths = [
            min(
                (cost + _distortion(bound - path[-1], width) + _misalignment(bound), [*path, bound])
                for cost, path in paths
            )
            for bound in choices
        ]
    return min(paths)[1]


def _distortion(bits: int, drawn: float) -> float:
    """The cost of reading a drawn width as `bits`: less in a wide cell, which invites errors."""
    return abs(bits - drawn) * (0.2 + 2 / drawn) + 10 * (bits < 1)


def _misalignment(bound: int) -> float:
    return 0.0 if bound % 8 == 0 else 0.7 if bound % 4 == 0 else 0.9 if bound % 2 == 0 else 1.0
