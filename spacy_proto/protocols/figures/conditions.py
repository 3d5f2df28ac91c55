"""Says when each optional field is present, and where a variable one with no length ends."""

from collections.abc import Sequence

from spacy_proto.layouts.field_roles import is_padding
from spacy_proto.model.layout import Field
from spacy_proto.model.protocol import ProtocolField, Tests, equal_to

from .. import patterns
from ..names import one_line

_LONGEST_CONDITION = 80
_ZERO_NAMES = ("0", "0x00", "nul", "null")


def add_conditions(fields: Sequence[ProtocolField], drawn: Sequence[Field]) -> None:
    for index, (field, source) in enumerate(zip(fields, drawn, strict=True)):
        if not field.optional:
            continue
        earlier = fields[:index]
        field.when = _stated(source, earlier)
        if field.when or field.repeats or field.is_variable:
            continue
        if source.present_if:
            wording = one_line(source.present_if.text, _LONGEST_CONDITION)
            field.assumed.append(f'Its condition ("{wording}") is not understood.')
        else:
            _guess_by_initial(field, earlier, drawn)


def _stated(source: Field, earlier: Sequence[ProtocolField]) -> list[Tests]:
    given = source.present_if
    if not given or given.value is None or not all(0 <= n < len(earlier) for n in given.indexes):
        return []
    flags = [earlier[index] for index in given.indexes]
    if not all(0 <= given.value < 1 << (flag.bits or 62) for flag in flags):
        return []
    return [{flag.id: equal_to(given.value)} for flag in flags]


def _guess_by_initial(
    field: ProtocolField, earlier: Sequence[ProtocolField], drawn: Sequence[Field]
) -> None:
    """Guess a field's flag: if K announces the Key, C is taken to announce the Checksum."""
    announced = {x.name[:1] for x in drawn if x.present_if and x.present_if.fields == (x.name[:1],)}
    if not announced:
        return
    previous = next((other for other in earlier[::-1] if not other.drawn_again), None)
    initial = field.name[:1]
    if field.category == "reserved" and previous and previous.when:
        field.when, named = previous.when, previous.name  # it completes the row
    elif flag := next((x for x in earlier if x.name == initial and x.bits == 1), None):
        if initial in announced:
            return
        field.when, named = [{flag.id: equal_to(1)}], flag.name
    else:
        return
    field.assumed.append(f"The text gives no condition for it: it is taken to go with {named}.")


def add_ends(fields: Sequence[ProtocolField], drawn: Sequence[Field]) -> None:
    """Mark padding, text whose closing zero has a box, and opening boxes such as "IP Header"."""
    is_opening = any(field.bits for field in fields)
    for index, (field, source) in enumerate(zip(fields, drawn, strict=True)):
        is_opening = (
            is_opening and field.is_variable and bool(patterns.LOWER_LAYER.fullmatch(field.name))
        )
        following = fields[index + 1 : index + 2]
        if is_opening:
            field.lower_layer = True
            field.assumed.append(
                "It is taken for the layer below, which has been read: it stays empty."
            )
        elif not field.is_variable or (
            source.length_from and source.length_from.includes == (index,)
        ):
            continue
        elif not field.optional and any(_is_closing_zero(each) for each in following):
            field.ends_at_zero, field.type = True, "text"
            field.assumed.append(
                "It has no length, so it is taken to end at the zero that follows it."
            )
        elif source.pads_to_bits and is_padding(field.name):
            field.pads_to_bits = source.pads_to_bits.value


def _is_closing_zero(field: ProtocolField) -> bool:
    return (
        field.bits == 8
        and not (field.optional or field.repeats)
        and field.name.lower() in _ZERO_NAMES
    )
