"""Python source text, laid out as a formatter would."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from spacy_proto.model.protocol import OUTER_TYPE
from spacy_proto.protocols.names import one_line
from spacy_proto.protocols.plan import Member, ValueTest

from . import patterns
from .comments import WIDTH, cited_summary, literal, note_lines, paragraphs, wrapped

_LONGEST_COMMENT = 170
INDENT = "    "


@dataclass
class Code:
    """`opening`, items with commas between them, and `closing`; on one line if that fits."""

    opening: str
    items: Sequence[object] = ()  # each is `Code`, or gives its source text to `str`
    closing: str = ""
    comment: str = ""
    notes: list[str] = field(default_factory=list)
    is_exploded: bool = False

    def __str__(self) -> str:
        return f"{self.opening}{', '.join(map(str, self.items))}{self.closing}"

    def lines(self, indent: str = "", end: str = "") -> list[str]:
        above = wrapped(self.comment, f"{indent}# ") + note_lines(self.notes, f"{indent}# ")
        if not self.items or (self._is_flat() and len(f"{indent}{self}{end}") <= WIDTH):
            return [*above, *folded(indent, f"{self}{end}")]
        inner = indent + INDENT
        items = [item if isinstance(item, Code) else Code(str(item)) for item in self.items]
        body = [line for item in items for line in item.lines(inner, ",")]
        return [*above, indent + self.opening, *body, f"{indent}{self.closing}{end}"]

    def _is_flat(self) -> bool:
        inner = (item for item in self.items if isinstance(item, Code))
        is_inner_flat = all(item._is_flat() and not (item.comment or item.notes) for item in inner)
        return is_inner_flat and not self.is_exploded


def call(name: str, *arguments: Code | str | int, **keywords: Code | str | int | None) -> Code:
    """A call such as `Byte("kind", 0)`. Strings are source text; a None keyword is left out."""
    items = list(arguments)
    for key, value in keywords.items():
        if isinstance(value, Code):
            items.append(assigned(f"{key}=", value))
        elif value is not None:
            items.append(f"{key}={value}")
    return Code(f"{name}(", items, ")")


def assigned(lead: str, code: Code) -> Code:
    code.opening = lead + code.opening
    return code


def annotated(code: Code, member: Member) -> Code:
    """Add a member's notes and description. One that several share is quoted at the first."""
    if not (member.item or member.shares_description):
        code.comment = cited_summary(member, _LONGEST_COMMENT)
    code.notes = member.notes
    return code


def quoted(text: str) -> str:
    """A string literal. JSON escapes nothing printable that Python or Lua would read otherwise."""
    return json.dumps(one_line(text), ensure_ascii=False)


def listed(items: Iterable[object]) -> Code:
    return Code("[", list(items), "]")


def tests_literal(tests: Iterable[ValueTest]) -> Code:
    """For each field's name, the one value that passes, or else the ranges."""
    items = []
    for test in tests:
        key = f"{quoted(test.member.name if test.member else OUTER_TYPE)}: "
        if len(test.ranges) == 1 and test.ranges[0][0] == test.ranges[0][1]:
            items.append(Code(key + literal(test.ranges[0][0])))
        else:
            ranges = listed(f"({literal(low)}, {literal(high)})" for low, high in test.ranges)
            items.append(Code(key + ranges.opening, ranges.items, ranges.closing))
    return Code("{", items, "}")


def octets_literal(octets: bytes) -> str:
    if len(octets) > 2 and not any(octets):
        return f"bytes({len(octets)})"
    if octets.isalpha():
        return f'b"{octets.decode()}"'
    return 'b"' + "".join(f"\\x{octet:02x}" for octet in octets) + '"'


def docstring(texts: Iterable[str], indent: str = "") -> list[str]:
    """The lines of a docstring. It has no escapes, which wrapping could cut in two."""
    safe = [one_line(text).replace("\\", "/").replace('"', "'") for text in texts]
    lines = paragraphs([f'"""{safe[0]}', *safe[1:]], indent)
    if len(lines) == 1 and len(lines[0]) + 3 <= WIDTH:
        return [f'{lines[0]}"""']
    return [*lines, f'{indent}"""']


class Library:
    """The imports and helpers that a generated module may need. It gets those that it names."""

    def __init__(self, imports: Mapping[str, str], helpers: str) -> None:
        """`imports` lists the names in each module. Two empty lines separate the `helpers`."""
        self._imports = {module: names.split() for module, names in imports.items()}
        blocks = helpers.strip().split("\n\n\n")
        self._helpers = {patterns.DEFINED_NAME.findall(block)[0]: block for block in blocks}
        imported = (name for names in self._imports.values() for name in names)
        self.names = frozenset([*imported, *self._helpers])

    def module(self, head: Sequence[str], exported: Iterable[str], blocks: Iterable[str]) -> str:
        blocks = list(blocks)
        used = {name for block in blocks for name in _names_in(block)}
        for name, helper in reversed(self._helpers.items()):  # each uses only earlier ones
            if name in used:
                used |= _names_in(helper)
        imports = []
        for module, names in self._imports.items():
            if wanted := [name for name in names if name in used]:
                line = f"from {module} import {', '.join(wanted)}"
                broken = Code(f"from {module} import (", wanted, ")", is_exploded=True)
                imports += [line] if len(line) <= WIDTH else broken.lines()
        names_line = assigned("__all__ = ", listed(map(quoted, exported))).lines()
        opening = "\n".join([*docstring(head), "", *imports, "", *names_line])
        helpers = [helper for name, helper in self._helpers.items() if name in used]
        return "\n\n\n".join([opening, *helpers, *blocks]) + "\n"


def _names_in(source: str) -> set[str]:
    return set(patterns.USED_NAME.findall(patterns.STRING_OR_COMMENT.sub("", source)))


def folded(indent: str, text: str) -> list[str]:
    """Break a statement or an argument that is too long, at its operators or in its brackets."""
    parts = patterns.STATEMENT.fullmatch(text)
    if len(indent + text) <= WIDTH or not parts:
        return [indent + text]
    head, body, tail = parts.groups("")
    splits = (list(_split(body, operator)) for operator in patterns.OPERATORS)
    if operands := next((each for each in splits if len(each) > 1), None):
        if head:
            return [f"{indent}{head}(", *_inside(indent + INDENT, body), f"{indent}){tail}"]
        operands[-1] += tail
        return [line for operand in operands for line in _in_brackets(indent, operand)]
    return _in_brackets(indent, text)


def _in_brackets(indent: str, text: str) -> list[str]:
    outline = _outline(text)
    start, stop = outline.rfind("("), outline.rfind(")")
    if len(indent + text) <= WIDTH or not 0 <= start < stop - 1:
        return [indent + text]
    inner = _inside(indent + INDENT, text[start + 1 : stop])
    return [indent + text[: start + 1], *inner, indent + text[stop:]]


def _inside(indent: str, text: str) -> list[str]:
    arguments = list(_split(text, patterns.COMMA))
    if len(indent + text) <= WIDTH or len(arguments) == 1:
        return folded(indent, text)
    return [line for argument in arguments for line in folded(indent, f"{argument},")]


def _split(text: str, separator: re.Pattern[str]) -> Iterator[str]:
    start = 0
    for found in separator.finditer(_outline(text)):
        yield text[start : found.start()]
        start = found.end()
    yield text[start:]


def _outline(text: str) -> str:
    """The text with its strings, and all that stands within brackets, blanked out."""
    characters, depth = [], 0
    for character in patterns.STRING.sub(lambda string: "_" * len(string[0]), text):
        depth -= character in ")]}"
        characters.append("_" if depth else character)
        depth += character in "([{"
    return "".join(characters)
