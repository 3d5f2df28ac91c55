"""What the extensions return. The attribute names are the keys of the JSON output."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Description:
    """The text that explains a field, on one line, and the place where its entry starts."""

    text: str
    page: int | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Field:
    """One field of a message.

    `offset` and `bits` are in bits. `bits` is None for a variable field, and `offset` after a
    variable or optional one. `category` and `score` are None until the linker has run.
    """

    name: str
    offset: int | None = None
    bits: int | None = None
    category: str | None = None
    score: float | None = None
    description: Description | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Layout:
    """A message format, as one diagram or bit table draws it."""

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
class DocWarning:
    """A part of a document that could not be read, and its place."""

    code: str
    message: str
    page: int | None = None
    line: int | None = None
