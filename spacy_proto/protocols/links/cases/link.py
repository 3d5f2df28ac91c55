"""Runs each way of finding cases, from the surest to the least sure."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...figures.structures import Structures
from ...names import one_line, unnumbered
from ..specification import Figure
from .bodies import add_body
from .code_lists import MOST_LISTS, CodeList, Listing, code_lists
from .drafts import Draft, Link
from .following import link_following
from .gather import gather
from .inner import make_inner_families
from .made_up import make_generals
from .redrawn import join_redrawn
from .repeating import MOST_GENERALS, link_repeating
from .rewrite import lend_names, make_case
from .second_header import add_second_headers
from .selected import split_arms
from .sides import link_sides
from .titles import own_words
from .undrawn import add_single_octets

_LONGEST_NAME = 60
_MOST_SIBLINGS = 60
_MORE_GENERALS = f"Cases were sought for only the first {MOST_GENERALS} general formats."
_MORE_LISTS = f"Types were sought in only the first {MOST_LISTS} lists of codes of a document."


def link_cases(
    figures: Sequence[Figure], structures: Structures, chosen: Figure | None = None
) -> tuple[list[Figure], list[str]]:
    """Rewrite the structures that are special cases. `chosen` is the first header, if it is known.

    Gives the figures again, in which two drawings of one format now have the same structure, and
    then one for each general structure that had to be made up. With them come notes on where the
    search stopped short.
    """
    drafts = gather(figures, structures, chosen)
    documents = dict.fromkeys(figure.specification for figure in figures)
    listed = [code_lists(document) for document in documents]
    lists = [each for own in listed for each in own[:MOST_LISTS]]
    same = join_redrawn(drafts)
    drafts = [x for x in drafts if x not in same and not split_arms(x, structures)]
    link_repeating(drafts, lists, is_last=False)
    # Now the cases of each section speak for their neighbours.
    link_repeating(drafts, lists, is_last=False)
    made = make_generals(drafts, structures)
    drafts = sorted([*made, *drafts], key=lambda draft: draft.order)
    has_more = link_repeating(drafts, lists, is_last=True)
    link_following(drafts, lists)
    link_sides(drafts)
    inner = make_inner_families(drafts, lists, structures)
    add_second_headers(drafts, structures)
    made, drafts = [*made, *inner], [*drafts, *inner]
    for general in filter(lambda draft: draft.cases, drafts):
        add_body(general)
        add_single_octets(general, lists, structures)
        _name_values(general, lists)
        _name_values_of_cases(general, lists)
    for draft in drafts:
        if draft.is_chosen and draft.link:
            lend_names(draft.link)
    for draft in drafts:
        if not draft.link:
            _rewrite_cases(draft, structures)
    kept = {old.figure: new.figure.structure for old, new in same.items()}
    for figure in kept:
        del structures[figure.structure.id]
    figures = [replace(x, structure=kept[x]) if x in kept else x for x in figures]
    notes = [_MORE_GENERALS] * has_more + [_MORE_LISTS] * any(own[MOST_LISTS:] for own in listed)
    return [*figures, *(draft.figure for draft in made)], notes


def _name_values(general: Draft, lists: Sequence[CodeList]) -> None:
    """Name the types that are listed, whether or not a figure draws them."""
    index = general.cases[0].key
    key = general.fields[index]
    key.values = dict(sorted((Listing(general, index, lists).names() | key.values).items()))


def _name_values_of_cases(general: Draft, lists: Sequence[CodeList]) -> None:
    """Where a case has one octet of its own, and its section one list, that names its values."""
    homes = Counter(id(x.home) for x in (general, *(link.case for link in general.cases)))
    for case in (link.case for link in general.cases if homes[id(link.case.home)] == 1):
        own = case.fields[len(general.head) :]
        if len(own) != 1 or own[0].bits != 8 or own[0].values or own[0].constant is not None:
            continue
        listed = [each for each in lists if each.heading is case.home]
        if len(listed) == 1 and own[0].type == "unsigned" and not own[0].measures:
            names = dict(reversed(listed[0].names))
            own[0].values = {value: names[value] for value in sorted(names) if value < 256}


def _rewrite_cases(general: Draft, structures: Structures) -> None:
    for link in general.cases:
        make_case(link, structures)
        structure = structures.pop(link.case.figure.structure.id)
        if name := _better_name(link):
            structure.id, structure.name = "", one_line(name, _LONGEST_NAME)
            structures.add(structure)
        structures[structure.id] = structure
        _rewrite_cases(link.case, structures)


def _better_name(link: Link) -> str | None:
    """A name for a case that has only the heading of a section with several."""
    case, ranges = link.case, link.codes[link.key].ranges
    homes = (x.case.home for x in link.general.cases[:_MOST_SIBLINGS] if x is not link)
    is_shared = not case.titles or (not case.has_own_title and any(x is case.home for x in homes))
    if not is_shared or case.home is None:
        return None
    listed = (
        link.general.fields[link.key].values.get(ranges[0][0]) if len(link.codes) == 1 else None
    )
    own = [x for fields in case.figure.structure.replaces.values() for x in fields]
    own = [field for field in own if not field.drawn_again]
    return listed or (unnumbered(own[0].name) if len(own) == 1 and own_words(own[0].name) else None)
