"""A Word document's paragraphs and tables, once its XML has been read."""

from collections.abc import Iterator
from dataclasses import dataclass

from spacy_proto.model.document import BlockKind
from spacy_proto.model.results import DocWarning
from spacy_proto.model.tables import Row as ReadRow

from ..common.notices import Notice


# These are not frozen, which would slow down the making of each.
@dataclass(slots=True)
class WordParagraph:
    """A paragraph. `text` keeps tabs and line breaks."""

    text: str
    style: str = ""  # the style's name, in lower case
    level: int | None = None  # of a heading, from 1
    label: str | None = None  # the number or bullet that Word adds
    is_code: bool = False
    has_picture: bool = False
    note_marks: tuple[str, ...] = ()  # the raised "1)" and "2)" that were taken out of the text
    indent: int = 0  # of the first line, in twentieths of a point
    depth: int | None = None  # in a list, from 1, if its numbering or a parser says so
    is_bold: bool = False
    is_fixed_pitch: bool = False  # also where the whole document is, which makes nothing code
    notes: tuple["Item", ...] = ()  # its footnotes and endnotes
    notices: tuple[Notice | DocWarning, ...] = ()
    # These are set if another format's reader has parsed the paragraph.
    kind: BlockKind | None = None
    row: ReadRow | None = None

    @property
    def plain(self) -> str:
        return " ".join(self.text.split())


@dataclass(slots=True)
class TableCell:
    """A cell. `left` and `right` are from the table's left edge, in twentieths of a point."""

    content: tuple["Item", ...]
    left: int
    right: int
    open_top: bool
    open_left: bool = False
    from_above: bool = False  # it is merged with the cell above, and has no content
    fill: str = ""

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
    repeated_rows: int = 0  # how many of the first rows Word repeats on each page
    marks_first_row: bool = False  # whether its style sets that row off


Item = WordParagraph | Table


def paragraphs_in(item: Item) -> Iterator[WordParagraph]:
    if isinstance(item, WordParagraph):
        yield item
        return
    for inner in [inner for row in item.rows for cell in row for inner in cell.content]:
        if isinstance(inner, WordParagraph):
            yield inner
        else:
            yield from paragraphs_in(inner)
