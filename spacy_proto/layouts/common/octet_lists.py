"""Text that speaks of a bit table's fields by their octets: "octets p to (p+3)"."""

import re
from collections.abc import Hashable, Sequence

from .octets import Octets, Position, read_positions

_TERM = r"(?:\d{1,5}[a-z]?|[a-z]{1,2}\d{0,2})\b"
_POSITION = rf"""["']?\(?{_TERM}(?: ?\+ ?{_TERM}){{0,3}}\)?["']?"""
_RANGE = rf"{_POSITION}(?:(?: to (?:octet )?| ?[-–] ?){_POSITION})?"
_BETWEEN_RANGES = r"(?:,? (?:and/or|and|or) |, )(?:octets? )?"
OCTET_LIST = rf"[Oo]ctets? (?:from )?{_RANGE}(?:{_BETWEEN_RANGES}{_RANGE}){{0,8}}"
_MOST_FIELDS = 64  # in one range


class OctetIndex:
    """The fields of a table by the octets in which they start and end."""

    def __init__(self, places: Sequence[Octets | None]) -> None:
        known = [(index, octets) for index, octets in enumerate(places) if octets]
        self._starts = {_key(o.first): index for index, o in reversed(known) if o.first is not None}
        self._ends = {_key(o.last): index for index, o in known if o.last is not None}

    def fields_in(self, octet_list: str) -> list[range]:
        """A run for each range in a match of OCTET_LIST that starts and ends with a field."""
        runs = []
        for text in re.split(_BETWEEN_RANGES, octet_list.replace(" from ", " ")):
            octets = read_positions([text])
            if octets and octets.first is not None and octets.last is not None:
                first, last = (
                    self._starts.get(_key(octets.first)),
                    self._ends.get(_key(octets.last)),
                )
                if first is not None and last is not None and 0 <= last - first < _MOST_FIELDS:
                    runs.append(range(first, last + 1))
        return runs


def _key(position: Position) -> Hashable:
    return frozenset(term for term in position.items() if term[1])
