"""Runs each way of finding cases, from the surest to the least sure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby

from ...figures.structures import Structures
from ..specification import Figure
from .code_lists import CodeList, Listing, code_lists
from .drafts import Draft
from .following import link_following
from .made_up import make_generals
from .redrawn import join_redrawn
from .repeating import link_repeating
from .rewrite import add_body, make_case
from .surroundings import surroundings


def link_cases(
    figures: Sequence[Figure], structures: Structures, chosen: Figure | None = None
) -> list[Figure]:
    """Rewrite the structures that are special cases. `chosen` is the first header, if it is known.

    Gives the figures again, in which two drawings of one format now have the same structure, and
    then one for each general structure that had to be made up.
    """
    drafts = list(_drafts(figures, structures, chosen))
    documents = dict.fromkeys(figure.specification for figure in figures)
    lists = [each for document in documents for each in code_lists(document)]
    same = join_redrawn(drafts)
    drafts = [draft for draft in drafts if draft not in same]
    link_repeating(drafts, drafts, lists, is_last=False)
    # Now the cases of each section speak for their neighbours.
    link_repeating(drafts, [draft for draft in drafts if draft.cases], lists, is_last=False)
    made = make_generals(drafts, structures)
    drafts = sorted([*made, *drafts], key=lambda draft: draft.order)
    link_repeating(drafts, drafts, lists, is_last=True)
    link_following(drafts, lists)
    for general in filter(lambda draft: draft.cases, drafts):
        _name_values(general, lists)
        add_body(general)
    for draft in drafts:
        if not draft.link:
            _rewrite_cases(draft, structures)
    kept = {old.figure: new.figure.structure for old, new in same.items()}
    for figure in kept:
        del structures[figure.structure.id]
    figures = [replace(x, structure=kept[x]) if x in kept else x for x in figures]
    return [*figures, *(draft.figure for draft in made)]


def _drafts(
    figures: Sequence[Figure], structures: Structures, chosen: Figure | None
) -> Iterator[Draft]:
    orders = count(step=2)  # a structure that is made up stands before its first case
    for specification, own in groupby(figures, lambda figure: figure.specification):
        for figure, around in zip(own, surroundings(specification), strict=True):
            draft = Draft(figure, around, next(orders), is_chosen=figure is chosen)
            if not draft.fields or (figure.layout.kind != "format" and figure is not chosen):
                continue
            yield draft
            for name in filter(None, (field.structure for field in draft.fields)):
                part = replace(figure, structure=structures[name])
                yield Draft(part, around, next(orders), is_part=True)


def _name_values(general: Draft, lists: Sequence[CodeList]) -> None:
    """Name the types that are listed, whether or not a figure draws them."""
    index = general.cases[0].key
    key = general.fields[index]
    key.values = dict(sorted((Listing(general, index, lists).names() | key.values).items()))


def _rewrite_cases(general: Draft, structures: Structures) -> None:
    for link in general.cases:
        make_case(link, structures)
        _rewrite_cases(link.case, structures)
