"""A message format and its fields. The attribute names are the keys of the JSON output."""

from dataclasses import KW_ONLY, asdict, dataclass
from typing import Any, Generic, Literal, TypeVar

T = TypeVar("T")
LayoutKind = Literal["format", "example", "sketch"]
# The ids of data/knowledge_base.json, by which parsers are made.
CATEGORIES = frozenset(
    {
        *("label", "address", "enum", "boolean", "sequence", "version", "checksum", "crypto"),
        *("padding", "length", "count", "offset", "time", "quantity", "data", "reserved"),
    }
)


@dataclass(frozen=True, slots=True)
class Description:
    """The text that explains a field, on one line, and the place where its entry starts."""

    text: str
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Value:
    """A field's constant, or one of its listed values, and where the document gives it."""

    value: int
    name: str | None = None
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Length:
    """The field that gives a variable field's size, by name and by index in the layout.

    The fields whose indexes are in `includes` take `value * unit_bits + added_bits` bits together.
    `unit_bits` and `includes` are None where the document does not say. An `assumed` length is a
    model's guess from the figure's shape and the text's words.
    """

    field: str
    index: int
    unit_bits: int | None = None
    includes: tuple[int, ...] | None = None
    added_bits: int = 0
    assumed: bool = False
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Extent:
    """What a length field measures, which takes `value * unit_bits + added_bits` bits.

    That is the fields whose indexes are in `includes` and, with `payload`, whatever follows the
    figure. `unit_bits` is None where the document does not say. An `assumed` extent is not stated
    for this field, and its place is that of the evidence for it.
    """

    includes: tuple[int, ...]
    unit_bits: int | None = None
    added_bits: int = 0
    payload: bool = False
    assumed: bool = False
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Checksum:
    """How a checksum is computed: over the fields in `includes` and, with `payload`, what follows.

    `algorithm` is "internet", "fletcher" or "crc32c". `pseudo_header` is "ip", or "ipv6" where
    there is none over IPv4; `protocol` is the number in it. `zero_as_ones` says that a result of
    zero is sent as all ones.
    """

    algorithm: str = "internet"
    includes: tuple[int, ...]
    payload: bool = False
    pseudo_header: str | None = None
    protocol: int | None = None
    zero_as_ones: bool = False
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Stated(Generic[T]):
    """A single number or word that the document gives for a field, and where."""

    value: T
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Count:
    """The field that says how often a repeated field stands, by name and by index."""

    field: str
    index: int
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Condition:
    """When an optional field is present: when any of `fields` has `value`.

    `text` is the document's wording. Where that is no test on fields of the same layout, `fields`
    and `indexes` are empty and `value` is None.
    """

    text: str
    fields: tuple[str, ...] = ()
    indexes: tuple[int, ...] = ()
    value: int | None = None
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Field:
    """One field of a message.

    `offset` and `bits` are in bits. `bits` is None for a variable field, and `offset` after a
    variable, optional or repeated one. `category` and `score` are None until the linker has run.
    `encoding` says how a field carries its own size: "quic-varint", or "length8" to "length32"
    for a prefix of that many bits that counts octets. `item_bits` is the size of an item in a box
    that stands for a list, and `pads_to_bits` the multiple that padding fills up to. `value_type`
    is "signed", "float", "text", "bcd", "ipv4", "ipv6", "ip-address" (either, by its size),
    "link-address" or "flags".
    """

    name: str
    offset: int | None = None
    bits: int | None = None
    category: str | None = None
    score: float | None = None
    description: Description | None = None
    _: KW_ONLY
    constant: Value | None = None
    values: tuple[Value, ...] = ()
    length_from: Length | None = None
    count_from: Count | None = None
    encoding: str | None = None
    optional: bool = False
    present_if: Condition | None = None
    repeats: bool = False
    measures: Extent | None = None
    checksum: Checksum | None = None
    item_bits: Stated[int] | None = None
    pads_to_bits: Stated[int] | None = None
    value_type: Stated[str] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class GeneralFormat:
    """The earlier layout that this one is a special case of, by name and by index in the document.

    `fields` has, for each of this layout's fields, its name in the general format, or None. It is
    `assumed` where only a type and a length in the same places speak for it.
    """

    name: str | None
    index: int
    fields: tuple[str | None, ...]
    assumed: bool = False
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Group:
    """Fields that repeat together, by index. `item` gives them once.

    `drawn` has every box of the list: "Cost 1", "Hop 1", "Cost n" and "Hop n" are two items drawn.
    A group may lie within another's item.
    """

    item: tuple[int, ...]
    drawn: tuple[int, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Layout:
    """A message format, as one diagram, bit table or structure gives it.

    Its `kind` is "example" if it shows one message with its values, and "sketch" if it only names
    parts, to no scale and with no sizes.
    """

    name: str | None = None
    figure: str | None = None
    section: str | None = None
    page: int | None = None
    first_line: int | None = None
    last_line: int | None = None
    fields: tuple[Field, ...] = ()
    case_of: GeneralFormat | None = None
    kind: LayoutKind = "format"
    groups: tuple[Group, ...] = ()

    def toDict(self) -> dict[str, Any]:  # the name that srsly's JSON writer calls
        record = asdict(self)
        for field in record["fields"]:
            # Neither that writer nor msgpack has wider integers.
            if (constant := field["constant"]) and constant["value"].bit_length() > 64:
                constant["value"] = str(constant["value"])
        return record

    def other_categories(self) -> list[str]:
        """What its fields are linked to, beside the built-in categories."""
        return sorted({each.category for each in self.fields if each.category} - CATEGORIES)
