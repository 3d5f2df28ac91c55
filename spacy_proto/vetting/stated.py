"""Reads whether a product has a feature from a table's answer or from a list's lead-in.

"Secure boot" is a claim in a list of features, and the opposite under "Not supported".
"""

from collections.abc import Iterable, Iterator
from typing import Literal

from spacy_proto.model.document import PROSE_KINDS, Block

from . import patterns

# "no-claim" leaves it to the matcher whether the text is a contradiction.
StatedStance = Literal["has", "lacks", "no-claim"] | None


def stated_stances(blocks: Iterable[Block]) -> Iterator[tuple[Block, StatedStance]]:
    """Yield each block of prose with the stance that its cells or its lead-in state."""
    in_list_of_lacks = in_support_table = False
    for block in blocks:
        text = block.text
        stated: StatedStance = None
        if block.kind == "row":
            # The readers join two cells with a colon, and more with bars.
            cells = text.split(" | ") if " | " in text else text.rsplit(": ", 1)
            answers = [cell.lower().strip(" .\ufe0f") for cell in cells[1:]]
            names_requirement = bool(patterns.IEC_REQUIREMENT.search(text))
            stated = _row_stance(answers, in_support_table, names_requirement)
            in_support_table |= any(map(patterns.SUPPORT_HEADER.fullmatch, answers))
        else:
            in_support_table = False
        if block.kind == "bullet":
            stated = "lacks" if in_list_of_lacks else None
        else:
            # A lead-in with a condition opens a list of steps or cases, not of features.
            in_list_of_lacks = (block.kind == "heading" or text.endswith(":")) and bool(
                patterns.LIST_OF_LACKS.search(text) and not patterns.CONDITION.search(text)
            )
        if block.kind in PROSE_KINDS:
            yield block, stated


def _row_stance(cells: list[str], in_support_table: bool, names_requirement: bool) -> StatedStance:
    """Read a row's answer. A bare "No" may be a default, or say that a setting is optional."""
    if any(map(patterns.YES.fullmatch, cells)):
        return "has" if names_requirement else None
    if any(map(patterns.DENIAL.fullmatch, cells)):
        return "lacks"
    if any(map(patterns.BARE_NO.fullmatch, cells)):
        return "lacks" if in_support_table or names_requirement else "no-claim"
    return "no-claim" if cells and patterns.NO_ANSWER.fullmatch(cells[-1]) else None
