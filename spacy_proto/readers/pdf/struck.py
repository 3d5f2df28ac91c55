"""Finds text that is struck out, by a line through its middle or by an annotation."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..common.grouping import grouped
from . import patterns
from .characters import OMITTED
from .model import TextRun
from .painted import Character, Rotation, Span, View, inked, middle_of
from .rules import DrawnShape, Rect, Ruling, between

# In ems. An underline is lower, and the bar over a signal's name higher.
_LOWEST, _HIGHEST = 0.16, 0.48
_OVERSHOOT = 1.5  # a line that goes on further is a rule, or part of a drawing


def omit_struck(
    spans: list[Span], shapes: Iterable[DrawnShape], rotation: Rotation, view: View
) -> int:
    """Put `OMITTED` in the place of struck characters, and count the struck parts of lines."""
    lines = list(_level_lines(shapes))
    crossed: dict[Ruling, list[tuple[Character, float]]] = {}
    for span in spans if lines else ():
        baseline, size = span["origin"][1], span["size"]
        for line in between(lines, baseline - _HIGHEST * size, baseline - _LOWEST * size):
            if line.start < span["bbox"][2] and span["bbox"][0] < line.end:
                under = [c for c in inked(span["chars"]) if line.start < middle_of(c) < line.end]
                crossed.setdefault(line, []).extend((each, size) for each in under)
    parts = [
        [character for character, _ in under]
        for line, under in crossed.items()
        if _strikes(line, under) and _shows(line, under[0][1], rotation, view)
    ]
    for box in map(rotation.box, view.strike_outs()):
        level = (s for s in spans if box.top < s["origin"][1] - 0.3 * s["size"] < box.bottom)
        characters = (each for span in level for each in inked(span["chars"]))
        parts.append([each for each in characters if box.left < middle_of(each) < box.right])
    count = 0
    for part in parts:
        count += any(each["c"] != OMITTED for each in part)  # a double line strikes twice
        for character in part:
            character["c"] = OMITTED
    return count


def _level_lines(shapes: Iterable[DrawnShape]) -> Iterator[Ruling]:
    """Thin lines from the top down, with their pieces joined: some are drawn letter by letter."""
    pieces = sorted(
        Ruling(round(top + bottom) / 2, left, right)
        for (left, top, right, bottom), fill, stroked, _ in shapes
        if bottom - top < 2.5 < right - left and (stroked or fill)
    )
    line = None
    for piece in pieces:
        if line and piece.at == line.at and piece.start < line.end + 2:
            line = line._replace(end=max(line.end, piece.end))
            continue
        if line:
            yield line
        line = piece
    if line:
        yield line


def _strikes(line: Ruling, under: list[tuple[Character, float]]) -> bool:
    letters = sum(character["c"].isalnum() for character, _ in under)
    if not letters:
        return False
    start = min(character["bbox"][0] for character, _ in under)
    end = max(character["bbox"][2] for character, _ in under)
    slack = under[0][1] * (_OVERSHOOT if letters > 3 else 0.6)
    return start - line.start < slack and line.end - end < slack


def _shows(line: Ruling, size: float, rotation: Rotation, view: View) -> bool:
    """Whether a line is seen all along. It may be clipped, or lie under a label's own ground."""
    box = Rect(line.start, line.at - 0.6 * size, line.end, line.at + 0.6 * size)
    rows = view.pixels(rotation, box, 24 / size)
    if not rows:
        return True
    ((ground, _),) = Counter(b"".join(rows)).most_common(1)
    middle = rows[len(rows) // 2 - 3 : len(rows) // 2 + 4]
    return any(sum(abs(grey - ground) > 20 for grey in row) > 0.93 * len(row) for row in middle)


def without_omitted(runs: list[TextRun]) -> list[TextRun]:
    """Take what is omitted out of whole lines. A paragraph closes up over lines that are gone."""
    kept: list[TextRun] = []
    shifts: list[tuple[TextRun, float]] = []  # the lines near by, and how far each has moved up
    for run in sorted(runs, key=lambda run: run.baseline):
        text = _closed_up(run)
        shifts = [each for each in shifts if run.baseline - each[0].baseline < 1.7 * run.size]
        above = next((each for each in shifts[::-1] if _wraps(each[0], run)), None)
        shift = above[1] if above else 0.0
        if text:
            kept.append(replace(run, text=text, baseline=run.baseline - shift))
        elif above:
            shift += run.baseline - above[0].baseline
        shifts.append((run, shift))
    return kept


def _closed_up(run: TextRun) -> str:
    if OMITTED not in run.text:
        return run.text
    if run.monospace:
        return run.text.replace(OMITTED, " ").strip()
    words = grouped(run.text.split(), lambda before, word: before[-1][-1] == word[0] == OMITTED)
    text = patterns.OMITTED_WORD.sub("", " ".join("".join(word) for word in words))
    return " ".join(text.replace(OMITTED, "").split())


def _wraps(above: TextRun, line: TextRun) -> bool:
    level = abs(above.text_left - line.left) < 2 * line.size and not line.marker
    return level and above.width > 15 * above.size and line.baseline > above.bottom
