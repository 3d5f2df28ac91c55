"""What linking starts from: each document's layouts, as structures, beside its text."""

from collections.abc import Sequence
from dataclasses import dataclass

from spacy_proto.model.document import Block
from spacy_proto.model.layout import Layout
from spacy_proto.model.protocol import Place, Structure


@dataclass(frozen=True, eq=False)
class Specification:
    """One document. `source` is the name by which places cite it."""

    source: str | None
    layouts: Sequence[Layout]
    blocks: Sequence[Block] = ()
    title: str | None = None

    def place(self, block: Block) -> Place:
        section = None if block.line else block.section
        return Place(source=self.source, line=block.line, page=block.page, section=section)


@dataclass(frozen=True, eq=False)
class Figure:
    """A layout, and the structure that was made of it, which linking changes."""

    specification: Specification
    layout: Layout
    structure: Structure
