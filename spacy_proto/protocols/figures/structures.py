"""Makes a structure of each layout, from the facts that its fields hold."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from spacy_proto.layouts.field_roles import is_padding
from spacy_proto.model.layout import Extent, Field, Layout, Length
from spacy_proto.model.protocol import (
    PAYLOAD,
    ChecksumRule,
    Measure,
    Place,
    ProtocolField,
    Structure,
)

from ..names import UniqueNames, give_ids, structure_id
from ..plan import Form, Message
from ..planning.messages import plan_messages
from .conditions import add_conditions, add_ends
from .forms import field_for, make_variable, name_flags
from .lists import fold_lists

_ASSUMED_EXTENT = "The text does not say what it measures: it is taken to count as such lengths do."
_IN_OCTETS = "The text gives no unit for it: it is taken to count octets."
_ASSUMED_NAME = "It is named after an earlier figure that is taken to be general."


class Structures(dict[str, Structure]):
    """A protocol's structures by id, in the order in which they were added.

    `to_be_linked` keeps the items whose ends are not known yet, since linking may find them.
    """

    def __init__(self, to_be_linked: bool = False) -> None:
        super().__init__()
        self._to_be_linked = to_be_linked
        self._ids = UniqueNames()

    def add(self, structure: Structure) -> Structure:
        """Add a structure under the id that it asks for, or else its name does, or one like it."""
        structure.id = self._ids.take(structure.id or structure_id(structure.name))
        self[structure.id] = structure
        return structure

    def add_layout(
        self, layout: Layout, source: str | None = None, others: Sequence[Layout] = ()
    ) -> Structure:
        """Add a structure with one field for each of the layout's. `others` may draw its flags."""
        at = Place(
            source=source,
            line=layout.first_line,
            page=layout.page,
            section=layout.section,
            figure=layout.figure,
        )
        structure = self.add(Structure(id="", name=layout.name or "Message", at=at))
        self._fill(structure, layout, at, is_item=False)
        for field, drawn in zip(structure.fields, layout.fields, strict=True):
            name_flags(field, drawn, layout, others)
        return structure

    def _fill(self, structure: Structure, layout: Layout, at: Place, is_item: bool) -> None:
        fields = structure.fields = _bare_fields(layout, at)
        fold_lists(fields, layout, lambda item: self._add_item(structure, item, at))
        give_ids(fields, is_item=is_item)
        _add_extents(fields, layout.fields, at)
        add_conditions(fields, layout.fields)
        add_ends(fields, layout.fields)

    def _add_item(self, holder: Structure, layout: Layout, at: Place) -> str | None:
        item = self.add(Structure(id=f"{holder.id}_entry", name=f"{holder.name}, one entry", at=at))
        self._fill(item, layout, at, is_item=True)
        inner = {name: each for name, each in self.items() if name.startswith(item.id)}
        if self._to_be_linked or _is_self_delimiting(plan_messages(inner, [item.id])[0]):
            return item.id
        for name in list(self)[list(self).index(item.id) :]:
            del self[name]
        return None


def _bare_fields(layout: Layout, at: Place) -> list[ProtocolField]:
    general_names = dict(enumerate(layout.case_of.fields if layout.case_of else ()))
    fields = [field_for(drawn, general_names.get(n)) for n, drawn in enumerate(layout.fields)]
    for field, drawn in zip(fields, layout.fields, strict=True):
        field.at = _place(drawn.description, at)
        is_renamed = field.name in general_names.values() and field.name != drawn.name
        if is_renamed and layout.case_of and layout.case_of.assumed:
            field.assumed.append(_ASSUMED_NAME)
    for before, field in pairwise(fields):
        if before.is_variable and field.bits and is_padding(field.name):
            make_variable(field)  # after a variable field, its size is drawn by example
    return fields


def _place(fact: Any, figure: Place) -> Place:
    """Where a fact is stated, or else where its figure stands."""
    if fact and (fact.line or fact.page):
        return Place(source=figure.source, line=fact.line, page=fact.page)
    return figure


def _add_extents(fields: Sequence[ProtocolField], drawn: Sequence[Field], at: Place) -> None:
    """Say by id what each length, count and checksum covers."""
    lengths = {each.length_from.index: each.length_from for each in drawn if each.length_from}
    for index, (field, source) in enumerate(zip(fields, drawn, strict=True)):
        if field.drawn_again:
            continue
        if source.count_from and 0 <= source.count_from.index < index:
            field.count = fields[source.count_from.index].id
        if field.repeats:
            continue
        # An item of a list has only `length_from`, and so may a layout that a user has built.
        if extent := source.measures or lengths.get(index):
            _add_measure(field, extent, fields, at)
        if source.checksum:
            field.checksum = _checksum(source, fields, at)


def _add_measure(
    field: ProtocolField, extent: Extent | Length, fields: Sequence[ProtocolField], at: Place
) -> None:
    includes, has_payload = extent.includes or (), isinstance(extent, Extent) and extent.payload
    if not (includes or has_payload) or not set(includes) <= set(range(len(fields))):
        return
    field.measures = Measure(
        first=fields[min(includes)].id if includes else PAYLOAD,
        last=PAYLOAD if has_payload else fields[max(includes)].id,
        unit_bits=extent.unit_bits or 8,
        added_bits=extent.added_bits,
        at=_place(extent, at),
    )
    field.assumed += [_IN_OCTETS] * (not extent.unit_bits)
    field.assumed += [_ASSUMED_EXTENT] * extent.assumed


def _checksum(source: Field, fields: Sequence[ProtocolField], at: Place) -> ChecksumRule | None:
    given: Any = source.checksum
    if given.algorithm not in ("internet", "crc32c", "fletcher") or not given.includes:
        return None
    stop = len(fields) if given.payload else min(max(given.includes) + 1, len(fields))
    left_out = [fields[index].id for index in range(stop) if index not in given.includes]
    if len(left_out) > 1:
        return None
    rule = ChecksumRule(
        algorithm=given.algorithm,
        without=next(iter(left_out), None),
        pseudo_header=given.pseudo_header,
        protocol=given.protocol,
        zero_as_ones=given.zero_as_ones,
        at=_place(given, at),
    )
    return rule if given.payload else replace(rule, last=fields[stop - 1].id)


def _is_self_delimiting(item: Message) -> bool:
    """Whether a parser finds the item's end with no help from the message around it."""
    for member in item.members:
        bound = member.bound
        if member.is_unread or (bound and (not bound.length or bound.from_start)):
            return False
        if member.category == "count" and member.is_number and not member.counted:
            return False  # it counts an inner list that was not made out
    return any(member.fixed_bits or member.form is Form.VARINT for member in item.members)
