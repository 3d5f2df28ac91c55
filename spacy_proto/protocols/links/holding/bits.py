"""Links a field of a fixed size to the figure that spells out its bits."""

from collections.abc import Iterator

from spacy_proto.layouts.field_roles import Role, has_own_name, role_of
from spacy_proto.model.protocol import ProtocolField

from ...names import UniqueNames, snake_case
from . import patterns
from .catalogue import Catalogue, Likeness
from .edits import fixed_bits, hold, is_needed
from .parts import Part
from .words import words_of

_WIDEST, _WIDEST_FLAGS = 64, 16
# The figures for a name and width within a family: one case may cite what the next leaves unsaid.
_Known = dict[tuple[Part, str, int | None], list[Part]]


def link_bits(catalogue: Catalogue) -> None:
    known: _Known = {}
    for part in list(catalogue.parts.values()):
        for field in part.own:
            _name_letters(field)
        offset = 0
        for field in catalogue.fields(part) if part.layout.kind == "format" else ():
            is_aligned, bits = offset % 8 == 0, field.bits or 0
            offset += 0 if field.drawn_again else bits
            if not (is_aligned and bits and bits % 8 == 0 and bits <= _WIDEST and part.owns(field)):
                continue
            if field.type in ("unsigned", "octets") and not (field.drawn_again or field.constant):
                _spell_out(field, part, catalogue, known)


def _name_letters(field: ProtocolField) -> None:
    """A box such as "r r r" draws each of its bits with a letter."""
    letters = field.name.split()
    is_spelled = 1 < len(letters) == field.bits and all(
        len(x) == 1 and x.isalpha() for x in letters
    )
    if (
        is_spelled
        and field.type == "unsigned"
        and not (field.values or field.measures or field.repeats)
    ):
        field.flags = [f"bit{n}" for n in range(len(letters))]


def _spell_out(field: ProtocolField, part: Part, catalogue: Catalogue, known: _Known) -> None:
    details = [
        each for each in dict.fromkeys(_details(field, part, catalogue)) if _fits(each, field)
    ]
    name = part.top, field.name, field.bits
    details = known[name] = [x for x in details if x is not part.top] or known.get(name, [])
    if not details:
        _name_flags(field, part)
    elif field.flags and all(each.bits == 1 for each in details[0].structure.fields):
        return
    elif not field.values and not is_needed(field, part, catalogue):
        details[0].is_complete = True
        hold(field, details[0], details[0].structure.at, field.repeats)


def _fits(detail: Part, field: ProtocolField) -> bool:
    fields = detail.structure.fields
    # A constant in it says that it is one form among others.
    is_only_form = not any(each.constant for each in fields) and detail.layout.kind == "format"
    return is_only_form and len(fields) > 1 and fixed_bits(fields) == field.bits


def _details(field: ProtocolField, part: Part, catalogue: Catalogue) -> Iterator[Part]:
    """The figures in the field's description, those that it cites, and those of its name."""
    if not has_own_name(field.name) or role_of(field.name) in (Role.LENGTH, Role.CHECKSUM):
        return
    words = words_of(field.name)
    others = {words_of(each.name) for each in part.layout.fields} - {words}
    drawn = catalogue.within_description(field, part)
    yield from (each for each in drawn if others.isdisjoint(each.names))
    for kind, number in patterns.CITATION.findall(field.description or ""):
        for each in catalogue.cited(part, kind, number):
            if kind.lower() == "figure" or any(name[-1:] == words[-1:] for name in each.names):
                yield each
    for match in catalogue.named(words):
        is_near = part.layout.section and (match.part.layout.section or "").startswith(
            part.layout.section
        )
        is_named = match.likeness == Likeness.SAME or (
            match.likeness > Likeness.SAME_NOUN and is_near
        )
        if is_named and (is_near or len(words) > 1):
            yield match.part


def _name_flags(field: ProtocolField, part: Part) -> None:
    """Name its bits after a row of as many boxes in the section that it cites, or number them."""
    if field.values or field.repeats or field.measures or field.type != "unsigned":
        return
    for kind, number in patterns.CITATION.findall(field.description or ""):
        for row in part.prose.rows_of_boxes.get(number, ()) if kind.lower() != "figure" else ():
            if len(row) == field.bits:
                names = UniqueNames()
                labels = (snake_case(x, f"bit{n}") for n, x in enumerate(row))
                field.flags = [names.take(x if x[:3] == "bit" else x.upper()) for x in labels]
                return
    if field.category == "boolean" and not field.flags and (field.bits or 0) <= _WIDEST_FLAGS:
        field.flags = [f"bit{n}" for n in range(field.bits or 0)]
