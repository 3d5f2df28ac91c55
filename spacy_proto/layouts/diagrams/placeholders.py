"""Closed boxes that stand for something of another size, and are drawn as large as suited."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ..common.names import name_key, resemblance, split_index
from ..field_roles import has_own_name, holds_a_size, is_length_of_whole, is_padding
from . import patterns
from .drawn_fields import DrawnField

_OCTET = 8
_WORD_BITS = 32
_OPENING = 400  # characters of a description
_SAME_NAME = 0.9


def is_placeholder(fields: Sequence[DrawnField], index: int, measured: Collection[str]) -> bool:
    """Whether a field is of any size. `measured` has the names that earlier lengths point to."""
    field = fields[index]
    if field.label.number and field.bits == field.label.number * _OCTET > _OCTET * 3:
        return False
    name = _plain_name(field)
    is_last = index == len(fields) - 1 or is_padding(fields[index + 1].label.name)
    is_one_row = field.fills_rows and field.bits == field.least_bits
    has_content_name = bool(patterns.CONTENT_NAME.search(name))
    has_blob_name = has_content_name or bool(patterns.BLOB_NAME.search(name))
    if field.is_sure and not field.fills_rows:
        is_cut = field.before_gap or (field.is_wrapped and field.least_bits >= _WORD_BITS)
        if is_cut and (has_content_name or (not name and field.ends_row)):
            return True
        if (field.bits or 0) > field.least_bits + _WORD_BITS:
            return is_last and has_blob_name
        if is_last and field.ends_row and _is_open_value(name, fields):
            return True
        # Options share their row with the padding that evens them out.
        return is_last and name.lower() == "options" and field.bits == _WORD_BITS - 8
    if field.is_sure and field.bits == _OCTET and any(f.least_bits > _OCTET for f in fields):
        # A placeholder would take a whole row.
        return has_content_name and is_last
    is_amount = holds_a_size(split_index(name)[0])
    is_cut_header = is_one_row and patterns.LONG_HEADER.fullmatch(name)
    if is_cut_header or (patterns.STRUCTURE_NAME.search(name) and not is_amount):
        return True
    if patterns.SIZED_BY_CIPHER.search(name) and not field.is_wrapped:
        return True
    says_variable = bool(patterns.DESCRIBED_AS_VARIABLE.search(field.description[:_OPENING]))
    if is_one_row or not field.is_sure:
        # The length of a prefix counts the bits that matter, and not those that are sent.
        is_measured = _is_among(name, measured) and not patterns.PREFIX_OR_MASK.search(name)
        if (is_measured and (field.bits or 0) >= _WORD_BITS) or says_variable:
            return True
    if is_one_row and (
        patterns.IN_OTHER_FORMAT.search(field.label.name) or _is_part(field, fields)
    ):
        return True
    if not field.is_sure:
        return not name or has_blob_name
    if field.before_gap and is_one_row and has_blob_name and not split_index(name)[1]:
        return not any(other.label.name == field.label.name for other in fields[:index])
    is_content = is_last or field.label.optional or name.lower() in ("data", "payload")
    return is_content and (says_variable or has_content_name or _is_open_value(name, fields))


def _plain_name(field: DrawnField) -> str:
    name = " ".join(patterns.REMARK_OR_STAR.sub("", field.label.name).split())
    return name.strip("[]()") if name.startswith(("[", "(")) else name


def _is_among(name: str, measured: Collection[str]) -> bool:
    """Whether a length is named after the field, maybe in short: "Dest. Key Len"."""
    return any(
        name_key(part) == name_key(name) or (" " in part and resemblance(part, name) >= _SAME_NAME)
        for part in measured
    )


def _is_part(field: DrawnField, fields: Sequence[DrawnField]) -> bool:
    """Whether a box is named as a structure. "Header" is one only in a stack of whole rows."""
    name = split_index(_plain_name(field))[0]
    found = patterns.PART_NAME.search(name)
    if not found or holds_a_size(name) or field.label.has_value or field.least_bits < _WORD_BITS:
        return False
    return bool(found["always"]) or all(other.fills_rows for other in fields)


def _is_open_value(name: str, fields: Sequence[DrawnField]) -> bool:
    """Whether this is the "Value" of a general type, length and value, with no fixed length."""
    if name.lower() != "value" or len(fields) < 2:
        return False
    length = fields[-2]
    is_fixed = (
        length.label.has_value
        or length.label.number
        or patterns.DIGIT.search(patterns.ANY_FIXED_SIZE.sub("", length.description))
    )
    return is_length_of_whole(length.label.name) and not is_fixed


def is_sized_by_other(field: DrawnField, fields: Sequence[DrawnField]) -> bool:
    """Whether a cell or the head of its entry names another field as its size: "Count octets"."""
    entry = field.description[:_OPENING]
    texts = [field.label.text]
    if field.label.name and entry.lower().startswith(field.label.name.lower()):
        texts.append(entry[len(field.label.name) :].partition(". ")[0])
    own = name_key(field.label.name).lower()
    for text in texts:
        if found := patterns.SIZE_BY_NAME.search(text):
            named = name_key(found["name"]).lower()
            names = (name_key(other.label.name).lower() for other in fields)
            if has_own_name(named) and named != own and named in names:
                return True
    return False


def with_nested_widths(
    figures: Sequence[Sequence[DrawnField]], titles: Sequence[str | None]
) -> list[list[DrawnField]]:
    """Give a box that is named after another figure the width of that figure."""
    named: dict[str, list[int]] = {}
    for number, title in enumerate(titles):
        words = patterns.AROUND_TITLE.sub("", title or "").split()
        # A title may start with the protocol's name, which the box leaves out.
        for start in range(1 + (len(words) > 2 and words[0].isupper())):
            named.setdefault(name_key(" ".join(words[start:])), []).append(number)
    widths = [_whole_width(figure) for figure in figures]

    def settled(field: DrawnField, own: int) -> DrawnField:
        name = split_index(_plain_name(field))[0]
        is_sized = field.label.bits or field.label.variable or field.stated or field.label.has_value
        if is_sized or not field.fills_rows or not patterns.NESTED_NAME.search(name):
            return field
        found = named.get(name_key(name), [])
        if len(found) != 1 or found == [own]:
            return field
        # A figure of a message may show only its start, but that of a header shows all of it.
        if field.bits is None and not name.lower().endswith("header"):
            return field
        return replace(field, bits=widths[found[0]], is_sure=True)

    return [[settled(field, own) for field in figure] for own, figure in enumerate(figures)]


def _whole_width(figure: Sequence[DrawnField]) -> int | None:
    is_open = any(not f.bits or f.before_gap or f.label.optional for f in figure)
    return None if is_open else sum(field.bits or 0 for field in figure)
