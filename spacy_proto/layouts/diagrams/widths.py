"""Settling the widths of fields between their drawing and their descriptions."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from ..common.names import name_key, without_index
from ..common.placed import Passage
from ..field_roles import holds_a_size, is_padding
from .drawn import DrawnField
from .labels import names_a_half
from .mending import mend_slips
from .stated import Statement, stated_size

Described = tuple[DrawnField, Passage | None]

_SAYS_VARIABLE = re.compile(
    r"(?i)\bvariable[- ](?:length|size|number)|\b(?:length|size)(?: [\w()]+){0,4} (?:is variable"
    r"|varies|depends|is determined|(?:is )?(?:given|specified|indicated) (?:by|in))"
    r"|\b(?:algorithm|type|family)[- ]dependent\b|\bIPv4 or (?:an )?IPv6 (?:address|prefix)\b"
)
_SAYS_OPTIONAL = re.compile(r"(?i)[^.:]{0,60}\([^()]*\boptional\b")
_MEASURES = re.compile(r"(?i)(.+?)[ _-]?(?:len|length|size)")
# Names by how little it takes to believe that their box is only a place holder:
# any whole row, the last row, or a box of several lines.
_STRUCTURE = re.compile(
    r"(?i)^list of |TLVs? for "
    r"|(?:TLVs?|\(e?s\)|\b(?:attributes|parameters|records|fields))$"
)
_CONTENT = re.compile(
    r"(?i)(?:^|[ _-])(?:data|payload|body|extensions|RTP extension|\w*objects|list|string"
    r"|stream|datagram|contents?|PDU|SDU|public key|certificate)$|^options$|^payload \+"
)
_BLOB = re.compile(
    r"(?i)(?:(?<!UDP )header|object|information|string|name|message|packet|frame|options"
    r"|signature|unit|prefix)(?: (?:\d+|n))?$"
)
_LONG_HEADER = re.compile(r"(?i)(?:RTP|IP|IPv[46]|TCP|UDP) header")
_REMARKS = re.compile(r"(?<=\s)\([^()]*\)|\s\[[^\[\]]*\]|\*")
_IPV6_ADDRESS = re.compile(r"(?i)\bIPv6\b.*\b(?:addr(?:ess)?|prefix)\b")
_ONE_IPV6_ADDRESS = re.compile(
    r"(?i)(?!.*(?:v4|\bor\b|list)).*\bIPv6 (?:\w+ )?address\b(?: \(\w\))?"
)
_LAST_ITEM = re.compile(r"(?i)[ #_\[(-][nmk][\])]?$")
_TEXT = re.compile(r"(?i)(?:(.+) )?(name|string|text|value)")
_WORD_BITS = 32
_ADDRESS_BITS = {"IPv4": 32, "IPv6": 128}


def settle_widths(described: Sequence[Described]) -> list[Described]:
    fields = list(_merge_halves(described))
    sharing = Counter(passage for _, passage in fields)
    settled: list[DrawnField] = []
    statements = []
    measured: set[str] = set()
    for index, (field, passage) in enumerate(fields):
        label, text = field.label, passage.text if passage else ""
        stated = stated_size(label.name, text)
        if stated and sharing[passage] > 1 and _is_of_them_all(stated, fields, index):
            stated = None
        is_last = index == len(fields) - 1 or is_padding(fields[index + 1][0].label.name)
        bits = _width(field, stated, text, measured, is_last=is_last)
        if settled and not label.bits and _takes_what_is_left(field, settled[-1]):
            bits = stated.bits if stated else None
        if settled and not stated and _is_next_part(field, settled[-1]):
            bits = field.bits
        if (length := _MEASURES.fullmatch(label.name)) and not label.has_value:
            measured.add(name_key(length[1]))
        optional = (stated is not None and stated.optional) or bool(_SAYS_OPTIONAL.match(text))
        if optional:
            field = replace(field, label=replace(label, optional=True))
        settled.append(field if bits == field.bits else replace(field, bits=bits))
        statements.append(stated)
    mend_slips(settled, statements)
    return [(field, passage) for field, (_, passage) in zip(settled, fields, strict=True)]


def _takes_what_is_left(field: DrawnField, before: DrawnField) -> bool:
    """Padding after something of any size, or text after its length, is drawn by example."""
    label, earlier = field.label, before.label
    if is_padding(label.name):
        is_open = before.bits is None or field.after_gap or _LAST_ITEM.search(earlier.name)
        return bool(is_open or label.optional or label.name.lower().startswith("potential"))
    text, length = _TEXT.fullmatch(without_index(label.name)), _MEASURES.fullmatch(earlier.name)
    if not text or not length or earlier.has_value or label.has_value:
        return False
    return name_key(length[1]) in {name_key(part) for part in (text[0], *text.groups("")) if part}


def _is_next_part(field: DrawnField, before: DrawnField) -> bool:
    """ "Data (2)" is as large as "Data (1)", and no place holder for the rest of the message."""
    label, earlier = field.label, before.label
    is_numbered_on = earlier.number is not None and label.number == earlier.number + 1
    return is_numbered_on and label.name == earlier.name and field.bits == before.bits


def _merge_halves(described: Sequence[Described]) -> Iterator[Described]:
    """Rows of one name are one field, if the text gives the size of them all together."""
    for (name, description), group in groupby(described, lambda d: (d[0].label.name, d[1])):
        rows = [field for field, _ in group]
        stated = stated_size(name, description.text) if description and len(rows) > 1 else None
        total = sum(field.bits or 0 for field in rows)
        if stated and stated.bits == total and all(field.fills_rows for field in rows):
            rows = [replace(rows[0], bits=total)]
        yield from ((field, description) for field in rows)


def _is_of_them_all(stated: Statement, fields: Sequence[Described], index: int) -> bool:
    """Whether a size is that of two neighbours together, which share their description."""
    field, passage = fields[index]
    return any(
        other is not field and shared == passage and field.bits and other.bits
        and field.bits + other.bits == stated.bits
        for other, shared in fields[max(index - 1, 0) : index + 2]
    )  # fmt: skip


def _width(
    field: DrawnField,
    stated: Statement | None,
    text: str,
    measured: Collection[str],
    *,
    is_last: bool,
) -> int | None:
    label = field.label
    if label.bits or label.variable or (label.has_value and field.is_sure and not field.fills_rows):
        return field.bits
    if holds_a_size(label.name):
        is_width = stated and stated.is_own and (stated.bits or 0) <= _WORD_BITS
        return field.bits or (stated.bits if stated and is_width else None)
    if stated and stated.bits is None:
        is_loose = (field.bits or 8) >= 8 and (stated.is_own or field.fills_rows)
        # "4 or 16 octets" is said of both forms of a message, and the name tells which this is.
        families = re.findall(r"IPv[46]", label.name)
        is_one_form = [_ADDRESS_BITS[family] for family in families] == [field.bits]
        is_one_form = is_one_form or (field.is_sure and names_a_half(label.text))
        return None if is_loose and not is_one_form else field.bits
    if stated and stated.bits and _overrides(stated, stated.bits, field):
        return stated.bits
    is_address = _IPV6_ADDRESS.search if field.bits else _ONE_IPV6_ADDRESS.fullmatch
    if not field.is_sure and is_address(without_index(label.name)):
        return 128
    return None if _holds_a_place(field, text, measured, is_last=is_last) else field.bits


def _overrides(stated: Statement, bits: int, field: DrawnField) -> bool:
    """The less sure a drawing is, the less it takes to overrule it."""
    if field.bits == bits:
        return True
    if field.bits is None:
        return stated.is_own and bits >= field.least_bits
    if not field.is_sure:
        return bits >= field.least_bits
    return stated.is_own and field.fills_rows and bits > field.bits


def _holds_a_place(
    field: DrawnField, text: str, measured: Collection[str], *, is_last: bool
) -> bool:
    """Whether a closed box stands for something of any size, and is drawn as large as suited."""
    name = " ".join(_REMARKS.sub("", field.label.name).split())
    name = name.strip("[]()") if name.startswith(("[", "(")) else name
    is_one_row = field.fills_rows and field.bits == field.least_bits
    if field.is_sure and not field.fills_rows:
        # Options share their row with the padding that evens them out.
        return is_last and name.lower() == "options" and field.bits == _WORD_BITS - 8
    if _STRUCTURE.search(name) or (is_one_row and _LONG_HEADER.fullmatch(name)):
        return True
    if is_one_row or not field.is_sure:
        # The length of a prefix counts the bits that matter, and not those that are sent.
        is_measured = name_key(name) in measured and not re.search(r"(?i)prefix|mask", name)
        if (is_measured and (field.bits or 0) >= _WORD_BITS) or _SAYS_VARIABLE.search(text[:400]):
            return True
    if not field.is_sure:
        return bool(not name or _CONTENT.search(name) or _BLOB.search(name))
    is_content = is_last or field.label.optional or name.lower() in ("data", "payload")
    return is_content and bool(_CONTENT.search(name) or _SAYS_VARIABLE.search(text[:400]))
