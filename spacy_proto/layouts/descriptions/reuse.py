"""Explains a field that has no entry by that of the same field in an earlier figure."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ..common.names import is_distinctive_name, name_key
from ..common.placed import Passage
from ..field_roles import has_own_name
from . import patterns
from .positions import states_other_width

_OPENING = 240
_REMEMBERED = 20
_FEWEST_SHARED = 3

_Figure = Sequence[tuple[str, int | None]]  # each field's name and width


class EarlierEntries:
    """The entries of the figures so far, each with its field's width and its figure."""

    def __init__(self) -> None:
        self._known: dict[str, list[tuple[Passage, int | None, _Figure]]] = defaultdict(list)

    def add(self, name: str, bits: int | None, figure: _Figure, passage: Passage) -> None:
        if len(name) == 1 and not re.search(rf"\b{re.escape(name)}\b", passage.text):
            return  # A guess from an initial is too weak to hand on.
        if name[:1].isalpha() and len(known := self._known[name_key(name)]) < _REMEMBERED:
            known.append((passage, bits, figure))

    def find(self, name: str, bits: int | None, figure: _Figure) -> Passage | None:
        """The nearest entry of this name and width, if the name is rare or the figures alike."""
        if patterns.TELLS_MESSAGES_APART.search(name):
            return None
        is_rare = is_distinctive_name(name) and not patterns.VARYING_NAME.search(name)
        for passage, its_bits, earlier in reversed(self._known.get(name_key(name), ())):
            fits = its_bits == bits and not states_other_width(passage.text, bits)
            if fits and (is_rare or _are_alike(figure, earlier)):
                return passage
        return None


def is_reusable(name: str, passage: Passage) -> bool:
    """Whether an entry may serve another figure too. "Type: 5" is true of one message only."""
    return has_own_name(name) and not patterns.OWN_VALUE.search(passage.text, 0, _OPENING)


def _are_alike(*pair: _Figure) -> bool:
    ours, theirs = ({(name_key(n), bits) for n, bits in each if has_own_name(n)} for each in pair)
    shared = len(ours & theirs)
    return shared >= _FEWEST_SHARED and 2 * shared > min(len(ours), len(theirs))
