"""Finding the definitions, and telling them from C and XDR, which look much the same.

sheet -> excerpts -> declarations -> types -> members
"""

from collections.abc import Iterator, Sequence

from ..common.sheet import SheetLine
from ..common.structures import FormalStructure
from . import patterns
from .members import MemberReader
from .syntax import Declaration, Struct, parse
from .tokens import Excerpt, Token, cut_out
from .types import TypeTable

_NOTATION = "the TLS presentation language"
_LONGEST_LINE = 200
_LEAST_MENTIONS = 10


def find_tls(sheet: Sequence[SheetLine]) -> list[FormalStructure]:
    excerpts = [(excerpt, " ".join(t.text for t in excerpt.tokens)) for excerpt in _excerpts(sheet)]
    if not excerpts:
        return []
    whole = "\n".join(line.text for line in sheet)
    has_own_syntax = any(patterns.ONLY_TLS.search(code) for _, code in excerpts)
    is_sure = has_own_syntax or bool(patterns.NAME_OF_LANGUAGE.search(whole))
    alike = (patterns.LIKE_TLS.match(c) and not patterns.NOT_TLS.search(c) for _, c in excerpts)
    is_likely = "XDR" not in whole and (whole.count("TLS") >= _LEAST_MENTIONS or any(alike))
    if not (is_sure or is_likely):
        return []
    parsed = [
        (excerpt, parse(excerpt.tokens) if excerpt.is_closed else None)
        for excerpt, code in excerpts
        if _is_tls(code, allows_c_integers=is_sure)
    ]
    types = TypeTable(sheet, [each or _placeholder(excerpt) for excerpt, each in parsed])
    return [_structure(sheet, excerpt, definition, types) for excerpt, definition in parsed]


def _excerpts(sheet: Sequence[SheetLine]) -> Iterator[Excerpt]:
    stop = 0
    for index, line in enumerate(sheet):
        text = line.text[:_LONGEST_LINE].lstrip()
        is_alias = ";" in text and patterns.ALIAS.fullmatch(text)
        if index >= stop and (is_alias or patterns.OPENING.match(text)):
            excerpt = cut_out(sheet, index)
            if is_alias or any(token.text == "{" for token in excerpt.tokens):
                stop = excerpt.lines.stop if excerpt.is_closed else stop
                yield excerpt


def _is_tls(code: str, *, allows_c_integers: bool) -> bool:
    """Whether a definition is in the language, given that its document uses the language."""
    if patterns.ONLY_TLS.search(code):
        return True
    if patterns.NOT_TLS.search(code) or patterns.C_OPENING.match(code):
        return False
    if patterns.C_INTEGER.search(code):
        # Some borrowers write uint16_t, but name their types as TLS does.
        return allows_c_integers and bool(patterns.TLS_STYLE_NAME.search(code))
    return True


def _placeholder(excerpt: Excerpt) -> Declaration:
    """An empty definition for a type that could not be read, so that TLS's own is not assumed."""
    first = excerpt.tokens[0]
    name = excerpt.tokens[-2] if excerpt.is_closed and excerpt.tokens[-1].text == ";" else None
    return Declaration(first, excerpt.lines[-1], Token("", first.row, 0), name)


def _structure(
    sheet: Sequence[SheetLine], excerpt: Excerpt, definition: Declaration | None, types: TypeTable
) -> FormalStructure:
    if definition is None:
        is_struct = any(token.text == "struct" for token in excerpt.tokens[:3])
        lines = excerpt.lines if excerpt.is_closed else excerpt.lines[:1]
        return FormalStructure(_NOTATION, lines, is_unreadable=is_struct)
    name = definition.name.text if definition.name else None
    # A select by itself is a part of a struct, unless it is given a name.
    is_whole = name or isinstance(definition.type, Struct)
    members = MemberReader(sheet, excerpt, definition, types).read() if is_whole else ()
    return FormalStructure(_NOTATION, excerpt.lines, name, members)
