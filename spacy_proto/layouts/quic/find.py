"""Finding the structures, and telling them from ASN.1 and code, which look much the same."""

from collections.abc import Iterator, Sequence

from ..common.notation_numbers import evaluate
from ..common.sheet import SheetLine
from ..common.structures import FormalStructure
from . import patterns
from .members import Fragment, read_members, split_members, without_comment

_NOTATION = "QUIC notation"
_MOST_LINES = 150
_LINES_IF_UNCLOSED = 4


def find_quic(sheet: Sequence[SheetLine]) -> Iterator[FormalStructure]:
    for index, line in enumerate(sheet):
        opening = patterns.OPENING.match(without_comment(line)) if "{" in line.text else None
        if not opening or (index and sheet[index - 1].text.endswith("::=")):
            continue
        name = " ".join(opening[1].split())
        if patterns.OTHER_OPENING.search(name):
            continue
        body, is_closed = _body(sheet, index, opening.end())
        fragments = list(split_members(body))
        if _is_quic(name, fragments, has_commas=any("," in part.text for part in body)):
            members = read_members(fragments) if is_closed else ()
            lines = range(index, index + (len(body) if is_closed else 1))
            yield FormalStructure(_NOTATION, lines, name, members, is_unreadable=not members)


def _body(sheet: Sequence[SheetLine], first: int, column: int) -> tuple[list[Fragment], bool]:
    """Each line's share of what follows the opening brace, and whether a brace closes it."""
    body: list[Fragment] = []
    for line in sheet[first : first + _MOST_LINES]:
        text, brace, _ = without_comment(line)[column:].partition("}")
        if "{" in text or (body and line.kind in ("heading", "caption")):
            break
        body.append(Fragment(text, line, column))
        if brace:
            return body, True
        column = 0
    # Nothing shows where it ends and the prose begins.
    return body[:_LINES_IF_UNCLOSED], False


def _is_quic(name: str, fragments: Sequence[Fragment], *, has_commas: bool) -> bool:
    """Whether a structure has widths that only this notation has, or else its whole style."""
    texts = [fragment.text for fragment in fragments]
    if any(patterns.OTHER_MEMBER.search(text) for text in texts):
        return False
    is_titled = not name[0].islower()
    if any(patterns.OWN_WIDTH.search(text) for text in texts):
        return has_commas or (is_titled and not any(text[0].islower() for text in texts))
    widths = [evaluate(found[1]) for text in texts if (found := patterns.PLAIN_MEMBER.match(text))]
    # Widths make whole octets, as the numbers of an enumeration seldom do.
    are_widths = 0 not in widths and (None in widths or sum(filter(None, widths)) % 8 == 0)
    return is_titled and has_commas and are_widths and 2 * len(widths) >= len(texts) > 0
