"""What is left of a Word document once its XML has been read."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Paragraph:
    """`text` keeps tabs and line breaks. `label` is the number or bullet that Word adds.

    `note_marks` are the raised "1)" and "2)" that were taken out of the text.
    """

    text: str
    style: str = ""  # the style's name, in lower case
    level: int | None = None  # of a heading, from 1
    label: str | None = None
    is_code: bool = False
    has_picture: bool = False
    note_marks: tuple[str, ...] = ()

    @property
    def plain(self) -> str:
        return " ".join(self.text.split())


@dataclass(frozen=True, slots=True)
class TableCell:
    """`left` and `right` are distances from the table's left edge."""

    content: tuple["Item", ...]
    left: int
    right: int
    open_top: bool
    open_left: bool = False

    @property
    def paragraphs(self) -> list[Paragraph]:
        """Its own, without those of nested tables."""
        return [item for item in self.content if isinstance(item, Paragraph)]

    @property
    def text(self) -> str:
        return " ".join(" ".join([paragraph.text for paragraph in self.paragraphs]).split())


Row = tuple[TableCell, ...]


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[Row, ...]


Item = Paragraph | Table


def paragraphs_in(item: Item) -> Iterator[Paragraph]:
    if isinstance(item, Paragraph):
        yield item
        return
    for row in item.rows:
        for cell in row:
            for inner in cell.content:
                yield from paragraphs_in(inner)
