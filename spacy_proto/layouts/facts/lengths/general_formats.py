"""A document defines a length field once, in a general format, and then draws each special case."""

import re
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy_proto.layouts.common.names import name_key
from spacy_proto.layouts.field_roles import is_length_of_whole, is_padding
from spacy_proto.layouts.role_patterns import STRUCTURE_WORD
from spacy_proto.model.layout import Field, Layout, Length

from .find import Relation, relate, with_lengths
from .measures import Measure
from .mentions import MOST_FIELDS
from .runs import field_at, width

_GENERAL_TITLE = re.compile(
    r"(?i)\b(?:generic|general|common|outline)\b|^(?:information element|IE|TLV|option) format$"
)
_BODY = re.compile(r"(?i)\b(?:value|data|contents?|body|payload)\b")
_VALUE_AS_NAME = re.compile(r"0x[a-z]")
_SHARED_HEADER = 4  # names that two layouts have in common, which is no accident
_LATEST = 30  # definitions that are kept, so that the work on a layout is bounded


class _Definition(NamedTuple):
    """The length counts everything from the offset `start` on."""

    layout: Layout
    length: Length
    start: int


class GeneralFormats:
    """Is shown a document's layouts in order, and remembers those that define a length."""

    def __init__(self) -> None:
        self._definitions: deque[_Definition] = deque(maxlen=_LATEST)

    def complete(self, layout: Layout, measures: Mapping[int, Measure]) -> Layout:
        """Fills only what a layout's own text leaves open."""
        if (index := _own_length(layout.fields)) is None:
            return layout
        measure = measures.get(index)
        if measure and (definition := _define(layout, measure, index)):
            self._definitions.appendleft(definition)
            return layout
        return _completed(layout, index, measure, self._definitions)


def _completed(
    layout: Layout, index: int, measure: Measure | None, definitions: Sequence[_Definition]
) -> Layout:
    definition = next((each for each in definitions if _governs(each, layout, index)), None)
    relation = definition and _apply(definition, layout.fields, index)
    if not relation or (measure and not _only_repeats_unit(measure, relation[0])):
        return layout
    fields = [
        replace(field, length_from=None)
        if field.length_from and field.length_from.index == index and not field.length_from.includes
        else field
        for field in layout.fields
    ]
    return replace(layout, fields=tuple(with_lengths(fields, [relation])))


def _only_repeats_unit(measure: Measure, general: Length) -> bool:
    """ "The length of the option in 8-octet units" is the general definition, said in short."""
    says_more = measure.included or measure.excluded or measure.surplus
    is_of_whole = re.search(rf"(?i)\b{STRUCTURE_WORD}$", measure.subject)
    return bool(is_of_whole and measure.unit_bits in (None, general.unit_bits) and not says_more)


def _own_length(fields: Sequence[Field]) -> int | None:
    """The one field named as the length of the whole. With several, structures are mixed."""
    if len(fields) > MOST_FIELDS:
        return None
    names = enumerate(field.name for field in fields)
    found = [i for i, name in names if is_length_of_whole(name) or _VALUE_AS_NAME.fullmatch(name)]
    return found[0] if len(found) == 1 and fields[found[0]].offset is not None else None


def _define(layout: Layout, measure: Measure, index: int) -> _Definition | None:
    """A general format has one box for what follows its header, or is the header alone."""
    fields = layout.fields
    if index and fields[index - 1].constant and "type" in fields[index - 1].name.lower():
        return None  # itself a special case
    if all(field.bits for field in fields):
        fields = (*fields, Field("Value"))
    bodies = [field for field in fields if field.bits is None]
    if not _BODY.search(bodies[-1].name if bodies else ""):
        return None
    if not (relation := relate(measure, fields, index)):
        return None
    length, run = relation
    start = width(fields, range(run.start))
    if length.includes is None or run.stop < len(fields) or start is None:
        return None
    return _Definition(layout, length, start)


def _governs(definition: _Definition, layout: Layout, index: int) -> bool:
    """Whether a layout opens like the general one, and stands in the part that it is general to."""
    general = definition.layout
    ours, theirs = layout.fields[index], general.fields[definition.length.index]
    if (ours.offset, ours.bits) != (theirs.offset, theirs.bits):
        return False
    is_alike = name_key(theirs.name).endswith(name_key(ours.name))
    if not is_alike and not _VALUE_AS_NAME.fullmatch(ours.name):
        return False
    if not layout.section or not general.section:
        return False
    if layout.section.startswith(f"{general.section}."):
        return True
    if layout.section.split(".")[0] != general.section.split(".")[0]:
        return False
    shared = sum(a.name == b.name for a, b in zip(layout.fields, general.fields, strict=False))
    has_telling_name = " " in ours.name and ours.name == theirs.name
    is_general = _GENERAL_TITLE.search(general.name or "")
    return bool(is_general or has_telling_name or shared >= _SHARED_HEADER)


def _apply(definition: _Definition, fields: Sequence[Field], index: int) -> Relation | None:
    start = field_at(fields, 0, definition.start)
    # Whether padding counts is seldom said of the general format, which does not draw it.
    if start is None or is_padding(fields[-1].name):
        return None
    run = range(start, len(fields))
    length = replace(definition.length, field=fields[index].name, index=index, includes=tuple(run))
    return length, run
