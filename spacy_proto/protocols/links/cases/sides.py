"""Links two headers, such as a request's and a response's, that a flag's named values pick."""

from collections.abc import Sequence
from itertools import pairwise

from spacy_proto.model.protocol import ProtocolField, equal_to

from .drafts import Codes, Draft, Link
from .families import adopt
from .titles import own_words

_BY_TITLE = "It is taken to apply where the flag has the value that its title names."


def link_sides(drafts: Sequence[Draft]) -> None:
    """Make the second a case of the first, whose other cases then test the flag too."""
    for pair in pairwise(draft for draft in drafts if not (draft.link or draft.is_part)):
        general, case = pair[::-1] if pair[1].is_chosen else pair
        if (
            general.link
            or case.link
            or general.figure.specification is not case.figure.specification
        ):
            continue
        for index, (flag, twin) in enumerate(zip(general.head, case.head, strict=False)):
            if (flag.name, flag.bits) != (twin.name, twin.bits):
                break
            ours, theirs = _side(general, flag), _side(case, flag)
            if ours and theirs and not ours.overlap(theirs):
                for link in general.cases:
                    link.codes.setdefault(index, ours)
                flag.constant = None
                adopt(general, [Link(case, general, {index: theirs})])
                break


def _side(draft: Draft, flag: ProtocolField) -> Codes | None:
    names = {value: set(own_words(name)) for value, name in flag.values.items() if flag.bits == 1}
    named = [value for value, words in names.items() if words and words <= draft.words]
    return Codes(equal_to(*named), flag.at, _BY_TITLE) if len(named) == 1 else None
