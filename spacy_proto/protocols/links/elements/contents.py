"""Gives an element's value from the figures of its clause: their variants, and their parts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from spacy_proto.layouts.field_roles import is_length
from spacy_proto.model.protocol import Place, ProtocolField, Structure, Tests

from ...figures.forms import make_variable
from ...figures.lists import LIST_NOTES
from ...figures.structures import Structures
from ...names import unnumbered
from ..specification import Figure
from . import patterns
from .choices import Form, add_forms, can_choose
from .clauses import Clauses, key_of
from .fields import as_ranges, copied, fixed_size, holder, is_number, new_field, remove, with_length
from .values import add_alternative, add_counts, figure_fields, title_of

_MOST_DEPTH = 8
_MOST_FIGURES = 40  # in one element's clause
_UNTOLD = "Its figures differ from here on, and what tells them apart was not made out."
_AS_LABELS = "It is taken to be written as counted labels, by its name."


class Contents:
    """`used` has the figures that were read, whose own structures are then not needed."""

    def __init__(self, clauses: Clauses, structures: Structures) -> None:
        self.clauses, self.structures = clauses, structures
        self.used: set[Figure] = set()
        self._open: list[Figure] = []
        self._values: dict[str | None, list[ProtocolField]] = {}
        self._parts: dict[tuple[object, ...], str] = {}

    def of_clause(self, clause: str | None) -> list[ProtocolField]:
        """The value of an element that is drawn with its IEI; no fields if it is not drawn."""
        if clause not in self._values:
            self._values[clause] = []  # an element may be said to hold itself
            figures = self.clauses.figures_under[clause][:_MOST_FIGURES]
            drawn = {x: size for x in figures if (size := _header_size(x))}
            if len(figures) == 1 and not drawn:
                drawn = {figures[0]: 0}
            self._values[clause] = self.of_figures(drawn) if drawn else []
        return copied(self._values[clause])

    def of_figures(self, drawn: dict[Figure, int]) -> list[ProtocolField]:
        """The value that figures draw, each after so many fields of its header."""
        forms = [self._form(figure, skipped) for figure, skipped in drawn.items()]
        first = forms[0]
        plain = next((form for form in forms if not patterns.QUOTED.search(form.name)), None)
        special = [form for form in forms if patterns.QUOTED.search(form.name)]
        if len(forms) == 1 or not special:
            return list(first.fields)
        name = patterns.QUALIFIER.split(first.name)[0]
        if not can_choose(special):
            return list(plain.fields) if plain else _common_start(forms)
        general = self.structures.add(Structure(id="", name=name, at=first.at))
        # A figure whose caption quotes no value is for all the kinds that have none of their own.
        add_forms(general, special, self.structures, plain and replace(plain, tests={}))
        return [holder(patterns.NAME_END.sub("", name), general.id, first.at)]

    def add_part(self, name: str, fields: Sequence[ProtocolField], at: Place | None) -> str:
        """The id of a structure with these fields, which all who ask for it share."""
        key = (name, at, *((each.id, each.bits, each.structure) for each in fields))
        if key not in self._parts:
            made = Structure(id="", name=name, fields=copied(fields), at=at)
            self._parts[key] = self.structures.add(made).id
        return self._parts[key]

    def _form(self, figure: Figure, skipped: int) -> Form:
        self.used.add(figure)
        self._open.append(figure)
        fields = figure_fields(figure, skipped, self.clauses)
        for field in list(fields) if len(self._open) < _MOST_DEPTH else ():
            if not (field.structure or field.measures or (field.bits or 0) % 8):
                self._link_part(field, fields, figure)
        add_counts(fields)
        self._open.pop()
        name = figure.structure.name
        return Form(name, fields, _tests_in(name, fields), figure.structure.at)

    def _link_part(self, field: ProtocolField, fields: list[ProtocolField], figure: Figure) -> None:
        """Link a field to the figures of its name, or to the element that it is coded as."""
        clause, key = figure.layout.section, key_of(unnumbered(field.name))
        near = self.clauses.figures_under[clause][:_MOST_FIGURES]
        named = [x for x in near if title_of(x) == key and x not in self._open]
        named = [x for x in named if x.layout.fields and title_of(x) != title_of(self._open[0])]
        earlier = list(takewhile(lambda each: each is not field, fields))
        outer = {x: _tests_in(x.structure.name, earlier) for x in named}
        if named and all(outer.values()) and field.is_variable and not field.when:
            for part, tests in outer.items():
                # Its caption may repeat the tests of the variant that it is a part of.
                by = next(x for x in reversed(earlier) if x.id in tests)
                new = replace(field, when=[{by.id: tests[by.id]}], assumed=[], optional=True)
                if self._hold(new, self.of_figures({part: 0}), part.structure.at):
                    add_alternative(fields, field, new, by)
            if field.count and field.when:
                remove(fields, field)  # a list is empty for the other values
        elif len(named) > 1 or (named and not patterns.QUOTED.search(named[0].structure.name)):
            self._hold(field, self.of_figures(dict.fromkeys(named, 0)), named[0].structure.at)
        elif field.is_variable and not self._link_element(field, key, clause):
            self.link_labels(field)

    def _link_element(self, field: ProtocolField, key: str, clause: str | None) -> bool:
        for block in self.clauses.prose[clause]:
            found = patterns.CODED_AS_ELEMENT.match(block.text)
            if found and key_of(found["name"]) == key:
                is_ours = not patterns.OTHER_DOCUMENT.search(block.text)
                at = self.clauses.place(block)
                value = self.of_clause(found["clause"]) if is_ours else []
                if found["length"]:
                    value = with_length(8, value or [new_field("Value", at)], at)
                return self._hold(field, value, at)
        return False

    def link_labels(self, field: ProtocolField) -> None:
        """A domain name with no closing zero is a list of counted labels."""
        if (
            field.is_variable
            and field.type == "octets"
            and patterns.DOMAIN_NAME.fullmatch(field.name)
        ):
            label = replace(new_field("Label", None, kind="text"), prefix_bits=8)
            field.structure, field.repeats = self.add_part("Label", [label], None), True
            field.link_at = field.at
            field.assumed.append(_AS_LABELS)

    def _hold(self, field: ProtocolField, value: Sequence[ProtocolField], at: Place | None) -> bool:
        if not value or (field.bits and field.bits != fixed_size(value)):
            return False
        is_list = field.repeats or any(note in LIST_NOTES for note in field.assumed)
        # A name such as "Area list" was taken for a list, but its figure draws all of it.
        is_list = is_list and bool(field.count or unnumbered(field.name) != field.name)
        name, only = unnumbered(field.name), value[0]
        make_variable(field)
        field.name, field.link_at, field.flags = name, at, []
        field.assumed = [note for note in field.assumed if note not in LIST_NOTES]
        if len(value) > 1 or (is_list and not only.structure):
            field.structure, field.repeats = self.add_part(name, value, at), is_list
        else:
            field.structure, field.bits, field.type = only.structure, only.bits, only.type
            field.repeats = is_list or only.repeats
        return True


def _header_size(figure: Figure) -> int:
    """How many fields its type or IEI and its length take, if it starts with them."""
    fields, bits = figure.layout.fields, 0
    for index, field in enumerate(fields):
        bits += field.bits or 8
        if bits > 8:
            break
        if patterns.IEI_FIELD.search(field.name):
            has_length = bits == 8 and any(is_length(x.name) for x in fields[index + 1 : index + 2])
            return index + 1 + has_length
    return 0


def _tests_in(caption: str, fields: Sequence[ProtocolField]) -> Tests:
    """The values that a caption quotes: by their names, or in bits after their field's name."""
    numbers = [each for each in fields if is_number(each)]
    found: dict[str, set[int]] = {}
    for quoted in patterns.QUOTED.finditer(caption):
        text, before = quoted[1], key_of(caption[: quoted.start()] + ".")
        if set(text) <= {"0", "1"}:
            named = [x for x in numbers if x.bits == len(text) and key_of(x.name) in before]
            last = max(named, key=lambda x: before.rfind(key_of(x.name)), default=None)
            hits = [(last, int(text, 2))] if last else []
        else:
            listed = ((x, code, name) for x in numbers for code, name in x.values.items())
            hits = [(x, code) for x, code, name in listed if key_of(name) == key_of(text)]
        for field, code in hits[:1]:
            if code < 1 << (field.bits or 0):
                found.setdefault(field.id, set()).add(code)
    return {name: as_ranges(codes) for name, codes in found.items()}


def _common_start(forms: Sequence[Form]) -> list[ProtocolField]:
    columns = zip(*(form.fields for form in forms), strict=False)
    same = takewhile(lambda each: len({(x.name, x.bits) for x in each}) == 1, columns)
    shared = [each[0] for each in same]
    while sum(each.bits or 0 for each in shared) % 8:
        shared.pop()
    rest = new_field("Contents", forms[0].at, kind="unknown")
    return copied([*shared, replace(rest, assumed=[_UNTOLD])])
