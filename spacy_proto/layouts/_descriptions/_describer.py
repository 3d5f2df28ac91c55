"""Choosing, for each field of a figure, the passage that explains it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..._blocks import PROSE_KINDS
from .._names import is_filler, name_key, resemblance, spellings, without_index
from .._placed import Passage
from .._sheet import SheetLine
from ._entries import Clue, Cue, entry_text, find_clues, sentence_text

_LINES_AFTER = 400
_LINES_BEFORE = 100
_LOOSE_CANDIDATES = 60
_LEAST_SCORE = 2.5
_MENTION_REACH = 25
_MENTION_WORDS = 6
# The start of a sentence, up to its subject: "A 32-bit ", "The optional ".
_OPENING = r"(?:\b(?:The|An?|Each) (?:\d+-\w+ |optional )?|\.  (?=[A-Z]))"
_GLOSSARY = re.compile(r"(?i)\bfields\b|\bfield (?:definition|description)")
_LEAD_IN = re.compile(
    r"(?i)\b(?:where|notes?|fields|follows?|following|example|figure|see|description)\b"
    r"|^(?-i:[a-z]+) \S+ \S|^\W"
)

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
    """Finds descriptions for the figures of one document, each a range of the sheet's lines."""

    def __init__(self, sheet: Sequence[SheetLine], figures: Sequence[range]) -> None:
        self._sheet = sheet
        self._drawn = {index for figure in figures for index in figure}
        self._clues: dict[int, list[Clue]] = {}

    def describe(
        self, figure: range, names: Sequence[str], by_position: Mapping[int, int]
    ) -> list[Passage | None]:
        """`by_position` has the line of an entry that names no field, under the field's number."""
        surroundings = list(self._surroundings(figure))
        nearby = [
            _Match(clue.cue - penalty, index, clue)
            for index, penalty in surroundings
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
        for number, index in by_position.items():
            match = chosen[number]
            if not match or match.score < Cue.ENTRY - _IN_SUBSECTION:
                chosen[number] = _Match(Cue.ENTRY, index, Clue("", "", Cue.ENTRY))
        self._fill_by_order(chosen, names, nearby)
        prose = [index for index, penalty in surroundings if penalty in (0, _BEFORE_DIAGRAM)]
        mentions = {
            name: self._plain_mention(name, figure, prose)
            for name in {name for name, match in zip(names, chosen, strict=True) if not match}
        }
        chosen = [match or mentions[name] for name, match in zip(names, chosen, strict=True)]
        starts = {match.index for match in chosen if match and match.clue.cue > Cue.MENTION}
        keys = {match.clue.key for match in chosen if match}
        descriptions = {match: self._read(match, starts, keys) for match in set(chosen) if match}
        return [descriptions[match] if match else None for match in chosen]

    def _fill_by_order(
        self, chosen: list[_Match | None], names: Sequence[str], nearby: Sequence[_Match]
    ) -> None:
        """Entries come in the order of the fields, so as many gaps as spare entries pair up."""
        entries = {m.index: m for m in nearby if m.clue.cue == m.score == Cue.ENTRY}
        anchors = [(n, m.index) for n, m in enumerate(chosen) if m and m.index in entries]
        if not anchors:
            return
        indent = self._sheet[anchors[0][1]].indent
        used = {match.index for match in chosen if match}
        spare = [
            index
            for index, entry in entries.items()
            if index not in used
            and self._sheet[index].indent == indent
            and not _LEAD_IN.search(entry.clue.name)
        ]
        bounds = [(-1, 0), *anchors]
        if len(anchors) > 1:
            bounds.append((len(chosen), len(self._sheet)))
        for (first, start), (last, stop) in pairwise(bounds):
            between = [index for index in spare if start < index < stop]
            gaps = [number for number in range(first + 1, last) if not chosen[number]]
            if len(between) != len(gaps):
                gaps = [number for number in gaps if not is_filler(names[number])]
            if len(between) == len(gaps):
                for number, index in zip(gaps, between, strict=True):
                    chosen[number] = entries[index]

    def _plain_mention(self, name: str, figure: range, prose: Sequence[int]) -> _Match | None:
        """The last resort: a sentence close by that opens with the name, or quotes a letter.

        A sentence that uses the name only in passing is mostly about something else.
        """
        words = re.findall(r"\w+", without_index(next(iter(spellings(name)), "")))
        if not words or not words[0][0].isalpha() or len(words) > _MENTION_WORDS:
            return None
        phrase = r"[-_ ]?".join(words)
        if len(phrase) == 1:
            pattern = re.compile(rf"""["'(]({phrase})["')]|\b({phrase}) ?=""")
        else:
            spelling = phrase if phrase.isupper() else f"(?i:{phrase})"
            pattern = re.compile(rf"{_OPENING}({spelling})\b(?! [A-Z][a-z])")
        for index in prose:
            line = self._sheet[index]
            is_close = figure.start - _MENTION_REACH <= index <= figure[-1] + _MENTION_REACH
            if is_close and line.kind in PROSE_KINDS and (found := pattern.search(line.text)):
                written = found.group(found.lastindex or 0)
                return _Match(Cue.WORDS, index, Clue(written, name_key(name), Cue.WORDS))
        return None

    def _clues_at(self, index: int) -> list[Clue]:
        if index not in self._clues:
            self._clues[index] = find_clues(self._sheet, index)
        return self._clues[index]

    def _surroundings(self, figure: range) -> Iterator[tuple[int, float]]:
        """The lines worth reading, nearest first, each with the price of its place."""
        sheet, home = self._sheet, self._sheet[figure.start].section
        after = range(figure.stop, min(figure[-1] + _LINES_AFTER, len(sheet)))
        before = range(figure.start - 1, max(figure.start - _LINES_BEFORE, -1), -1)
        for lines, base in ((after, 0.0), (before, _BEFORE_DIAGRAM)):
            past_diagram = has_read = in_glossary = False
            other_sections = 0
            for index in lines:
                line = sheet[index]
                if index in self._drawn:
                    # Diagrams that follow each other closely share the text after them.
                    past_diagram = has_read
                    continue
                if lines is after:
                    if line.kind == "heading" and not other_sections:
                        in_glossary = bool(_GLOSSARY.search(line.text))
                    is_related = in_glossary or _is_within(line.section, home)
                    other_sections += line.kind == "heading" and line.opens_block and not is_related
                else:
                    is_related = _is_within(home, line.section)
                    other_sections += line.section != home and not is_related
                if other_sections and (past_diagram or lines is before):
                    break
                # A field may have a section of its own, but far entries are of other things.
                if other_sections > 1 and line.kind != "heading":
                    continue
                has_read = has_read or any(c.cue > Cue.MENTION for c in self._clues_at(index))
                moved = _IN_OTHER_SECTION if other_sections else _IN_SUBSECTION * is_related
                yield index, base + moved + _PAST_OTHER_DIAGRAM * past_diagram

    def _read(self, match: _Match, starts: set[int], keys: set[str]) -> Passage | None:
        """A passage, up to where another field's starts. None if it only repeats the name."""
        sheet, index, clue = self._sheet, match.index, match.clue
        if clue.cue >= Cue.ASIDE:
            later = range(index + 1, min(index + _LINES_BEFORE, len(sheet)))
            stop = next((n for n in later if n in starts or n in self._drawn), len(sheet))
            text = entry_text(sheet, index, stop)
        else:
            text = sentence_text(sheet, index, clue.name, keys - {clue.key})
        if len(text.rstrip(":.")) <= len(clue.name):
            return None
        return Passage(text, sheet[index].source)


def _is_within(inner: str | None, outer: str | None) -> bool:
    return bool(inner and outer and inner.startswith(f"{outer}."))


def _rank(names: Sequence[str], nearby: Sequence[_Match]) -> dict[str, list[_Match]]:
    """The best matches for each name. A line that names one field exactly is not guessed at."""
    by_key = defaultdict(list)
    for match in nearby:
        by_key[match.clue.key].append(match)
    found = {name: _exact_matches(name, by_key) for name in names}
    taken = {m.index for matches in found.values() for m in matches if m.clue.cue > Cue.MENTION}
    free = [
        match
        for match in nearby
        if match.index not in taken
        and match.clue.cue > Cue.MENTION
        and (match.clue.cue != Cue.ASIDE or match.score == Cue.ASIDE)
    ]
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
    prices: dict[str, float] = {}
    if forms:
        base = without_index(forms[0])
        prices = {name_key(base.partition(" of ")[0]): 1.0, name_key(base): 0.5}
        if base != forms[0]:
            prices |= {name_key(f"{base} {index}"): 0.3 for index in "nik"}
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
            # A guess must be close by, and the wilder it is the closer.
            distance = match.clue.cue - match.score
            score = match.score - 1 - (6 + 2 * distance) * (1 - likeness)
            yield _Match(score, match.index, match.clue)
