"""Which fields repeat together: one item of each list that takes several boxes."""

from collections.abc import Sequence

from spacy_proto.model.layout import Field, Group

from ..context import Context
from . import patterns
from .repeats import item_keys, repeated_groups


def read_groups(context: Context, fields: Sequence[Field]) -> tuple[Group, ...]:
    """The groups in order, each outer one before those within its item."""
    runs = {run for run in repeated_groups(context, fields) if len(run) > 1}
    runs = {run for run in runs if not _is_pair_of_digits([fields[index] for index in run])}
    keys = item_keys(fields)
    copies: set[int] = set()
    groups = []
    # Inner lists come first, since an outer item holds only one item of each.
    for run in sorted(runs, key=lambda run: (len(run), run.start)):
        if all(fields[index].repeats for index in run):
            boxes = [index for index in run if index not in copies]
            size = _item_size([keys[index] for index in boxes])
            copies.update(boxes[size:])
            groups.append(Group(item=tuple(boxes[:size]), drawn=tuple(run)))
    kept = (group for group in groups if group.item and group.item[0] not in copies)
    return tuple(sorted(kept, key=lambda group: (group.drawn[0], -len(group.drawn))))


def _is_pair_of_digits(fields: Sequence[Field]) -> bool:
    """ "Digit 2 | Digit 1" in one octet are parts of a value, and no list within a list's item."""
    return len(fields) == 2 and all(x.bits == 4 and patterns.SIGN.search(x.name) for x in fields)


def _item_size(keys: Sequence[str]) -> int:
    """The boxes after which the names start again. The last item may be drawn in part."""
    again = [size for size in range(1, len(keys)) if keys[size] == keys[0]]
    whole = (size for size in again if keys[size:] == keys[:-size])
    return next(whole, again[0] if again else len(keys))
