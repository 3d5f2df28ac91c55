"""What the document's tables of codes give a field: its values, or this figure's own."""

from collections import defaultdict
from collections.abc import Sequence

from spacy_proto.layouts.common.names import without_index
from spacy_proto.layouts.common.titles import own_words, words_of
from spacy_proto.layouts.field_roles import Role, is_length, role_of
from spacy_proto.model.layout import Field, Value

from ..context import Context
from ..field_names import name_pattern
from . import list_patterns as patterns
from .citations import sections_cited
from .naming import values_listed
from .owners import is_introduced
from .tables import CodePoint, CodeTable, Section

_FIELDS_TO_LENGTH = 2
_OPENING_SENTENCES = 2
_NARROWEST_CODE = 4


def cited_values(context: Context, field: Field, sentence: str) -> tuple[Value, ...]:
    """The values in the section that a sentence of the field's description refers to."""
    words = words_of(without_index(field.name))
    is_for_values = patterns.MENTION_OF_VALUES.search(sentence)
    for number in sections_cited(sentence):
        tables = [each for each in context.tables.under(number) if _has_rows(each)]
        named = [each for each in tables if words and words <= _words_over(each)]
        if not named and (quoted := patterns.QUOTED_NAME.search(sentence)):
            named = [each for each in tables if words_of(quoted[1]) <= _words_over(each)]
        if not named and is_for_values:
            is_registry = all(each in context.tables.registries for each in tables)
            named = [each for each in tables if is_registry and words & _words_over(each)]
        if values := _values_in(context, named, field):
            return values
    return ()


def registered_values(context: Context, field: Field) -> tuple[Value, ...]:
    """The values in a table that has the field's name over it, wherever in the document it is."""
    layout, name = context.layout, without_index(field.name)
    words, pattern = words_of(name), name_pattern(name)
    if not words or field.bits == 1 or (layout.case_of and not own_words(name)):
        return ()
    home = [s for s in context.tables.sections if s.number == layout.section]
    # One word, such as "Type", tells a table from the others only with the figure's name.
    if len(words) == 1:
        words |= words_of(layout.name or "")
    titled = [s for s in home if words_of(s.title) == words_of(name)]
    tables = [each for section in titled for each in context.tables.in_section(section)]
    if len(words_of(name)) > 1:
        others = (each for section in home for each in context.tables.in_section(section))
        tables += [
            each for each in others if each not in tables and is_introduced(each.label, name)
        ]
    if len(words) > 1:
        tables += [
            each
            for each in context.tables.registries
            if words <= _words_over(each) and each not in tables
            if pattern.search(f"{each.section.title}  {each.label}")
        ]
    return _values_in(context, list(filter(_has_rows, tables)), field)


def _has_rows(table: CodeTable) -> bool:
    return len(table.listing.pairs) > 1 and not patterns.EXAMPLE_TITLE.search(table.label)


def _words_over(table: CodeTable) -> set[str]:
    return words_of(f"{table.section.title} {table.label}")


def _values_in(context: Context, tables: Sequence[CodeTable], field: Field) -> tuple[Value, ...]:
    """The fullest reading of the tables, unless they disagree or list the figure itself."""
    by_section: dict[Section, list[CodeTable]] = defaultdict(list)
    for table in tables:
        by_section[table.section].append(table)
    readings = [values_listed([t.listing for t in own], field) for own in by_section.values()]
    best = max(readings, key=len, default=())
    names = {each.value: words_of(each.name or "") for each in best}
    for reading in filter(None, readings):
        agreed = sum(bool(words_of(v.name or "") & names.get(v.value, set())) for v in reading)
        if 2 * agreed <= len(reading):
            return ()
    title = own_words(context.layout.name or "")
    return () if title and any(own_words(each.name or "") == title for each in best) else best


def registered_code(context: Context, index: int, fields: Sequence[Field]) -> Value | None:
    """What a registry assigns to the symbol in a type's cell or entry, or to the figure's name."""
    field = fields[index]
    opening = [each.text for each in context.description_of(index)[:_OPENING_SENTENCES]]
    is_code = role_of(field.name) is Role.CODE
    if not is_code or (field.bits or 0) < _NARROWEST_CODE:
        return None
    label, said = context.evidence[index].label, " ".join(opening)
    symbols = {
        found[found.lastindex or 0] for found in patterns.SYMBOL.finditer(f"{label}. {said}")
    }
    rows = [row for each in symbols for row in context.tables.code_points(each) if row.name == each]
    if len(symbols) > 1 or patterns.CONDITIONAL_LEAD.search(said):
        rows = []
    if patterns.SEVERAL_CODES.search(said):
        return None
    is_first = not any(
        role_of(each.name) is Role.CODE or each.constant
        for each in fields[:index]
        if each.bits != 1
    )
    if not rows and is_first and context.layout.name:
        rows = _rows_of_figure(context, index, context.layout.name)
    if len({row.value for row in rows}) != 1 or rows[0].value.bit_length() > (field.bits or 0):
        return None
    return Value(rows[0].value, None, rows[0].pair.line.page, rows[0].pair.line.number)


def _rows_of_figure(context: Context, index: int, title: str) -> list[CodePoint]:
    """The rows with the figure's name. Their number may be that of a header which is not drawn."""
    fields = context.layout.fields
    after = fields[index + 1 : index + 1 + _FIELDS_TO_LENGTH]
    words = words_of(fields[index].name)
    opens_tlv = not own_words(fields[index].name) - {"code", "kind"} and any(
        is_length(each.name) for each in after
    )
    kinds = words_of(title) - own_words(title)
    return [
        row
        for row in context.tables.code_points(title)
        if opens_tlv or (len(words) > 1 and words <= _words_over(row.table))
        if not kinds or kinds & (words_of(row.name) | _words_over(row.table))
    ]
