"""Python source text, laid out as a formatter would."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from .comments import WIDTH, noted, paragraphs, plain, wrapped
from .folding import INDENT, folded


@dataclass
class Code:
    """`opening`, items with commas between them, and `closing`; on one line if that fits."""

    opening: str
    items: Sequence["Code | str"] = ()
    closing: str = ""
    comment: str = ""
    notes: list[str] = field(default_factory=list)
    is_exploded: bool = False

    def __str__(self) -> str:
        return f"{self.opening}{', '.join(map(str, self.items))}{self.closing}"

    def lines(self, indent: str = "", end: str = "") -> list[str]:
        above = wrapped(self.comment, f"{indent}# ") + noted(self.notes, f"{indent}# ")
        if not self.items or (self._is_flat() and len(f"{indent}{self}{end}") <= WIDTH):
            return [*above, *folded(indent, f"{self}{end}")]
        inner = indent + INDENT
        items = [item if isinstance(item, Code) else Code(item) for item in self.items]
        body = [line for item in items for line in item.lines(inner, ",")]
        return [*above, indent + self.opening, *body, f"{indent}{self.closing}{end}"]

    def _is_flat(self) -> bool:
        inner = (item for item in self.items if isinstance(item, Code))
        return not self.is_exploded and all(
            item._is_flat() and not item.comment and not item.notes for item in inner
        )


def call(name: str, *arguments: Code | str | int, **keywords: Code | str | int | None) -> Code:
    """Strings are source text. A keyword whose value is None is left out."""
    items = [each if isinstance(each, Code) else str(each) for each in arguments]
    for key, value in keywords.items():
        if isinstance(value, Code):
            items.append(assigned(f"{key}=", value))
        elif value is not None:
            items.append(f"{key}={value}")
    return Code(f"{name}(", items, ")")


def assigned(lead: str, code: Code) -> Code:
    code.opening = lead + code.opening
    return code


def quoted(text: str) -> str:
    """JSON escapes nothing in printable text that Python and Lua would read otherwise."""
    return json.dumps(plain(text), ensure_ascii=False)


def listed(items: Iterable[object]) -> Code:
    return Code("[", [item if isinstance(item, Code) else str(item) for item in items], "]")


def octets_literal(octets: bytes) -> str:
    if len(octets) > 2 and not any(octets):
        return f"bytes({len(octets)})"
    return 'b"' + "".join(f"\\x{octet:02x}" for octet in octets) + '"'


def docstring(texts: Iterable[str], indent: str = "") -> list[str]:
    """It has no escapes, which wrapping could part from their backslashes."""
    safe = [plain(text).replace("\\", "/").replace('"', "'") for text in texts]
    lines = paragraphs([f'"""{safe[0]}', *safe[1:]], indent)
    if len(lines) == 1 and len(lines[0]) + 3 <= WIDTH:
        return [f'{lines[0]}"""']
    return [*lines, f'{indent}"""']


class Library:
    """The imports and helpers that a generated module may need. It gets those that it names."""

    def __init__(self, imports: Mapping[str, str], helpers: str) -> None:
        """`imports` has the names of each module. Two empty lines part the `helpers`."""
        self._imports = {module: names.split() for module, names in imports.items()}
        blocks = helpers.strip().split("\n\n\n")
        self._helpers = {_DEFINED.findall(block)[0]: block for block in blocks}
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


_DEFINED = re.compile(r"(?m)^(?:class |def )?(\w+)")
_TEXT = re.compile(r'(?s)""".*?"""|"(?:\\.|[^"\\])*"|#[^\n]*')


def _names_in(source: str) -> set[str]:
    return set(re.findall(r"(?<![\w.])[A-Za-z_]\w*\b(?!=)", _TEXT.sub("", source)))
