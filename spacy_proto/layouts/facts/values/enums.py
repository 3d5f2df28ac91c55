"""The named values of a field: in its description, in a list under its name, or where it points.

lines or sentences -> pairs of a numeral and a text -> the field they belong to -> values
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.layouts.common.letters import letters_of
from spacy_proto.layouts.common.names import without_index
from spacy_proto.layouts.common.sheet import SheetLine
from spacy_proto.layouts.field_roles import is_code, is_filler, is_length
from spacy_proto.model.layout import Field, Value

from ..context import Context
from ..field_names import name_pattern
from . import list_patterns as patterns
from .citations import CitedTable, tables_cited
from .lists import ValueList, find_value_lists
from .naming import values_listed, values_of
from .owners import is_in_entry, is_of_another_field, owners_of
from .registered import cited_values, registered_values
from .running_text import pairs_in

_WIDEST_FIELD = 32
_USUAL_CODE_BITS = 16
_LINES_BEFORE = 30
_LINES_AFTER = 200
_CITING_SENTENCES = 8
_OPENING = 240


def read_values(context: Context, fields: Sequence[Field]) -> list[Field]:
    """Give each field the `values` that its entry, a list nearby or a cited table names."""
    own = {
        index: own_values(context, index, field)
        for index, field in enumerate(fields)
        if not field.values and not field.constant and _may_have_values(field)
    }
    # A list in one field's entry is not another's, whatever words introduce it.
    taken = {value.line for values in own.values() for value in values if value.line}
    lines = _lines_of_section(context)
    nearby = [
        (listing, owners_of(lines, listing, fields))
        for listing in find_value_lists(lines)
        if taken.isdisjoint(pair.line.number for pair in listing.pairs)
    ]
    read = list(fields)
    registered = {field.values: without_index(field.name) for field in fields}
    for index, values in own.items():
        field = fields[index]
        named = [each for each, owners in nearby if owners == {without_index(field.name)}]
        values = values or values_listed(named, field)
        if values := values or _values_elsewhere(context, index, field, registered):
            read[index] = replace(field, values=values)
    return read


def own_values(context: Context, index: int, field: Field) -> tuple[Value, ...]:
    """The values that the field's description lists, or leads straight on to."""
    passage, lines = context.evidence[index].passage, _own_lines(context, index, field)
    if not passage or not lines or is_filler(field.name):
        return ()
    opening = passage.text[:_OPENING]
    # One entry may serve a row of numbered flags, and set this one aside.
    letters, spare = letters_of(opening), letters_of(field.name) + patterns.BIT_IS_SPARE
    is_unused = "isspare" in letters and re.search(spare, letters)
    words = patterns.FIRST_ROW.split(opening, maxsplit=1)[0]
    if is_unused or (field.bits != 1 and patterns.SET_OF_FLAGS.search(words)):
        return ()
    head = patterns.ENTRY_HEAD.match(lines[0].text)
    listings = [
        listing
        for listing in find_value_lists(lines, head.end() if head else len(lines[0].text))
        if is_in_entry(lines, listing, passage.text)
        and not is_of_another_field(lines, listing, field, context.layout.fields)
    ]
    if listings:
        return values_listed(listings, field)
    # A number with a meaning for 0 and for its maximum is still a quantity.
    is_wide = (field.bits or 0) > 8 and not is_code(field.name)
    if is_wide or patterns.NAME_OF_QUANTITY.search(field.name):
        return ()
    return values_of(pairs_in(context.description_of(index), field.name), field)


def _may_have_values(field: Field) -> bool:
    """False for filler, and for lengths and sets of flags, whose numbers are sizes and masks."""
    is_number = bool(field.encoding) if field.bits is None else field.bits <= _WIDEST_FIELD
    is_unlisted = field.bits != 1 and patterns.NAME_WITHOUT_VALUES.search(field.name)
    is_excluded = not field.name or is_filler(field.name) or is_length(field.name) or is_unlisted
    return is_number and not is_excluded


def _own_lines(context: Context, index: int, field: Field) -> Sequence[SheetLine]:
    """The entry, up to a drawing or to a row of a 3GPP table that opens another field's part."""
    lines = context.entry(index)
    if lines and context.figure:
        earliest = context.sheet[max(context.figure.start - _LINES_BEFORE, 0)]
        # The entry of an earlier, general figure lists what this one has already chosen.
        is_of_earlier_figure = lines[0].source.start < earliest.source.start
        # A line of a table that happens to hold the name says nothing of the rows below it.
        opening = "\n".join(line.text for line in lines[:2])
        if is_of_earlier_figure or patterns.IN_TABLE.match(opening):
            return []
    for number, line in enumerate(lines[1:], 1):
        if (patterns.ROW_TITLE if line.kind == "row" else patterns.DRAWING).search(line.text):
            return lines[:number]
    return lines


def _lines_of_section(context: Context) -> list[SheetLine]:
    """What follows the figure in its section, up to the next drawing."""
    lines: list[SheetLine] = []
    for line in context.sheet[context.figure.stop : context.figure.stop + _LINES_AFTER]:
        is_next_drawing = len(lines) > 2 and patterns.DRAWING.search(line.text)
        if is_next_drawing or line.section != context.layout.section:
            break
        lines.append(line)
    return lines


def _values_elsewhere(
    context: Context, index: int, field: Field, registered: dict[tuple[Value, ...], str]
) -> tuple[Value, ...]:
    """The values in a table or section that the description cites, or that has the field's name.

    A table with the words of two names is the first's: `registered` has those that were given.
    """
    if (field.bits or 0) > _USUAL_CODE_BITS and not is_code(field.name):
        return ()
    for sentence in context.description_of(index)[:_CITING_SENTENCES]:
        if patterns.FIXED_VALUE.search(sentence.text):
            return ()
        tables = tables_cited(sentence.text, context.sheet, context.figure.start)
        lists = [each for table in tables for each in _lists_about(table, field, sentence.text)]
        if values := values_listed(lists[:1], field) or cited_values(
            context, index, field, sentence.text
        ):
            # The figure of one message cites the table of all for its own number.
            stated = f" {context.layout.name} {sentence.text} ".lower()
            is_chosen = sum(f" {each.name} ".lower() in stated for each in values) == 1
            return () if is_chosen else values
    values, name = registered_values(context, field), without_index(field.name)
    return values if registered.setdefault(values, name) == name else ()


def _lists_about(table: CitedTable, field: Field, citation: str) -> list[ValueList]:
    """The one list of a cited table, if it is of this field's values."""
    listings = list(find_value_lists(table.lines, len(table.title)))
    if len(listings) != 1 or listings[0].lead or patterns.EXAMPLE_TITLE.search(table.title):
        return []
    is_cited_for_values = patterns.MENTION_OF_VALUES.search(citation)
    has_values = patterns.VALUE_COLUMN.search(listings[0].header)
    is_named = name_pattern(field.name).search(" ".join([table.title, *listings[0].headings[:2]]))
    return listings if is_named or (is_cited_for_values and has_values) else []
