"""Decides which field a list is about, by where it stands and the words that introduce it."""

import re
from collections.abc import Sequence

from spacy_proto.layouts.common.letters import letters_of
from spacy_proto.layouts.common.names import name_key, resemblance, without_index
from spacy_proto.layouts.common.sheet import SheetLine
from spacy_proto.layouts.field_roles import is_code, is_length
from spacy_proto.model.layout import Field
from spacy_proto.text.sentences import sentences_in

from ..field_names import mentions, name_pattern
from . import list_patterns as patterns
from .lists import ValueList

_LEAD_LINES = 3
_HEAD_WORDS = 6
_LONGEST_LEAD = 240


def introduction(lines: Sequence[SheetLine], listing: ValueList) -> str:
    """The sentence that introduces a list."""
    before = lines[max(listing.lead + 1 - _LEAD_LINES, 0) : listing.lead + 1]
    text = " ".join(" ".join(line.text for line in before).split())
    return sentences_in(text)[-1][-_LONGEST_LEAD:] if text else ""


def _announcement(lead: str) -> str:
    """The sentence before a list, or nothing if it does not speak of the list."""
    return lead if patterns.ANNOUNCES_LIST.search(lead) else ""


def is_in_entry(lines: Sequence[SheetLine], listing: ValueList, description: str) -> bool:
    """Whether the list is part of the description, and not of other matter that follows it."""
    described, lead = letters_of(description), introduction(lines, listing)
    if patterns.CONDITIONAL_LEAD.search(f"{_announcement(lead)} {listing.header}"):
        return False
    if letters_of(lines[listing.lead].text) in described:
        return True
    strays = [line for line in lines[1 : listing.lead + 1] if line.indent <= lines[0].indent]
    if patterns.GENERAL_LEAD.fullmatch(lead):
        # A line that stands alone and is no sentence opens the entry of something else.
        heads = [
            line for line in strays if len(line.text.split()) <= _HEAD_WORDS and line.after_gap
        ]
        return all(letters_of(line.text) in described + letters_of(lead) for line in heads)
    return not strays


def is_of_another_field(
    lines: Sequence[SheetLine], listing: ValueList, field: Field, fields: Sequence[Field]
) -> bool:
    """Whether a list in this field's entry is introduced or headed by another field's name."""
    lead = introduction(lines, listing)
    name = without_index(field.name)
    if _named_in_headings(listing.header, fields) and not name_pattern(name).search(listing.header):
        return True
    if any(named == name for named, _ in mentions(f"{lead}  {listing.header}", fields)):
        return False
    # The list may be of a part of the field, or of a field that the figure does not draw.
    others = patterns.NAMED_FIELD.findall(_announcement(lead)) if listing.lead else []
    if others and not any(resemblance(name, other) for other in others):
        return True
    return bool(listing.lead and owners_of(lines, listing, fields))


def owners_of(lines: Sequence[SheetLine], listing: ValueList, fields: Sequence[Field]) -> set[str]:
    """The fields that a list's caption, column headings or opening sentence is about."""
    lead, line = introduction(lines, listing), lines[listing.lead]
    if patterns.CONDITIONAL_LEAD.search(lead):
        return set()
    names = _names(fields)
    if line.kind == "caption" and (own := {n for n in names if is_title_of(line.text, n)}):
        return own
    introduced = {
        name for name, found in mentions(lead, fields) if name in names and _is_subject(lead, found)
    }
    # A column called "Type" or "Code" stands in tables of all sorts.
    telling = (name for name in names if not is_length(name) and (" " in name or not is_code(name)))
    headed = {name for name in telling if is_title_of(listing.header, name)}
    return introduced or headed or _named_in_headings(listing.header, fields)


def _names(fields: Sequence[Field]) -> set[str]:
    return {without_index(field.name) for field in fields if name_key(field.name) != "value"}


def _named_in_headings(header: str, fields: Sequence[Field]) -> set[str]:
    """The fields whose names, of several words, end a column's heading."""
    header = header[:_LONGEST_LEAD]
    for heading in patterns.BETWEEN_HEADINGS.split(header):
        start, _, end = heading.partition(". ")  # "Mess. Type" is "Message Type"
        names = (field.name for field in fields if field.name.endswith(f" {end}"))
        if whole := {name for name in names if end and name.startswith(start)}:
            return whole
    return {
        name
        for name, found in mentions(header, fields)
        if " " in name and not is_length(name)
        if patterns.END_OF_HEADING.match(header[found.end() :]) and "  " not in found[0]
    }


def is_title_of(text: str, name: str) -> bool:
    """Whether a caption, or one of some column headings, is a field's name."""
    key = name_key(without_index(name))
    titles = patterns.BETWEEN_TITLES.split(text)
    cells = (patterns.TRAILING_VALUES.sub("", title.strip()) for title in titles)
    keys = (key, key.removesuffix("value"))
    return len(key) > 1 and key != "value" and any(name_key(cell) in keys for cell in cells if cell)


def is_introduced(lead: str, name: str) -> bool:
    """Whether a sentence announces a field's values: "The valid values for Kind are:"."""
    return not patterns.CONDITIONAL_LEAD.search(lead) and any(
        patterns.MENTION_OF_VALUES.search(lead) and _is_subject(lead, found)
        for found in name_pattern(name).finditer(lead)
    )


def _is_subject(lead: str, name: re.Match[str]) -> bool:
    before = patterns.BEFORE_FIELD_NAME.search(lead[: name.start()])
    return bool(before and patterns.AFTER_FIELD_NAME.match(lead, name.end()))
