"""Parsing tokens into declarations, despite the semicolons and commas that documents omit."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from . import patterns
from .tokens import Token

_DEEPEST = 12
_END = Token("", -1, 0)
_KEYWORDS = frozenset({"struct", "enum", "select", "case", "default"})


class _GrammarError(Exception):
    """The tokens are no definition."""


@dataclass(frozen=True, slots=True)
class Gap:
    """Dots that stand for members left out."""


@dataclass(frozen=True, slots=True)
class EnumType:
    """An enum: each element's name, if any, and the text of its value, which may be empty."""

    elements: Sequence[tuple[Token | None, str]]
    has_gap: bool


@dataclass(frozen=True, slots=True)
class Struct:
    items: Sequence[Declaration | Gap]


@dataclass(frozen=True, slots=True)
class Arm:
    cases: list[Token] = field(default_factory=list)
    items: list[Declaration | Gap] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Select:
    selector: str
    arms: Sequence[Arm]


@dataclass(frozen=True, slots=True)
class Declaration:
    """`attribute type name[size] = value;` or `name<bounds>`. Only the type is always there.

    `first` is the first token, and `last_row` the line of the last.
    """

    first: Token
    last_row: int
    type: Token | EnumType | Struct | Select
    name: Token | None = None
    attribute: str | None = None
    size: str | None = None
    bounds: str | None = None
    value: str | None = None
    is_optional: bool = False


def parse(tokens: Sequence[Token]) -> Declaration | None:
    """The definition with which the tokens start, or None if they start with none."""
    try:
        return _Parser(tokens).declarations(0)[0]
    except _GrammarError:
        return None


class _Parser:
    def __init__(self, tokens: Sequence[Token]) -> None:
        self._left = list(reversed(tokens))
        self._last = _END

    @property
    def _next(self) -> Token:
        return self._left[-1] if self._left else _END

    def _take(self, pattern: re.Pattern[str] = patterns.ANY_TOKEN) -> Token:
        if not pattern.fullmatch(self._next.text):
            raise _GrammarError
        self._last = self._left.pop()
        return self._last

    def _skip(self, text: str) -> bool:
        return self._next.text == text and bool(self._take())

    def _expect(self, text: str) -> None:
        if not self._skip(text):
            raise _GrammarError

    def _enclosed(self, opening: str, closing: str) -> str | None:
        if not self._skip(opening):
            return None
        inside, depth = [], 1
        while depth := depth + (self._next.text == opening) - (self._next.text == closing):
            inside.append(self._take(patterns.WITHIN_BRACKETS).text)
        self._take()
        return " ".join(inside)

    def declarations(self, depth: int) -> list[Declaration]:
        """The next declaration, or several where names share a type: `uint8 major, minor;`."""
        self._skip("typedef")
        first = self._next
        attribute = self._take().text if patterns.ATTRIBUTE.fullmatch(first.text) else None
        is_optional = self._skip("optional")
        kind, tag = self._type(depth)
        found: list[Declaration] = []
        while not found or (self._skip(",") and self._next.row == self._last.row):
            name = self._name() or tag
            size, bounds = self._enclosed("[", "]"), self._enclosed("<", ">")
            value, row = self._value(), self._last.row
            found.append(
                Declaration(first, row, kind, name, attribute, size, bounds, value, is_optional)
            )
        if not self._skip(";") and self._next.row == self._last.row and self._next.text != "}":
            raise _GrammarError
        # Without its semicolon, a word or two may as well be the end of a sentence.
        if self._last.text != ";" and isinstance(kind, Token) and not found[0].name:
            raise _GrammarError
        return found

    def _type(self, depth: int) -> tuple[Token | EnumType | Struct | Select, Token | None]:
        """A type, and the name that it has where that is put before the braces, as in C."""
        if depth > _DEEPEST:
            raise _GrammarError
        if self._last.text == "optional" and self._skip("<"):
            inner = self._take(patterns.WORD)
            self._expect(">")
            return inner, None
        word = self._take(patterns.WORD)
        if word.text == "select":
            return self._select(depth), None
        if word.text not in ("struct", "enum"):
            return word, None
        tag = None if self._next.text == "{" else self._take(patterns.WORD)
        self._expect("{")
        if word.text == "enum":
            return self._enum(), tag
        items: list[Declaration | Gap] = []
        while not self._skip("}"):
            items += self._items(depth)
        return Struct(items), tag

    def _name(self) -> Token | None:
        """The declared name. A word on a later line is it only if it cannot be the next type."""
        word = self._next
        if word.text in _KEYWORDS or not patterns.WORD.fullmatch(word.text):
            return None
        after = self._left[-2].text if len(self._left) > 1 else ""
        return self._take() if word.row == self._last.row or after in (";", "[", "<") else None

    def _value(self) -> str | None:
        if not self._skip("="):
            return None
        words = [self._take()]
        while self._next.text not in (";", "") and self._next.row == words[0].row:
            words.append(self._take())
        return " ".join(word.text for word in words)

    def _items(self, depth: int) -> Sequence[Declaration | Gap]:
        if self._skip(";"):
            return []
        return [Gap()] if self._skip_dots() else self.declarations(depth + 1)

    def _skip_dots(self) -> bool:
        return self._next.text.startswith((".", "…")) and bool(self._take())

    def _select(self, depth: int) -> Select:
        selector = self._enclosed("(", ")") or self._take(patterns.WORD).text
        self._expect("{")
        arms = [Arm()]
        while not self._skip("}"):
            if self._skip("case") or self._next.text == "default":
                if arms[-1].items:
                    arms.append(Arm())
                arms[-1].cases.append(self._take(patterns.WORD))
                while self._skip(","):
                    arms[-1].cases.append(self._take(patterns.WORD))
                self._expect(":")
                if self._skip(";"):
                    arms.append(Arm())
            else:
                items = self._items(depth)
                if not arms[-1].cases and any(isinstance(item, Declaration) for item in items):
                    raise _GrammarError
                arms[-1].items.extend(items)
        return Select(selector, arms)

    def _enum(self) -> EnumType:
        elements: list[tuple[Token | None, str]] = []
        has_gap = False
        while not self._skip("}"):
            if self._skip_dots():
                has_gap = True
            elif not self._skip(","):
                name = None if self._next.text == "(" else self._take(patterns.WORD)
                while name and self._skip("-"):
                    name = name._replace(text=f"{name.text}-{self._take(patterns.WORD).text}")
                elements.append((name, self._enclosed("(", ")") or ""))
        return EnumType(elements, has_gap)
