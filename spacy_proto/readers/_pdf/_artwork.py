"""Monospaced drawings and code, whose columns have to be kept."""

import re
from dataclasses import replace
from statistics import median

from ._model import Page, Run, bands_of, left_of, right_of

_BOX_ART = re.compile(r"\+[-=]{1,}\+|[-=_]{4,}|^\|.*\||\|$|<--|-->|[─-╿]{2}")
_BIT_RULER = re.compile(r"\d+( +\d+){2,}")


def gather_artwork(page: Page, typewritten: bool) -> None:
    """Replace the lines of each drawing by one run. `typewritten`: the prose is monospaced too."""
    for chunk in _monospaced_chunks(page.runs, blank_lines=0 if typewritten else 2):
        drawn = sum(bool(_BOX_ART.search(run.text)) for run in chunk)
        if typewritten:
            ruler = all(_BIT_RULER.fullmatch(run.text) for run in chunk)
            spaced = sum("    " in run.text and "...." not in run.text for run in chunk)
            is_artwork = ruler or 4 * drawn >= len(chunk) or (spaced > max(1, len(chunk) / 2))
        else:
            is_artwork = drawn > 0 or len(chunk) > 2
        if is_artwork:
            members = set(chunk)
            page.runs = [run for run in page.runs if run not in members] + [_drawing(chunk)]


def _monospaced_chunks(runs: list[Run], blank_lines: int) -> list[list[Run]]:
    chunks: list[list[Run]] = []
    is_open = False
    for band in bands_of(runs):
        for run in band:
            last = chunks[-1][-1] if is_open else None
            if not run.monospace or run.marker:
                if last and run.left < last.right and last.left < run.right:
                    is_open = False
            elif any(not other.monospace and _beside(other, run) for other in band):
                is_open = False  # a table's cell
            elif last and run.baseline - last.baseline < (1.7 + 1.1 * blank_lines) * run.size:
                chunks[-1].append(run)
            else:
                chunks.append([run])
                is_open = True
    return chunks


def _beside(first: Run, second: Run) -> bool:
    """Whether the two were drawn in one go, as cells of a row are and two columns are not."""
    return abs(first.order - second.order) < 6


def _drawing(chunk: list[Run]) -> Run:
    left = left_of(chunk)
    longest = max(chunk, key=lambda run: len(run.text))
    pitch = max(longest.width / len(longest.text), 1.0)
    bands = bands_of(chunk)
    steps = [0.0] + [b[0].baseline - a[0].baseline for a, b in zip(bands, bands[1:], strict=False)]
    leading = min(median(steps[1:] or [1.0]), 1.5 * longest.size)
    lines: list[str] = []
    for band, step in zip(bands, steps, strict=True):
        lines += [""] * (round(step / leading) - 1)
        line = ""
        for run in band:
            line = line.ljust(round((run.left - left) / pitch)) + run.text
        lines.append(line)
    return replace(
        chunk[0],
        left=left,
        right=right_of(chunk),
        artwork=tuple(lines),
        artwork_height=sum(steps),
    )
