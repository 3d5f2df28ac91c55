"""The words of a paragraph, with what the text form writes for its markup."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from ..common.tree import Node, Text
from . import patterns

UNPRINTED = frozenset({"cref", "iref", "include", "link", "svg", "displayreference"})
_AROUND = {"em": "_", "strong": "*"}
_RAISED = {"sup": "^", "sub": "_"}
_APART = frozenset({"br", "t", "li", "dt", "dd", "artwork", "sourcecode", "td", "th"})

_LONGEST_FORMAT = 60


class XmlWord(NamedTuple):
    """A word and its line. `is_set_off` asks for two spaces before it, as after a full stop."""

    text: str
    line: int
    is_set_off: bool = False


def words_of(children: Iterable[Node | Text]) -> list[XmlWord]:
    texts: list[Text] = []
    for child in children:
        _render(child, texts)
    words: list[tuple[list[str], int, bool]] = []
    parts, gap = [""], " "  # of the last word, which markup may cut, and the space after it
    for text, line in texts:
        for token in patterns.WORD_OR_SPACE.findall(text):
            if token.isspace():
                line += token.count("\n")
            elif gap:
                is_set_off = gap.startswith("  ") and parts[-1].endswith(".")
                words.append((parts := [token], line, is_set_off))
            else:
                parts.append(token)
            gap = token if token.isspace() else ""
    return [XmlWord("".join(parts), line, is_set_off) for parts, line, is_set_off in words]


def text_of(node: Node | None) -> str:
    return " ".join(word.text for word in words_of(node.children)) if node else ""


def _render(node: Node | Text, texts: list[Text]) -> None:
    if isinstance(node, Text):
        texts.append(node)
    elif node.tag == "u":
        texts.append(Text(_spelled_out(node), node.line))
    elif node.tag not in UNPRINTED:
        before, after = _text_around(node)
        texts.append(Text(before, node.line))
        for child in node.children:
            _render(child, texts)
        texts.append(Text(after, texts[-1].line))


def _spelled_out(node: Node) -> str:
    """The characters of a <u> in its format, such as '"°" (DEGREE SIGN, U+00B0)'."""
    text = node.text
    forms = {
        "lit": f'"{text}"',
        "char": text,
        "ascii": f'"{node.get("ascii")}"',
        "name": ", ".join(unicodedata.name(each, "?") for each in text),
        "num": " ".join(f"U+{ord(each):04X}" for each in text),
    }
    style = (node.get("format") or "lit-name-num")[:_LONGEST_FORMAT]
    if "{" in style:
        return patterns.FORMAT_KEYWORD.sub(lambda found: forms[found[1]], style)
    first, *rest = (forms.get(name, text) for name in style.split("-"))
    return f"{first} ({', '.join(rest)})" if rest else first


def _text_around(node: Node) -> tuple[str, str]:
    if node.tag in _AROUND:
        return _AROUND[node.tag], _AROUND[node.tag]
    if node.tag in _RAISED:
        sign = _RAISED[node.tag]
        return (sign, "") if patterns.SIMPLE_EXPONENT.fullmatch(node.text) else (f"{sign}(", ")")
    if node.tag == "eref" and (target := node.get("target")):
        if node.get("brackets") == "angle":
            return "", f" <{target}>" if node.text else f"<{target}>"
        return "", f" ({target})" if node.text else target
    if node.tag in ("contact", "author"):
        return node.get("fullname"), " " * bool(node.elements())
    return (" ", " ") if node.tag in _APART else ("", "")
