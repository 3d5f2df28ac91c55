"""What the document's tables of codes give a field: its values, or this figure's own."""

from collections import defaultdict
from collections.abc import Sequence

from spacy_proto.layouts.common.names import is_distinctive_name, spellings, without_index
from spacy_proto.layouts.common.titles import own_words, words_of
from spacy_proto.layouts.field_roles import Role, is_code, is_length, role_of
from spacy_proto.model.layout import Field, Value

from ..context import Context
from ..field_names import name_pattern
from . import list_patterns as patterns
from .citations import sections_cited
from .naming import values_listed
from .owners import is_introduced, is_title_of
from .tables import CodePoint, CodeTable, Section, code_points_in

_FIELDS_TO_LENGTH = 2
_OPENING_SENTENCES = 2
_NARROWEST_CODE = 4
_REGISTRY_WORDS = frozenset({"registry", "iana"})
_PLAIN_WORDS = frozenset({"type", "code", "kind"})


def cited_values(context: Context, index: int, field: Field, sentence: str) -> tuple[Value, ...]:
    """The values in the section that a sentence of the field's description refers to."""
    words = words_of(without_index(field.name))
    quoted = patterns.QUOTED_NAME.search(sentence)
    is_for_values = patterns.MENTION_OF_VALUES.search(sentence) and context.own_description(index)
    for number in sections_cited(sentence):
        tables = list(filter(_has_rows, context.tables.under(number)))
        named = [each for each in tables if words and words <= _words_over(each)]
        if not named and quoted:
            named = [each for each in tables if words_of(quoted[1]) <= _words_over(each)]
        if not named and is_for_values and all(t in context.tables.registries for t in tables):
            named = [each for each in tables if len(tables) == 1 or words & _words_over(each)]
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
    titled = [s for s in home if _is_titled(s, name)]
    tables = [each for section in titled for each in context.tables.in_section(section)]
    others = (each for section in home for each in context.tables.in_section(section))
    if is_distinctive_name(name):
        tables += [each for each in others if each not in tables and _is_named(each, name)]
    if len(words) > 1:
        tables += [
            each
            for each in context.tables.registries
            if words <= _words_over(each) and each not in tables
            if pattern.search(f"{each.section.title}  {each.label}")
            if is_code(name) or _is_named(each, name) or _is_titled(each.section, name)
        ]
    return _values_in(context, list(filter(_has_rows, tables)), field)


def _is_titled(section: Section, name: str) -> bool:
    return words_of(section.title) - _REGISTRY_WORDS == words_of(name) - _REGISTRY_WORDS


def _is_named(table: CodeTable, name: str) -> bool:
    """Whether a table's heading or opening sentence shows plainly that it is a field's."""
    is_headed = is_title_of(table.listing.header, name) or f"({name})" in table.label
    return (is_headed and bool(table.listing.header)) or is_introduced(table.label, name)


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
    """What a table assigns to the symbol in a type's cell or entry, or to the figure's name.

    `fields` are those up to the type, with their constants.
    """
    field = fields[index]
    if role_of(field.name) is not Role.CODE or (field.bits or 0) < _NARROWEST_CODE:
        return None
    said = " ".join(each.text for each in context.description_of(index)[:_OPENING_SENTENCES])
    if patterns.SEVERAL_CODES.search(said):
        return None
    rows = _rows_of_symbol(context, index, said) or _rows_of_figure(context, index, fields, said)
    values = {row.value for row in rows} - {
        f.constant.value for f in fields if f.constant and is_code(f.name)
    }
    if (
        len(values) != 1
        or {rows[0].value} != values
        or rows[0].value.bit_length() > (field.bits or 0)
    ):
        return None
    return Value(rows[0].value, None, rows[0].line.page, rows[0].line.number)


def _rows_of_symbol(context: Context, index: int, said: str) -> list[CodePoint]:
    is_plain = context.own_description(index) and not patterns.CONDITIONAL_LEAD.search(said)
    texts = [context.evidence[index].label, said if is_plain else ""]
    symbols = {
        found[found.lastindex or 0] for text in texts for found in patterns.SYMBOL.finditer(text)
    }
    rows = [row for each in symbols for row in context.tables.code_points(each) if row.name == each]
    if len(symbols) != 1 or not rows:
        return []
    # An entry that names other rows of the table too tells of a choice.
    words = {
        w
        for each in context.description_of(index)
        for w in patterns.HYPHENATED_WORD.findall(each.text)
    }
    others = {row.name for row in code_points_in(rows[0].table)} - symbols
    is_choice = patterns.FOR_EXAMPLE.search(said) or not words.isdisjoint(others)
    return [] if is_choice else rows


def _rows_of_figure(
    context: Context, index: int, earlier: Sequence[Field], said: str
) -> list[CodePoint]:
    """The rows with the figure's name. Their number may be that of a header which is not drawn."""
    fields, title = context.layout.fields, context.layout.name or ""
    name = fields[index].name
    codes = {n: words_of(f.name) for n, f in enumerate(fields) if role_of(f.name) is Role.CODE}
    is_first = not any(
        n in codes or (f.constant and f.bits != 1 and not is_code(f.name))
        for n, f in enumerate(earlier[:index])
    )
    has_length = any(is_length(f.name) for f in fields[index + 1 : index + 1 + _FIELDS_TO_LENGTH])
    opens_tlv = is_first and has_length and own_words(name) <= _PLAIN_WORDS
    kinds = words_of(title) - own_words(title)

    def is_ours(row: CodePoint) -> bool:
        over = _words_over(row.table)
        # "Type" and "Code" stand over tables of all sorts.
        named = [n for n, words in codes.items() if words <= over and words - _PLAIN_WORDS]
        is_of_kind = not kinds or bool(kinds & (words_of(row.name) | over))
        return named == [index] if named else opens_tlv and is_of_kind

    cited = [table for number in sections_cited(said) for table in context.tables.under(number)]
    points = (
        row
        for table in cited
        if codes[index] <= _words_over(table)
        for row in code_points_in(table)
    )
    rows = [row for row in points if own_words(row.name) == own_words(title)]
    registered = (row for each in spellings(title) for row in context.tables.code_points(each))
    return rows or list(filter(is_ours, registered))
