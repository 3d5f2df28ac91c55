"""Reads Markdown, including what converters make of PDF and Word files."""

import re
from collections.abc import Iterator
from dataclasses import replace
from string import ascii_letters

from markdown_it import MarkdownIt
from markdown_it.token import Token

from .._blocks import Block, BlockKind, Document, DocumentKind, join_lines
from ._artwork import is_drawn
from ._builder import DocumentBuilder, Piece
from ._embedded_html import join_cells, read_html
from ._headings import opens_as_caption, split_number
from ._matter import mark_matter
from ._spec_cover import mark_cover, opens_as_specification, specification_title

_Found = tuple[BlockKind, list[Piece]]

_FRONT_MATTER = re.compile(r"---\n(?=[\w-]+:)(?:.*\n){1,60}?(?:---|\.\.\.)(?=\n|$)")
_FRONT_TITLE = re.compile(r"^title: *[\"']?(.*[^\"'\n])", re.MULTILINE)
_ADMONITION = re.compile(r"( *)(?:(?:!!!|\?\?\?\+?) ?[\w -]*|===\+? (?=\"))(?:\"(.*)\")?$")
_DECORATION = re.compile(
    r"^\[![A-Z]+\]|^///(?: [\w-]+)?$|\{:? ?(?:[#.][\w-]+|[\w-]+=)[^{}]{0,200}\}|^\[TOC\]$"
)
_TAG = re.compile(
    r"</?(?:(?P<gap>br|p|div|li|ul|ol|pre|td|th|tr|table|hr)|a|b|i|u|s|em|strong|span|font|sub|sup"
    r"|code|kbd|tt|img|small|big|mark|ins|del|center|abbr|var|samp|details|summary)[\s/>]|<!--",
    re.IGNORECASE,
)
_SIGN = re.compile(r"[•●▪■◦‣·]\s*")
_SPECIFICATION_MARKER = re.compile(r"(?:-(?![-\d]\d)|\d>|(?:[a-z]|\d{1,2}|[ivx]{2,4})\))\s*(?=\S)")
_GLUED_CLAUSE = re.compile(
    r"(?:\d+|[A-Z](?=\.\d))(?:\.\d+(?:[a-z](?![a-z])|[A-F](?=[.\s]|[A-Z][a-z]))?)*"
)
_SENTENCE = re.compile(r"[A-Z]\w*(?: \S+){4,}[a-z][.!]")
_LONGEST_CAPTION = 200
_LONGEST_TITLE = 150


def parse_markdown(source: str, kind: DocumentKind | None = None) -> Document:
    """The document's text is `source` without markup; line numbers are those of `source`."""
    # The parser would count a lone carriage return as a line.
    source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", " ")
    has_cover = opens_as_specification(source)
    kind = kind or ("3gpp" if has_cover else "vendor")
    source, title = _without_front_matter(source)
    parser = MarkdownIt("js-default", {"html": True})
    builder = DocumentBuilder()
    section = None
    for block_kind, pieces in _read_tokens(parser.parse(_unfold_admonitions(source)), kind):
        if block_kind == "heading" and pieces:
            text = join_lines(piece.text for piece in pieces)
            if kind == "3gpp":
                section, text = _read_clause(text, section)
            else:
                section, _ = split_number(text)
            pieces = [pieces[0]._replace(text=text)]
        builder.add(block_kind, pieces, section)
    document = builder.build(kind, title)
    blocks = list(mark_matter(document.blocks))
    title = title or _find_title(blocks)
    if kind == "3gpp" and has_cover:
        title, blocks = specification_title(blocks) or title, mark_cover(blocks)
    return replace(document, title=title, blocks=tuple(blocks))


def _find_title(blocks: list[Block]) -> str | None:
    """The first heading near the top, unless a short line such as a product's name precedes it."""
    for block in blocks[:3]:
        text = block.text
        is_name = block.kind == "paragraph" and 3 < len(text) < _LONGEST_TITLE
        if block.kind == "heading" or (is_name and text[-1] not in ".:!?"):
            return text
    return None


def _without_front_matter(source: str) -> tuple[str, str | None]:
    front = _FRONT_MATTER.match(source)
    if front is None:
        return source, None
    title = _FRONT_TITLE.search(front[0])
    return "\n" * front[0].count("\n") + source[front.end() :], title[1] if title else None


def _unfold_admonitions(source: str) -> str:
    """MkDocs indents the text of notes and tabs, which CommonMark would take for code."""
    lines = source.split("\n")
    margins: list[int] = []
    for index, line in enumerate(lines):
        indent = len(line) - len(line.lstrip(" "))
        while margins and line.strip() and indent < margins[-1] + 4:
            margins.pop()
        lines[index] = line = line[min(indent, 4 * len(margins)) :]
        if opening := _ADMONITION.match(line):
            margins.append(indent)
            # A hard break keeps the title out of the first sentence.
            lines[index] = f"{opening[1]}{opening[2]}  " if opening[2] else ""
    return "\n".join(lines)


def _read_tokens(tokens: list[Token], kind: DocumentKind) -> Iterator[_Found]:
    cells: list[str] = []
    rows: list[tuple[bool, Piece]] = []
    number = 1
    for index, token in enumerate(tokens):
        number = token.map[0] + 1 if token.map else number
        if token.type in ("fence", "code_block"):
            lines = enumerate(token.content.split("\n"), number + (token.type == "fence"))
            yield "artwork", [Piece(text.rstrip(), None, n) for n, text in lines if text.strip()]
        elif token.type == "html_block":
            yield from read_html(token.content, number)
        elif token.type == "tr_close":
            rows.append((not cells[0], Piece(join_cells(cells), None, number)))
            cells = []
        elif token.type == "table_close":
            yield from _join_wrapped_rows(rows)
            rows = []
        elif token.type == "inline":
            opener = tokens[index - 1].type
            lines_read = _read_inline(token, number)
            pieces = [piece for piece, _ in lines_read]
            if opener in ("td_open", "th_open"):
                cells.append(" ".join(piece.text for piece in pieces))
            elif opener == "heading_open":
                # Converters take any large print for a heading, slogans too.
                is_sentence = _SENTENCE.fullmatch(" ".join(piece.text for piece in pieces))
                yield "paragraph" if is_sentence else "heading", pieces
            elif drawing := _read_drawing(token, number):
                yield "artwork", drawing
            else:
                in_list = tokens[index - 2].type == "list_item_open"
                yield from _split_paragraph(lines_read, in_list, kind)


def _join_wrapped_rows(rows: list[tuple[bool, Piece]]) -> list[_Found]:
    """A converter makes a row of each printed line; such a row has an empty first cell."""
    found: list[_Found] = []
    for starts_empty, piece in rows:
        if found and starts_empty and piece.text[:1].islower():
            found[-1][1].append(piece)
        elif piece.text:
            found.append(("row", [piece]))
    return found


def _read_inline(token: Token, number: int) -> list[tuple[Piece, bool]]:
    """The lines that have text, each with whether the author forced a break after it."""
    lines: list[tuple[Piece, bool]] = []
    parts: list[str] = []
    for child in [*(token.children or []), Token("softbreak", "", 0)]:
        if child.type in ("softbreak", "hardbreak"):
            if text := " ".join("".join(parts).split()):
                lines.append((Piece(text, None, number), child.type == "hardbreak"))
            parts = []
            number += 1
        elif child.type == "text":
            parts.append(_DECORATION.sub("", child.content))
        elif child.type == "code_inline":
            parts.append(child.content)
        elif child.type == "html_inline":
            # What is not a known tag is a placeholder, as in "ssh <address>".
            tag = _TAG.match(child.content)
            parts.append(child.content if tag is None else " " if tag["gap"] else "")
    return lines


def _read_drawing(token: Token, number: int) -> list[Piece]:
    """A diagram that its author did not fence."""
    lines = [(n, text) for n, text in enumerate(token.content.split("\n"), number) if text.strip()]
    if sum("+-" in text and is_drawn(text) for _, text in lines) < 2:
        return []
    return [Piece(text.rstrip(), None, n) for n, text in lines]


def _split_paragraph(
    lines: list[tuple[Piece, bool]], in_list: bool, kind: DocumentKind
) -> Iterator[_Found]:
    """Converters leave list items, and whole paragraphs of 3GPP's, on adjacent lines."""
    marker_pattern = _SPECIFICATION_MARKER if kind == "3gpp" else _SIGN
    found: list[_Found] = []
    ended = True
    for piece, forced in lines:
        marker = marker_pattern.match(piece.text)
        if marker:
            found.append(("bullet", [piece._replace(text=piece.text[marker.end() :])]))
        elif not found and in_list:
            found.append(("bullet", [piece]))
        elif not found or (ended and not piece.text[0].islower()):
            is_caption = len(piece.text) < _LONGEST_CAPTION and opens_as_caption(piece.text)
            found.append(("caption" if is_caption else "paragraph", [piece]))
        else:
            found[-1][1].append(piece)
        ended = forced or kind == "3gpp" or found[-1][0] == "caption"
    for block_kind, pieces in found:
        yield block_kind, [piece for piece in pieces if piece.text]


def _read_clause(heading: str, previous: str | None) -> tuple[str | None, str]:
    """Converters drop the tab after a clause number, and leave "4.2General" or "4.25G AKA"."""
    glued = _GLUED_CLAUSE.match(heading)
    if glued is None:
        return split_number(heading)[0], heading
    number = glued[0]
    if number[-1].isupper() or heading[len(number) - 1 :].startswith(("3GPP", "4G", "5G")):
        shorter = number[:-1]
        if shorter[-1:].isdigit() and _may_follow(shorter, previous):
            number = shorter
    return number, f"{number} {heading[len(number) :].lstrip('. ')}".rstrip()


def _may_follow(number: str, previous: str | None) -> bool:
    *parents, last = number.split(".")
    earlier = (previous or "").split(".")
    sibling = earlier[len(parents)] if len(parents) < len(earlier) else "0"
    return (
        last.isdecimal() and len(last) < 4 and sibling.rstrip(ascii_letters) == str(int(last) - 1)
    )
