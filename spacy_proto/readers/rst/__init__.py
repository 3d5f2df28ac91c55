"""Reads reStructuredText, with the directives and roles that Sphinx adds.

docutils 0.23 would lose the line numbers of a CSV table's rows, and all of a misaligned table.
It is also five times slower on real manuals, and quadratic in the number of lists.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import takewhile

from spacy_proto.errors import ReadError
from spacy_proto.model.document import BlockKind, Document, DocumentKind
from spacy_proto.model.results import DocWarning

from ..common.builder import Piece
from ..common.decoding import text_reader
from ..common.markup import MarkupBlock, MarkupRow, build_document, code_block
from ..common.tables import join_cells
from ..html import read_fragment
from . import patterns, tables
from .lines import RstLine, body_of, dedented, end_of, is_indented

# Any other directive is taken to hold text under an argument that is not shown.
_CODE = {"code", "code-block", "sourcecode", "parsed-literal", "math", "doctest", "productionlist"}
_PICTURES = {"figure", "graphviz", "digraph", "blockdiag", "nwdiag", "seqdiag", "uml", "mermaid"}
_UNSEEN = {"image", "toctree", "contents", "index", "meta", "highlight", "role", "tabularcolumns"}
_NOTES = {"attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning"}
_TITLED = {"admonition", "topic", "sidebar", "rubric", "table", "list-table", "csv-table", "tab"}
_MAX_DEPTH = 50

_Element = tuple[int, Iterable[MarkupBlock]]  # the index of the line after it, and its blocks
_ROLES_THAT_QUOTE = (":code:", ":literal:", ":math:", ":samp:", ":file:", ":command:")
_PREFIXES = {":rfc:": "RFC ", ":pep:": "PEP "}


def parse_rst(text: str, kind: DocumentKind | None = None) -> Document:
    """Find the blocks. The text is `text` without markup; line numbers are those of `text`."""
    lines = text.removeprefix("\ufeff").replace("\r", " ").split("\n")
    sources = [RstLine(line.expandtabs().rstrip(), number) for number, line in enumerate(lines, 1)]
    reader = _RstReader(_find_substitutions(text))
    document = build_document(reader.read(dedented(sources), 0), kind or "vendor")
    warnings = sorted([*reader.includes, *document.warnings], key=lambda each: each.line or 0)
    return replace(document, warnings=tuple(warnings))


read_rst = text_reader(parse_rst)


def _find_substitutions(text: str) -> dict[str, str]:
    found = {}
    for name, directive, argument in patterns.SUBSTITUTION.findall(text):
        if directive == "unicode":
            codes = patterns.CODE_POINT.findall(argument.partition("..")[0])
            found[name] = "".join(filter(str.isprintable, (chr(int(code, 16)) for code in codes)))
        else:
            found[name] = _plain_text(argument.strip(), {}) if directive == "replace" else ""
    return found


class _RstReader:
    def __init__(self, substitutions: dict[str, str]) -> None:
        self._substitutions = substitutions
        self._heading_styles: dict[tuple[str, bool], int] = {}  # ranked by their first use
        self.includes: list[DocWarning] = []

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
            self.includes.append(DocWarning("unread-include", message, line=argument.number))
        if name in _TITLED:
            yield self._text("caption", [argument])
        if name in _CODE:
            yield code_block(body)
        elif name in _PICTURES:
            yield MarkupBlock("artwork", [Piece("", None, argument.number)], picture="A figure")
            legend = self.read(body, depth) if name == "figure" else ()
            yield from _relabel_first(legend, "caption")
        elif name == "list-table":
            yield from self._rows(tables.list_rows(dedented(body)))
        elif name == "csv-table":
            yield from self._rows(tables.csv_rows(options, dedented(body), argument.number))
        elif name == "raw":
            html = "\n".join(line.text for line in body) if argument.text == "html" else ""
            yield from read_fragment(html, body[0].number if body else 0)
        elif name in _NOTES or name == "seealso":
            yield from self.read([argument, *body], depth)
        elif name not in _UNSEEN:
            yield from self.read(body, depth)

    def _rows(self, rows: Iterable[MarkupRow]) -> Iterator[MarkupBlock]:
        for cells, number in rows:
            text = join_cells([_plain_text(cell, self._substitutions) for cell in cells])
            yield MarkupBlock("row", [Piece(text, None, number)])

    def _text(self, kind: BlockKind, lines: list[RstLine]) -> MarkupBlock:
        texts = _plain_text("\n".join(line.text for line in lines), self._substitutions).split("\n")
        pairs = zip((" ".join(text.split()) for text in texts), lines, strict=True)
        return MarkupBlock(kind, [Piece(text, None, line.number) for text, line in pairs if text])


def _is_item(lines: list[RstLine], start: int) -> bool:
    """Whether a marker opens an item. "A." may open a sentence, whose next line is not indented."""
    below = lines[start + 1].text if start + 1 < len(lines) else ""
    is_bullet = lines[start].text[0] in "-*+"
    return is_bullet or is_indented(below) or patterns.LIST_MARKER.match(below) is not None


def _relabel_first(found: Iterable[MarkupBlock], kind: BlockKind) -> Iterator[MarkupBlock]:
    """Change the kind of the first block, if it is a paragraph."""
    is_first = True
    for each in found:
        yield each._replace(kind=kind) if is_first and each.kind == "paragraph" else each
        is_first = is_first and bool(each.picture)


def _plain_text(markup: str, substitutions: Mapping[str, str]) -> str:
    """Strip inline markup. Line breaks are kept, so that each line can be given its number."""

    def without_markup(match: re.Match[str]) -> str:
        text = _visible_text(match, substitutions)
        return text + "\n" * (match[0].count("\n") - text.count("\n"))

    return patterns.INLINE_MARKUP.sub(without_markup, markup)


def _visible_text(match: re.Match[str], substitutions: Mapping[str, str]) -> str:
    if match["escaped"]:
        return match["escaped"].strip()
    if match["interpreted"]:
        return _interpret((match["role"] or "").lower(), match["interpreted"])
    if name := match["substitution"]:
        return substitutions.get(name, name)
    return "" if match["note"] else match[match.lastgroup or 0]


def _interpret(role: str, text: str) -> str:
    if role in _ROLES_THAT_QUOTE:
        return text
    if link := patterns.TITLE_AND_TARGET.fullmatch(text):
        return (link[1] or link[2]).rstrip()
    if role == ":menuselection:":
        return text.replace("-->", ">")
    return _PREFIXES.get(role, "") + text.lstrip("~!")
