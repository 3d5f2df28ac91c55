"""Which field gives a variable field's size.

sentences -> a measure in words -> a run of fields -> the narrowest run over each variable field
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.layouts.common.names import name_key, split_index
from spacy_proto.layouts.field_roles import is_length, is_length_of_whole, is_padding
from spacy_proto.layouts.role_patterns import STRUCTURE_WORD
from spacy_proto.model.document import Line
from spacy_proto.model.layout import Extent, Field, Layout, Length

from ..context import Context, Sentence
from . import patterns
from .conventions import inherited_extent
from .extents import assumed_extent, extent_by_formula, extent_of, extent_with_payload
from .measures import NOT_THE_SIZE_HERE, Measure, read_measure
from .mentions import MOST_FIELDS, SURE, bare, forms, is_headed_by, meant, named
from .runs import Run, find_run
from .units import unit_in

# A length, and the fields that it may be put on.
Relation = tuple[Length, range]

_WIDEST_LENGTH = 64
_LONGEST_LABEL = 200
_LENGTH_OF_PART = re.compile(
    r"(?i)(?:length|len|size) of (?:the )?(.+)|(.+?)[ _-]*(?:length|len|size)\W*"
)
_HOLDER = re.compile(r"(?i)[ _-](?:value|data|contents?|string)\b")
# The length of a prefix says how many of its bits matter, and seldom how many are sent.
_PREFIX = re.compile(r"(?i)prefix|mask")
_FORMULA = re.compile(
    r"(?i)[(,=] ?(?:(?P<factor>[0-9]{1,3}) ?\* ?)?"
    r"(?:\((?P<less>[\w-]{1,30}) ?\+ ?1\)|(?P<name>[a-z][\w -]{0,30}?))"
    r" (?P<unit>bits|octets|bytes)\)"
)


def read_lengths(context: Context, fields: Sequence[Field], general: Layout | None) -> list[Field]:
    """Set `length_from` on the variable fields, and `measures` on the lengths themselves."""
    if len(fields) > MOST_FIELDS:
        return list(fields)
    is_open = any(map(_needs_length, fields))
    candidates = [n for n, field in enumerate(fields) if is_open or is_length(field.name)]
    measures = {index: _stated_measure(context, fields, index) for index in candidates}
    relations = [
        relation
        for index in candidates
        for relation in (
            _measured_by(context, fields, index, measures[index]),
            _formula_in_cell(context, fields, index),
        )
        if relation
    ]
    sized = _with_lengths(fields, relations)
    # A length that a notation declares, or that sizes a field, comes before any other reading.
    lengths = [field.length_from for field in sized if field.length_from]
    lengths += [each for each, run in relations if measures.get(each.index) or len(run) > 1]
    for index in sorted({*candidates, *(length.index for length in lengths)}):
        measure = measures.get(index)
        drawn = (extent_of(each, measure, fields) for each in lengths if each.index == index)
        extent = next(filter(None, drawn), None)
        if not extent and is_length(fields[index].name):
            extent = extent_with_payload(measure, fields, index) if measure else None
            extent = extent or extent_by_formula(context.description_of(index), fields, index)
        if not extent and general and (extent := inherited_extent(general, fields, index)):
            if context.layout.case_of and context.layout.case_of.assumed:
                extent = replace(extent, assumed=True)
            extent = extent if not measure or _only_repeats_unit(measure, extent) else None
            sized = (
                _with_inherited(sized, index, extent) if extent and not extent.assumed else sized
            )
        extent = extent or (assumed_extent(measure, fields, index) if measure else None)
        sized[index] = replace(sized[index], measures=extent) if extent else sized[index]
    return sized


def _only_repeats_unit(measure: Measure, general: Extent) -> bool:
    """ "The length of the option in 8-octet units" is the general definition, said in short."""
    says_more = measure.included or measure.excluded or measure.surplus
    is_of_whole = patterns.STRUCTURE.search(measure.subject)
    return bool(is_of_whole and measure.unit_bits in (None, general.unit_bits) and not says_more)


def _with_inherited(fields: Sequence[Field], index: int, extent: Extent) -> list[Field]:
    """The general format's rule replaces a length whose reach the figure's own text left open."""
    shared = {key: getattr(extent, key) for key in ("unit_bits", "added_bits", "page", "line")}
    length = Length(field=fields[index].name, index=index, includes=extent.includes, **shared)
    cleared = [
        replace(field, length_from=None)
        if field.length_from and field.length_from.index == index
        else field
        for field in fields
    ]
    return _with_lengths(cleared, [(length, range(extent.includes[0], len(fields)))])


def _with_lengths(fields: Sequence[Field], relations: Sequence[Relation]) -> list[Field]:
    sized = list(fields)
    understood = {length.index for length, _ in relations}
    for length, run in sorted(relations, key=_looseness):
        for index in run:
            # An outer length is no stand-in for a field's own that was not understood.
            before = fields[index - 1].name if index and index - 1 not in understood else ""
            has_own = is_length(before) and not is_length_of_whole(before)
            if index != length.index and _needs_length(sized[index]) and not has_own:
                sized[index] = replace(sized[index], length_from=length)
    return sized


def _stated_measure(context: Context, fields: Sequence[Field], index: int) -> Measure | None:
    """What a field's description, or else the prose around the figure, says that it measures."""
    field = fields[index]
    of_a_length = is_length(field.name)
    if (field.bits or 0) > _WIDEST_LENGTH or not (field.bits or of_a_length):
        return None
    said = context.description_of(index)
    is_own = said and is_headed_by(said[0].text, field.name) and _is_in_place(context, said[0])
    measure = read_measure(said, of_a_length=of_a_length) if is_own else None
    if not measure and of_a_length:
        # The entry of a list of items may speak of the length field within each.
        inner = {
            s.text for i, f in enumerate(fields) if f.repeats for s in context.description_of(i)
        }
        prose = _prose_on(context, field.name)
        prose = [each for each in prose if field.repeats or each.text not in inner]
        measure = read_measure(prose, of_a_length=True)
    if measure and not measure.unit_bits:
        return replace(measure, unit_bits=_unit_in_cell(context, index))
    return measure


def _unit_in_cell(context: Context, index: int) -> int | None:
    return unit_in(context.evidence[index].label[:_LONGEST_LABEL])


def _is_in_place(context: Context, sentence: Sentence) -> bool:
    """ "The Length field ..." after the next figure speaks of that figure."""
    if sentence.text.startswith("the "):
        return False  # the middle of a sentence on something else
    is_later = sentence.first.start > context.evidence[-1].cell.start
    if not is_later or not sentence.text.startswith("The "):
        return True
    return bool(context.prose) and sentence.first.start <= context.prose[-1].first.start


def _relate(measure: Measure, fields: Sequence[Field], index: int) -> Relation | None:
    run, unit_bits = find_run(measure, fields, index), measure.unit_bits
    if run and not run.is_exact and measure.restated:
        again = find_run(measure.restated, fields, index)
        if again and again.is_exact:
            run, unit_bits = again, unit_bits or measure.restated.unit_bits
    if not run:
        return None
    field = fields[index]
    # An open run means that the text leaves it open, and not that its words were not understood.
    says_more = measure.excluded or measure.surplus or measure.starts_at or measure.is_entire
    if not run.is_exact and (says_more or field.repeats):
        return None
    if not is_length(field.name) and not (run.is_exact and unit_bits):
        return None
    unit_bits = unit_bits or (8 if run.is_in_octets else None)
    return _relation(fields, index, run, unit_bits, measure.source)


def _needs_length(field: Field) -> bool:
    is_open = field.bits is None and not field.encoding and not field.length_from
    # "Length = variable" in a cell is said of the value.
    return is_open and not is_length_of_whole(field.name)


def _looseness(relation: Relation) -> tuple[bool, int, bool]:
    length, run = relation
    return bool(_PREFIX.search(length.field)), len(run), length.includes is None


def _measured_by(
    context: Context, fields: Sequence[Field], index: int, measure: Measure | None
) -> Relation | None:
    """What a field measures, by the text or else by its name."""
    name = fields[index].name
    relation = measure and _relate(measure, fields, index)
    if relation and measure and not relation[0].includes and not measure.subject:
        relation = None if _run_in_name(fields, index) else relation
    is_qualified = measure and (measure.surplus or measure.included or measure.is_entire)
    if not relation and not is_qualified and (run := _run_in_name(fields, index)):
        if any(NOT_THE_SIZE_HERE.search(each.text) for each in context.description_of(index)):
            return None
        unit_bits = measure.unit_bits if measure else _unit_in_cell(context, index)
        source = measure.source if measure else context.evidence[index].cell
        relation = _relation(fields, index, run, unit_bits, source)
    if not relation:
        return None
    length, run_of_fields = relation
    sizes_prefix = len(run_of_fields) == 1 and _PREFIX.search(fields[run_of_fields[0]].name)
    is_doubtful = _PREFIX.search(name) or (sizes_prefix and not is_length_of_whole(name))
    return None if is_doubtful and length.unit_bits in (None, 1) else relation


def _run_in_name(fields: Sequence[Field], index: int) -> Run | None:
    """ "Key Length" before "Key", and 3GPP's "Length of X contents" after "X IEI"."""
    found = _LENGTH_OF_PART.fullmatch(split_index(fields[index].name)[0])
    if not found or index + 1 == len(fields):
        return None
    part = bare(found[1] or found[2])
    after = range(index + 1, len(fields))
    if part.lower().startswith("pad"):
        pads = (i for i in (index - 1, *after) if i >= 0 and is_padding(fields[i].name))
        return next((Run(range(i, i + 1)) for i in pads), None)
    opens_element = index == 0 or (index == 1 and fields[0].name.endswith("IEI"))
    if opens_element and re.search(r"contents?$", part) and not fields[index].repeats:
        return Run(after)
    if re.fullmatch(rf"(?i){STRUCTURE_WORD}|total", part):
        return None
    target = named(part, fields, [i for i in after if fields[i].bits is None])
    # After "Cause Type", a "Cause Length" may count more than the "Cause Value".
    has_tag = index and name_key(fields[index - 1].name).startswith(name_key(part))
    if target is None and not has_tag:
        is_holder = name_key(_HOLDER.sub("", fields[index + 1].name)) == name_key(part)
        target = index + 1 if is_holder else None
    if target is None and not has_tag and not is_length_of_whole(fields[index].name):
        target = meant(part, fields, after, SURE)
    if target is None:
        return None
    number, its_number = (split_index(fields[i].name)[1] for i in (index, target))
    is_one_of_several = its_number not in (None, number) and not fields[index].repeats
    return None if is_one_of_several else Run(range(target, target + 1))


def _formula_in_cell(context: Context, fields: Sequence[Field], index: int) -> Relation | None:
    """What a variable field says of its own size: "(4*N octets)"."""
    shown = context.evidence[index]
    if fields[index].bits is not None or not (formula := _FORMULA.search(shown.label)):
        return None
    source = named(formula["less"] or formula["name"], fields, range(index - 1, -1, -1))
    unit = int(formula["factor"] or 1) * (1 if formula["unit"].lower() == "bits" else 8)
    if source is None or not unit:
        return None
    run = Run(range(index, index + 1), added_bits=unit if formula["less"] else 0)
    return _relation(fields, source, run, unit, shown.cell)


def _prose_on(context: Context, name: str) -> list[Sentence]:
    """The sentences that name a field early, and go on to say something of it."""
    names = "|".join(re.escape(form) for form in forms(name))
    opening = re.compile(
        rf"(?i)(?:(?:the )?(?:value of the )?|.{{1,40}} contains an? (?:\S+ )?)"
        rf"[\"']?(?:{names})[\"']? field\b"
    )
    return [sentence for sentence in context.prose if opening.match(sentence.text)]


def _relation(
    fields: Sequence[Field], index: int, run: Run, unit_bits: int | None, source: Line
) -> Relation:
    length = Length(
        field=fields[index].name,
        index=index,
        unit_bits=unit_bits,
        includes=tuple(run.fields) if run.is_exact else None,
        added_bits=run.added_bits if run.is_exact else 0,
        page=source.page,
        line=source.number,
    )
    return length, run.fields
