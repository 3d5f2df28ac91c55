"""The words of a paragraph, with what the text form writes for its markup."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..common.tree import Node, Text

UNPRINTED = frozenset({"cref", "iref", "include", "link", "svg", "displayreference"})
_AROUND = {"em": "_", "strong": "*"}
_RAISED = {"sup": "^", "sub": "_"}
_APART = frozenset({"br", "t", "li", "dt", "dd", "artwork", "sourcecode", "td", "th"})
_NEEDS_NO_BRACKETS = re.compile(r"[-+−±]?(?:(?:\d+\.)?[^\W_]+|\([^()]*\))")
_TOKEN = re.compile(r"\S+|\s+")


class Word(NamedTuple):
    """`is_set_off` asks for two spaces before it, as an author types after a full stop."""

    text: str
    line: int
    is_set_off: bool = False


def words_of(children: Iterable[Node | Text]) -> list[Word]:
    texts: list[Text] = []
    for child in children:
        _render(child, texts)
    words: list[tuple[list[str], int, bool]] = []
    gap = " "
    for text, line in texts:
        for token in _TOKEN.findall(text):
            if token.isspace():
                line += token.count("\n")
            elif gap:
                is_set_off = gap.startswith("  ") and bool(words) and words[-1][0][-1][-1] == "."
                words.append(([token], line, is_set_off))
            else:
                words[-1][0].append(token)
            gap = token if token.isspace() else ""
    return [Word("".join(parts), line, is_set_off) for parts, line, is_set_off in words]


def text_of(node: Node | None) -> str:
    return " ".join(word.text for word in words_of(node.children)) if node else ""


def _render(node: Node | Text, texts: list[Text]) -> None:
    if isinstance(node, Text):
        texts.append(node)
    elif node.tag not in UNPRINTED:
        before, after = _marks(node)
        texts.append(Text(before, node.line))
        for child in node.children:
            _render(child, texts)
        texts.append(Text(after, texts[-1].line))


def _marks(node: Node) -> tuple[str, str]:
    if node.tag in _AROUND:
        return _AROUND[node.tag], _AROUND[node.tag]
    if node.tag in _RAISED:
        sign = _RAISED[node.tag]
        return (sign, "") if _NEEDS_NO_BRACKETS.fullmatch(node.text) else (f"{sign}(", ")")
    if node.tag == "eref" and (target := node.get("target")):
        if node.get("brackets") == "angle":
            return "", f" <{target}>" if node.text else f"<{target}>"
        return "", f" ({target})" if node.text else target
    if node.tag in ("contact", "author"):
        return node.get("fullname"), " " * bool(node.elements())
    return (" ", " ") if node.tag in _APART else ("", "")
