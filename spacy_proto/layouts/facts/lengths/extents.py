"""What a length field measures, also where that is a payload that the figure does not draw."""

from collections.abc import Sequence

from spacy_proto.layouts.common.names import name_key
from spacy_proto.layouts.field_roles import is_length, is_length_of_whole, is_padding
from spacy_proto.model.layout import Extent, Field, Length

from ..context import PlacedSentence
from ..field_names import bare_name
from . import patterns
from .measures import Measure
from .runs import find_run, width

_LONGEST_HEADER = 128  # bits before a length, beyond which another structure may have begun
_SENTENCES_TO_FORMULA = 3


def extent_of(length: Length, measure: Measure | None, fields: Sequence[Field]) -> Extent | None:
    """The extent of a length over drawn fields. A message's length also counts what follows it."""
    if not length.includes:
        return None
    is_of_message = measure and patterns.MESSAGE.search(bare_name(measure.subject))
    # "The length of the Relayed Message" is that of a field.
    is_all_but_header = measure and measure.excluded and len(length.includes) > 1
    is_whole = length.includes[0] == 0 or is_all_but_header
    return Extent(
        includes=length.includes,
        unit_bits=length.unit_bits,
        added_bits=length.added_bits,
        payload=bool(is_of_message and is_whole and length.includes[-1] == len(fields) - 1),
        page=length.page,
        line=length.line,
    )


def undrawn_extent(
    text: Sequence[PlacedSentence], measure: Measure | None, fields: Sequence[Field], index: int
) -> Extent | None:
    """The extent of a length over more than is drawn: a payload, or any number of items."""
    if not is_length(fields[index].name) or not is_outermost(fields, index):
        return None
    extent = _with_payload(measure, fields, index) if measure else None
    return extent or _by_formula(text, fields, index)


def _with_payload(measure: Measure, fields: Sequence[Field], index: int) -> Extent | None:
    """Read "the length of the datagram, header and data included" of a header drawn alone."""
    variable = [field.name for field in fields if field.bits is None]
    if not all(map(patterns.OPTIONS.search, variable)) or patterns.CARRIED.search(measure.subject):
        return None
    subject, stop = bare_name(measure.subject), len(fields)
    headers = [name for name in measure.excluded if patterns.HEADER.search(name)]
    if patterns.PAYLOAD.search(subject) and headers and not measure.surplus:
        optional = (n for n, field in enumerate(fields) if field.optional)
        start = next(optional, stop) if "mandatory" in headers[0] else stop
        return _extent(measure, range(start, stop), payload=True)
    if index < stop - 1 and "data" not in measure.included:
        return None
    run = find_run(measure, [*fields, Field("Data")], index)
    if not run or not run.is_exact or stop not in run.fields:
        return None
    if run.fields.start == stop and measure.included:
        return None  # it also counts something that the figure does not show
    return _extent(measure, range(run.fields.start, stop), run.added_bits, payload=True)


def assumed_extent(measure: Measure, fields: Sequence[Field], index: int) -> Extent | None:
    """Assume that "the length of the packet" and "the total length of the option" count all."""
    subject = bare_name(measure.subject)
    # Of a TLV, "the total length" is as often that of its value.
    is_total = measure.is_total and not subject.lower().endswith("tlv")
    # A length that stands first, or after only a type, may be that of a message which it frames.
    is_late = index > 1 and "payload" not in fields[index].name.lower()
    whole = patterns.MESSAGE if is_late else patterns.PACKET
    is_whole = bool(whole.search(subject) or (is_total and patterns.STRUCTURE.search(subject)))
    is_whole = is_whole and not patterns.CARRIED.search(subject)
    is_qualified = measure.excluded or measure.surplus or measure.starts_at or measure.is_the_rest
    is_own = is_length_of_whole(fields[index].name) and is_outermost(fields, index)
    if not is_whole or not is_own or is_qualified:
        return None
    payload = bool(patterns.MESSAGE.search(subject))
    return _extent(measure, range(len(fields)), payload=payload, assumed=True)


def _by_formula(
    text: Sequence[PlacedSentence], fields: Sequence[Field], index: int
) -> Extent | None:
    """Read "4 + 2*n", whose constant shows whether the fields up to the length count."""
    varying = [field for field in fields if field.bits is None or field.repeats]
    is_one_list = all(field.repeats for field in varying) or len(varying) == 1
    if not varying or not is_one_list:
        return None
    for sentence, line in text[:_SENTENCES_TO_FORMULA]:
        if formula := patterns.LIST_FORMULA.search(sentence.lower()):
            item_bits = 8 * int(formula["factor"] or formula["times"])
            if item_bits < (varying[0].bits or 0):
                return None  # it counts in words
            constant = 8 * (int(formula["before"] or 0) + int(formula["after"] or 0))
            for start in (index + 1, 0):
                if constant == sum(f.bits or 0 for f in fields[start:] if not f.repeats):
                    includes = tuple(range(start, len(fields)))
                    return Extent(includes=includes, unit_bits=8, page=line.page, line=line.number)
    return None


def start_of_the_rest(extent: Extent, fields: Sequence[Field]) -> int | None:
    """The offset from which a length counts everything; None if it measures only a part."""
    after = fields[max(extent.includes, default=len(fields)) + 1 :]
    start = min(extent.includes, default=len(fields))
    return width(fields, range(start)) if all(is_padding(each.name) for each in after) else None


def is_outermost(fields: Sequence[Field], index: int) -> bool:
    """Whether a length is the whole figure's. One that stands late or twice is a part's."""
    field = fields[index]
    is_alone = sum(name_key(other.name) == name_key(field.name) for other in fields) == 1
    is_early = field.offset is not None and field.offset <= _LONGEST_HEADER
    return is_alone and is_early


def _extent(
    measure: Measure, run: range, added_bits: int = 0, *, payload: bool, assumed: bool = False
) -> Extent:
    return Extent(
        includes=tuple(run),
        unit_bits=measure.unit_bits,
        added_bits=added_bits,
        payload=payload,
        assumed=assumed,
        page=measure.source.page,
        line=measure.source.number,
    )
