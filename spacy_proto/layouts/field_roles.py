"""What a field is for, as far as its name shows. The parsers and the generators all ask here."""

from enum import Enum, auto
from functools import lru_cache

from . import role_patterns as patterns
from .common.names import split_index


class Role(Enum):
    LENGTH = auto()
    PADDING = auto()
    RESERVED = auto()
    LITERAL = auto()  # a box with a value, or nothing, in place of a name
    CHECKSUM = auto()
    VERSION = auto()
    CODE = auto()  # says which message or option this is
    FLAGS = auto()
    ADDRESS = auto()


# The first that fits decides: "Pad Length" is a length, and "Protocol Address" an address.
_ROLES = (
    (Role.LENGTH, patterns.LENGTH),
    (Role.PADDING, patterns.PADDING),
    (Role.RESERVED, patterns.RESERVED),
    (Role.LITERAL, patterns.LITERAL),
    (Role.CHECKSUM, patterns.CHECKSUM),
    (Role.VERSION, patterns.VERSION),
    (Role.ADDRESS, patterns.ADDRESS),
    (Role.CODE, patterns.CODE),
    (Role.FLAGS, patterns.FLAGS),
)


@lru_cache(maxsize=4096)
def role_of(name: str) -> Role | None:
    """Guess a field's role from its name: "RDLENGTH" is LENGTH, "MBZ" is RESERVED."""
    name = _without_remark(name)
    return next((role for role, pattern in _ROLES if pattern.search(name)), None)


def is_length(name: str) -> bool:
    return role_of(name) is Role.LENGTH


def is_padding(name: str) -> bool:
    return role_of(name) is Role.PADDING


def is_filler(name: str) -> bool:
    """Whether the field carries nothing: it is padding, or reserved."""
    return role_of(name) in (Role.PADDING, Role.RESERVED)


def is_code(name: str) -> bool:
    """Whether the field says which message, option or version this is."""
    return role_of(name) in (Role.CODE, Role.VERSION)


def has_own_name(name: str) -> bool:
    """False for filler and literal values, which are drawn again and again and seldom explained."""
    return not is_filler(name) and role_of(name) is not Role.LITERAL


@lru_cache(maxsize=1024)
def is_length_of_whole(name: str) -> bool:
    """True of "Length" and "Option Len", which measure their structure; not of "Key Length"."""
    return bool(patterns.LENGTH_OF_WHOLE.fullmatch(_without_remark(name)))


def measured_part(name: str) -> str | None:
    """What a length's name says that it measures: "Key" for "Key Length" and "Length of Key"."""
    found = patterns.LENGTH_OF_PART.fullmatch(name)
    return (found[1] or found[2]) if found else None


def holds_a_size(name: str) -> bool:
    """Whether "4 octets" in the field's description may be its value, and not its width."""
    return is_length(name) or bool(patterns.AMOUNT.search(name))


def _without_remark(name: str) -> str:
    """ "Data 2 (Length octets)" is "Data", but "0 (unused)" is nothing without its remark."""
    name = split_index(name)[0]
    head = name.partition(" (")[0]
    return head if any(map(str.isalpha, head)) else name
