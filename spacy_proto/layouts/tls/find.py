"""Finding the definitions, and telling them from C and XDR, which look much the same.

sheet -> sources -> declarations -> types -> members
"""

import re
from collections.abc import Iterator, Sequence

from ..common.letters import folded
from ..common.sheet import SheetLine
from ..common.structures import Structure
from .members import Members
from .syntax import Declaration, GrammarError, Struct, parse
from .tokens import ATTRIBUTE, WORD, Source, Token, cut_out
from .types import Types

_NOTATION = "the TLS presentation language"
_LONGEST_LINE = 200

# Definitions in C and XDR are cut out too, so that what is nested in them is passed over.
_OPENING = re.compile(
    rf"(?:typedef +)?(?:(?:{ATTRIBUTE}) +)?(?:struct|enum|union|select)\b"
    r"(?: +\w+)?(?: +switch)? *(?:\([^()]*\) *)?(?:\{|/\*|$)"
)
_ALIAS = re.compile(
    rf"(?:typedef +)?(?:opaque|uint[0-9]+|[A-Z]{WORD}) +{WORD} *(?:\[[^;]*\]|<[^;]*>)? ?;"
    r" *(?:/[*/].*)?"
)
# These three are matched against tokens with a space between each two.
_ONLY_TLS = re.compile(
    r"\w < [\w ^*+-]{1,30} \.\.+ [^<>;]{1,40} >|\bselect \( [^;{}]{1,80} \) \{ case "
    rf"|^(?:{ATTRIBUTE}) |^enum \{{.*, \( \w[^()]{{0,20}} \) \}} {WORD} ;"
)
_LIKE_TLS = re.compile(r"^struct \{.*\b(?:opaque|uint24) \w")
_NOT_TLS = re.compile(
    r"[{;:] (?:unsigned|signed|int|char|short|long|float|double|void|hyper|const|union|u_\w+) "
    r"|[{;] \w+ \* |[{;] struct \w+ [\w*]|< >|\w : [0-9]+ ;|\bstring \w+ <|\bswitch \("
)
# Each opens with plain letters, which are found far faster than the start of a word.
_NAMES_OF_LANGUAGE = (
    re.compile(r"presentation(?<!\wpresentation)\s+language"),
    re.compile(r"tls(?<!\wtls)\s+(?:presentation|notation|syntax)"),
)
_LEAST_MENTIONS = 10


def find_tls(sheet: Sequence[SheetLine]) -> list[Structure]:
    sources = [(source, " ".join(t.text for t in source.tokens)) for source in _sources(sheet)]
    if not sources:
        return []
    whole = "\n".join(line.text for line in sheet)
    is_sure = any(_ONLY_TLS.search(code) for _, code in sources) or _names_language(whole)
    is_likely = "XDR" not in whole and (
        whole.count("TLS") >= _LEAST_MENTIONS
        or any(_LIKE_TLS.match(code) and not _NOT_TLS.search(code) for _, code in sources)
    )
    if not (is_sure or is_likely):
        return []
    parsed = [
        (source, _definition(source))
        for source, code in sources
        if _is_tls(code, allows_c_integers=bool(is_sure))
    ]
    types = Types(sheet, [each or _stand_in(source) for source, each in parsed])
    return [_structure(sheet, source, definition, types) for source, definition in parsed]


def _names_language(text: str) -> bool:
    text = folded(text)
    return any(name.search(text) for name in _NAMES_OF_LANGUAGE)


def _sources(sheet: Sequence[SheetLine]) -> Iterator[Source]:
    stop = 0
    for index, line in enumerate(sheet):
        text = line.text[:_LONGEST_LINE].lstrip()
        is_alias = ";" in text and _ALIAS.fullmatch(text)
        if index >= stop and (is_alias or _OPENING.match(text)):
            source = cut_out(sheet, index)
            if is_alias or any(token.text == "{" for token in source.tokens):
                stop = source.lines.stop if source.is_closed else stop
                yield source


def _is_tls(code: str, *, allows_c_integers: bool) -> bool:
    """Whether a definition is in the language, given that its document uses the language."""
    if _ONLY_TLS.search(code):
        return True
    if _NOT_TLS.search(code) or re.match(r"typedef (?:struct|enum)|union|(?:struct|enum) \w", code):
        return False
    if re.search(r"\w_t\b", code):
        # Some borrowers write uint16_t, but name their types as TLS does.
        return allows_c_integers and bool(re.search(r"\} [A-Z][A-Z0-9]*[a-z][^\W_]* ;$", code))
    return True


def _definition(source: Source) -> Declaration | None:
    try:
        return parse(source.tokens) if source.is_closed else None
    except GrammarError:
        return None


def _stand_in(source: Source) -> Declaration:
    """A type that could not be read is still defined, and is not TLS's own of that name."""
    first, *_ = source.tokens
    name = source.tokens[-2] if source.is_closed and source.tokens[-1].text == ";" else None
    return Declaration(first, source.lines[-1], Token("", first.row, 0), name)


def _structure(
    sheet: Sequence[SheetLine], source: Source, definition: Declaration | None, types: Types
) -> Structure:
    if definition is None:
        is_struct = any(token.text == "struct" for token in source.tokens[:3])
        lines = source.lines if source.is_closed else source.lines[:1]
        return Structure(_NOTATION, lines, is_unreadable=is_struct)
    name = definition.name.text if definition.name else None
    # A select by itself is an excerpt of a struct, unless it is given a name.
    if not name and not isinstance(definition.type, Struct):
        return Structure(_NOTATION, source.lines)
    return Structure(
        _NOTATION, source.lines, name, Members(sheet, source, definition, types).read()
    )
