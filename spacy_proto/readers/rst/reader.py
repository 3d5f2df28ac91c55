"""Reads reStructuredText, with the directives and roles that Sphinx adds.

docutils 0.23 would lose the line numbers of a CSV table's rows, and all of a misaligned table.
It is also five times slower on real manuals, and quadratic in the number of lists.
"""

import csv
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from spacy_proto.errors import ReadError
from spacy_proto.model.document import BlockKind, Document, DocumentKind
from spacy_proto.model.results import DocWarning

from ..common.builder import Piece
from ..common.decoding import text_reader
from ..common.figures import picture_warning
from ..common.markup import MarkupBlock, MarkupRow, build_document
from ..common.tables import join_cells
from ..html.page import read_fragment
from . import patterns, tables
from .inline import plain_text
from .lines import RstLine, body_of, dedented, end_of, is_indented

# Any other directive is taken to hold text under an argument that is not shown.
_CODE = {"code", "code-block", "sourcecode", "parsed-literal", "math", "doctest", "productionlist"}
_PICTURES = {"figure", "graphviz", "digraph", "blockdiag", "nwdiag", "seqdiag", "uml", "mermaid"}
_UNSEEN = {"image", "toctree", "contents", "index", "meta", "highlight", "role", "tabularcolumns"}
_NOTES = {"attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning"}
_TITLED = {"admonition", "topic", "sidebar", "rubric", "table", "list-table", "csv-table", "tab"}
_MAX_DEPTH = 50

_Element = tuple[int, Iterable[MarkupBlock]]  # the index of the line after it, and its blocks


def parse_rst(text: str, kind: DocumentKind | None = None) -> Document:
    """Find the blocks. The text is `text` without markup; line numbers are those of `text`."""
    lines = text.removeprefix("\ufeff").replace("\r", " ").split("\n")
    sources = [RstLine(line.expandtabs().rstrip(), number) for number, line in enumerate(lines, 1)]
    reader = _RstReader(_find_substitutions(text))
    document = build_document(reader.read(dedented(sources), 0), kind or "vendor")
    return replace(document, warnings=tuple(reader.warnings(document)))


read_rst = text_reader(parse_rst)


def _find_substitutions(text: str) -> dict[str, str]:
    found = {}
    for name, directive, argument in patterns.SUBSTITUTION.findall(text):
        if directive == "unicode":
            codes = patterns.CODE_POINT.findall(argument.partition("..")[0])
            found[name] = "".join(filter(str.isprintable, (chr(int(code, 16)) for code in codes)))
        else:
            found[name] = plain_text(argument.strip(), {}) if directive == "replace" else ""
    return found


class _RstReader:
    def __init__(self, substitutions: dict[str, str]) -> None:
        self._substitutions = substitutions
        self._heading_styles: list[tuple[str, bool]] = []  # ranked by their first use
        self._pictures: list[int] = []
        self._includes: list[DocWarning] = []

    def warnings(self, document: Document) -> list[DocWarning]:
        headings = [block for block in document.blocks if block.kind == "heading"]
        found = self._includes.copy()
        for line in self._pictures:
            count = bisect_right(headings, line, key=lambda block: block.lines[0].number or 0)
            section = headings[count - 1].section if count else None
            found.append(picture_warning("A figure", section, line))
        return sorted(found, key=lambda warning: warning.line or 0)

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
            return end, self._rows(tables.grid_rows(lines[start:end]))
        if patterns.SIMPLE_BORDER.match(text):
            end = tables.end_of_simple_table(lines, start)
            return end, self._rows(tables.simple_rows(lines[start:end]))
        if text.startswith(">>>"):
            end = end_of(lines, start, bool)
            return end, [_artwork(lines[start:end])]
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
            return end, _relabel_first(self.read(item, depth), "bullet")
        if marker := patterns.FIELD.match(text):
            value = " ".join(line.text for line in body_of(marker, lines[start:end]))
            row = MarkupRow([marker[1], value], lines[start].number)
            return end, self._rows([row] if value.strip() else [])
        if text == "|" or text.startswith("| "):
            first = lines[start]._replace(text=text[2:])
            return end, [self._text("paragraph", [first, *lines[start + 1 : end]])]
        return self._read_paragraph(lines, start)

    def _read_heading(self, lines: list[RstLine]) -> tuple[int, MarkupBlock] | None:
        texts = [line.text for line in lines]
        is_enclosed = len(texts) == 3 and texts[0] == texts[2]
        is_overlined = is_enclosed and bool(patterns.ADORNMENT.match(texts[0]))
        if len(texts) < 2:
            return None
        title, rule = texts[is_overlined], texts[is_overlined + 1]
        if not title or not patterns.ADORNMENT.match(rule) or len(rule) < min(len(title), 4):
            return None
        style = (rule[0], is_overlined)
        if style not in self._heading_styles:
            self._heading_styles.append(style)
        heading = self._text("heading", [lines[is_overlined]])
        return 2 + is_overlined, heading._replace(level=self._heading_styles.index(style) + 1)

    def _read_paragraph(self, lines: list[RstLine], start: int) -> _Element:
        """Read a paragraph, and the literal block under it if it ends in "::"."""
        end = end_of(lines, start, lambda line: not is_indented(line))
        *above, last = lines[start:end]
        if not last.text.endswith("::"):
            return end, [self._text("paragraph", lines[start:end])]
        lead = last.text[:-2] if last.text[-3:].strip() == "::" else last.text[:-1]
        code_end = end_of(lines, end - 1, is_indented)
        paragraph = self._text("paragraph", [*above, last._replace(text=lead)])
        return code_end, [paragraph, _artwork(dedented(lines[end:code_end]))]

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
            self._includes.append(DocWarning("unread-include", message, line=argument.number))
        if name in _TITLED:
            yield self._text("caption", [argument])
        if name in _CODE:
            yield _artwork(body)
        elif name in _PICTURES:
            self._pictures.append(argument.number)
            legend = self.read(body, depth) if name == "figure" else ()
            yield from _relabel_first(legend, "caption")
        elif name == "list-table":
            yield from self._rows(tables.list_rows(dedented(body)))
        elif name == "csv-table":
            yield from self._read_csv(options, dedented(body), argument.number)
        elif name == "raw":
            html = "\n".join(line.text for line in body) if argument.text == "html" else ""
            yield from read_fragment(html, body[0].number if body else 0)
        elif name in _NOTES or name == "seealso":
            yield from self.read([argument, *body], depth)
        elif name not in _UNSEEN:
            yield from self.read(body, depth)

    def _read_csv(
        self, options: dict[str, str], body: list[RstLine], number: int
    ) -> Iterator[MarkupBlock]:
        header, named = RstLine(options.get("header", ""), number), options.get("delim", ",")
        delimiter = named if len(named) == 1 and named != '"' else ","
        try:
            yield from self._rows(tables.csv_rows([header], ","))
            yield from self._rows(tables.csv_rows(body, delimiter))
        except csv.Error as error:
            raise ReadError(f"the CSV table at line {number} is damaged") from error

    def _rows(self, rows: Iterable[MarkupRow]) -> Iterator[MarkupBlock]:
        for cells, number in rows:
            text = join_cells([plain_text(cell, self._substitutions) for cell in cells])
            yield MarkupBlock("row", [Piece(text, None, number)])

    def _text(self, kind: BlockKind, lines: list[RstLine]) -> MarkupBlock:
        texts = plain_text("\n".join(line.text for line in lines), self._substitutions).split("\n")
        pairs = zip((" ".join(text.split()) for text in texts), lines, strict=True)
        return MarkupBlock(kind, [Piece(text, None, line.number) for text, line in pairs if text])


def _is_item(lines: list[RstLine], start: int) -> bool:
    """Whether a marker opens an item. "A." may open a sentence, whose next line is not indented."""
    below = lines[start + 1].text if start + 1 < len(lines) else ""
    is_bullet = lines[start].text[0] in "-*+"
    return is_bullet or is_indented(below) or patterns.LIST_MARKER.match(below) is not None


def _relabel_first(found: Iterable[MarkupBlock], kind: BlockKind) -> Iterator[MarkupBlock]:
    """Change the kind of the first block, if it is a paragraph."""
    for index, each in enumerate(found):
        yield each._replace(kind=kind) if index == 0 and each.kind == "paragraph" else each


def _artwork(lines: list[RstLine]) -> MarkupBlock:
    return MarkupBlock("artwork", [Piece(text, None, number) for text, number in lines if text])
