"""Elements that all start alike, with a type that one table lists for the whole protocol."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.layouts.field_roles import is_code, is_length
from spacy_proto.model.outline import Table
from spacy_proto.model.protocol import PAYLOAD, Measure, ProtocolField, Structure, equal_to

from ..specification import Figure
from . import patterns
from .clauses import Clauses, key_of
from .contents import Contents
from .fields import as_ranges, copied, fixed_size, holder, in_octets, new_field, placed
from .tables import ListedType, headers_of, texts_of

_NAME = "Information element"
_TITLE_ROWS = 4
_MOST = 0.75
_MADE_UP = "No figure draws a general element: its header is taken from those of the elements."
_NO_SIZE = "It has no length, and its size was not found: it takes the rest of the message."


def add_elements(tables: dict[Contents, list[ListedType]]) -> Structure | None:
    """The general element, with a case for each listed type. The first document draws it."""
    first = next(iter(tables))
    general = _general(first, tables[first])
    if general is None:
        return None
    kind, taken = general.fields[0], set()
    for contents, types in tables.items():
        cases = _Cases(general, contents)
        for listed in types:
            if (code := listed.codes[0]) < 1 << (kind.bits or 0) and code not in taken:
                taken.add(code)
                contents.structures.add(cases.case_for(listed))
    kind.values = {}  # the cases name them
    return general


def _header_widths(figure: Figure) -> tuple[int | None, ...]:
    return tuple(each.bits for each in figure.layout.fields[:2])


def _starts_as_element(figure: Figure) -> bool:
    fields = figure.layout.fields
    is_whole = len(fields) > 2 and all(each.bits in (8, 16) for each in fields[:2])
    return is_whole and is_code(fields[0].name) and is_length(fields[1].name)


def _general(contents: Contents, types: Sequence[ListedType]) -> Structure | None:
    figures = list(filter(_starts_as_element, contents.clauses.figures))
    if not figures:
        return None
    drawn = [x for x in figures if patterns.GENERAL_ELEMENT.search(x.layout.name or "")]
    drawn = [x for x in drawn if x.layout.fields[-1].bits is None]
    contents.used.update(drawn)
    sizes = Counter(map(_header_widths, figures))
    figure = drawn[0] if drawn else max(figures, key=lambda each: sizes[_header_widths(each)])
    fields = copied(figure.structure.fields)
    for field in fields[:2]:
        field.constant, field.type, field.assumed = None, "unsigned", []
        field.optional, field.when, field.repeats = False, [], False
    header = [field for _, _, field in placed(fields)] if drawn else _shared_start(figures, fields)
    at = figure.structure.at if drawn else types[0].at
    general = Structure(id="", name=_NAME, at=at, assumed=[] if drawn else [_MADE_UP])
    general.fields = copied([*header, new_field("Value", at, kind="unknown")])
    value = general.fields[-1].id
    general.fields[1].measures = Measure(first=value, last=value, at=at)
    contents.structures.add(general)
    for field in fields[len(header) : -1] if drawn else ():
        _add_vendor_form(general, field, contents)
    if any(each.format == "TV" for each in types):
        _add_unlisted_short_form(general, types, contents)
    return general


def _shared_start(figures: Sequence[Figure], fields: list[ProtocolField]) -> list[ProtocolField]:
    """The type and the length, and the octet after them if nearly all figures draw it alike."""
    octet = next(in_octets(fields[2:-1]), [])
    names = [each.name for each in octet]
    alike = sum([x.name for x in each.layout.fields[2:][: len(octet)]] == names for each in figures)
    is_shared = fixed_size(octet) == 8 and alike > max(_MOST * len(figures), 2)
    return fields[:2] + octet * is_shared


def _add_vendor_form(general: Structure, field: ProtocolField, contents: Contents) -> None:
    """Add the form with a field that only some types have: "if the type is from 128 to 255"."""
    kind, value = general.fields[0], general.fields[-1]
    found = patterns.VALUE_RANGE.search(field.description or "")
    if found and field.bits and int(found[1]) <= int(found[2]) < 1 << (kind.bits or 0):
        always = replace(field, optional=False, when=[], constant=None, assumed=[])
        own = [always, new_field(value.name, value.at)]
        case = Structure(
            id="", name=f"{_NAME} with {field.name}", case_of=general.id, at=general.at
        )
        case.when, case.link_at = {kind.id: [(int(found[1]), int(found[2]))]}, field.at
        case.replaces = {value.id: copied(own, (each.id for each in general.fields[:-1]))}
        contents.structures.add(case)


def _add_unlisted_short_form(
    general: Structure, types: Sequence[ListedType], contents: Contents
) -> None:
    """Where the first bit says that there is no length, an unlisted type cannot be passed over."""
    kind, length, *_, value = general.fields
    half = 1 << ((kind.bits or 1) - 1)
    if all((each.codes[0] < half) == (each.format == "TV") for each in types):
        listed = {each.codes[0] for each in types}
        if others := as_ranges(set(range(half)) - listed):
            case = Structure(id="", name=f"{_NAME} with no length", case_of=general.id)
            case.when, case.at, case.link_at = {kind.id: others}, types[0].at, types[0].at
            case.replaces = {length.id: [], value.id: [replace(value, assumed=[_NO_SIZE])]}
            contents.structures.add(case)


class _Cases:
    """Finds what each type holds: a figure's fields, other elements, or plain octets."""

    def __init__(self, general: Structure, contents: Contents) -> None:
        self._general, self._contents, self._clauses = general, contents, contents.clauses
        self._grouped = _grouped_types(self._clauses)
        self._by_code: dict[int | None, list[Figure]] = {}
        for figure in self._clauses.figures:
            self._by_code.setdefault(_code_of(figure), []).append(figure)

    def case_for(self, listed: ListedType) -> Structure:
        general, (kind, length, *_, value) = self._general, self._general.fields
        case = Structure(id="", name=listed.name, case_of=general.id, at=listed.at)
        case.when, case.link_at = {kind.id: equal_to(*listed.codes)}, listed.at
        clause = self._clauses.cited(listed.name, listed.reference)
        has_length = listed.format != "TV"
        if figure := self._figure(listed, clause):
            case.at, drawn = figure.structure.at, figure.layout.fields
            has_length = has_length and len(drawn) > 1 and is_length(drawn[1].name)
            fields = self._contents.of_figures({figure: self._header_size(figure, has_length)})
            if has_length:
                _allow_shorter(fields, listed.fixed_octets)
                if drawn[1].bits in (8, 16) and drawn[1].bits != length.bits:
                    case.replaces[length.id] = [replace(length, bits=drawn[1].bits)]
            elif listed.fixed_octets and fixed_size(fields) != 8 * listed.fixed_octets:
                fields = self._undrawn(listed, has_length)
        elif has_length and self._is_grouped(listed, clause):
            fields = [holder("Information elements", general.id, listed.at, repeats=True)]
        else:
            fields = self._undrawn(listed, has_length)
        own = case.replaces[value.id] = copied(fields, (each.id for each in general.fields[:-1]))
        if not has_length:
            case.replaces[length.id] = []
        for narrow in case.replaces.get(length.id, ()):
            narrow.measures = Measure(first=own[0].id if own else PAYLOAD, last=PAYLOAD, at=case.at)
        return case

    def _figure(self, listed: ListedType, clause: str | None) -> Figure | None:
        """The figure with the type's code, in its clause if may be. Either may be mistyped."""
        near = [x for x in self._clauses.figures_under[clause] if x.layout.section == clause]
        near = [x for x in near if x.layout.fields and is_code(x.layout.fields[0].name)]
        coded = self._by_code.get(listed.codes[0], [])
        is_titled = key_of(self._clauses.titles.get(clause or "", "")) == key_of(listed.name)
        is_grouped = listed.codes[0] in self._grouped
        found = [x for x in near if x in coded] or (near if is_titled and not is_grouped else [])
        return next(iter(found or ([] if is_grouped else coded)), None)

    def _header_size(self, figure: Figure, has_length: bool) -> int:
        if not has_length:
            return 1
        bits, count = fixed_size(self._general.fields[2:-1]) or 0, 2
        for field in figure.layout.fields[2:]:
            bits -= field.bits or bits + 1
            count += bits >= 0
        return count

    def _is_grouped(self, listed: ListedType, clause: str | None) -> bool:
        if listed.codes[0] in self._grouped or patterns.CITES_TABLE.search(listed.reference):
            return True
        if clause is None:
            return False
        is_said = any(patterns.IS_GROUPED.search(x.text) for x in self._clauses.prose[clause])
        return is_said or any(map(_lists_elements, self._clauses.tables_in[clause]))

    def _undrawn(self, listed: ListedType, has_length: bool) -> list[ProtocolField]:
        if not has_length and listed.fixed_octets:
            field = new_field(listed.name, listed.at, 8 * listed.fixed_octets)
        else:
            field = new_field(listed.name, listed.at)
            field.assumed += [_NO_SIZE] * (not has_length)
        if patterns.SUBSCRIBER_NUMBER.fullmatch(listed.name):
            field.type = "bcd"
        elif field.is_variable and patterns.ANY_ADDRESS.search(listed.name):
            field.type = "address"
        elif field.is_variable:
            self._contents.link_labels(field)
        return [field]


def _code_of(figure: Figure) -> int | None:
    first = figure.layout.fields[:1]
    is_type = first and is_code(first[0].name) and first[0].bits in (8, 16)
    return first[0].constant.value if is_type and first[0].constant else None


def _lists_elements(table: Table) -> bool:
    rows = [headers_of(table), *map(texts_of, table.rows[:_TITLE_ROWS])]
    return any(patterns.LISTS_ELEMENTS.fullmatch(row[0]) for row in rows if row)


def _grouped_types(clauses: Clauses) -> set[int]:
    """The codes of the tables that open with "Type = 7" and go on to list elements."""
    tops = (texts_of(x.rows[0]) for x in clauses.tables if x.rows and _lists_elements(x))
    # A longer row is an element's, whose condition may mention another type.
    found = (patterns.TYPE_IN_TITLE_ROW.search(" ".join(row)) for row in tops if len(row) < 3)
    return {int(each[1]) for each in found if each}


def _allow_shorter(fields: Sequence[ProtocolField], fixed_octets: int | None) -> None:
    """Octets that later releases added are read only where the length has room for them."""
    measured = {each.measures.last for each in fields if each.measures}
    bits = 0
    for run in in_octets(fields):
        if run[0].is_variable and run[0].id not in measured and not run[0].when:
            return  # the fields after it are found from the end
        if bits >= 8 * (fixed_octets or 1) and run[0].bits and not run[0].repeats:
            for field in run:
                field.optional = True
        bits += sum(each.bits or 0 for each in run)
