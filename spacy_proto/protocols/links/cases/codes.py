"""Reads the values that a figure, or the text around it, gives a type field."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from spacy_proto.layouts.facts.field_names import name_pattern
from spacy_proto.model.document import Block
from spacy_proto.model.protocol import Place, ProtocolField, equal_to
from spacy_proto.text.sentences import sentences_in

from . import patterns, shapes
from .drafts import Codes, Draft, Ranges
from .titles import NamedValues, kinds_in, name_words, own_words

BY_NAME = "Its type is taken from a listed value that has its name."
_MOST_OWN_VALUES = 4
_LONGEST_TEXT = 1200
_LONGEST_ENTRY = 160


def drawn_codes(draft: Draft, index: int) -> Codes | None:
    """The values that make a figure a special case, whatever its general format is."""
    field = draft.fields[index]
    if shapes.names_next(field):
        return None
    if field.constant is not None:
        return _codes(equal_to(field.constant), field, field.at)
    if found := patterns.CODES_IN_LABEL.search(draft.label(index)):
        return _codes(_ranges(found["codes"], draft), field, draft.figure.structure.at)
    if not shapes.is_named_as_key(field):
        return None
    if codes := _in_blocks(draft, draft.around.drawing, _names(field, None), field, is_drawn=True):
        return codes
    if draft.has_general_title or draft.is_for_many(index):
        return None
    named = NamedValues(field.values.items()).named(draft.titles)
    is_few = len(field.values) <= _MOST_OWN_VALUES
    is_alike = all(draft.words & set(own_words(name)) for name in field.values.values())
    if field.values and is_few and (is_alike or (named and draft.is_bare(index))):
        return _codes(equal_to(*field.values), field, field.at)
    if draft.is_bare(index) or draft.is_part:
        return None
    return _codes(equal_to(*named), field, field.at, BY_NAME) or _with_title(draft, field)


def own_codes(draft: Draft, index: int) -> Codes | None:
    """The values in the entry for the field, or in the heading, of a figure that is a case."""
    field = draft.fields[index]
    if shapes.names_next(field):
        return None
    if 0 < len(field.values) <= _MOST_OWN_VALUES and _has_own_entry(draft, field):
        return _codes(equal_to(*field.values), field, field.at)
    for title in draft.titles:
        if found := patterns.NUMBER_IN_TITLE.search(title):
            return _codes(_ranges(found[1], draft), field, draft.figure.structure.at)
    entry = field.description or ""
    if len(entry) > _LONGEST_ENTRY or not _has_own_entry(draft, field):
        return None
    found_codes = patterns.CODES_IN_ENTRY.finditer(entry.removeprefix(field.name).lstrip())
    return _codes([r for x in found_codes for r in _ranges(x["codes"], draft)], field, field.at)


def codes_of_cases(draft: Draft, index: int, is_alike: bool = False) -> Codes | None:
    """The values of its own cases, for a format that is general to only some of a family.

    One that looks like a family's own general format must be very much `alike` the other's.
    """
    is_own_family = (
        draft.has_general_title or draft.is_bare(index) or draft.cases[_MOST_OWN_VALUES:]
    )
    if draft.is_chosen or (is_own_family and not is_alike):
        return None
    ranges = [x for link in draft.cases if link.key == index for x in link.codes[index].ranges]
    return _codes(ranges, draft.fields[index], draft.figure.structure.at)


def codes_below(draft: Draft, key: ProtocolField, general: Draft) -> Codes | None:
    """The values of the subsections that each say how the figure is used for one type."""
    blocks = draft.around.below if name_words(key.name) else ()
    found = [x for b in blocks if (x := _in_blocks(draft, [b], (key.name,), key, general))]
    return _codes([r for x in found for r in x.ranges], key, found[0].at) if found else None


def stated_codes(draft: Draft, key: ProtocolField, general: Draft) -> Codes | None:
    """The values that the words which lead to a figure give a field of its general format."""
    around, names = draft.around, _names(key, general)
    if codes := _in_blocks(draft, around.drawing, names, key, is_drawn=True):
        return codes
    # "Lamp Type (2)" could give a size, but then the other boxes would have one too.
    noted = [x for block in around.drawing for x in patterns.NUMBER_IN_BOX.finditer(block.text)]
    if len(noted) == 1 and noted[0].string[: noted[0].start()].endswith(key.name):
        return _codes(_ranges(noted[0][1], draft), key, draft.figure.structure.at)
    if around.is_first and (codes := _in_blocks(draft, around.headings[:1], names, key)):
        return codes
    # Of several statements, those that stand together just before the figure are its own.
    run: list[Codes] = []
    for block in reversed(around.before):
        if codes := _in_blocks(draft, [block], names, key, general):
            run.append(codes)
        elif run:
            break
    if run:
        return run[-1]._replace(ranges=sorted({r for each in run for r in each.ranges}))
    return _in_blocks(draft, around.after, names, key, general) if around.is_first else None


def section_codes(draft: Draft, key: ProtocolField, general: Draft) -> Codes | None:
    """The values that a section's opening gives to all of its figures.

    So does that of the section around it, if its heading names the figure too.
    """
    around = draft.around
    blocks = [*around.headings[:1], *around.opening]
    if around.headings[1:] and draft.words & set(own_words(around.headings[1].text)):
        blocks += [around.headings[1], *around.outer]
    return _in_blocks(draft, blocks, _names(key, general), key, general)


def values_stated(text: str, key: ProtocolField) -> Ranges:
    """The value that a text gives a field, as in "The Code is set to 7"."""
    codes = (patterns.CODE.match(found["codes"]) for _, found in _statements(text, key.name))
    values = [number(each["low"]) for each in codes if each]
    return equal_to(*(value for value in values[:1] if value < 1 << (key.bits or 0)))


def _has_own_entry(draft: Draft, field: ProtocolField) -> bool:
    """Whether the field's description is not borrowed from an earlier figure."""
    start, line = draft.home and draft.home.line, field.at and field.at.line
    return bool(start and line and line >= start)


def _with_title(draft: Draft, field: ProtocolField) -> Codes | None:
    """The values in a sentence that names the figure too."""
    names = _names(field, None)
    words = set(own_words(draft.title))
    for block in (*draft.around.before[-2:], *draft.around.after[:2]) if words else ():
        for sentence in sentences_in(block.text[:_LONGEST_TEXT]):
            if words <= set(own_words(sentence)) and block.kind != "row":
                ranges = next(_stated(sentence, names, draft, None), [])
                if codes := _codes(ranges, field, draft.place(block)):
                    return codes
    return None


def _names(key: ProtocolField, general: Draft | None) -> tuple[str, ...]:
    """What the text may call a type field."""
    full = patterns.FULL_NAME.match(key.description or "")
    names = [key.name, *(full.groups() if full else ())]
    if short := patterns.NUMBERED_NAME.fullmatch(key.name):
        names.append(short[1])
    if general and general.kind and shapes.names_next(key):
        names.append(f"{general.kind} type")
    return tuple(names)


def _in_blocks(
    draft: Draft,
    blocks: Iterable[Block],
    names: tuple[str, ...],
    key: ProtocolField,
    general: Draft | None = None,
    is_drawn: bool = False,
) -> Codes | None:
    for block in blocks:
        if block.kind == "row" and not is_drawn:
            continue
        # In a drawing, a number may stand beside a name by chance.
        needs_sign = is_drawn or (block.kind == "artwork" and len(block.lines) > 2)
        for ranges in _stated(block.text[:_LONGEST_TEXT], names, draft, general, needs_sign):
            if codes := _codes(ranges, key, draft.place(block)):
                return codes
    return None


def _stated(
    text: str, names: Sequence[str], draft: Draft, general: Draft | None, needs_sign: bool = False
) -> Iterator[Ranges]:
    for name in names:
        for mention, found in _statements(text, name):
            if needs_sign and "=" not in text[mention.end() : found.start("codes")]:
                continue
            if not _is_of_other_field(text[: mention.start()], name, draft, general):
                yield _ranges(found["codes"], draft)


@lru_cache(maxsize=4096)
def _statements(text: str, name: str) -> list[tuple[re.Match[str], re.Match[str]]]:
    mentions = name_pattern(name).finditer(text)
    pairs = ((each, patterns.STATED_CODES.match(text, each.end())) for each in mentions)
    return [(mention, found) for mention, found in pairs if found]


def _is_of_other_field(before: str, name: str, draft: Draft, general: Draft | None) -> bool:
    """Whether a word before a plain name makes it another's: "Lamp Type 2" is not "Type 2"."""
    found = patterns.LAST_WORD.search(before[-40:])
    if not found or patterns.SMALL_WORD.fullmatch(found[1]) or len(patterns.WORD.findall(name)) > 1:
        return False
    titles = [
        draft.title,
        *(x.text for x in draft.around.headings[:1]),
        general.title if general else "",
    ]
    known = {word for title in titles for word in own_words(title)}
    kinds = (general or draft).kinds
    return not (set(own_words(found[1])) <= known and all(x in kinds for x in kinds_in(found[1])))


def _ranges(text: str, draft: Draft) -> Ranges:
    """The values in "1 for lamps or 2 for bells"; only one if the title says "Lamps"."""
    found = list(patterns.CODE.finditer(text))
    title = set(own_words(draft.title))
    meant = [each for each in found if (words := own_words(each["which"])) and title >= set(words)]
    return [(number(x["low"]), number(x["high"] or x["low"])) for x in meant or found]


def number(numeral: str) -> int:
    return int(numeral, 16 if "x" in numeral.lower() else 10)


def _codes(
    ranges: Ranges, field: ProtocolField, at: Place | None, doubt: str | None = None
) -> Codes | None:
    limit = 1 << (shapes.width(field) or 0)
    fits = ranges and all(0 <= low <= high < limit for low, high in ranges)
    return Codes(sorted(set(ranges)), at, doubt) if fits else None
