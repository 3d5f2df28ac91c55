"""What the reader of a notation hands on."""

from dataclasses import dataclass

from spacy_proto.model.document import Line
from spacy_proto.model.layout import Field

from .placed import Passage


@dataclass(frozen=True, slots=True)
class Member:
    """A field as yet without offset and description. `cell` is its name in the text.

    `is_identifier` says that the name is spelled as in code, and not as in prose.
    """

    field: Field
    cell: Line
    label: str
    comment: Passage | None = None
    after_gap: bool = False
    is_identifier: bool = False


@dataclass(frozen=True, slots=True)
class Structure:
    """A definition on a range of the sheet's lines. One that only names a type has no members."""

    notation: str
    lines: range
    name: str | None = None
    members: tuple[Member, ...] = ()
    is_unreadable: bool = False
