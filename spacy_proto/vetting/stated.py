"""The stance that a table's answer, or a list's heading, gives to words that take none themselves.

"Secure boot" is a claim in a list of features, and the opposite under "Not supported".
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal

from spacy_proto.model.document import PROSE_KINDS, Block

# "no-claim" leaves it to the matcher whether the text is a contradiction.
Stated = Literal["has", "lacks", "no-claim"] | None

IDENTIFIER = re.compile(r"\b(?:CR|EDR|HDR|NDR|SAR)[ -]?([1-7]\.\d\d?)\b")

_MET = r"(?:supported|fulfill?ed|met|implemented|compliant|available|provided)"
_YES = re.compile(rf"yes|[✓✔☑✅]|(?:fully )?{_MET}")
_DENIAL = re.compile(rf"[✗✘✕☐❌]|unsupported|non-compliant|not {_MET}")
_NO = re.compile(r"no|×")
_NO_ANSWER = re.compile(r"n/?a|not applicable|[-–—]")
_ASKS_FOR_SUPPORT = re.compile(rf"{_MET}|support|complian\w+|conform\w+")
_LIST_OF_LACKS = re.compile(
    rf"\b(?:not (?:yet |currently )?{_MET}|does not (?:support|provide|offer|implement)"
    r"|(?:unsupported|missing|planned) (?:security )?(?:features|functions))\b",
    re.IGNORECASE,
)
# Such a lead-in opens a list of steps or cases, not of features.
_CONDITION = re.compile(r"\b(?:if|when|unless|(?:for|in|on) the following)\b", re.IGNORECASE)


def stated_stances(blocks: Iterable[Block]) -> Iterator[tuple[Block, Stated]]:
    """For each block of prose."""
    lists_lacks = answers_support = False
    for block in blocks:
        text = block.text
        stated: Stated = None
        if block.kind == "row":
            # The readers join two cells with a colon, and more with bars.
            cells = text.split(" | ") if " | " in text else text.rsplit(": ", 1)
            answers = [cell.lower().strip(" .\ufe0f") for cell in cells[1:]]
            stated = _answer(answers, answers_support, bool(IDENTIFIER.search(text)))
            answers_support |= any(map(_ASKS_FOR_SUPPORT.fullmatch, answers))
        elif block.kind == "bullet":
            stated = "lacks" if lists_lacks else None
        if block.kind != "row":
            answers_support = False
        if block.kind != "bullet":
            leads = block.kind == "heading" or text.endswith(":")
            lists_lacks = leads and bool(
                _LIST_OF_LACKS.search(text) and not _CONDITION.search(text)
            )
        if block.kind in PROSE_KINDS:
            yield block, stated


def _answer(answers: list[str], answers_support: bool, names_requirement: bool) -> Stated:
    """A bare "No" may be a default, or say that a setting is optional."""
    if any(map(_YES.fullmatch, answers)):
        return "has" if names_requirement else None
    if any(map(_DENIAL.fullmatch, answers)):
        return "lacks"
    if any(map(_NO.fullmatch, answers)):
        return "lacks" if answers_support or names_requirement else "no-claim"
    return "no-claim" if answers and _NO_ANSWER.fullmatch(answers[-1]) else None
