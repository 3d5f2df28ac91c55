"""Warnings of formats in notations that are recognised, but not read."""

import re
from collections.abc import Sequence, Set

from spacy_proto.model.results import DocWarning

from .common.sheet import SheetLine

_LONGEST_LINE = 200
_STRUCT_LINES = 30

# One of these is in every match of _DIAMETER, _ASN1 and _ONLY_XDR.
_HINTS = (":=", "-TYPE", "union", "<>")
_DIAMETER = re.compile(r"(?i)::?= ?< ?(?:Diameter|AVP)[- ]Header\b")
# An object identifier is a value, and gives no format.
_ASN1 = re.compile(
    r"[A-Za-z][\w-]* ?(?:\{[^{}]*\} ?)?::= ?(?:\[[\w ]+\] ?)?(?:(?:IM|EX)PLICIT )?"
    r"(?:SEQUENCE|SET|CHOICE|ENUMERATED|INTEGER|BOOLEAN|(?:BIT|OCTET) STRING|TEXTUAL-CONVENTION"
    r"|(?:IA5|UTF8|Printable|Visible)String)\b"
    r"|[a-z][\w-]* (?:OBJECT-TYPE (?:SYNTAX|--)|(?:NOTIFICATION|TRAP)-TYPE [A-Z]{4})"
)
_ONLY_XDR = re.compile(r"union \w+ switch ?\(|(?:typedef )?(?:unsigned )?\w+ \w+ ?<> ?;")
_XDR_OR_C = re.compile(
    r"(?:struct|enum) \w+ ?\{|typedef (?!char|short|u_)(?:unsigned )?\w+ \w+ ?[<\[;]"
    r"|(?:opaque|string) \w+ ?<\w+> ?;"
)
_ONLY_C = re.compile(r"(?:unsigned |const )?(?:char|short|u_\w+|size_t)\b|void \*|[\w ]+: ?\d+;")
_SSH_ITEM = re.compile(
    r"(?:byte(?: ?\[\w+\])?|boolean|uint32|uint64|string|mpint|name-list) [\w\"'][^;]*$"
)


def find_unread(sheet: Sequence[SheetLine], read: Set[int]) -> list[DocWarning]:
    """One warning for each notation and section. `read` has the lines of other notations."""
    whole = "\n".join(line.text for line in sheet)
    names_xdr = "XDR" in whole or "External Data Representation" in whole
    names_ssh = "SSH" in whole or "Secure Shell" in whole
    if not (names_xdr or names_ssh or any(hint in whole for hint in _HINTS)):
        return []
    texts = [" ".join(line.text[:_LONGEST_LINE].split()).lstrip("/ ") for line in sheet]
    warnings: dict[tuple[str, str | None], DocWarning] = {}
    for index, line in enumerate(sheet):
        if index in read or not texts[index]:
            continue
        # The word that gives a definition away is often on its second line.
        text = " ".join(texts[index : index + 2])
        if (found := _DIAMETER.search(text)) and found.start() < len(texts[index]):
            notation = "Diameter command grammar"
        elif _ASN1.match(text):
            notation = "ASN.1"
        elif _ONLY_XDR.match(text) or (names_xdr and _XDR_OR_C.match(text) and _no_c(texts, index)):
            notation = "XDR"
        elif names_ssh and _opens_ssh_list(sheet, texts, index):
            notation = "SSH type-and-name lists"
        else:
            continue
        if (notation, line.section) not in warnings:
            place = f"Section {line.section}" if line.section else "The document"
            message = f"{place} gives formats in {notation}, a notation that is not read."
            warning = DocWarning("unread-notation", message, line.source.page, line.source.number)
            warnings[notation, line.section] = warning
    return list(warnings.values())


def _no_c(texts: Sequence[str], first: int) -> bool:
    for text in texts[first : first + _STRUCT_LINES]:
        if _ONLY_C.match(text):
            return False
        if "}" in text:
            break
    return True


def _opens_ssh_list(sheet: Sequence[SheetLine], texts: Sequence[str], index: int) -> bool:
    """A message number, or two items in a column: a line of prose may start with a type too."""
    if not _SSH_ITEM.match(texts[index]):
        return False
    if re.fullmatch(r"byte SSH2?_[A-Z_\d]+", texts[index]):
        return True
    line = sheet[index]
    return (
        index + 1 < len(sheet)
        and bool(_SSH_ITEM.match(texts[index + 1]))
        and sheet[index + 1].indent == line.indent
        and (line.after_gap or bool(re.match(r"\S+  ", line.text.lstrip())))
    )
