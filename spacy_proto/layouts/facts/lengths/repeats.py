"""Which fields may stand more than once: items that are drawn as a series, and boxes for lists."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from spacy_proto.layouts.common.names import name_key, spellings, split_index
from spacy_proto.layouts.field_roles import has_own_name
from spacy_proto.model.layout import Field

from ..context import Context
from ..field_names import MOST_FIELDS, bare_name, name_pattern
from . import patterns
from .runs import shared_start

_LONGEST_ROW = 100
_OPENING = 140  # characters of a description in which it says what the field is
_LINES_AFTER_LAST_CELL = 10
_LONGEST_SENTENCE = 300
_ROW_BITS = 32


def read_repeats(context: Context, fields: Sequence[Field]) -> list[Field]:
    repeated = {index for group in repeated_groups(context, fields) for index in group}
    return [replace(f, repeats=True) if n in repeated else f for n, f in enumerate(fields)]


def repeated_groups(context: Context, fields: Sequence[Field]) -> list[range]:
    """In order, the runs of fields that each draw one list. A list may lie within another."""
    if len(fields) > MOST_FIELDS:
        return []
    gaps = _gaps(context, fields)
    groups: list[range] = []
    for series in sorted(_series(fields, gaps | _lost_offsets(fields)), key=lambda run: run.start):
        if groups and series.start < groups[-1].stop:
            groups[-1] = range(groups[-1].start, max(groups[-1].stop, series.stop))
        else:
            groups.append(series)
    lists = [range(i, i + 1) for i, field in enumerate(fields) if _is_list(context, field, i)]
    lists += [
        run
        for gap in sorted(gaps)
        if gap and not any(gap - 1 in group for group in groups)
        if (run := _item_before_dots(context, fields, gap))
    ]
    lists += [inner for group in groups for inner in _inner_lists(fields, group)]
    return sorted([*groups, *lists], key=lambda run: run.start)


def _gaps(context: Context, fields: Sequence[Field]) -> set[int]:
    """The indexes before which the figure leaves rows out, the one past the end among them."""
    gaps = {index for index, shown in enumerate(context.evidence) if shown.after_gap}
    stop = context.figure.stop
    for line in context.sheet[stop : stop + _LINES_AFTER_LAST_CELL] if context.figure else ():
        if patterns.ELLIPSIS_ROW.fullmatch(line.text.strip()[:_LONGEST_ROW]):
            gaps.add(len(fields))
        if any(map(str.isalnum, line.text)):
            break
    return gaps


def _lost_offsets(fields: Sequence[Field]) -> set[int]:
    """The gaps of a bit table, which show as an offset that is unknown for no other reason."""
    return {
        index
        for index, (before, field) in enumerate(pairwise(fields), 1)
        if before.offset is not None and before.bits and not before.optional
        if field.offset is None
    }


def _series(fields: Sequence[Field], gaps: set[int]) -> Iterator[range]:
    """The runs in which an item is drawn again, with a sign that there may be any number."""
    split = [split_index(field.name) for field in fields]
    keys = [name_key((spellings(stem) or [stem])[0]) for stem, _ in split]
    places: dict[str, list[int]] = {}
    for index, field in enumerate(fields):
        if has_own_name(field.name) and field.bits != 1 and not patterns.SIGN.search(field.name):
            places.setdefault(keys[index], []).append(index)
    for found in (found for found in places.values() if len(found) > 1):
        run = _with_companions(keys, found)
        items = [fields[index] for index in found]
        has_gap = any(found[0] < gap <= run.stop for gap in gaps)
        numbers = [number for index in found if (number := split[index][1])]
        # The "(1)" of a first item is often taken for a size, and lost.
        if len(set(numbers)) > 1 or (has_gap and numbers == [split[found[-1]][1]]):
            is_series = has_gap or items[-1].bits is None or _counts_up_to_a_letter(numbers)
            # A header's "Type" is not one of the "Type 1" to "Type n" that follow it.
            if numbers[0] == "1" and len(numbers) > 1:
                first = next(n for n, index in enumerate(found) if split[index][1])
                run = _with_companions(keys, found[first:])
        elif len({item.name for item in items}) == 1 and not patterns.BULK.search(items[0].name):
            period = found[-1] - found[-2]
            run = _with_companions(keys, found[-2:])
            drawn_again = len(run) - period
            while keys[max(run.start - period, 0) : run.start] == keys[run.start :][:period]:
                run = range(run.start - period, run.stop)
            # A name that comes back alone belongs to another structure, or to a long field.
            is_group = sum(has_own_name(f.name) for f in fields[found[-2] : found[-1]]) > 1
            # Twice may be a pair, as of source and target. Other types make other structures.
            is_open = len(run) > 2 * period and not _differ_in_constants(fields, run, period)
            is_whole = drawn_again == period and (has_gap or (is_group and is_open))
            is_series = is_whole or (drawn_again > 1 and run.stop in gaps)
        else:
            continue
        if is_series:
            yield run


def _differ_in_constants(fields: Sequence[Field], run: range, period: int) -> bool:
    pairs = zip(fields[run.start : run.stop], fields[run.start + period : run.stop], strict=False)
    return any(a.constant and b.constant and a.constant.value != b.constant.value for a, b in pairs)


def _inner_lists(fields: Sequence[Field], group: range) -> Iterator[range]:
    for _, same in groupby(group, lambda index: split_index(fields[index].name)[0]):
        indexes = list(same)
        if 1 < len(indexes) < len(group):
            yield range(indexes[0], indexes[-1] + 1)


def _counts_up_to_a_letter(numbers: Sequence[str]) -> bool:
    """Whether indexes run as 1, 2, n do. "First" and "Last" are the ends of a range."""
    return numbers[0].isdecimal() and not numbers[-1].isdecimal() and numbers[-1] != "last"


def _with_companions(keys: Sequence[str], found: Sequence[int]) -> range:
    """The items, and the fields that are drawn before or after each of them."""
    first, second, previous, last = found[0], found[1], found[-2], found[-1]
    before = shared_start(keys[:first][::-1], keys[first + 1 : second][::-1])
    after = shared_start(keys[last + 1 :], keys[previous + 1 : last])
    return range(first - before, last + after + 1)


def _is_list(context: Context, field: Field, index: int) -> bool:
    """Whether one box stands for any number of items."""
    label = context.evidence[index].label
    is_named = has_own_name(field.name) or patterns.MARKED_AS_LIST.match(field.name)
    if (field.bits or 8) < 8 or not is_named:
        return False
    if patterns.MARKED_AS_LIST.search(label) and not patterns.MARKS_UNITS.search(label):
        return True
    if field.description and patterns.SAID_TO_REPEAT.search(field.description.text):
        return True
    if field.bits is not None or field.encoding:
        return False
    name = (spellings(field.name) or [field.name])[0].strip("<>[](). ")
    if patterns.NAMED_AS_LIST.search(name) and not patterns.ONE_THING.search(name):
        return True
    own = context.own_description(index)
    return bool(own and patterns.DESCRIBED_AS_LIST.search(own[0].text[:_OPENING]))


def _item_before_dots(context: Context, fields: Sequence[Field], gap: int) -> range | None:
    """The item that dots repeat. They may also stand for more of one field, or for the rest."""
    last = fields[gap - 1]
    if not last.bits or not has_own_name(last.name) or patterns.BULK.search(last.name):
        return None
    if split_index(last.name)[1] == "1":
        return range(gap - 1, gap)
    opening = last.description.text[:_OPENING] if last.description else ""
    if patterns.SPEAKS_OF_ITEMS.search(opening) and not opening.lower().startswith("each"):
        return range(_row_start(fields, gap - 1), gap)
    for sentence in context.prose if gap == len(fields) else ():
        if patterns.SPEAKS_OF_ITEMS.search(sentence.text):
            start, text = gap, sentence.text[:_LONGEST_SENTENCE]
            while start and name_pattern(bare_name(fields[start - 1].name)).search(text):
                start -= 1
            if start < gap:
                return range(_row_start(fields, start), gap)
    return None


def _row_start(fields: Sequence[Field], index: int) -> int:
    """The first field of the last row, if that is drawn in full, or else the field itself."""
    bits = 0
    for start in range(index, -1, -1):
        bits += fields[start].bits or _ROW_BITS
        if bits >= _ROW_BITS:
            is_row = bits == _ROW_BITS and (fields[start].offset or 0) % _ROW_BITS == 0
            return start if is_row and start else index
    return index
