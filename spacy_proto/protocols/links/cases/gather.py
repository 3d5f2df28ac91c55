"""Makes a draft of each structure that may be a case or have some."""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import count, groupby, pairwise

from spacy_proto.layouts.common.names import name_key
from spacy_proto.layouts.field_roles import Role, has_own_name, is_length, role_of
from spacy_proto.model.protocol import PAYLOAD, Structure

from ...figures.structures import Structures
from ...names import give_ids, unnumbered
from ..specification import Figure
from . import patterns, shapes
from .drafts import Draft
from .rewrite import point_to
from .surroundings import surroundings

_MOST_CONSTANTS = 4  # a figure with more shows one message


def gather(figures: Sequence[Figure], structures: Structures, chosen: Figure | None) -> list[Draft]:
    drafts = []
    for specification, own in groupby(figures, lambda figure: figure.specification):
        for figure, around in zip(own, surroundings(specification), strict=True):
            draft = Draft(figure, around, is_chosen=figure is chosen)
            if draft.fields and draft.is_chosen:
                drafts += [draft, *_parts(draft, structures)]
            elif draft.fields and figure.layout.kind == "format":
                drafts += _stacked(draft, structures) or _with_parts(draft, structures)
    below = Counter(id(each) for draft in drafts for each in draft.around.headings[1:])
    # The odd numbers are for structures that are made up, which stand before their first case.
    for order, draft in zip(count(step=2), drafts):
        draft.order, draft.figures_below = order, below[id(draft.home)] * draft.around.is_first
        _forget_example_values(draft)
    return drafts


def _with_parts(draft: Draft, structures: Structures) -> list[Draft]:
    drawn = (n for n, field in enumerate(draft.fields) if field.constant and field.bits != 1)
    constants = sum(map(draft.draws_value, drawn))
    is_announced = any(patterns.EXAMPLE.search(x.text) for x in draft.around.before[-2:])
    is_example = constants > _MOST_CONSTANTS or (constants and is_announced and not draft.titles)
    return [] if is_example else [draft, *_parts(draft, structures)]


def _parts(draft: Draft, structures: Structures) -> Iterator[Draft]:
    for name in filter(None, (field.structure for field in draft.fields)):
        yield Draft(replace(draft.figure, structure=structures[name]), draft.around, is_part=True)


def _stacked(draft: Draft, structures: Structures) -> list[Draft]:
    """A structure for each item of a figure that draws several, each with its type and length."""
    fields = draft.fields
    starts = [
        index
        for index, (key, length) in enumerate(pairwise(fields))
        if key.constant is not None and (shapes.is_named_as_key(key) or not has_own_name(key.name))
        if (key.bits, length.bits) == (fields[0].bits, fields[1].bits) and (key.bits or 0) >= 8
        if is_length(length.name) or (role_of(length.name) is Role.LITERAL and length.constant)
    ]
    if len(starts) < 2 or starts[0] or any(b - a < 2 for a, b in pairwise(starts)):
        return []
    # An item with no value holds those after it.
    if not all(
        n + 2 not in starts and has_own_name(x.name) for n in starts for x in fields[n + 2 : n + 3]
    ):
        return []
    items, firsts = [], {x.name for start in starts for x in fields[start + 2 : start + 3]}
    for start, stop in pairwise([*starts, len(fields)]):
        own = deepcopy(fields[start:stop])
        if own[-1].is_variable and name_key(own[-1].name) == "type":
            del own[-1]  # it is the note under a box, and no box
        old = [field.id for field in own]
        for field in own:
            field.id = ""
        own[0].optional = own[1].optional = False
        give_ids(own)
        for field in own:
            point_to(field, {a: b.id for a, b in zip(old, own, strict=True)} | {PAYLOAD: PAYLOAD})
        name = unnumbered(own[2].name) if own[2:] and len(firsts) > 1 else draft.title
        structure = structures.add(
            Structure(id="", name=name, fields=own, at=draft.figure.structure.at)
        )
        layout = replace(draft.figure.layout, name=name, case_of=None)
        around = draft.around._replace(is_first=False, before=(), drawing=(), after=(), below=())
        items.append(Draft(Figure(draft.figure.specification, layout, structure), around))
    return items


def _forget_example_values(draft: Draft) -> None:
    """A format for many, such as "Lamp Options", has no one type, whatever its text mentions."""
    key = next((n for n, x in enumerate(draft.head) if shapes.is_named_as_key(x)), None)
    if key is None or draft.figures_below < 2 or not draft.is_for_many(key):
        return
    if not draft.draws_value(key):
        for index in (key, draft.length_near(key) or key):
            draft.fields[index].constant = None
