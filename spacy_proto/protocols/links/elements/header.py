"""A header that is drawn as a figure, with numbered messages that are lists of elements."""

from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.layouts.common.names import resemblance
from spacy_proto.layouts.field_roles import has_own_name, is_filler, is_length
from spacy_proto.model.protocol import OUTER_TYPE, Measure, ProtocolField, Structure, equal_to
from spacy_proto.text.sizes import bits_in

from ...names import snake_case
from ..specification import Figure
from . import patterns
from .clauses import key_of, outwards
from .contents import Contents
from .fields import add_after, copied, fixed_size, holder, is_number, new_field, placed
from .tables import ListedType, binary_types, headers_of
from .values import figure_fields

_SURE_ABBREVIATION = 0.9
_UNSTATED = (
    "The text does not say what it measures: it is taken to count what follows the fixed part."
)


def headers_among(figures: Sequence[Figure]) -> list[Figure]:
    """The figures with a message type and a length. The first is the general one."""

    def is_header(figure: Figure) -> bool:
        numbers = [
            each.name for _, _, each in placed(figure.structure.fields) if (each.bits or 0) > 7
        ]
        has_type = any(map(patterns.MESSAGE_TYPE.fullmatch, numbers))
        is_fixed = all(each.bits for each in figure.layout.fields)
        return has_type and is_fixed and any(map(is_length, numbers))

    return list(filter(is_header, figures))


def add_header(
    headers: Sequence[Figure], types: Sequence[ListedType], element: Structure, contents: Contents
) -> Structure:
    """The header with a list of elements after it, and a case for each type of message."""
    figure, structures = headers[0], contents.structures
    contents.used.update(headers)
    root = figure.structure
    fields = copied(root.fields)
    for field in fields:
        if found := patterns.SENTENCE_AS_NAME.match(field.name):
            field.name, field.id = found[1], snake_case(found[1], "field")
    fields = copied(fields)
    for special in headers[1:]:
        _add_flagged_ending(fields, special)
    _add_extensions(fields, contents)
    body = holder("Information elements", element.id, element.at, repeats=True)
    add_after(fields, fields[-1], body)
    _measure(fields, figure, contents)
    root.fields = fields
    kind = next(each for each in fields if patterns.MESSAGE_TYPE.fullmatch(each.name))
    kind.type, kind.values, kind.constant = "unsigned", {}, None
    for listed in (each for each in types if each.codes[0] < 1 << (kind.bits or 0)):
        case = Structure(id="", name=listed.name, case_of=root.id, at=listed.at, link_at=listed.at)
        case.when = {kind.id: equal_to(*listed.codes)}
        if patterns.CARRIES_USER_DATA.search(listed.name):
            case.replaces = {body.id: [replace(new_field("Payload", listed.at), id=body.id)]}
            case.assumed.append("It is taken to carry a user's data and no elements, by its name.")
        structures.add(case)
    return root


def _measure(fields: Sequence[ProtocolField], figure: Figure, contents: Contents) -> None:
    """The length leaves out the first octets: as many as the text says, or the fixed ones."""
    fixed = list(placed(fields))
    length = next(each for _, _, each in fixed if is_length(each.name) and (each.bits or 0) > 7)
    starts = {first: each for first, _, each in fixed} | {fixed[-1][1]: fields[len(fixed)]}
    chapter = [*outwards(figure.layout.section)][-1:]
    clauses = (x for x in list(contents.clauses.prose) if [*outwards(x)][-1:] == chapter)
    first, at, assumed = fields[len(fixed)], length.at, [_UNSTATED]
    for block in (each for clause in clauses for each in contents.clauses.prose[clause]):
        found = patterns.UNCOUNTED.search(block.text)
        if found and (bits := bits_in(f"{found[1]} octets")) in starts:
            first, at, assumed = starts[bits], contents.clauses.place(block), []
            break
    length.measures = Measure(first=first.id, last=fields[-1].id, at=at)
    length.category, length.type, length.assumed = "length", "unsigned", assumed


def _add_flagged_ending(fields: list[ProtocolField], special: Figure) -> None:
    """Add what a special header draws in the last spare octet, if a flag has its initials."""
    spare, ending = fields[-1], copied(special.structure.fields[-2:])
    if spare.when or not is_filler(spare.name) or fixed_size(ending) != spare.bits:
        return
    name = ending[0].name
    flags = (each for each in fields if each.bits == 1 and is_number(each))
    flag = next((x for x in flags if resemblance(x.name, name) >= _SURE_ABBREVIATION), None)
    if flag and has_own_name(name):
        spare.when = [{flag.id: equal_to(0)}]
        for field in ending:
            field.when, field.link_at = [{flag.id: equal_to(1)}], special.structure.at
            add_after(fields, fields[-1], field)


def _add_extensions(fields: list[ProtocolField], contents: Contents) -> None:
    """Add the chain that "Next ... Type" starts, each link of which ends with that field again."""
    last, clauses = fields[-1], contents.clauses
    if not (named := patterns.NEXT_TYPE.match(last.name)) or not is_number(last):
        return
    drawn = [x for x in clauses.figures if x not in contents.used and len(x.layout.fields) > 2]
    drawn = [x for x in drawn if key_of(x.layout.fields[-1].name) == key_of(last.name)]
    general = drawn[0].structure if drawn else None
    if not general or len(general.fields) != 3 or not general.fields[0].measures:
        return
    general.name, (_, value, next_type) = named[1], general.fields
    if not is_number(next_type):
        return
    contents.used.update(drawn)
    chain = holder(f"{named[1]}s", general.id, general.at, repeats=True)
    chain.type_from, chain.next_type = last.id, next_type.id
    # Other flags bring the field too, but only its own gives it a meaning.
    if flag := next((x for x in fields if x.name == named[1][0] and is_number(x)), None):
        chain.when = [{flag.id: equal_to(1)}]
    add_after(fields, last, chain)
    figures = {key_of(x.structure.name).removesuffix(key_of(named[1])): x for x in drawn[1:]}
    tables = [x for x in clauses.tables if any(map(patterns.EXTENSION_TYPE.search, headers_of(x)))]
    for listed in (each for table in tables for each in binary_types(table, clauses)):
        last.values = next_type.values = last.values | dict.fromkeys(listed.codes, listed.name)
        if figure := figures.get(key_of(listed.name)):
            own = figure_fields(figure, 1, clauses)[:-1]
            case = Structure(id="", name=listed.name, case_of=general.id, at=figure.structure.at)
            case.when, case.link_at = {OUTER_TYPE: equal_to(*listed.codes)}, listed.at
            case.replaces = {value.id: copied(own, (each.id for each in general.fields))}
            contents.structures.add(case)
