"""Settles a general structure's cases, so that no two are read on the same values."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from spacy_proto.model.protocol import equal_to

from . import patterns, shapes
from .codes import drawn_codes, stated_codes
from .drafts import Codes, Draft, Link

_FIELDS_ALIKE = 5
_WIDEST_LISTED = 64  # values of a range that are counted one by one
_BY_LENGTH = "Several figures have its type: it is taken to be told from them by its length."


def adopt(general: Draft, links: Iterable[Link]) -> None:
    """Add the cases that fit. Those of a section mostly clash if they are another family."""
    links = sorted(links, key=lambda link: link.case.order)
    _add_second_keys(general, links)
    chapters: dict[object, list[Link]] = {}
    for link in links:
        chapters.setdefault(link.case.chapter, []).append(link)
    for run in sorted(chapters.values(), key=lambda run: -round(max(x.score for x in run))):
        is_refused = is_other_family(run, general.cases)
        for link in sorted(run, key=_precedence):
            if is_refused:
                link.case.refused_by.add(general)
            else:
                _add(link)


def main_key(general: Draft, links: Sequence[Link]) -> int:
    """The field that has the most values among the cases; of equals, the first."""
    if general.cases:
        return general.cases[0].key
    values = {(key, tuple(codes.ranges)) for x in links for key, codes in x.codes.items()}
    return Counter(key for key, _ in sorted(values)).most_common(1)[0][0]


def _precedence(link: Link) -> tuple[bool, bool, bool]:
    is_range = any(high - low > _WIDEST_LISTED for low, high in link.codes[link.key].ranges)
    is_of_kind = link.general.kind in link.case.own_kinds or not link.case.is_formal
    return not link.case.is_chosen, is_range, not is_of_kind


def is_other_family(run: Sequence[Link], known: Sequence[Link]) -> bool:
    """Whether half of the figures have a type that a figure with another name has."""
    taken = {_values(link): link.case for link in known}
    rivals = [(link.case, taken.get(_values(link))) for link in run]
    clashes = sum(bool(rival and not _is_same(case, rival)) for case, rival in rivals)
    return 2 * clashes >= len(run) > 1


def _is_same(first: Draft, second: Draft) -> bool:
    names = [[field.name for field in each.fields[:_FIELDS_ALIKE]] for each in (first, second)]
    return bool(first.words & second.words) or (names[0] == names[1] and len(names[0]) > 3)


def _values(link: Link) -> tuple[tuple[int, int], ...]:
    return tuple(codes.ranges[0] for codes in link.codes.values())


def _add_second_keys(general: Draft, links: Sequence[Link]) -> None:
    """Test a further field too, if it is a subtype or tells figures of one type apart."""
    links = [link for link in links if not link.follows]
    for index, field in enumerate(general.head[: len(general.spans)]):
        if not shapes.may_be_key(field) or field.constant is not None:
            continue
        found = {x: codes for x in links if index not in x.codes and (codes := _second(x, index))}
        pairs = sorted({(_values(link), codes.ranges[0]) for link, codes in found.items()})
        tells_apart = any(len(list(same)) > 1 for _, same in groupby(pairs, lambda x: x[0]))
        if tells_apart or patterns.SUBTYPE.search(field.name):
            for link, codes in found.items():
                link.codes[index] = codes


def _second(link: Link, index: int) -> Codes | None:
    case, general = link.case, link.general
    if general.spans[index] not in case.spans:
        return None
    ours = case.spans.index(general.spans[index])
    if not shapes.means_the_same(general.fields[index], case.fields[ours]):
        return None
    if not shapes.is_named_as_key(general.fields[index]):
        return None
    return drawn_codes(case, ours) or stated_codes(case, general.fields[index], general)


def _add(link: Link) -> None:
    """Add a case on those of its values that are still free, or else on its length."""
    general, key = link.general, link.key
    if link.case.link or general.descends_from(link.case):
        return
    rivals = [
        other
        for other in general.cases
        if other.codes.keys() == link.codes.keys()
        and all(codes.overlap(other.codes[n]) for n, codes in link.codes.items())
    ]
    if rivals and not _tell_by_length(link, rivals[0]):
        # Where the main type is the same, the last key has the difference.
        key = list(link.codes)[-1]
        taken = [each for other in rivals for each in other.codes[key].ranges]
        if not (free := _without(link.codes[key].ranges, taken)):
            link.case.is_duplicate = True
            return
        link.codes[key] = link.codes[key]._replace(ranges=free)
    link.case.link = link
    general.cases.append(link)
    general.chapters.add(link.case.chapter)


def _without(
    ranges: list[tuple[int, int]], taken: Iterable[tuple[int, int]]
) -> list[tuple[int, int]]:
    for first, last in taken:
        parts = (x for a, b in ranges for x in ((a, min(b, first - 1)), (max(a, last + 1), b)))
        ranges = [(low, high) for low, high in parts if low <= high]
    return ranges


def _tell_by_length(link: Link, rival: Link) -> bool:
    """Key a figure on the length too, if its section draws the same type in another size."""
    general, case = link.general, link.case
    bits, other_bits = shapes.size(case.fields), shapes.size(rival.case.fields)
    index = general.length_near(link.key)
    if not bits or not other_bits or bits == other_bits or case.home is not rival.case.home:
        return False
    if index is None or not (measure := general.fields[index].measures):
        return False
    ids = [field.id for field in general.head]
    skipped = shapes.size(
        general.head[: ids.index(measure.first) if measure.first in ids else None]
    )
    header = shapes.size(general.head) if link.follows else 0
    if skipped is None or header is None or not shapes.is_number(general.fields[index]):
        return False
    value, rest = divmod(header + bits - skipped - measure.added_bits, measure.unit_bits)
    if rest or not 0 <= value < 1 << (shapes.width(general.fields[index]) or 0):
        return False
    link.codes[index] = Codes(equal_to(value), case.figure.structure.at, _BY_LENGTH)
    return all(other.codes != link.codes for other in general.cases)
