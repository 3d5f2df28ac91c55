"""Names a box that holds only a value, after the general format that the figure is a case of."""

import re
from collections.abc import Sequence

from spacy_proto.model.layout import Field, Layout

from ..comments import plain
from ..plan import Message

_VALUE = re.compile(r"(?i)0x[0-9a-f]+|[0-9 ]*[1-9][0-9 ]*(?: or [0-9]+)?")
_LONGEST_LABEL = 80


def borrow_labels(message: Message, earlier: Sequence[Layout]) -> None:
    fields = message.layout.fields
    for index, member in enumerate(message.members):
        if not _VALUE.fullmatch(member.label) or member.bits == 1:
            continue
        general = (each for each in reversed(earlier) if _names_it(each.fields, fields, index))
        if found := next(general, None):
            named = found.fields[index]
            member.label = plain(named.name, _LONGEST_LABEL)
            member.category = named.category or member.category


def _names_it(general: Sequence[Field], ours: Sequence[Field], index: int) -> bool:
    """Both open alike, up to the field after this one, but for the values that stand for names."""
    stop = index + 2
    if min(len(general), len(ours)) < stop or not general[index].name[:1].isalpha():
        return False
    pairs = list(zip(general[:stop], ours[:stop], strict=True))
    named = [(theirs, own) for theirs, own in pairs if not _VALUE.fullmatch(own.name)]
    return (
        all(theirs.bits == own.bits for theirs, own in pairs)
        and all(theirs.name == own.name for theirs, own in named)
        and bool(named)
        and not general[index].constant
    )
