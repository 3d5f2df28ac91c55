"""What a field's name and width say of its part in a structure: a length, padding, a place."""

import re
from collections.abc import Sequence
from functools import lru_cache

from spacy_proto.model.layout import Field

from .mentions import split_index

# Words for a structure that has a length field of its own.
CONTAINER = (
    r"(?:(?:sub-?)*(?:option|tlv|object|attribute|parameter|element|block|structure|report|type)"
    r"|appsub-tlv|packet|message|msg|header|hdr|chunk|extension|ie|record|datagram|pdu|avp|lsa|frame"
    r"|unit|section|segment|payload|item|entry|cause|capability|descriptor|command|request|reply)"
)
_LENGTH = re.compile(
    r"(?i)(?<!wave)(?:length|len|size)\W*(?:\(|$)|^(?:total )?(?:length|size)[ _]of[ _]|^len "
)
_PLAIN_LENGTH = re.compile(
    rf"(?i)(?:(?:total|{CONTAINER})[ _-]*)*(?:length|len)\W*|.*\b{CONTAINER}[ _-](?:length|len)"
)
_PADDING = re.compile(r"(?i)\bpad(?:ding|s)?\b(?!.*len)")
_LONGEST_NAME = 120


@lru_cache(maxsize=1024)
def is_length(name: str) -> bool:
    return bool(_LENGTH.search(split_index(name)[0]))


def is_padding(name: str) -> bool:
    return bool(_PADDING.search(name[:_LONGEST_NAME]))


@lru_cache(maxsize=1024)
def is_plain_length(name: str) -> bool:
    """Whether a name promises the length of the structure, and not of one of its fields."""
    return bool(_PLAIN_LENGTH.fullmatch(split_index(name)[0].partition(" (")[0]))


def width(fields: Sequence[Field], run: range) -> int | None:
    widths = [fields[i].bits for i in run]
    return None if None in widths else sum(filter(None, widths))


def field_at(fields: Sequence[Field], origin: int, offset: int) -> int | None:
    position = 0
    for index in range(origin, len(fields)):
        if position == offset:
            return index
        if (bits := fields[index].bits) is None:
            break
        position += bits
    return None
