"""The elements that a message's own table lists: mandatory ones in order, then others by IEI."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_proto.model.protocol import (
    OUTER_TYPE,
    Measure,
    Place,
    ProtocolField,
    Structure,
    equal_to,
)

from . import patterns
from .clauses import key_of
from .contents import Contents
from .fields import (
    add_after,
    all_but,
    copied,
    fixed_size,
    holder,
    is_number,
    new_field,
    with_length,
)
from .tables import ListedElement

_ONE_OCTET_IEIS = (0x80, 0xFF)
_UNLISTED = "An IEI that is not listed is taken to have a length, or none if its first bit is set."
_IF_IT_FITS = "It is read as a message if it starts like one, though it may be ciphered."


class Bodies:
    """Makes fields of rows. `root` is the id of the structure that any message starts with."""

    def __init__(
        self, documents: Sequence[Contents], root: str, rows: Sequence[ListedElement]
    ) -> None:
        self._contents, *self._others = documents
        self._structures, self._root = self._contents.structures, root
        self._wide = _wide_ieis(rows)
        self._unlisted: Structure | None = None
        # For a container, the value of its type field under which it holds a message.
        self.carried: dict[str, tuple[str, Place]] = {}

    def in_order(self, rows: Sequence[ListedElement]) -> list[ProtocolField]:
        """The elements with no IEI. Of two halves of an octet, the first listed is the low one."""
        runs: list[list[ProtocolField]] = []
        is_half_open = False
        for row in rows:
            if row.value_bits == 4 and is_half_open:
                runs[-2] = self._value(row)
            elif row.value_bits == 4:
                runs += [[replace(new_field("Spare", row.at, 4), constant=0)], self._value(row)]
            elif row.value_bits != 0:
                runs.append([self._whole(row)])
            is_half_open = row.value_bits == 4 and not is_half_open
        fields: list[ProtocolField] = []
        for run in runs:
            fields += copied(run, (each.id for each in fields))
        for index, field in enumerate(fields):
            self._link_carried(field, fields[:index])
        return fields

    def body(self, name: str, rows: Sequence[ListedElement], at: Place) -> list[ProtocolField]:
        fields = self.in_order([each for each in rows if not each.has_type])
        if any(each.is_variable or each.structure == self._root for each in fields):
            return fields
        optional = [each for each in rows if each.iei]
        if optional:
            element = self._element(f"{name} element", at)
            seen: set[str | None] = set()
            for row in optional:
                if row.iei not in seen:
                    seen.add(row.iei)
                    self._structures.add(self._case(element, row))
        else:
            # A later release may add elements to any message.
            element = self._unlisted = self._unlisted or self._element("Unlisted element", at)
        others = holder("Optional elements", element.id, at, repeats=True)
        return [*fields, *copied([others], (each.id for each in fields))]

    def _value(self, row: ListedElement) -> list[ProtocolField]:
        """The fields of its figure, if that has the size that the row gives; else one field."""
        if row.value_bits and patterns.MESSAGE_TYPE.search(row.kind):
            return [new_field("Message type", row.at, row.value_bits)]
        fields = self._contents.of_clause(row.clause) if row.clause else []
        for other in self._others:
            if not fields and (clause := other.clauses.cited(row.kind, "")):
                fields = other.of_clause(clause)
        if not fields or (row.value_bits and fixed_size(fields) != row.value_bits):
            fields = [new_field(row.name, row.at, row.value_bits)]
            self._contents.link_labels(fields[0])
        if len(fields) == 1 and fields[0].is_variable and self._is_message(row):
            fields = [holder(fields[0].name, self._root, row.at)]
            fields[0].assumed.append(_IF_IT_FITS)
        return fields

    def _is_message(self, row: ListedElement) -> bool:
        """Whether it holds a message, and its clause does not say that of another document."""
        if not row.length_bits:
            return bool(patterns.WHOLE_MESSAGE.search(row.kind))
        texts = [each.text for each in self._contents.clauses.prose[row.clause] if row.clause]
        is_ours = texts and not any(map(patterns.FOREIGN_CONTENTS.search, texts))
        return bool(is_ours and patterns.MESSAGE_CONTAINER.search(row.kind))

    def _whole(self, row: ListedElement) -> ProtocolField:
        """One field for an element of whole octets."""
        fields = self._value(row)
        if row.length_bits:
            fields = with_length(row.length_bits, fields, row.at)
        if len(fields) == 1:
            field = fields[0]
            if not patterns.MESSAGE_TYPE.search(row.kind):
                field = replace(field, name=row.name, id=new_field(row.name, None).id)
        else:
            at = replace(row.at, section=row.clause, line=None, page=None) if row.clause else row.at
            field = holder(row.name, self._contents.add_part(row.kind, fields, at), row.at)
        field.optional = not row.is_mandatory
        return field

    def _link_carried(self, field: ProtocolField, earlier: Sequence[ProtocolField]) -> None:
        """Read a container as a message, where the type before it says that it holds one."""
        if not field.structure or (key := key_of(field.name)) not in self.carried:
            return
        name, at = self.carried[key]
        container = self._structures[field.structure]
        for kind in (x for x in earlier if is_number(x) and key_of(x.name) == f"{key}type"):
            codes = [code for code, meaning in kind.values.items() if key_of(meaning) == name]
            value = container.fields[-1]
            if not codes or not value.is_variable:
                continue
            field.type_from = kind.id
            if not any(each.case_of == container.id for each in self._structures.values()):
                case = Structure(id="", name=kind.values[codes[0]], case_of=container.id, at=at)
                case.when, case.link_at = {OUTER_TYPE: equal_to(*codes)}, at
                case.replaces = {
                    value.id: [replace(holder("Message", self._root, at), id=value.id)]
                }
                self._structures.add(case)

    def _element(self, name: str, at: Place) -> Structure:
        """What an element looks like whose IEI is not listed."""
        iei, value = new_field("IEI", at, 8), new_field("Value", at, kind="unknown")
        value.when = [{iei.id: [(0, _ONE_OCTET_IEIS[0] - 1)]}]
        fields = [iei, value]
        for bits, ranges in ((16, self._wide), (8, all_but([*self._wide, _ONE_OCTET_IEIS], 8))):
            if ranges:
                length = replace(new_field("Length", at, bits), when=[{iei.id: ranges}])
                length.category, length.measures = "length", Measure(first="value", last="value")
                add_after(fields, iei, length)
        made = Structure(id="", name=name, fields=fields, at=at, assumed=[_UNLISTED])
        return self._structures.add(made)

    def _case(self, element: Structure, row: ListedElement) -> Structure:
        code, iei = int(row.iei or "", 16), element.fields[0]
        fields = self._value(row) if row.value_bits != 0 else []
        if row.length_bits:
            fields = with_length(row.length_bits, fields, row.at)
        case = Structure(id="", name=row.name, case_of=element.id, at=row.at, link_at=row.at)
        case.replaces = {each.id: [] for each in element.fields[1:]}
        case.replaces[element.fields[-1].id] = copied(fields, [iei.id])
        case.when = {iei.id: equal_to(code)}
        if row.value_bits == 4:
            case.when = {iei.id: [(code << 4, code << 4 | 15)]}
            case.replaces[iei.id] = [replace(iei, bits=4, constant=code)]
        return case


def _wide_ieis(rows: Sequence[ListedElement]) -> list[tuple[int, int]]:
    """The range of IEIs that have a length of two octets, if the tables keep one for them."""

    def codes(bits: int) -> Iterator[int]:
        return (int(x.iei, 16) for x in rows if x.iei and x.length_bits == bits)

    wide = [code for code in codes(16) if code < _ONE_OCTET_IEIS[0]]
    low, high = min(wide, default=0), max(wide, default=0) | 15
    is_kept = wide and not any(low <= code <= high for code in codes(8))
    return [(low, high)] if is_kept else []
