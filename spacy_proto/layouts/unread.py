"""Warnings of formats in notations that are recognised, but not read."""

from collections.abc import Sequence, Set

from spacy_proto.model.results import DocWarning

from . import notation_patterns as patterns
from .common.sheet import SheetLine

_LONGEST_LINE = 200
_STRUCT_LINES = 30


def find_unread(sheet: Sequence[SheetLine], read: Set[int]) -> list[DocWarning]:
    """One warning for each notation and section. `read` has the lines of other notations."""
    whole = "\n".join(line.text for line in sheet)
    names_xdr = "XDR" in whole or "External Data Representation" in whole
    names_ssh = "SSH" in whole or "Secure Shell" in whole
    if not (names_xdr or names_ssh or any(hint in whole for hint in patterns.HINTS)):
        return []
    texts = [" ".join(line.text[:_LONGEST_LINE].split()).lstrip("/ ") for line in sheet]
    warnings: dict[tuple[str, str | None], DocWarning] = {}
    for index, line in enumerate(sheet):
        if index in read or not texts[index]:
            continue
        # The word that gives a definition away is often on its second line.
        text = " ".join(texts[index : index + 2])
        if (found := patterns.DIAMETER.search(text)) and found.start() < len(texts[index]):
            notation = "Diameter command grammar"
        elif patterns.ASN1.match(text):
            notation = "ASN.1"
        elif drawing := patterns.DRAWING_SOURCE.search(texts[index]):
            notation = f"the language of {drawing.lastgroup}"
        elif patterns.ONLY_XDR.match(text) or (names_xdr and _opens_xdr(text, texts, index)):
            notation = "XDR"
        elif names_ssh and _opens_ssh_list(sheet, texts, index):
            notation = "SSH type-and-name lists"
        else:
            continue
        if (notation, line.section) not in warnings:
            place = f"Section {line.section}" if line.section else "The document"
            message = f"{place} gives formats in {notation}, a notation that is not read."
            warnings[notation, line.section] = line.warning("unread-notation", message)
    return list(warnings.values())


def _opens_xdr(opening: str, texts: Sequence[str], first: int) -> bool:
    """Whether a definition that may be XDR or C has nothing in it that only C has."""
    if not patterns.XDR_OR_C.match(opening):
        return False
    for text in texts[first : first + _STRUCT_LINES]:
        if patterns.ONLY_C.match(text):
            return False
        if "}" in text:
            break
    return True


def _opens_ssh_list(sheet: Sequence[SheetLine], texts: Sequence[str], index: int) -> bool:
    """Whether a line has a message number, or heads a column. Prose may open with a type too."""
    if not patterns.SSH_ITEM.match(texts[index]):
        return False
    if patterns.SSH_MESSAGE_NUMBER.fullmatch(texts[index]):
        return True
    line = sheet[index]
    return (
        index + 1 < len(sheet)
        and bool(patterns.SSH_ITEM.match(texts[index + 1]))
        and sheet[index + 1].indent == line.indent
        and (line.after_gap or bool(patterns.TWO_COLUMNS.match(line.text.lstrip())))
    )
