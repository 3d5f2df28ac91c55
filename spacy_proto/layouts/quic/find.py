"""The notation of RFC 9000 section 1.3: `Name {`, a line like `Type (i) = 0x01,` a field, `}`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_proto.model.document import join_lines
from spacy_proto.model.layout import Field, Value

from ..common.notation_numbers import evaluate
from ..common.sheet import SheetLine
from ..common.structures import Member, Structure

_NOTATION = "QUIC notation"
_LONGEST_LINE = 200
_MOST_LINES = 150
_TELLING_LINES = 4

_NAME = r"\w[\w ./'+&-]{0,100}(?:\([\w -]{1,40}\)[\w ./'-]{0,60})?"
_OPENING = re.compile(rf" *({_NAME})\{{")
_COMMENT = re.compile(r"(?<!\S)#(?! *\()|//|/\*")
_BRACKETED = r"\((?:[^()]|\([^()]*\))*\)"
_UP_TO_COMMA = re.compile(rf"(?:{_BRACKETED}|[^,])+")
_MEMBER = re.compile(
    rf"""(?P<open>\[\ ?)? (?P<name>\w[\w\ ./'+&#-]*? (?:\([\w\ -]+\)[\w\ ./'-]*?)??)
    (?P<width>\ ?{_BRACKETED})? (?:\ ?=\ ?(?P<value>[^\[\]=;]+?))?
    (?P<marks>(?:\ ?(?:\]|\.\.\.|…)){{0,3}})""",
    re.VERBOSE,
)
_OWN_WIDTH = re.compile(r" \((?:i|[0-9]*\.\.|\.\.[0-9]+)\)(?:$| ?[=\].])")
_PLAIN_MEMBER = re.compile(r"\[?[A-Z0-9][^(]* \(([0-9]+(?:\.\.[0-9]+)?|8 ?\*.+|\w+ ?\* ?8)\)")
# Named numbers and components in ASN.1, and blocks of code, have much the same shape.
_OTHER_OPENING = re.compile(
    r"\b(?:INTEGER|ENUMERATED|BITS|STRING|SEQUENCE|SET|CHOICE|IDENTIFIER|COMPONENTS|Integer32)$"
    r"|^(?:SYNTAX|WRITE-SYNTAX|enum|struct|union|typedef)\b"
    r"|^(?i:if|else|for|foreach|while|do|switch|select|loop)(?: [a-z(]| ?\(|$)"
)
_OTHER_MEMBER = re.compile(r"[;\"]|::=|\b(?:INTEGER|OCTET STRING|BIT STRING|SIZE ?\()")


class _Piece(NamedTuple):
    """What stands between two commas, and where it starts."""

    text: str
    line: SheetLine
    column: int


def find_quic(sheet: Sequence[SheetLine]) -> Iterator[Structure]:
    for index, line in enumerate(sheet):
        opening = _OPENING.match(_code(line)) if "{" in line.text else None
        if not opening or (index and sheet[index - 1].text.endswith("::=")):
            continue
        name = " ".join(opening[1].split())
        if _OTHER_OPENING.search(name):
            continue
        body, is_closed = _body(sheet, index, opening.end())
        pieces = list(_pieces(body))
        if _is_quic(name, pieces, has_commas=any("," in part.text for part in body)):
            members = _members(pieces) if is_closed else ()
            lines = range(index, index + (len(body) if is_closed else 1))
            yield Structure(_NOTATION, lines, name, members, is_unreadable=not members)


def _code(line: SheetLine) -> str:
    return _COMMENT.split(line.text[:_LONGEST_LINE], maxsplit=1)[0].rstrip()


def _body(sheet: Sequence[SheetLine], first: int, column: int) -> tuple[list[_Piece], bool]:
    """Each line's share of what follows the opening brace, and whether a brace closes it."""
    body: list[_Piece] = []
    for line in sheet[first : first + _MOST_LINES]:
        text, brace, _ = _code(line)[column:].partition("}")
        if "{" in text or (body and line.kind in ("heading", "caption")):
            break
        body.append(_Piece(text, line, column))
        if brace:
            return body, True
        column = 0
    # Nothing shows where it ends and the prose begins.
    return body[:_TELLING_LINES], False


def _pieces(body: Sequence[_Piece]) -> Iterator[_Piece]:
    """A line's end does for a forgotten comma, unless the member is plainly not finished."""
    begun: _Piece | None = None
    for text, line, column in body:
        for found in _UP_TO_COMMA.finditer(text):
            if not (words := " ".join(found[0].split())):
                continue
            piece = _Piece(words, line, column + found.end() - len(found[0].lstrip()))
            if begun:
                piece = begun._replace(text=join_lines([begun.text, words]))
            is_finished = "(" in piece.text and ")" in words and not words.endswith("=")
            if begun or is_finished or found.end() < len(text) or words.endswith(("]", "...")):
                yield piece
                begun = None
            else:
                begun = piece
    if begun:
        yield begun


def _is_quic(name: str, pieces: Sequence[_Piece], *, has_commas: bool) -> bool:
    """Widths that only this notation has, or else its whole style, capitals included."""
    texts = [piece.text for piece in pieces]
    if any(_OTHER_MEMBER.search(text) for text in texts):
        return False
    is_titled = not name[0].islower()
    if any(_OWN_WIDTH.search(text) for text in texts):
        return has_commas or (is_titled and not any(text[0].islower() for text in texts))
    widths = [evaluate(found[1]) for text in texts if (found := _PLAIN_MEMBER.match(text))]
    # Widths make whole octets, as the numbers of an enumeration seldom do.
    are_widths = 0 not in widths and (None in widths or sum(filter(None, widths)) % 8 == 0)
    return is_titled and has_commas and are_widths and 2 * len(widths) >= len(texts) > 0


def _members(pieces: Sequence[_Piece]) -> tuple[Member, ...]:
    """Nothing, if any piece is no member. One pair of brackets may hold several."""
    members = []
    in_brackets = after_gap = False
    for piece in pieces:
        if piece.text == "]":
            in_brackets = False
        elif piece.text in ("...", "…"):
            after_gap = True
        elif found := _MEMBER.fullmatch(piece.text):
            in_brackets = in_brackets or bool(found["open"])
            members.append(_member(piece, found, optional=in_brackets, after_gap=after_gap))
            in_brackets, after_gap = in_brackets and "]" not in found["marks"], False
        else:
            return ()
    return () if in_brackets else tuple(members)


def _member(piece: _Piece, found: re.Match[str], *, optional: bool, after_gap: bool) -> Member:
    name, width = found["name"].strip(), (found["width"] or "").strip()[1:-1].strip()
    left = piece.column + max(piece.line.text[piece.column :].find(name[0]), 0)
    spaced = re.match(r"\s+".join(map(re.escape, name.split())), piece.line.text[left:])
    cell = piece.line.part(left, left + spaced.end() if spaced else len(_code(piece.line)))
    value = evaluate(found["value"] or "")
    field = Field(
        name,
        bits=evaluate(width.removesuffix(" bits")),
        constant=None if value is None else Value(value, None, cell.page, cell.number),
        encoding="quic-varint" if width == "i" else None,
        optional=optional,
        repeats=bool(found["marks"].strip(" ]")),
    )
    start, end = found.span("width")
    label = piece.text[:start] + piece.text[end:] if found["width"] else piece.text
    return Member(field, cell, label, after_gap=after_gap)
