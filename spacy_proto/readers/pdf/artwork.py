"""Finds monospaced drawings and code, and keeps their columns."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from . import patterns
from .lines import with_inline_marker
from .model import Page, TextRun, bands_of, left_of, right_of


def gather_artwork(page: Page, typewritten: bool, shortest_code: int = 3) -> None:
    """Replace the lines of each drawing by one run. `typewritten`: the prose is monospaced too."""
    drawings, members = [], set()
    for chunk in _monospaced_chunks(page.runs, blank_lines=0 if typewritten else 2):
        is_code = len(chunk) >= shortest_code and not typewritten
        if is_code or any(patterns.BOX_ART.search(run.text) for run in chunk):
            drawings.append(_drawing(chunk))
            members.update(chunk)
    rest = [cell for run in page.runs if run not in members for cell in _split_at_gaps(run)]
    page.runs = rest + drawings


def character_grid(runs: list[TextRun], margin: float) -> list[str]:
    """The runs as lines of plain text, with spaces and empty lines for the white between."""
    longest = max(runs, key=lambda run: len(run.text))
    pitch = max(longest.width / len(longest.text), 1.0)
    bands = bands_of(runs)
    steps = [below[0].baseline - above[0].baseline for above, below in pairwise(bands)]
    single_steps = [step for step in steps if step < 1.7 * longest.size]
    leading = median_low(single_steps or [1.2 * longest.size])
    lines: list[str] = []
    for band, step in zip(bands, [0.0, *steps], strict=True):
        lines += [""] * (round(step / leading) - 1)
        line = ""
        for run in band:
            line = (line and line + " ").ljust(round((run.left - margin) / pitch)) + run.full_text
        lines.append(line)
    return lines


def _monospaced_chunks(runs: list[TextRun], blank_lines: int) -> list[list[TextRun]]:
    chunks: list[list[TextRun]] = []
    last: TextRun | None = None
    for band in bands_of(runs):
        for run in band:
            if not run.monospace or run.marker or any(_in_one_row(run, each) for each in band):
                last = None if last and last.overlaps(run) else last
                continue
            if not last or run.baseline - last.baseline > (1.7 + 1.1 * blank_lines) * run.size:
                chunks.append([])
            chunks[-1].append(run)
            last = run
    return chunks


def _in_one_row(code: TextRun, other: TextRun) -> bool:
    """Whether two runs are cells of a row, which unlike two columns are drawn in one go."""
    return not other.monospace and abs(code.order - other.order) < 6


def _drawing(chunk: list[TextRun]) -> TextRun:
    left, right, height = left_of(chunk), right_of(chunk), chunk[-1].baseline - chunk[0].baseline
    lines = tuple(character_grid(chunk, left))
    return replace(chunk[0], left=left, right=right, artwork=lines, artwork_height=height)


def _split_at_gaps(run: TextRun) -> Iterator[TextRun]:
    """Cut a monospaced line that is no drawing at its wide gaps, as any other line was."""
    if not run.monospace or run.marker:
        yield run
        return
    pitch = run.width / len(run.text)
    for cell in patterns.CLOSE_WORDS.finditer(run.text):
        left, right = (run.left + pitch * column for column in cell.span())
        yield with_inline_marker(replace(run, text=cell[0], left=left, right=right))
