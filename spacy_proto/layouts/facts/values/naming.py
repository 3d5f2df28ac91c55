"""Turns pairs of a numeral and a text into a field's named values, if that is what they are."""

import re
from collections import Counter
from collections.abc import Sequence

from spacy_proto.layouts.common.names import resemblance
from spacy_proto.layouts.field_roles import is_code
from spacy_proto.model.layout import Field, Value
from spacy_proto.text.numerals import read_column
from spacy_proto.text.sentences import sentences_in

from ..field_names import name_pattern
from . import list_patterns as patterns
from .lists import ValueList, ValuePair
from .owners import is_title_of

_ROWS_PER_SLIP = 16


def values_listed(listings: Sequence[ValueList], field: Field) -> tuple[Value, ...]:
    """Merge the values of several lists. If they number different things, none is taken."""
    values = [
        value
        for listing in listings
        if not _lists_positions(listing, field) and not _numbers_something_else(listing, field)
        for value in values_of(listing.pairs, field, f"{listing.lead_text} {listing.header}")
    ]
    if _repeat([each.value for each in values]):
        return ()
    first: dict[int, Value] = {}
    return tuple(each for each in values if first.setdefault(each.value, each) is each)


def _repeat(numbers: Sequence[int]) -> bool:
    """Whether numbers stand twice more often than by a slip in a long list."""
    return len(numbers) - len(set(numbers)) > len(numbers) // _ROWS_PER_SLIP


def values_of(pairs: Sequence[ValuePair], field: Field, heading: str = "") -> tuple[Value, ...]:
    """Read pairs as values. Empty unless all fit the field and two have names of their own."""
    numbers = read_column([pair.numeral for pair in pairs], field.bits, heading)
    if not numbers and len(pairs) > _ROWS_PER_SLIP:  # the last row may overshoot the field
        pairs = pairs[:-1]
        numbers = read_column([pair.numeral for pair in pairs], field.bits, heading)
    if not numbers or _repeat(numbers):
        return ()
    names = [name_in(pair.name) for pair in pairs]
    if 2 * sum(_is_explanation(name, field) for name in names) >= len(names):
        return ()
    uses = Counter(names)
    values = []
    for number, name, pair in zip(numbers, names, pairs, strict=True):
        if name and not patterns.UNNAMED.match(name):
            # What tells "Error - busy" from "Error - unknown" is part of the name.
            whole = name_in(pair.name, patterns.END_OF_CLAUSE) if uses[name] > 1 else name
            values.append(Value(number, whole, pair.line.page, pair.line.number))
    # A column that keeps repeating itself sorts the values, and another one names them.
    different = len({each.name for each in values})
    return tuple(values) if different > max(1, len(values) // 2) else ()


def _is_explanation(text: str, field: Field) -> bool:
    """Whether the text says when a value is used. For a flag, a sentence may serve as a name."""
    is_sentence = field.bits != 1 and patterns.LONG_SENTENCE.match(text)
    return bool(is_sentence or patterns.WHEN_USED.match(text))


def name_in(text: str, end: re.Pattern[str] = patterns.EXPLANATION) -> str:
    """Cut a name from its text at `end`: "Hello" from "Hello - greets a lamp"."""
    text = patterns.FOOTNOTE_MARK.sub("", text)
    if link := patterns.BEFORE_VALUE_NAME.match(text):
        text = text[link.end() :]
    if enclosed := patterns.ENCLOSED.match(text):
        return enclosed[enclosed.lastindex or 0]
    sentence = next(iter(sentences_in(text)), "")
    name = end.split(sentence, maxsplit=1)[0]
    return patterns.TRAILING_CONJUNCTION.sub("", name).strip(" ,")


def _numbers_something_else(listing: ValueList, field: Field) -> bool:
    """Whether the numbers are those of something else, on which this field depends."""
    if word := listing.word:
        is_own = resemblance(field.name, word) or name_pattern(field.name).search(word)
        return not is_own and not patterns.VALUE_HEADING.fullmatch(word)
    first, *rest = listing.headings
    if listing.is_name_first:  # the names may be in a later column
        return bool(patterns.NAME_HEADING.search(" ".join(rest)))
    if is_title_of(first, field.name) or not is_title_of("  ".join(rest), field.name):
        return False
    is_other_type = first == "Type" and not is_code(field.name)
    return is_other_type or not patterns.VALUE_HEADING.fullmatch(first)


def _lists_positions(listing: ValueList, field: Field) -> bool:
    """Whether the numbers are bit or octet positions. 3GPP values have a digit for each bit."""
    top = patterns.TOP_BIT.match(listing.header)
    if top and field.offset is not None and int(top[1]) != 8 - field.offset % 8:
        return listing.pairs[0].line.number is None  # other bits of the octet
    if all(sum(map(str.isdecimal, pair.numeral)) == field.bits for pair in listing.pairs):
        return False
    digits = [pair.numeral.split() for pair in listing.pairs]
    if field.bits and all(1 < len(row) < field.bits and {*row} <= {"0", "1"} for row in digits):
        return True  # rows for a few of the field's bits
    column = listing.headings[-1 if listing.is_name_first else 0]
    return bool(patterns.POSITION_HEADING.search(column)) or any(
        patterns.PART_OF_MESSAGE.fullmatch(pair.name) for pair in listing.pairs
    )
