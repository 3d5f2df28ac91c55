"""Estimates the time that a run has left."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path


class TimeEstimate:
    """Uses seconds per byte, for each suffix: a byte of PDF is less work than one of text."""

    def __init__(self, sizes: Iterable[tuple[str, int]]) -> None:
        self._left: Counter[str] = Counter()
        self._done: Counter[str] = Counter()
        self._seconds: defaultdict[str, float] = defaultdict(float)
        self._began: float | None = None
        for source, size in sizes:
            self._left[_suffix(source)] += size

    def count(self, source: str, size: int, seconds: float | None) -> None:
        """Count a source as done, in a worker's `seconds`, which are None for a failure."""
        suffix = _suffix(source)
        self._left[suffix] -= size
        if seconds and size:
            self._done[suffix] += size
            self._seconds[suffix] += seconds
            self._began = self._began or time.monotonic() - seconds  # which leaves out the loading

    def seconds_left(self) -> float | None:
        if self._began is None:
            return None
        rates = {suffix: self._seconds[suffix] / size for suffix, size in self._done.items()}
        slowest = max(rates.values())
        work = sum(size * rates.get(suffix, slowest) for suffix, size in self._left.items())
        return (time.monotonic() - self._began) * work / sum(self._seconds.values())


def _suffix(source: str) -> str:
    return Path(source).suffix.lower()
