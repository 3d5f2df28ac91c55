"""Names for the figures that have no caption or title.

The sentence that leads to a figure mostly names it: "A Lamp option is formatted as follows". One
that shows the parts of another figure's field has that field's name. The rest take their heading.
"""

from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.model.document import join_lines
from spacy_proto.model.layout import Layout
from spacy_proto.text.sentences import sentences_in

from . import title_patterns as patterns
from .placed import PlacedLayout
from .sheet import SheetLine
from .strokes import find_rules
from .titles import own_words, section_titles, words_of

_LEAD_LINES = 6
_LEAD_SENTENCES = 2
_LONGEST_SENTENCE = 300
_EARLIER_FIGURES = 8
_SUBHEADING_LINES = 24


def with_names(
    sheet: Sequence[SheetLine], layouts: Sequence[PlacedLayout], starts: Sequence[int]
) -> list[PlacedLayout]:
    """Name the layouts that lack a name. `starts` has the first line of each in the sheet."""
    headings = section_titles(sheet)
    named = []
    for number, (placed, start) in enumerate(zip(layouts, starts, strict=True)):
        layout, heading = placed.layout, headings[start]
        if not layout.name:
            earlier = layouts[max(number - _EARLIER_FIGURES, 0) : number]
            lead = lead_sentences(sheet, start)
            name = _name_in_lead(lead)
            if name and heading and own_words(heading):
                is_later = bool(number) and headings[starts[number - 1]] == heading
                is_shared = any(
                    headings[each] == heading for each in starts[number + 1 : number + 2]
                )
                name = name if _says_more(name, heading, is_later, is_shared) else None
            name = name or _subheading(sheet, start)
            name = name or _field_shown(layout, lead, earlier) or heading
            layout = replace(layout, name=name)
        named.append(replace(placed, layout=layout))
    return named


def lead_sentences(sheet: Sequence[SheetLine], start: int) -> list[str]:
    """The last sentences of the paragraph over a figure."""
    lines: list[str] = []
    for line in reversed(sheet[max(start - _LEAD_LINES, 0) : start]):
        if line.kind in ("heading", "caption") or find_rules(line.text):
            break
        lines.insert(0, line.text)
        if line.after_gap and not line.after_page_break:
            break
    return sentences_in(join_lines(lines))[-_LEAD_SENTENCES:]


def _name_in_lead(sentences: Sequence[str]) -> str | None:
    for sentence in reversed(sentences):
        for wording in patterns.LEAD_INS:
            for found in wording.finditer(sentence[-_LONGEST_SENTENCE:]):
                name = patterns.LEADING_ADJECTIVE.sub("", found["name"]).replace('"', "")
                is_marked = not name.islower() or words_of(name) != own_words(name)
                if is_marked and own_words(name) and not patterns.NOT_A_NAME.search(name):
                    return name
    return None


def _subheading(sheet: Sequence[SheetLine], start: int) -> str | None:
    """A line with no number, "Lamp (optional)", whose paragraph opens with "The Lamp option"."""
    for index in reversed(range(max(start - _SUBHEADING_LINES, 0), start - 1)):
        line, after = sheet[index], sheet[index + 1]
        if line.kind == "heading" or find_rules(after.text):
            break
        if line.after_gap and after.after_gap and line.indent < after.indent:
            title, words = line.text.partition("(")[0].split(), after.text.split()
            kind = "".join(words[len(title) + 1 :][:1]).rstrip(",")
            is_named = title and words[: len(title) + 1] == ["The", *title]
            is_kind = patterns.KIND_WORD.fullmatch(kind.lower())
            return " ".join([*title, kind]) if is_named and is_kind else None
    return None


def _says_more(name: str, heading: str, is_later: bool, has_later: bool) -> bool:
    """Whether a name beats the heading, which is mostly right for the first figure under it."""
    if is_later:
        return not words_of(name) <= words_of(heading)
    if has_later:
        return not own_words(name) <= own_words(heading)
    names_a_structure = words_of(heading) != own_words(heading)
    is_of_a_structure = words_of(name) != own_words(name)
    return is_of_a_structure and not (names_a_structure or own_words(name) & own_words(heading))


def _field_shown(
    layout: Layout, lead: Sequence[str], earlier: Sequence[PlacedLayout]
) -> str | None:
    """The field of an earlier figure that is as wide as this one, and whose entry leads to it."""
    bits = sum(part.bits or 0 for part in layout.fields)
    fields = (
        field
        for placed in reversed(earlier)
        if lead and len(layout.fields) > 1 and placed.layout.section == layout.section
        for field in placed.layout.fields
        if field.bits == bits and field.description and field.description.text.endswith(lead[-1])
    )
    return next((field.name for field in fields if words_of(field.name)), None)
