"""Which field gives a variable field's size.

sentences -> a measure in words -> a run of fields -> the narrowest run over each variable field
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy_proto.layouts.common.names import name_key, split_index
from spacy_proto.layouts.field_roles import (
    is_code,
    is_length,
    is_length_of_whole,
    is_padding,
    measured_part,
)
from spacy_proto.model.document import Line
from spacy_proto.model.layout import Extent, Field, Layout, Length

from ..context import Context, PlacedSentence
from ..field_names import (
    MOST_FIELDS,
    SURE,
    bare_name,
    field_meant,
    field_named,
    name_forms,
    name_pattern,
)
from . import patterns
from .conventions import inherited_extent
from .extents import assumed_extent, extent_of, undrawn_extent
from .measures import Measure, read_measure, unit_in
from .runs import FieldRun, find_run

_WIDEST_LENGTH = 64
_LONGEST_LABEL = 200


class _Sizing(NamedTuple):
    """A length, and the fields that may take their size from it."""

    length: Length
    run: range


def read_lengths(context: Context, fields: Sequence[Field], general: Layout | None) -> list[Field]:
    """Set `length_from` on the variable fields, and `measures` on the lengths themselves."""
    if len(fields) > MOST_FIELDS:
        return list(fields)
    is_open = any(map(needs_length, fields))
    candidates = [n for n, field in enumerate(fields) if is_open or is_length(field.name)]
    measures = {index: _stated_measure(context, fields, index) for index in candidates}
    sizings = [each for n in candidates if (each := _measured_by(context, fields, n, measures[n]))]
    sizings += [each for n in candidates if (each := _formula_in_cell(context, fields, n))]
    sizings.sort(key=lambda sizing: sizing.length.index)
    sized = _with_lengths(fields, sizings)
    # A length that a notation declares, or that sizes a field, comes before any other reading.
    lengths = [field.length_from for field in sized if field.length_from]
    lengths += [each for each, run in sizings if measures.get(each.index) or len(run) > 1]
    is_assumed = bool(context.layout.case_of and context.layout.case_of.assumed)
    for index in sorted({*candidates, *(length.index for length in lengths)}):
        measure = measures.get(index)
        drawn = (extent_of(each, measure, fields) for each in lengths if each.index == index)
        extent = next(filter(None, drawn), None)
        extent = extent or undrawn_extent(context.description_of(index), measure, fields, index)
        if not extent and general:
            extent = inherited_extent(general, fields, index, measure, assumed=is_assumed)
            if extent and not extent.assumed:
                sized = _with_inherited(sized, index, extent)
        if extent := extent or (assumed_extent(measure, fields, index) if measure else None):
            sized[index] = replace(sized[index], measures=extent)
    return sized


def _with_inherited(fields: Sequence[Field], index: int, extent: Extent) -> list[Field]:
    """Set `length_from` on the variable fields that an inherited extent covers."""
    shared = {key: getattr(extent, key) for key in ("unit_bits", "added_bits", "page", "line")}
    length = Length(field=fields[index].name, index=index, includes=extent.includes, **shared)
    cleared = [
        replace(f, length_from=None) if f.length_from and f.length_from.index == index else f
        for f in fields
    ]
    return _with_lengths(cleared, [_Sizing(length, range(extent.includes[0], len(fields)))])


def _with_lengths(fields: Sequence[Field], sizings: Sequence[_Sizing]) -> list[Field]:
    """Give each variable field the narrowest of the lengths that reach over it."""
    sized = list(fields)
    understood = {length.index for length, _ in sizings}
    for length, run in sorted(sizings, key=_looseness):
        for index in run:
            # An outer length is no stand-in for a field's own that was not understood.
            before = fields[index - 1].name if index and index - 1 not in understood else ""
            has_own = is_length(before) and not is_length_of_whole(before)
            if index != length.index and needs_length(sized[index]) and not has_own:
                sized[index] = replace(sized[index], length_from=length)
    return sized


def _stated_measure(context: Context, fields: Sequence[Field], index: int) -> Measure | None:
    """What a field's description, or else the prose around the figure, says that it measures."""
    field = fields[index]
    of_a_length = is_length(field.name)
    if (field.bits or 0) > _WIDEST_LENGTH or not (field.bits or of_a_length):
        return None
    # One sentence may explain a type and the length after it, and what it measures is the latter's.
    if _is_type_before_length(fields, index):
        return None
    own = context.own_description(index)
    is_here = own and _is_about_this_figure(context, own[0])
    measure = read_measure(own, of_a_length=of_a_length) if is_here else None
    if not measure and _is_type_before_length(fields, index - 1):
        shared = context.own_description(index - 1)
        measure = read_measure(
            [x for x in shared if name_pattern(field.name).search(x.text)], of_a_length=False
        )
    if not measure and of_a_length:
        # The entry of a list of items may speak of the length field within each.
        lists = [n for n, other in enumerate(fields) if other.repeats and not field.repeats]
        inner = {sentence.text for n in lists for sentence in context.description_of(n)}
        names = "|".join(map(re.escape, name_forms(field.name)))
        opening = re.compile(patterns.OPENS_WITH_FIELD.format(names))
        prose = [s for s in context.prose if opening.match(s.text) and s.text not in inner]
        measure = read_measure(prose, of_a_length=True)
    if measure and not measure.unit_bits:
        return replace(measure, unit_bits=_unit_in_cell(context, index))
    return measure


def _is_type_before_length(fields: Sequence[Field], index: int) -> bool:
    pair = fields[max(index, 0) : index + 2]
    return len(pair) == 2 and is_code(pair[0].name) and is_length_of_whole(pair[1].name)


def _unit_in_cell(context: Context, index: int) -> int | None:
    return unit_in(context.evidence[index].label[:_LONGEST_LABEL])


def _is_about_this_figure(context: Context, sentence: PlacedSentence) -> bool:
    """False for "The Length field ..." after the next figure, which it then speaks of."""
    if sentence.text.startswith("the "):
        return False  # the middle of a sentence on something else
    is_later = sentence.line.start > context.evidence[-1].cell.start
    if not is_later or not sentence.text.startswith("The "):
        return True
    return bool(context.prose) and sentence.line.start <= context.prose[-1].line.start


def _sizing_by_text(measure: Measure, fields: Sequence[Field], index: int) -> _Sizing | None:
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
    return _sizing(fields, index, run, unit_bits, measure.source)


def needs_length(field: Field) -> bool:
    is_open = field.bits is None and not field.encoding and not field.length_from
    # "Length = variable" in a cell is said of the value.
    return is_open and not is_length_of_whole(field.name)


def _looseness(sizing: _Sizing) -> tuple[bool, int, bool]:
    length, run = sizing
    return bool(patterns.PREFIX.search(length.field)), len(run), length.includes is None


def _measured_by(
    context: Context, fields: Sequence[Field], index: int, measure: Measure | None
) -> _Sizing | None:
    """What a field measures, by the text or else by its name."""
    name = fields[index].name
    if any(patterns.CODED_SIZE.search(text) for text, _ in context.own_description(index)):
        return None
    sizing = measure and _sizing_by_text(measure, fields, index)
    if sizing and measure and not sizing.length.includes and not measure.subject:
        sizing = None if _run_in_name(fields, index) else sizing
    is_qualified = measure and (measure.surplus or measure.included or measure.is_entire)
    if not sizing and not is_qualified and (run := _run_in_name(fields, index)):
        if any(patterns.NOT_THE_SIZE_HERE.search(s.text) for s in context.description_of(index)):
            return None
        unit_bits = measure.unit_bits if measure else _unit_in_cell(context, index)
        source = measure.source if measure else context.evidence[index].cell
        sizing = _sizing(fields, index, run, unit_bits, source)
    if not sizing:
        return None
    sizes_prefix = len(sizing.run) == 1 and patterns.PREFIX.search(fields[sizing.run[0]].name)
    is_doubtful = patterns.PREFIX.search(name) or (sizes_prefix and not is_length_of_whole(name))
    return None if is_doubtful and sizing.length.unit_bits in (None, 1) else sizing


def _run_in_name(fields: Sequence[Field], index: int) -> FieldRun | None:
    """The field that a length's name points to: "Key" for "Key Length" or "Length of Key"."""
    measured = measured_part(split_index(fields[index].name)[0])
    if not measured or index + 1 == len(fields):
        return None
    part = bare_name(measured)
    after = range(index + 1, len(fields))
    if is_padding(part):
        pads = (i for i in (index - 1, *after) if i >= 0 and is_padding(fields[i].name))
        return next((FieldRun(range(i, i + 1)) for i in pads), None)
    # In 3GPP, "Length of X contents" follows "X IEI".
    opens_element = index == 0 or (index == 1 and fields[0].name.endswith("IEI"))
    if opens_element and part.endswith(("content", "contents")) and not fields[index].repeats:
        return FieldRun(after)
    if patterns.WHOLE.fullmatch(part):
        return None
    target = field_named(part, fields, [i for i in after if fields[i].bits is None])
    # After "Cause Type", a "Cause Length" may count more than the "Cause Value".
    has_tag = index and name_key(fields[index - 1].name).startswith(name_key(part))
    if target is None and not has_tag:
        is_holder = name_key(patterns.HOLDER_WORD.sub("", fields[index + 1].name)) == name_key(part)
        target = index + 1 if is_holder else None
    if target is None and not has_tag and not is_length_of_whole(fields[index].name):
        target = field_meant(part, fields, after, SURE)
    if target is None:
        return None
    number, its_number = (split_index(fields[i].name)[1] for i in (index, target))
    is_one_of_several = its_number not in (None, number) and not fields[index].repeats
    return None if is_one_of_several else FieldRun(range(target, target + 1))


def _formula_in_cell(context: Context, fields: Sequence[Field], index: int) -> _Sizing | None:
    """The length that a variable field's own cell names: N in "(4*N octets)"."""
    shown = context.evidence[index]
    if fields[index].bits is not None or not (
        formula := patterns.FORMULA_IN_CELL.search(shown.label)
    ):
        return None
    source = field_named(formula["less"] or formula["name"], fields, range(index - 1, -1, -1))
    unit = int(formula["factor"] or 1) * (1 if formula["unit"].lower() == "bits" else 8)
    if source is None or not unit:
        return None
    run = FieldRun(range(index, index + 1), added_bits=unit if formula["less"] else 0)
    return _sizing(fields, source, run, unit, shown.cell)


def _sizing(
    fields: Sequence[Field], index: int, run: FieldRun, unit_bits: int | None, source: Line
) -> _Sizing:
    length = Length(
        field=fields[index].name,
        index=index,
        unit_bits=unit_bits,
        includes=tuple(run.fields) if run.is_exact else None,
        added_bits=run.added_bits if run.is_exact else 0,
        page=source.page,
        line=source.number,
    )
    return _Sizing(length, run.fields)
