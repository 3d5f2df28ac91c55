"""What the extensions return. The attribute names are the keys of the JSON output."""

from dataclasses import KW_ONLY, dataclass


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
    `unit_bits` and `includes` are None where the document does not say.
    """

    field: str
    index: int
    unit_bits: int | None = None
    includes: tuple[int, ...] | None = None
    added_bits: int = 0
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
    for a prefix of that many bits that counts octets.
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


@dataclass(frozen=True, slots=True, kw_only=True)
class Layout:
    """A message format, as one diagram, bit table or structure gives it."""

    name: str | None = None
    figure: str | None = None
    section: str | None = None
    page: int | None = None
    first_line: int | None = None
    last_line: int | None = None
    fields: tuple[Field, ...] = ()


@dataclass(frozen=True, slots=True)
class Prediction:
    """The best label, and the probability of each."""

    label: str
    scores: dict[str, float]


@dataclass(frozen=True, slots=True)
class SummarySentence:
    """A sentence of a summary, on one line, and its place in the document."""

    text: str
    section: str | None = None
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Summary:
    """Sentences in the document's order. `text`, which `str` gives too, is all of them joined."""

    text: str
    sentences: tuple[SummarySentence, ...] = ()

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class DocWarning:
    """A part of a document that could not be read, and its place."""

    code: str
    message: str
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    """A sentence that bears on a requirement, and its place. `also` holds its near-duplicates."""

    text: str
    score: float
    source: str | None = None
    section: str | None = None
    page: int | None = None
    line: int | None = None
    also: tuple["Evidence", ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """What a product's documents say of one requirement. A claim is no proof of conformance.

    `status` is "claimed", "contradicted", "conflicting" (both), "no_evidence" or "not_applicable".
    `id` is the one for the type of component, and `general_id` the catalogue's own.
    """

    id: str
    general_id: str
    title: str | None = None
    text: str
    group: str | None = None
    status: str
    claims: tuple[Evidence, ...] = ()
    contradictions: tuple[Evidence, ...] = ()
