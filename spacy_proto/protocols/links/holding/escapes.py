"""Small numbers whose highest values say that a wider number follows in their place."""

from dataclasses import replace

from spacy_proto.layouts.field_roles import is_length
from spacy_proto.model.protocol import Measure, ProtocolField, Structure, equal_to

from . import patterns
from .catalogue import Catalogue
from .edits import new_field
from .parts import Part
from .words import words_of, written_words

_NARROW = range(2, 9)
_WIDTHS = (8, 16, 32, 64)


def widen_numbers(part: Part, catalogue: Catalogue) -> None:
    """Read "14: a 16-bit unsigned integer follows", and find the box "... (extended)" for it."""
    fields = part.structure.fields
    for field in [each for each in fields if each.bits in _NARROW and not part.cases]:
        escapes = {
            int(found[1]): (int(found[2]), int(found[3] or 0))
            for found in patterns.ESCAPE.finditer(field.description or "")
            if int(found[1]) < 1 << (field.bits or 0) and int(found[2]) in _WIDTHS
        }
        boxes = [each for each in fields if escapes and _extends(each, field)]
        value = fields[-1]
        if not boxes or fields.index(boxes[0]) < fields.index(field) or value in boxes:
            continue
        index = fields.index(boxes[0])
        fields[:] = [each for each in fields if each not in boxes]
        if is_length(field.name) and value.is_variable:
            field.measures = Measure(first=value.id, last=value.id, at=field.at)
            field.values, field.assumed, part.is_complete = {}, [], True
            for code, (bits, added) in escapes.items():
                wide = _number(boxes[0], bits, part, catalogue)
                wide.measures = replace(field.measures, added_bits=8 * added)
                _add_case(part, field, code, fields[index - 1], wide, catalogue)
            return
        for code, (bits, _) in reversed(escapes.items()):
            wide = _number(boxes[0], bits, part, catalogue)
            wide.when = [{field.id: equal_to(code)}]
            fields.insert(index, wide)


def _extends(box: ProtocolField, field: ProtocolField) -> bool:
    own = [word[:3] for word in words_of(field.name)]
    words = [word[:3] for word in written_words(box.name)]
    return box is not field and "ext" in words and set(own) <= set(words)


def _number(box: ProtocolField, bits: int, part: Part, catalogue: Catalogue) -> ProtocolField:
    wide = new_field(box.name, part, catalogue, box.at)
    wide.bits, wide.type, wide.category, wide.link_at = bits, "unsigned", None, box.at
    return wide


def _add_case(
    part: Part,
    length: ProtocolField,
    code: int,
    before: ProtocolField,
    wide: ProtocolField,
    catalogue: Catalogue,
) -> None:
    """A case in which `wide` stands after the field `before`, and measures in place of `length`."""
    general = part.structure
    case = Structure(id="", name=general.name, case_of=general.id, at=general.at, link_at=length.at)
    case.when = {length.id: equal_to(code)}
    case.replaces = {length.id: [replace(length, measures=None, category=None)]}
    case.replaces.setdefault(before.id, [replace(before)]).append(wide)
    catalogue.add(case, part)
