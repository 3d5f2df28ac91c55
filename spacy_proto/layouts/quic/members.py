"""Reading members such as `Type (i) = 0x01,` from the text between a structure's braces."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from spacy_proto.model.document import join_lines
from spacy_proto.model.layout import Field, Value

from ..common.notation_numbers import evaluate
from ..common.placed import FieldSource
from ..common.sheet import SheetLine
from ..common.structures import StructMember
from . import patterns

_LONGEST_LINE = 200


class Fragment(NamedTuple):
    """What stands between two commas, and where it starts."""

    text: str
    line: SheetLine
    column: int


def without_comment(line: SheetLine) -> str:
    return patterns.COMMENT.split(line.text[:_LONGEST_LINE], maxsplit=1)[0].rstrip()


def split_members(body: Sequence[Fragment]) -> Iterator[Fragment]:
    """The text of each member. A line's end stands for a forgotten comma after a whole one."""
    begun: Fragment | None = None
    for text, line, column in body:
        for found in patterns.UP_TO_COMMA.finditer(text):
            if not (words := " ".join(found[0].split())):
                continue
            fragment = Fragment(words, line, column + found.end() - len(found[0].lstrip()))
            if begun:
                fragment = begun._replace(text=join_lines([begun.text, words]))
            is_finished = "(" in fragment.text and ")" in words and not words.endswith("=")
            if begun or is_finished or found.end() < len(text) or words.endswith(("]", "...")):
                yield fragment
                begun = None
            else:
                begun = fragment
    if begun:
        yield begun


def read_members(fragments: Sequence[Fragment]) -> tuple[StructMember, ...]:
    """The members, or none if any fragment is no member. One pair of brackets may hold several."""
    members = []
    in_brackets = after_gap = False
    for fragment in fragments:
        if fragment.text == "]":
            in_brackets = False
        elif fragment.text in ("...", "…"):
            after_gap = True
        elif found := patterns.MEMBER.fullmatch(fragment.text):
            in_brackets = in_brackets or bool(found["open"])
            members.append(_member(fragment, found, optional=in_brackets, after_gap=after_gap))
            in_brackets, after_gap = in_brackets and "]" not in found["marks"], False
        else:
            return ()
    return () if in_brackets else tuple(members)


def _member(
    fragment: Fragment, found: re.Match[str], *, optional: bool, after_gap: bool
) -> StructMember:
    name, width = found["name"].strip(), (found["width"] or "").strip()[1:-1].strip()
    text, line, column = fragment
    left = column + max(line.text[column:].find(name[0]), 0)
    spaced = re.match(r"\s+".join(map(re.escape, name.split())), line.text[left:])
    cell = line.part(left, left + spaced.end() if spaced else len(without_comment(line)))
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
    label = text[:start] + text[end:] if found["width"] else text
    return StructMember(field, FieldSource(cell, label, after_gap=after_gap))
