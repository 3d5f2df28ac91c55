"""Which field says how many items a list has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_proto.layouts.common.names import split_index
from spacy_proto.layouts.field_roles import has_own_name, is_length
from spacy_proto.model.document import Line
from spacy_proto.model.layout import Count, Field
from spacy_proto.text.patterns import WORD

from ..context import Context
from ..field_names import (
    MOST_FIELDS,
    SURE,
    bare_name,
    field_meant,
    name_forms,
    singular,
)
from . import patterns
from .repeats import repeated_groups

_WIDEST_COUNT = 32
_SENTENCES = 2
_LONGEST_NAME = 80


def read_counts(context: Context, fields: Sequence[Field]) -> list[Field]:
    """Set `count_from` on the fields of each list whose items an earlier field counts."""
    counted = list(fields)
    if len(fields) > MOST_FIELDS:
        return counted
    groups = repeated_groups(context, fields)
    for index, field in enumerate(fields):
        for items, source, is_here in _things_counted(context, field, index):
            run = _counted_run(items, fields, index, groups, is_here)
            if not run:
                continue
            count = Count(field=field.name, index=index, page=source.page, line=source.number)
            for item in run:
                outer = counted[item].count_from
                # A count that is itself counted belongs to an inner list, and is the nearer one.
                is_inner = outer == counted[index].count_from and not fields[item].count_from
                if not outer or is_inner:
                    counted[item] = replace(fields[item], count_from=count, repeats=True)
            break
    return _with_lone_counts(context, counted, groups)


def _with_lone_counts(
    context: Context, fields: list[Field], groups: Sequence[range]
) -> list[Field]:
    """Give a list that has no count the one unused count since the list before it."""
    used = {field.count_from.index for field in fields if field.count_from}
    start = 0
    for group in (each for each in groups if each.start >= start):
        first = fields[group.start]
        free = [
            n for n in range(start, group.start) if n not in used and _may_count(fields[n], first)
        ]
        # After "Lamp 1", the list is a part of that item, and not what is counted.
        is_inner = any(split_index(each.name)[1] for each in fields[start : group.start])
        if len(free) == 1 and not (first.count_from or is_inner):
            field = fields[free[0]]
            cell = context.evidence[free[0]].cell
            count = Count(field=field.name, index=free[0], page=cell.page, line=cell.number)
            for item in (n for n in group if not fields[n].count_from):
                fields[item] = replace(fields[item], count_from=count)
        start = group.stop
    return fields


def _may_count(field: Field, item: Field) -> bool:
    """Whether its name is that of a count of such items: "Num Addrs", or "LC" before "Lamp 1"."""
    if not 1 < (field.bits or 0) <= _WIDEST_COUNT or field.constant or is_length(field.name):
        return False
    text = field.description.text if field.description else "count"
    if field.name == f"{item.name[:1].upper()}C":
        return "count" in text.lower()
    in_name = patterns.COUNT_IN_NAME.fullmatch(field.name[:_LONGEST_NAME])
    if not in_name or patterns.COUNTED_UNITS.search(field.name) or patterns.COMPUTED.search(text):
        return False
    nouns = singular(in_name[1] or in_name[2]).lower().split()[-1:]
    return any(word.startswith(noun) for noun in nouns for word in item.name.lower().split())


def _things_counted(context: Context, field: Field, index: int) -> Iterator[tuple[str, Line, bool]]:
    """What a field is said to count, where, and whether those things are said to be here."""
    if not field.bits or field.bits > _WIDEST_COUNT:
        return
    source = context.evidence[index].cell
    for sentence in context.own_description(index)[:_SENTENCES]:
        text = sentence.text[:400]
        for found in patterns.COUNT_IN_TEXT.finditer(text):
            if patterns.COUNTED_UNITS.search(found[1]) or patterns.COMPUTED.search(text):
                return
            if not patterns.NOT_A_COUNT.search(text[: found.start()]) and not is_length(field.name):
                source = sentence.line
                is_here = bool(patterns.SAYS_HERE.search(text, found.end(1)))
                yield bare_name(found[1]), source, is_here
                yield patterns.KIND_OF_ITEM.sub("", bare_name(found[1])), source, is_here
                if holder := patterns.IN_FIELD.search(text, found.end(1)):
                    yield holder[1], source, True
    for form in name_forms(field.name)[:2]:
        in_name = patterns.COUNT_IN_NAME.fullmatch(form)
        if in_name and not patterns.COUNTED_UNITS.search(form):
            yield in_name[1] or in_name[2], source, False


def _counted_run(
    items: str, fields: Sequence[Field], index: int, groups: Sequence[range], is_here: bool
) -> range | None:
    """The list after the count at `index` that holds the `items`, such as "sources"."""
    later = [group for group in groups if group.start > index]
    in_lists = sorted({i for group in later for i in group})
    target = field_meant(items, fields, in_lists)
    if target is None:
        starts = {group.start for group in later}
        heads = [i for i in in_lists if i in starts or split_index(fields[i].name)[1]]
        target = _sharing_words(items, fields, heads)
    if target is not None:
        return next(group for group in later if target in group)
    target = field_meant(items, fields, range(index + 1, len(fields)), SURE)
    if target is not None:
        # A single box is a list only if the things counted are in this very message.
        is_next = target == index + 1 and not fields[target].bits
        is_single = not fields[target].repeats and not split_index(fields[target].name)[1]
        return range(target, target + 1) if is_single and (is_here or is_next) else None
    if not later:
        return None
    # The text may have another word for the items than the figure.
    first = later[0]
    is_next = all(not has_own_name(field.name) for field in fields[index + 1 : first.start])
    if len(first) > 1 and patterns.ITEM_WORD.search(singular(items)) and (is_here or is_next):
        return first
    is_plural = singular(items) != items
    return first if is_next and is_plural and patterns.NUMBER_OF.match(fields[index].name) else None


def _sharing_words(items: str, fields: Sequence[Field], among: Sequence[int]) -> int | None:
    """The list whose name has the noun and most words: "Source Address [1]" for "sources"."""
    noun = singular(items).lower().rpartition(" ")[2]
    words = {index: set(WORD.findall(singular(fields[index].name).lower())) for index in among}
    has_noun = [index for index in among if noun in words[index] and noun != "field"]
    wanted = set(WORD.findall(items.lower()))
    return max(has_noun, key=lambda index: len(wanted & words[index]), default=None)
