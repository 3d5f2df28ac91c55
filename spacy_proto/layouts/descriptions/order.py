"""Gives entries that match no name to fields, since entries come in the order of the fields."""

from collections.abc import Sequence
from itertools import pairwise

from ..common.names import spellings
from ..common.sheet import SheetLine
from ..field_roles import has_own_name
from . import patterns
from .matches import Match
from .paragraphs import Paragraph
from .places import IN_SUBSECTION
from .terms import Cue, Term

_NAME_WORDS = 4


def fill_by_order(
    sheet: Sequence[SheetLine],
    names: Sequence[str],
    chosen: Sequence[Term | None],
    nearby: Sequence[Match],
) -> list[Term | None]:
    """Between two described fields, pair unused entries with the other fields, if as many."""
    entries = {m.term.line: m.term for m in reversed(nearby) if _is_in_field_list(m)}
    anchors = [
        (number, term.line)
        for number, term in enumerate(chosen)
        if term and term.sentence is None and term.line in entries
    ]
    filled = list(chosen)
    if not anchors:
        # Cells that show only their values have no name to match.
        own = [
            entries[line] for line in sorted(entries) if not _is_lead_in(entries[line].paragraph)
        ]
        is_blank = len(own) == len(names) and not any(map(has_own_name, names))
        return list(own) if is_blank else filled
    used = [line for _, line in anchors]
    indent = sheet[used[0]].indent
    unused = {
        line: entries[line]
        for line in sorted(entries.keys() - used)
        if sheet[line].indent == indent and not _is_lead_in(entries[line].paragraph)
    }
    for number, term in enumerate(chosen):
        # "Granularity: The G bit is ..." is the entry of G.
        if term and term.sentence in (0, 1) and term.cue == Cue.SUBJECT:
            is_under = sheet[term.line].indent > indent or not sheet[term.line].after_gap
            head = term.line - 1 if is_under else term.line
            filled[number] = unused.pop(term.line, None) or unused.pop(head, term)
    bounds = [(-1, 0), *anchors]
    if len(anchors) > 1:
        bounds.append((len(chosen), len(sheet)))
    for (first, start), (last, stop) in pairwise(bounds):
        between = [term for line, term in unused.items() if start < line < stop]
        gaps = [number for number in range(first + 1, last) if not filled[number]]
        for number, term in _pair_up(gaps, between, names):
            filled[number] = term
    return filled


def fill_by_value(
    names: Sequence[str], chosen: Sequence[Term | None], nearby: Sequence[Match], figure: range
) -> list[Term | None]:
    """Pair cells that show only bits with the lines, such as "Hops: 12", of their values."""
    if not all(map(patterns.BINARY_CELL.fullmatch, names)):
        return list(chosen)
    entries = {m.term.line: m.term for m in reversed(nearby) if _is_in_field_list(m)}
    listed = [
        (int(found[1]), entries[line])
        for line in sorted(entries)
        if line >= figure.stop
        and (found := patterns.NAME_AND_NUMBER.match(entries[line].paragraph.text))
    ]
    filled = list(chosen)
    for number in reversed(range(len(names))):
        value = int(names[number].replace(" ", ""), 2)
        # Where there are more cells than lines, a run of zeros is the likeliest to have none.
        is_left_out = number >= len(listed) and not value and len(names[number]) > 1
        if listed and listed[-1][0] == value and not is_left_out:
            filled[number] = listed.pop()[1]
    return list(chosen) if listed else filled


def fill_series(names: Sequence[str], chosen: Sequence[Term | None]) -> list[Term | None]:
    """Explain "Address P" by the entry of "Address 1"."""
    stems = [patterns.ANY_INDEX.subn("", next(iter(spellings(name)), "")) for name in names]
    known = {
        stem: term for (stem, count), term in zip(stems, chosen, strict=True) if count and term
    }
    return [
        term or (known.get(stem) if count else None)
        for (stem, count), term in zip(stems, chosen, strict=True)
    ]


def _is_lead_in(entry: Paragraph) -> bool:
    """Whether it only looks like an entry, as "Where:" does."""
    is_sentence = entry.text.startswith(f"{entry.head},") or (
        entry.text == f"{entry.head}." and len(entry.head.split()) > _NAME_WORDS
    )
    return is_sentence or bool(patterns.LEAD_IN.search(entry.head))


def _is_in_field_list(match: Match) -> bool:
    cue, score = match.term.cue, match.score
    if match.term.is_listed:
        return False
    return score == cue == Cue.ENTRY or (cue == Cue.HEADING and score == cue - IN_SUBSECTION)


def _pair_up(gaps: list[int], unused: list[Term], names: Sequence[str]) -> list[tuple[int, Term]]:
    named = [number for number in gaps if has_own_name(names[number])]
    # Subsections are often on other matters, so they are trusted only for cells without a name.
    is_trusted = not named or all(term.cue == Cue.ENTRY for term in unused)
    for numbers in (gaps, named):
        if is_trusted and len(numbers) == len(unused):
            return list(zip(numbers, unused, strict=True))
    # One entry may explain all the flags that are drawn one by one.
    groups = [term for term in unused if term.keys[0].endswith("flags")]
    flags = [number for number in gaps if patterns.FLAG_LETTERS.fullmatch(names[number])]
    return [(number, groups[0]) for number in flags] if len(groups) == 1 else []
