"""Fields of a fixed size whose inner form depends on the value of an earlier field."""

from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.layouts.facts.field_names import name_pattern
from spacy_proto.model.protocol import ProtocolField, Structure, Tests, equal_to

from ..cases.shapes import may_be_key
from ..cases.titles import NamedValues
from . import patterns
from .catalogue import Catalogue
from .edits import fixed_bits, held_by, hold, is_needed, new_field
from .parts import Part

_MAC_OCTETS = 6
_MOST_CASES = 16
_MOST_FORMS = 20
_BY_NAME = "Its form is picked by a listed value that has the name of the figure's section."
_USED_PART = "The address is taken to stand at the start of its field, before padding."


def pick_forms(root: Part, catalogue: Catalogue) -> None:
    """Add cases to the first header, in which such a field is spelled out."""
    if len(root.family) > _MOST_CASES:
        return
    held = held_by(catalogue.structures)
    free = (x for x in catalogue.parts.values() if x is not root and x.structure.id not in held)
    forms = [x for x in free if not (x.general or x.cases) and _drawn_field(x)][:_MOST_FORMS]
    fields = root.structure.fields
    for index, field in enumerate(fields):
        if not fixed_bits([field]) or field.structure or is_needed(field, root, catalogue):
            continue
        for form in forms:
            is_named = _drawn_field(form) == field.name.lower()
            if is_named and fixed_bits(form.structure.fields) == field.bits:
                _link_form(field, form, fields[:index], root, catalogue)
        _split_link_address(field, fields[:index], root, catalogue)


def _drawn_field(form: Part) -> str | None:
    """The field that a title such as "Use of the Lamp field when it is lit" names."""
    found = next(filter(None, map(patterns.OF_FIELD.search, form.titles)), None)
    return found[1].lower() if found else None


def _link_form(
    field: ProtocolField,
    form: Part,
    earlier: Sequence[ProtocolField],
    root: Part,
    catalogue: Catalogue,
) -> None:
    lists = form.prose.code_lists
    for key in filter(may_be_key, reversed(earlier)):
        listed = [
            x for each in lists if name_pattern(key.name).search(each.label) for x in each.names
        ]
        values = NamedValues(list(key.values.items()) or listed).named(form.titles)
        if values and values[-1] < 1 << (key.bits or 0):
            new = replace(field)
            hold(new, form, form.structure.at, repeats=False)
            _add_cases(root, {key.id: equal_to(*values)}, [new], _BY_NAME, catalogue)
            return


def _split_link_address(
    field: ProtocolField, earlier: Sequence[ProtocolField], root: Part, catalogue: Catalogue
) -> None:
    """Where its length is that of a MAC address, a wider box has one and then padding."""

    def said(each: ProtocolField) -> list[str]:
        text = f"{each.name}: {(each.description or '').partition('. ')[0]}"
        return [each.lower() for each in patterns.LINK_ADDRESS.findall(text)[:1]]

    spare = (field.bits or 0) - 8 * _MAC_OCTETS
    lengths = (x for x in earlier if x.bits == 8 and not x.measures and any(said(x)))
    if spare > 0 and spare % 8 == 0 and said(field) == [""] and (length := next(lengths, None)):
        padding = new_field(f"{field.name} padding", root, catalogue, field.at)
        padding.bits, padding.category = spare, "padding"
        new = [replace(field, bits=8 * _MAC_OCTETS, type="mac", link_at=length.at), padding]
        _add_cases(root, {length.id: equal_to(_MAC_OCTETS)}, new, _USED_PART, catalogue)


def _add_cases(
    root: Part, when: Tests, new: Sequence[ProtocolField], note: str, catalogue: Catalogue
) -> None:
    """Give each kind of message a last case, of its own name, with `new` for the field."""
    for part in root.family[:_MOST_CASES]:
        whole = {each.id: each for each in catalogue.fields(part)}
        old = whole.get(new[0].id)
        if old and not old.structure and when.keys() <= whole.keys() - part.structure.when.keys():
            general = part.structure
            case = Structure(id="", name=general.name, case_of=general.id, at=general.at)
            case.when, case.replaces = dict(when), {old.id: [replace(each) for each in new]}
            case.link_at, case.assumed = new[0].link_at, [note]
            catalogue.add(case, part)
