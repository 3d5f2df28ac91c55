"""Clauses that each explain one field, as the radio network's user plane protocols have them."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile

from spacy_proto.model.document import Block
from spacy_proto.text.sizes import SIZE, bits_in

from ..common.names import name_key, spellings
from ..common.placed import Passage

_MOST_BLOCKS = 8
_NUMBER = re.compile(r"[A-Z]?[\d.]+[A-Za-z]? ")
_OPENING = re.compile(r"Description ?:")
_STATED_SIZE = re.compile(rf"(?i)Field length ?: ?({SIZE})\.?$")


class FieldClauses:
    """A heading that is a field's name, over "Description:", "Value range:", "Field length:"."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self._by_name: dict[str, list[Passage]] = defaultdict(list)
        for index, heading in enumerate(blocks):
            if heading.kind != "heading":
                continue
            following = blocks[index + 1 : index + 1 + _MOST_BLOCKS]
            body = list(takewhile(lambda block: block.kind in ("paragraph", "bullet"), following))
            if body and _OPENING.match(body[0].text):
                passage = Passage(" ".join(block.text for block in body), body[0].lines[0])
                number = _NUMBER.match(heading.text)
                for name in spellings(heading.text[number.end() if number else 0 :]):
                    self._by_name[name_key(name)].append(passage)

    def describe(self, name: str, position: int) -> Passage | None:
        """The first such clause after the field's cell."""
        for spelling in spellings(name):
            passages = self._by_name.get(name_key(spelling), [])
            index = bisect_left(passages, position, key=lambda passage: passage.first.start)
            if index < len(passages):
                return passages[index]
        return None


def stated_bits(passage: Passage | None) -> int | None:
    stated = _STATED_SIZE.search(passage.text) if passage else None
    return bits_in(stated[1]) if stated else None
