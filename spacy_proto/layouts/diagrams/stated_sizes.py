"""The size that a field's description gives it."""

from dataclasses import dataclass

from spacy_proto.text.sentences import sentence_ranges
from spacy_proto.text.sizes import bits_in

from ..common.names import name_key, resemblance, spellings, split_index, without_index
from ..field_roles import holds_a_size
from . import patterns

_OPENING = 160  # characters
_PLAIN_OPENING = 240
_WIDEST_LENGTH = 32


@dataclass(frozen=True, slots=True)
class StatedSize:
    """A size in a description: None for a variable one. It `is_own` if said of this very name."""

    bits: int | None
    is_own: bool
    optional: bool
    item_bits: int | None = None  # in "one or more 8-bit codes"


def stated_size(name: str, description: str) -> StatedSize | None:
    """The size that a description's first sentence gives, as in "Nonce: a 128-bit number"."""
    text = next((description[:end] for _, end in sentence_ranges(description[:_OPENING])), "")
    found = None
    if text.lower().startswith(name.lower()):
        found = patterns.SIZE_AFTER_NAME.match(text, len(name))
    found = found or patterns.STATED_SIZE.search(text)
    if not found or found.start() > len(name) + 70:
        later = patterns.LATER_SIZE.search(description[: 2 * _PLAIN_OPENING])
        return StatedSize(bits_in(later["size"]), is_own=False, optional=False) if later else None
    subject = text[: found.start()].removeprefix("This ")
    size = found["fixed"] or found["optional"]
    is_of_item = patterns.ONE_OF_MANY.match(text, found.end())
    if size and (is_of_item or patterns.NOT_THE_SIZE.search(subject)):
        return None
    bits = bits_in(size) if size else None
    if not size and patterns.SIZE_OF_WHOLE.search(subject):
        return None
    item = None if size else patterns.SIZE_OF_ITEM.match(text, found.end())
    item_bits = bits_in(item.group()) if item else None
    return StatedSize(bits, _is_about(name, subject), bool(found["optional"]), item_bits)


def _is_about(name: str, subject: str) -> bool:
    """Whether the words before a size are the field's whole name, or start with it."""
    heads = spellings(subject.partition(":")[0])
    # A remark such as "(upper half)" makes the field a part of what is described.
    forms = [without_index(name)] if patterns.PART_WORD.search(name) else [name, *spellings(name)]
    forms += [split_index(name)[0]] if without_index(name) == name else []
    return any(
        name_key(head).startswith(name_key(form)) or resemblance(form, head) >= 0.9
        for form in forms
        for head in heads
    )


def conflicting_size(name: str, description: str, drawn: int) -> int | None:
    """The size with which a description plainly opens, unless it gives the drawn one too."""
    text = description[:_PLAIN_OPENING]
    found = patterns.SIZE_AS_TYPE.match(text) or patterns.PLAIN_SIZE.match(text)
    if not found or patterns.QUALIFIED.match(text, found.end()):
        return None
    written = {name_key(each) for each in spellings(found["name"].rstrip(" :-"))}
    # "The 6-bit" is a flag named 6.
    if name_key(name) not in written or name.isdecimal():
        return None
    if any(bits_in(size.group()) == drawn for size in patterns.ANY_FIXED_SIZE.finditer(text)):
        return None
    bits = bits_in(found["size"])
    if bits and holds_a_size(name):
        # "Length: 4 octets" is the field's value, and "Length: 16 bits" its width.
        is_width = found["bracket"] or patterns.WORDED_AS_WIDTH.search(found["size"])
        return bits if is_width and bits <= _WIDEST_LENGTH else None
    return bits
