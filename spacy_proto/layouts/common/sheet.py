"""A document's blocks as one run of lines, laid out in columns as on the printed page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from spacy_proto.model.document import Block, BlockKind, Line
from spacy_proto.model.results import DocWarning
from spacy_proto.model.tables import Row

_LONGEST_LINE = 2000
_USUAL_BULLET_COLUMN = 6
_DEEPEST_BULLET_COLUMN = 30


# Not frozen, since that makes one several times as slow to build.
@dataclass(slots=True)
class SheetLine:
    """A line of the document. `text` has its tabs expanded and a list marker blanked out."""

    text: str
    indent: int
    source: Line
    kind: BlockKind
    section: str | None
    opens_block: bool
    after_gap: bool
    after_page_break: bool
    marker_width: int = 0
    row: Row | None = None

    @property
    def opens_item(self) -> bool:
        return self.kind == "bullet" and self.opens_block

    def warning(self, code: str, message: str) -> DocWarning:
        return DocWarning(code, message, self.source.page, self.source.number)

    def part(self, left: int, right: int) -> Line:
        """What stands between two columns."""
        source, start, end = self.source, self._position(left), self._position(right)
        text = source.text[start - source.start : end - source.start]
        return Line(text, start, source.page, source.number)

    def _position(self, column: int) -> int:
        """Where a column of this line stands in the document's text."""
        text = self.source.text
        column = max(column - self.marker_width, 0)
        reached = 0
        for index, character in enumerate(text):
            if reached >= column:
                return self.source.start + index
            reached += 8 - reached % 8 if character == "\t" else 1
        return self.source.end


def lay_out(blocks: Sequence[Block]) -> list[SheetLine]:
    """The blocks' lines in one list, since a reader may cut a drawing or join it to prose."""
    sheet: list[SheetLine] = []
    break_width = _break_width(blocks)
    before: Line | None = None
    for block in blocks:
        if block.kind == "grid":
            continue
        kind: BlockKind = "artwork" if block.is_drawn_row else block.kind  # its columns matter
        for index, line in enumerate(block.lines):
            if not (text := line.text[:_LONGEST_LINE].rstrip()):
                continue
            opens_item = block.kind == "bullet" and index == 0
            marker_width = _marker_width(before, line, break_width) if opens_item else 0
            text = " " * marker_width + text.expandtabs().replace("\u00a0", " ")
            if before and before.number and line.number:
                after_gap = line.number > before.number + 1
            else:
                after_gap = index == 0
            indent, opens_block = len(text) - len(text.lstrip()), index == 0
            after_page_break = before is not None and before.page != line.page
            sheet.append(
                SheetLine(
                    text,
                    indent,
                    line,
                    kind,
                    block.section,
                    opens_block,
                    after_gap,
                    after_page_break,
                    marker_width,
                    block.row,
                )
            )
            before = line
    return sheet


def _break_width(blocks: Sequence[Block]) -> int:
    """The characters in a line break: two for CR LF, and otherwise one."""
    gaps = (two.start - one.end for block in blocks for one, two in pairwise(block.lines))
    return 2 if min(gaps, default=1) == 2 else 1


def _marker_width(before: Line | None, line: Line, break_width: int) -> int:
    """The column of a list item's text, which its distance from the line before gives away."""
    if before and before.number and line.number:
        column = line.start - before.end - break_width * (line.number - before.number)
        if 0 <= column <= _DEEPEST_BULLET_COLUMN:
            return column
    return _USUAL_BULLET_COLUMN
