"""Reads reStructuredText, with the directives and roles that Sphinx adds.

docutils 0.23 would lose the line numbers of a CSV table's rows, and all of a misaligned table.
It is also five times slower on real manuals, and quadratic in the number of lists.
"""

import csv
import re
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
from ..common.sections import Found, assemble
from ..common.table_elements import join_cells
from ..html.page import read_fragment
from . import tables
from .inline import plain_text
from .lines import Source, after, dedented, end_of, is_indented
from .tables import Row

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1+$")
_ITEM = re.compile(r"(?:[-*+•‣⁃]|\(?(?:\d{1,3}|#|[a-zA-Z]|[ivx]{2,4})[.)])(?: +|$)")
_FIELD = re.compile(r":([^:`\s][^:`]*):(?: +|$)")
_EXPLICIT = re.compile(r"(?:\.\.|__)(?: +|$)")
_DIRECTIVE = re.compile(r"([\w.+-]+(?::[\w.+-]+)*) ?::(?: +|$)")
_FOOTNOTE = re.compile(r"\[[\w#*.-]+\](?: +|$)")
_SUBSTITUTION = re.compile(r"^ *\.\. +\|([^|\n]+)\| +([\w-]+):: *(.{0,200})", re.MULTILINE)
_CODE_POINT = re.compile(r"(?:0x|[xuU]\+?|\\[xu])([0-9a-fA-F]{2,4})\b")

# Any other directive is taken to hold text under an argument that is not shown.
_CODE = {"code", "code-block", "sourcecode", "parsed-literal", "math", "doctest", "productionlist"}
_PICTURES = {"figure", "graphviz", "digraph", "blockdiag", "nwdiag", "seqdiag", "uml", "mermaid"}
_UNSEEN = {"image", "toctree", "contents", "index", "meta", "highlight", "role", "tabularcolumns"}
_NOTES = {"attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning"}
_TITLED = {"admonition", "topic", "sidebar", "rubric", "table", "list-table", "csv-table", "tab"}
_DEEPEST_NESTING = 50


def parse_rst(text: str, kind: DocumentKind | None = None) -> Document:
    """The document's text is `text` without markup; line numbers are those of `text`."""
    lines = text.removeprefix("\ufeff").replace("\r", " ").split("\n")
    sources = [Source(line.expandtabs().rstrip(), number) for number, line in enumerate(lines, 1)]
    reader = _Reader(_find_substitutions(text))
    document = assemble(reader.read(dedented(sources), 0), kind or "vendor")
    return replace(document, warnings=tuple(reader.warnings(document)))


read_rst = text_reader(parse_rst)


def _find_substitutions(text: str) -> dict[str, str]:
    found = {}
    for name, directive, argument in _SUBSTITUTION.findall(text):
        if directive == "unicode":
            codes = (int(code, 16) for code in _CODE_POINT.findall(argument.partition("..")[0]))
            found[name] = "".join(filter(str.isprintable, map(chr, codes)))
        else:
            found[name] = plain_text(argument.strip(), {}) if directive == "replace" else ""
    return found


class _Reader:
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

    def read(self, lines: list[Source], depth: int) -> Iterator[Found]:
        if depth > _DEEPEST_NESTING:
            raise ReadError(
                f"the text is nested deeper than the limit of {_DEEPEST_NESTING} levels"
            )
        start = 0
        while start < len(lines):
            if lines[start].text:
                start, found = self._read_element(lines, start, depth + 1)
                yield from found
            else:
                start += 1

    def _read_element(
        self, lines: list[Source], start: int, depth: int
    ) -> tuple[int, Iterable[Found]]:
        """Where the element that starts at a line ends, and its blocks."""
        text = lines[start].text
        if heading := self._read_heading(lines[start : start + 3]):
            return start + heading[0], [heading[1]]
        if tables.GRID_BORDER.match(text):
            end = end_of(lines, start, lambda line: line.startswith(("+", "|")))
            return end, self._rows(tables.grid_rows(lines[start:end]))
        if tables.SIMPLE_BORDER.match(text):
            end = tables.end_of_simple_table(lines, start)
            return end, self._rows(tables.simple_rows(lines[start:end]))
        if text.startswith(">>>"):
            end = end_of(lines, start, bool)
            return end, [_artwork(lines[start:end])]
        if text != "::" and text != ".." and _ADORNMENT.match(text):
            return start + 1, []  # a transition
        if text == ".." and end_of(lines, start, bool) == start + 1:
            return start + 1, []  # an empty comment, which leaves what follows a quotation
        end = end_of(lines, start, is_indented)
        if text[0] == " ":
            return end, self.read(dedented(lines[start:end]), depth)
        if marker := _EXPLICIT.match(text):
            return end, self._read_explicit(after(marker, lines[start:end]), depth)
        if (marker := _ITEM.match(text)) and _is_item(lines, start):
            return end, _with_first(
                self.read(after(marker, lines[start:end], marker.end()), depth), "bullet"
            )
        if marker := _FIELD.match(text):
            value = " ".join(line.text for line in after(marker, lines[start:end]))
            return end, self._rows(
                [Row([marker[1], value], lines[start].number)] if value.strip() else []
            )
        if text == "|" or text.startswith("| "):
            return end, [
                self._text(
                    "paragraph", [lines[start]._replace(text=text[2:]), *lines[start + 1 : end]]
                )
            ]
        return self._read_paragraph(lines, start)

    def _read_heading(self, lines: list[Source]) -> tuple[int, Found] | None:
        texts = [line.text for line in lines]
        is_overlined = len(texts) == 3 and texts[0] == texts[2] and bool(_ADORNMENT.match(texts[0]))
        if len(texts) < 2:
            return None
        title, rule = texts[is_overlined], texts[is_overlined + 1]
        if not title or not _ADORNMENT.match(rule) or len(rule) < min(len(title), 4):
            return None
        style = (rule[0], is_overlined)
        if style not in self._heading_styles:
            self._heading_styles.append(style)
        heading = self._text("heading", [lines[is_overlined]])
        return 2 + is_overlined, heading._replace(level=self._heading_styles.index(style) + 1)

    def _read_paragraph(self, lines: list[Source], start: int) -> tuple[int, list[Found]]:
        """One that ends in "::" leads to a literal block."""
        end = end_of(lines, start, lambda line: not is_indented(line))
        *above, last = lines[start:end]
        if not last.text.endswith("::"):
            return end, [self._text("paragraph", lines[start:end])]
        lead = last.text[:-2] if last.text[-3:].strip() == "::" else last.text[:-1]
        code_end = end_of(lines, end - 1, is_indented)
        paragraph = self._text("paragraph", [*above, last._replace(text=lead)])
        return code_end, [paragraph, _artwork(dedented(lines[end:code_end]))]

    def _read_explicit(self, lines: list[Source], depth: int) -> Iterator[Found]:
        """Comments, link targets and the definitions of substitutions show nothing."""
        first = lines[0]
        if marker := _FOOTNOTE.match(first.text):
            yield from self.read(
                [first._replace(text=first.text[marker.end() :]), *lines[1:]], depth
            )
        elif not first.text.startswith("_") and (marker := _DIRECTIVE.match(first.text)):
            argument = first._replace(text=first.text[marker.end() :])
            yield from self._read_directive(marker[1].lower(), argument, lines[1:], depth)

    def _read_directive(
        self, name: str, argument: Source, below: list[Source], depth: int
    ) -> Iterator[Found]:
        head = list(takewhile(lambda line: line.text, below))
        first_option = next((i for i, line in enumerate(head) if _FIELD.match(line.text)), None)
        options = {m[1]: line.text[m.end() :] for line in head if (m := _FIELD.match(line.text))}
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
            yield from _with_first(legend, "caption")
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
        self, options: dict[str, str], body: list[Source], number: int
    ) -> Iterator[Found]:
        named = options.get("delim", ",")
        delimiter = named if len(named) == 1 and named != '"' else ","
        try:
            yield from self._rows(tables.csv_rows([Source(options.get("header", ""), number)], ","))
            yield from self._rows(tables.csv_rows(body, delimiter))
        except csv.Error as error:
            raise ReadError(f"the CSV table at line {number} is damaged") from error

    def _rows(self, rows: Iterable[Row]) -> Iterator[Found]:
        for cells, number in rows:
            text = join_cells([plain_text(cell, self._substitutions) for cell in cells])
            yield Found("row", [Piece(text, None, number)])

    def _text(self, kind: BlockKind, lines: list[Source]) -> Found:
        texts = plain_text("\n".join(line.text for line in lines), self._substitutions).split("\n")
        pieces = (
            Piece(" ".join(t.split()), None, line.number)
            for t, line in zip(texts, lines, strict=True)
        )
        return Found(kind, [piece for piece in pieces if piece.text])


def _is_item(lines: list[Source], start: int) -> bool:
    """A sentence may start with "A." too, but its second line is not indented."""
    below = lines[start + 1].text if start + 1 < len(lines) else ""
    return lines[start].text[0] in "-*+" or is_indented(below) or _ITEM.match(below) is not None


def _with_first(found: Iterable[Found], kind: BlockKind) -> Iterator[Found]:
    for index, each in enumerate(found):
        yield each._replace(kind=kind) if index == 0 and each.kind == "paragraph" else each


def _artwork(lines: list[Source]) -> Found:
    return Found("artwork", [Piece(text, None, number) for text, number in lines if text])
