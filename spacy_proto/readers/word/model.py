"""A Word document's paragraphs and tables, once its XML has been read."""

from collections.abc import Iterator
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class WordParagraph:
    """A paragraph. `text` keeps tabs and line breaks."""

    text: str
    style: str = ""  # the style's name, in lower case
    level: int | None = None  # of a heading, from 1
    label: str | None = None  # the number or bullet that Word adds
    is_code: bool = False
    has_picture: bool = False
    note_marks: tuple[str, ...] = ()  # the raised "1)" and "2)" that were taken out of the text

    @property
    def plain(self) -> str:
        return " ".join(self.text.split())


@dataclass(frozen=True, slots=True)
class TableCell:
    """A cell. `left` and `right` are from the table's left edge, in twentieths of a point."""

    content: tuple["Item", ...]
    left: int
    right: int
    open_top: bool
    open_left: bool = False

    @property
    def paragraphs(self) -> list[WordParagraph]:
        """The cell's own paragraphs, without those of nested tables."""
        return [item for item in self.content if isinstance(item, WordParagraph)]

    @property
    def text(self) -> str:
        return " ".join(" ".join([paragraph.text for paragraph in self.paragraphs]).split())


Row = tuple[TableCell, ...]


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[Row, ...]


Item = WordParagraph | Table


def paragraphs_in(item: Item) -> Iterator[WordParagraph]:
    if isinstance(item, WordParagraph):
        yield item
        return
    for row in item.rows:
        for cell in row:
            for inner in cell.content:
                yield from paragraphs_in(inner)
