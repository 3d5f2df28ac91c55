"""Which fields may stand more than once: items that are drawn as a series, and boxes for lists."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby, pairwise

from spacy_proto.layouts.common.names import name_key, spellings, split_index
from spacy_proto.layouts.field_roles import (
    Role,
    has_own_name,
    is_length,
    is_length_of_whole,
    role_of,
)
from spacy_proto.model.layout import Field
from spacy_proto.text.numerals import to_number

from ..context import Context
from ..field_names import MOST_FIELDS, bare_name, name_pattern
from . import patterns
from .runs import shared_start, width

_LONGEST_ROW = 100
_OPENING = 140  # characters of a description in which it says what the field is
_LINES_AFTER_LAST_CELL = 10
_LONGEST_SENTENCE = 300
_ROW_BITS = 32
_LONGEST_ENTRY = 6
_LONGEST_PAIR = 3  # named fields in something that may stand just twice


def read_repeats(context: Context, fields: Sequence[Field]) -> list[Field]:
    repeated = {index for group in repeated_groups(context, fields) for index in group}
    return [replace(f, repeats=True) if n in repeated else f for n, f in enumerate(fields)]


def repeated_groups(context: Context, fields: Sequence[Field]) -> list[range]:
    """In order, the runs of fields that each draw one list. A list may lie within another."""
    if len(fields) > MOST_FIELDS:
        return []
    gaps = _gaps(context, fields)
    groups: list[range] = []
    found = [*_series(fields, gaps | _lost_offsets(fields)), *_alike_across_dots(fields, gaps)]
    found.sort(key=lambda run: run.start)
    for series in found:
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
    lists += [inner for group in groups for inner in _inner_lists(fields, group, found)]
    return sorted([*groups, *lists], key=lambda run: run.start) or _by_multiple(context, fields)


def item_keys(fields: Sequence[Field]) -> list[str]:
    """For each field, what it has in common with the same field of another item."""
    return [name_key((spellings(stem) or [stem])[0]) for stem, _ in _split_names(fields)]


def _split_names(fields: Sequence[Field]) -> list[tuple[str, str | None]]:
    """Each name's stem and index. After "Hop 1", the end of "Hop P" or "Hop #H" is an index too."""
    split = []
    stems: set[str] = set()
    names: set[str] = set()
    for field in fields:
        stem, number = split_index(field.name)
        if not number and (found := patterns.ANY_INDEX.search(field.name[:_LONGEST_ROW])):
            rest = field.name[: found.start()] + field.name[found.end() :]
            # "Hop (Count)" is the last hop, if both names have been seen.
            if rest in (names if found["count"] in names else () if found["count"] else stems):
                stem, number = rest, "n"
        stems |= {stem} if number else set()
        names.add(field.name)
        split.append((stem, number))
    return split


def _by_multiple(context: Context, fields: Sequence[Field]) -> list[range]:
    """The fields after a length, if that "is a multiple of" just their size."""
    index = next((n for n, field in enumerate(fields) if is_length_of_whole(field.name)), None)
    if index is None or not all(field.bits for field in fields):
        return []
    text = " ".join(each.text for each in context.description_of(index)[:3])
    found = patterns.MULTIPLE_OF.search(text)
    step = 8 * (to_number(found[1]) or 0) if found else 0
    rest = range(index + 1, len(fields))
    # A multiple of four octets is as often only an alignment.
    is_telling = step > _ROW_BITS or len(rest) == 1
    return [rest] if step and is_telling and step == width(fields, rest) else []


def _gaps(context: Context, fields: Sequence[Field]) -> set[int]:
    """The indexes before which the figure leaves rows out, the one past the end among them."""
    gaps = {index for index, shown in enumerate(context.evidence) if shown.after_gap}
    gaps |= {index for index, shown in enumerate(context.evidence, 1) if shown.before_gap}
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
    split, keys = _split_names(fields), item_keys(fields)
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
            is_series = is_series or (run.stop == len(fields) and _follows_count(fields, run.start))
            # A header's "Type" is not one of the "Type 1" to "Type n" that follow it.
            if numbers[0] == "1" and len(numbers) > 1:
                first = next(n for n, index in enumerate(found) if split[index][1])
                run = _with_companions(keys, found[first:])
        elif len({item.name for item in items}) == 1 and not patterns.BULK.search(items[0].name):
            if found[0] and keys[found[0] - 1] == keys[found[0]] and fields[found[0] - 1].bits == 1:
                keys = [*keys[: found[0] - 1], "", *keys[found[0] :]]  # its flag is no item
            period = found[-1] - found[-2]
            run = _with_companions(keys, found[-2:])
            drawn_again = len(run) - period
            while keys[max(run.start - period, 0) : run.start] == keys[run.start :][:period]:
                run = range(run.start - period, run.stop)
            # A name that comes back alone belongs to another structure, or to a long field.
            named = sum(has_own_name(f.name) for f in fields[found[-2] : found[-1]])
            # Twice may be a pair, as of source and target. Other types make other structures.
            is_long = named > _LONGEST_PAIR and max(map(len, places.values())) == 2
            is_long = is_long and not any(map(_is_header, fields[run.start :][:2]))
            is_open = (len(run) > 2 * period or is_long) and not _differ_in_constants(
                fields, run, period
            )
            is_row = period == 1 and (items[0].bits or _ROW_BITS) < _ROW_BITS
            is_whole = drawn_again == period and (has_gap or ((named > 1 or is_row) and is_open))
            is_series = is_whole or (
                drawn_again > 1 and (run.stop in gaps or (has_gap and is_open))
            )
        else:
            # Names that differ only in a remark, on either side of dots.
            is_series = found[-1] in gaps and found[-1] - found[0] == len(found) - 1
        if is_series:
            yield run


def _alike_across_dots(fields: Sequence[Field], gaps: set[int]) -> Iterator[range]:
    """Boxes on either side of dots whose names differ only in a number: "TS1" and "TSn"."""
    for gap in sorted(gaps & set(range(1, len(fields)))):
        first = fields[gap - 1]
        opening, *rest = patterns.DIGITS.split(first.name[:_LONGEST_ROW], maxsplit=1)
        if not (rest and opening and has_own_name(first.name)) or first.bits == 1:
            continue
        alike = {
            index
            for index, field in enumerate(fields)
            if field.bits == first.bits and field.name.startswith(opening)
            if field.name.endswith(rest[0]) and len(field.name) <= len(first.name) + 1
        }
        if gap in alike:
            start = next((n + 1 for n in reversed(range(gap)) if n not in alike), 0)
            yield range(start, next(n for n in count(gap) if n not in alike))


def _follows_count(fields: Sequence[Field], index: int) -> bool:
    """Whether the last named field before this one is a count."""
    named = [field.name for field in fields[:index] if has_own_name(field.name)]
    return bool(named and patterns.COUNT_IN_NAME.fullmatch(named[-1][:_LONGEST_ROW]))


def _is_header(field: Field) -> bool:
    return role_of(field.name) in (Role.CODE, Role.VERSION) or bool(field.constant)


def _differ_in_constants(fields: Sequence[Field], run: range, period: int) -> bool:
    pairs = zip(fields[run.start : run.stop], fields[run.start + period : run.stop], strict=False)
    return any(a.constant and b.constant and a.constant.value != b.constant.value for a, b in pairs)


def _inner_lists(fields: Sequence[Field], group: range, series: Sequence[range]) -> Iterator[range]:
    """The lists within a group's items: runs of one name, and series inside of the first item."""
    keys = item_keys(fields)
    second = next((index for index in group[1:] if keys[index] == keys[group.start]), group.start)
    yield from {run for run in series if group.start < run.start and run.stop <= second}
    for _, same in groupby(group, keys.__getitem__):
        indexes = list(same)
        if 1 < len(indexes) < len(group) and has_own_name(fields[indexes[0]].name):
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
    own = context.own_description(index)
    opening = own[0].text[:_OPENING] if own else ""
    if patterns.OF_OCTETS.search(opening):
        return any(patterns.DESCRIBED_AS_LIST.search(each.text[:_OPENING]) for each in own[1:2])
    if patterns.MARKED_AS_LIST.search(label) and not patterns.MARKS_UNITS.search(label):
        return True
    if patterns.SIZE_OF_EACH.search(label):
        return True
    if field.description and patterns.SAID_TO_REPEAT.search(field.description.text):
        return True
    if field.bits is not None or field.encoding:
        return False
    name = (spellings(field.name) or [field.name])[0].strip("<>[]().* ")
    if patterns.NAMED_AS_LIST.search(name) and not patterns.ONE_THING.search(name):
        return True
    return bool(patterns.DESCRIBED_AS_LIST.search(opening))


def _item_before_dots(context: Context, fields: Sequence[Field], gap: int) -> range | None:
    """The item that dots repeat. They may also stand for more of one field, or for the rest."""
    last = fields[gap - 1]
    if not last.bits or not has_own_name(last.name):
        return None
    ends_figure = gap == len(fields) and context.evidence[-1].before_gap
    is_only_value = ends_figure and gap > 1 and is_length_of_whole(fields[gap - 2].name)
    is_bulk = patterns.BULK.search(last.name)
    if is_only_value and last.bits >= 8 and (not is_bulk or is_length(last.name)):
        return range(gap - 1, gap)
    if is_bulk:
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
    if gap == len(fields) and _is_bare_entry(fields):
        return range(gap)
    # Dots that end a figure repeat its last row, unless that is still a part of the header.
    row = range(_row_start(fields, gap - 1), gap)
    is_row = row.start and (width(fields, row) or 0) >= _ROW_BITS
    is_header = any(is_length_of_whole(fields[index].name) for index in row)
    return row if ends_figure and is_row and not is_header else None


def _is_bare_entry(fields: Sequence[Field]) -> bool:
    """Whether a figure is one entry of a list: a few rows of whole octets, with no header."""
    roles = {role_of(field.name) for field in fields}
    is_plain = all(f.bits and f.bits > 8 and not (f.constant and f.constant.value) for f in fields)
    # Dots under a wide field may only stand for more of it.
    is_short = 2 < len(fields) <= _LONGEST_ENTRY and (fields[-1].bits or 0) <= _ROW_BITS
    return is_plain and is_short and not roles & {Role.LENGTH, Role.VERSION}


def _row_start(fields: Sequence[Field], index: int) -> int:
    """The first field of the last row, if that is drawn in full, or else the field itself."""
    bits = 0
    for start in range(index, -1, -1):
        bits += fields[start].bits or _ROW_BITS
        if bits >= _ROW_BITS:
            is_row = bits == _ROW_BITS and (fields[start].offset or 0) % _ROW_BITS == 0
            return start if is_row and start else index
    return index
