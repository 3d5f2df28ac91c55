"""Choosing, for each field of a diagram, the passage that explains it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .._results import Description
from ._boxes import Box
from ._entries import Clue, Cue, entry_text, find_clues, sentence_text
from ._names import name_key, resemblance, spellings, without_index
from ._sheet import SheetLine

_LINES_AFTER = 400
_LINES_BEFORE = 80
_LOOSE_CANDIDATES = 60
_LEAST_SCORE = 2.5

# What a clue loses by where it stands.
_IN_SUBSECTION = 1.0
_BEFORE_DIAGRAM = 2.4
_PAST_OTHER_DIAGRAM = 2.0
_IN_OTHER_SECTION = 5.0


@dataclass(frozen=True, slots=True)
class _Match:
    score: float
    index: int
    clue: Clue


class Describer:
    """Finds descriptions for the diagrams of one document."""

    def __init__(self, sheet: Sequence[SheetLine], diagrams: Sequence[Box]) -> None:
        self._sheet = sheet
        self._drawn = {index for box in diagrams for index in range(box.first, box.bottom + 1)}
        self._clues: dict[int, list[Clue]] = {}

    def describe(self, box: Box, names: Sequence[str]) -> list[Description | None]:
        nearby = [
            _Match(clue.cue - penalty, index, clue)
            for index, penalty in self._surroundings(box)
            for clue in self._clues_at(index)
            if clue.cue - penalty >= _LEAST_SCORE
        ]
        ranked = _rank(list(dict.fromkeys(names)), nearby)
        chosen: list[_Match | None] = []
        seen: Counter[str] = Counter()
        for name in names:
            # Fields of one name take that name's entries in turn, or share the last.
            best = ranked[name]
            chosen.append(best[min(seen[name], len(best) - 1)] if best else None)
            seen[name] += 1
        starts = {match.index for match in chosen if match and match.clue.cue > Cue.MENTION}
        descriptions = {match: self._read(match, starts) for match in set(chosen) if match}
        return [descriptions[match] if match else None for match in chosen]

    def _clues_at(self, index: int) -> list[Clue]:
        if index not in self._clues:
            self._clues[index] = find_clues(self._sheet, index)
        return self._clues[index]

    def _surroundings(self, box: Box) -> Iterator[tuple[int, float]]:
        """The lines worth reading, nearest first, each with the price of its place."""
        sheet, section = self._sheet, self._sheet[box.first].section
        after = range(box.bottom + 1, min(box.bottom + _LINES_AFTER, len(sheet)))
        before = range(box.first - 1, max(box.first - _LINES_BEFORE, -1), -1)
        for lines, base in ((after, 0.0), (before, _BEFORE_DIAGRAM)):
            past_diagram = has_read = False
            moved = 0.0
            for index in lines:
                line = sheet[index]
                if index in self._drawn:
                    # Diagrams that follow each other closely share the text after them.
                    past_diagram = has_read
                    continue
                has_read = has_read or any(c.cue > Cue.MENTION for c in self._clues_at(index))
                if line.section != section or (line.kind == "heading" and lines is after):
                    is_inside = section and (line.section or "").startswith(f"{section}.")
                    moved = max(moved, _IN_SUBSECTION if is_inside else _IN_OTHER_SECTION)
                if moved == _IN_OTHER_SECTION and (past_diagram or lines is before):
                    break
                is_named_section = line.kind == "heading" and moved == _IN_OTHER_SECTION
                price = _IN_OTHER_SECTION - 1 if is_named_section else moved
                yield index, base + price + _PAST_OTHER_DIAGRAM * past_diagram

    def _read(self, match: _Match, starts: set[int]) -> Description:
        sheet, index = self._sheet, match.index
        stop = next(
            (
                later
                for later in range(index + 1, min(index + _LINES_BEFORE, len(sheet)))
                if later in starts or later in self._drawn
            ),
            len(sheet),
        )
        if match.clue.cue >= Cue.HEADING:
            text = entry_text(sheet, index, stop)
        else:
            text = sentence_text(sheet, index, match.clue.name, stop)
        return Description(text, sheet[index].source.page, sheet[index].source.number)


def _rank(names: Sequence[str], nearby: Sequence[_Match]) -> dict[str, list[_Match]]:
    """The best matches for each name. A line that names one field exactly is not guessed at."""
    by_key = defaultdict(list)
    for match in nearby:
        by_key[match.clue.key].append(match)
    found = {name: _exact_matches(name, by_key) for name in names}
    taken = {m.index for matches in found.values() for m in matches if m.clue.cue > Cue.MENTION}
    free = [m for m in nearby if m.clue.cue > Cue.MENTION and m.index not in taken]
    free = sorted(free, key=lambda match: -match.score)[:_LOOSE_CANDIDATES]
    ranked = {}
    for name, matches in found.items():
        if not any(match.score >= Cue.SUBJECT for match in matches):
            matches = [*matches, *_loose_matches(name, free)]
        top = max((match.score for match in matches), default=0.0)
        best = list({m.index: m for m in matches if m.score == top >= _LEAST_SCORE}.values())
        ranked[name] = best if best and best[0].clue.cue == Cue.ENTRY else best[:1]
    return ranked


def _exact_matches(name: str, by_key: dict[str, list[_Match]]) -> list[_Match]:
    if not name:
        return []
    forms = spellings(name)
    prices = {name_key(without_index(forms[0])): 0.5} if forms else {}
    prices |= {name_key(form): 0.2 for form in forms} | {name_key(name): 0.0}
    matches = [
        _Match(match.score - price, match.index, match.clue)
        for key, price in prices.items()
        for match in by_key.get(key, ())
    ]
    # In a list of values, "0" and "1" are not the constants of the drawing.
    return [] if name.replace(" ", "").isdecimal() else matches


def _loose_matches(name: str, free: Sequence[_Match]) -> Iterator[_Match]:
    forms = [without_index(form) for form in spellings(name)]
    for match in free:
        likeness = max((resemblance(form, match.clue.name) for form in forms), default=0.0)
        if likeness:
            yield _Match(match.score - 1 - 6 * (1 - likeness), match.index, match.clue)
