"""Reads reStructuredText, with the directives and roles that Sphinx adds.

docutils 0.23 would lose the line numbers of a CSV table's rows, and all of a misaligned table.
It is also five times slower on real manuals, and quadratic in the number of lists.
"""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from spacy_proto.errors import ReadError
from spacy_proto.model.document import BlockKind, Document, DocumentKind
from spacy_proto.model.results import DocWarning

from ..common.builder import Piece
from ..common.decoding import text_reader
from ..common.headers import guess_header_rows
from ..common.markup import (
    MarkupBlock,
    MarkupRow,
    ReadingNotes,
    build_document,
    code_block,
    row_blocks,
    source_block,
)
from ..common.tables import SpanningCell, spread_cells, texts_by_column
from ..html import read_fragment
from . import patterns, tables
from .grid_tables import grid_table
from .inline import InlineReader
from .lines import RstLine, body_of, dedented, end_of, is_indented

# Any other directive is taken to hold text under an argument that is not shown.
_CODE = {"code", "code-block", "sourcecode", "parsed-literal", "math", "doctest", "productionlist"}
_PICTURES = {"figure", "graphviz", "digraph", "blockdiag", "nwdiag", "seqdiag", "uml", "mermaid"}
_PICTURES |= {"plantuml", "kroki", "wavedrom", "bitfield"}
_UNSEEN = {"image", "toctree", "contents", "index", "meta", "highlight", "role", "tabularcolumns"}
_NOTES = {"attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning"}
_TITLED = {"admonition", "topic", "sidebar", "rubric", "table", "list-table", "csv-table", "tab"}
_MAX_DEPTH = 50

_Element = tuple[int, Iterable[MarkupBlock]]  # the index of the line after it, and its blocks


def parse_rst(text: str, kind: DocumentKind | None = None) -> Document:
    """Find the blocks. The text is `text` without markup; line numbers are those of `text`."""
    lines = text.removeprefix("\ufeff").replace("\r", " ").split("\n")
    sources = [RstLine(line.expandtabs().rstrip(), number) for number, line in enumerate(lines, 1)]
    notes = ReadingNotes()
    found = _RstReader(InlineReader(text, notes), notes).read(dedented(sources), 0)
    return build_document(found, kind or "vendor", notes)


read_rst = text_reader(parse_rst)


class _RstReader:
    def __init__(self, inline: InlineReader, notes: ReadingNotes) -> None:
        self._inline = inline
        self._notes = notes
        self._heading_styles: dict[tuple[str, bool], int] = {}  # ranked by their first use

    def read(self, lines: list[RstLine], depth: int) -> Iterator[MarkupBlock]:
        if depth > _MAX_DEPTH:
            raise ReadError(f"the text is nested deeper than the limit of {_MAX_DEPTH} levels")
        start = 0
        while start < len(lines):
            if lines[start].text:
                start, found = self._read_element(lines, start, depth + 1)
                yield from found
            else:
                start += 1

    def _read_element(self, lines: list[RstLine], start: int, depth: int) -> _Element:
        text = lines[start].text
        if heading := self._read_heading(lines[start : start + 3]):
            length, block = heading
            return start + length, [block]
        if patterns.GRID_BORDER.match(text):
            end = end_of(lines, start, lambda line: line.startswith(("+", "|")))
            return end, self._rows(grid_table(lines[start:end]))
        if patterns.SIMPLE_BORDER.match(text):
            end = tables.end_of_simple_table(lines, start)
            return end, self._rows(tables.simple_table(lines[start:end]))
        if text.startswith(">>>"):
            end = end_of(lines, start, bool)
            return end, [code_block(lines[start:end])]
        if text != "::" and text != ".." and patterns.ADORNMENT.match(text):
            return start + 1, []  # a transition
        if text == ".." and end_of(lines, start, bool) == start + 1:
            return start + 1, []  # an empty comment, which leaves what follows a quotation
        end = end_of(lines, start, is_indented)
        if text[0] == " ":
            return end, self.read(dedented(lines[start:end]), depth)
        if marker := patterns.EXPLICIT_MARKUP.match(text):
            return end, self._read_explicit(body_of(marker, lines[start:end]), depth)
        if (marker := patterns.LIST_MARKER.match(text)) and _is_item(lines, start):
            item = body_of(marker, lines[start:end], marker.end())
            return end, _as_item(self.read(item, depth))
        if patterns.FIELD.match(text):
            return self._read_fields(lines, start)
        if text == "|" or text.startswith("| "):
            first = lines[start]._replace(text=text[2:])
            return end, [self._text("paragraph", [first, *lines[start + 1 : end]])]
        return self._read_paragraph(lines, start)

    def _read_fields(self, lines: list[RstLine], start: int) -> _Element:
        """Read a list of fields as a table. One without a value is a setting, as ":orphan:" is."""
        table = tables.RstTable([], [])
        while start < len(lines) and (marker := patterns.FIELD.match(lines[start].text)):
            end = end_of(lines, start, is_indented)
            value = "\n".join(line.text for line in body_of(marker, lines[start:end]))
            if value.strip():
                table.rows.append([SpanningCell(marker[1]), SpanningCell(value)])
                table.numbers.append(lines[start].number)
            start = end
        return start, self._rows(table, may_have_header=False)

    def _read_heading(self, lines: list[RstLine]) -> tuple[int, MarkupBlock] | None:
        texts = [line.text for line in lines]
        is_enclosed = len(texts) == 3 and texts[0] == texts[2]
        is_overlined = is_enclosed and bool(patterns.ADORNMENT.match(texts[0]))
        if len(texts) < 2:
            return None
        title, rule = texts[is_overlined], texts[is_overlined + 1]
        if not title or not patterns.ADORNMENT.match(rule) or len(rule) < min(len(title), 4):
            return None
        styles = self._heading_styles
        level = styles.setdefault((rule[0], is_overlined), len(styles) + 1)
        return 2 + is_overlined, self._text("heading", [lines[is_overlined]])._replace(level=level)

    def _read_paragraph(self, lines: list[RstLine], start: int) -> _Element:
        """Read a paragraph, and the literal block under it if it ends in "::"."""
        end = end_of(lines, start, lambda line: not is_indented(line))
        *above, last = lines[start:end]
        if not last.text.endswith("::"):
            return end, [self._text("paragraph", lines[start:end])]
        lead = last.text[:-2] if last.text[-3:].strip() == "::" else last.text[:-1]
        code_end = end_of(lines, end - 1, is_indented)
        paragraph = self._text("paragraph", [*above, last._replace(text=lead)])
        return code_end, [paragraph, code_block(dedented(lines[end:code_end]))]

    def _read_explicit(self, lines: list[RstLine], depth: int) -> Iterator[MarkupBlock]:
        """Read the footnote or directive after "..". Comments and definitions show nothing."""
        first = lines[0]
        if marker := patterns.FOOTNOTE.match(first.text):
            opening = first._replace(text=first.text[marker.end() :])
            yield from self.read([opening, *lines[1:]], depth)
        elif not first.text.startswith("_") and (marker := patterns.DIRECTIVE.match(first.text)):
            argument = first._replace(text=first.text[marker.end() :])
            yield from self._read_directive(marker[1].lower(), argument, lines[1:], depth)

    def _read_directive(
        self, name: str, argument: RstLine, below: list[RstLine], depth: int
    ) -> Iterator[MarkupBlock]:
        head = list(takewhile(lambda line: line.text, below))
        fields = [patterns.FIELD.match(line.text) for line in head]
        first_option = next((index for index, field in enumerate(fields) if field), None)
        options = {field[1]: field.string[field.end() :] for field in fields if field}
        body = below if first_option is None else [*below[:first_option], *below[len(head) :]]
        if name in ("include", "literalinclude") or "file" in options or "url" in options:
            message = f"the {name} directive names another file, which was not read"
            self._notes.warnings.append(DocWarning("unread-include", message, line=argument.number))
        if name in _TITLED:
            yield self._text("caption", [argument])
        stated = options.get("header-rows", "").strip()
        header_rows = int(stated) if stated.isdecimal() and len(stated) < 3 else 0
        is_packet = name == "packetdiag" or (
            name in _PICTURES and any(patterns.PACKET_SOURCE.match(line.text) for line in body)
        )
        if name in _CODE or is_packet:
            language = name if is_packet else argument.text
            yield source_block(language, argument.number, body)
            if is_packet and "caption" in options:
                last = max(line.number for line in (argument, *body))
                yield self._text("caption", [RstLine(options["caption"], last)])
        elif name in _PICTURES:
            yield MarkupBlock("artwork", [Piece("", None, argument.number)], picture="A figure")
            legend = self.read(body, depth) if name == "figure" else ()
            yield from _relabel_first(legend, "caption")
        elif name in ("list-table", "flat-table"):
            yield from self._rows(tables.list_table(dedented(body), header_rows))
        elif name == "csv-table":
            table = tables.csv_table(options, dedented(body), argument.number, header_rows)
            yield from self._rows(table)
        elif name == "raw":
            html = "\n".join(line.text for line in body) if argument.text == "html" else ""
            yield from read_fragment(html, body[0].number if body else 1, self._notes)
        elif name in _NOTES or name == "seealso":
            yield from self.read([argument, *body], depth)
        elif name not in _UNSEEN:
            yield from self.read(body, depth)

    def _rows(self, table: tables.RstTable, *, may_have_header: bool = True) -> list[MarkupBlock]:
        grid = spread_cells(
            [
                cell._replace(text=self._inline.cell(_without_markers(cell.text), number))
                for cell in row
            ]
            for row, number in zip(table.rows, table.numbers, strict=True)
        )
        guessed = guess_header_rows(texts_by_column(grid[:100])) if may_have_header else 0
        rows = list(map(MarkupRow, grid, table.numbers))
        return row_blocks(rows, table.header_rows or guessed, self._notes) if rows else []

    def _text(self, kind: BlockKind, lines: list[RstLine]) -> MarkupBlock:
        markup = "\n".join(line.text for line in lines)
        texts = self._inline.text(markup, lines[0].number).split("\n")
        pairs = zip((" ".join(text.split()) for text in texts), lines, strict=True)
        return MarkupBlock(kind, [Piece(text, None, line.number) for text, line in pairs if text])


def _is_item(lines: list[RstLine], start: int) -> bool:
    """Whether a marker opens an item. "A." may open a sentence, whose next line is not indented."""
    below = lines[start + 1].text if start + 1 < len(lines) else ""
    is_bullet = lines[start].text[0] in "-*+"
    return is_bullet or is_indented(below) or patterns.LIST_MARKER.match(below) is not None


def _without_markers(cell: str) -> str:
    """A cell's lines, less the marks of a list's items and of a line block."""
    lines = (line.strip() for line in cell.split("\n"))
    return " ".join(patterns.MARK_IN_CELL.sub("", line) for line in lines)


def _as_item(found: Iterable[MarkupBlock]) -> Iterator[MarkupBlock]:
    """The blocks of a list's item: the first is a bullet, and the others are one level deeper."""
    for each in _relabel_first(found, "bullet"):
        yield each._replace(level=each.level + 1) if each.kind in ("bullet", "paragraph") else each


def _relabel_first(found: Iterable[MarkupBlock], kind: BlockKind) -> Iterator[MarkupBlock]:
    """Change the kind of the first block, if it is a paragraph."""
    is_first = True
    for each in found:
        yield each._replace(kind=kind) if is_first and each.kind == "paragraph" else each
        is_first = is_first and bool(each.picture)
