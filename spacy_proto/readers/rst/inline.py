"""Strips reStructuredText's inline markup, and applies its substitutions."""

import re
import sys

from ..common.formulas import tex_text
from ..common.icon_names import mark_named, mark_of_file
from ..common.markup import ReadingNotes
from ..common.superscripts import subscript_sign, write_raised
from ..html import parse_fragment
from . import patterns

_ROLES_THAT_QUOTE = ("code", "literal", "samp", "file", "command")
_PREFIXES = {"rfc": "RFC ", "pep": "PEP "}
_CONTEXT = 40
_UNREAD = "\ufffc"  # stands for a picture that says nothing


class InlineReader:
    def __init__(self, source: str, notes: ReadingNotes) -> None:
        self._notes = notes
        self._substitutions: dict[str, str] = {}
        self._struck_roles = {
            name
            for name, options in patterns.ROLE.findall(source)
            if patterns.STRUCK.search(options)
        }
        self._substitutions = {
            name: self._substitute(directive, argument.strip(), body)
            for name, directive, argument, body in patterns.SUBSTITUTION.findall(source)
        }

    def text(self, markup: str, number: int) -> str:
        """Line breaks are kept, so that each line can be given its number."""
        return self._without_markup(markup, number).replace(_UNREAD, "")

    def cell(self, markup: str, number: int) -> str:
        """A table's cell on one line, in which a picture is an answer."""
        if picture := patterns.PICTURE.match(markup.strip()):
            text = _picture(picture[1], picture[2])
        else:
            text = self._without_markup(markup, number)
        if text.strip() == _UNREAD:
            self._notes.unread_marks.append(number)
        return " ".join(text.replace(_UNREAD, "").split())

    def _substitute(self, directive: str, argument: str, body: str) -> str:
        if directive == "unicode":
            codes = patterns.CODE_POINT.findall(argument.partition("..")[0])
            numbers = (int(hexadecimal, 16) if hexadecimal else int(x) for hexadecimal, x in codes)
            return "".join(
                filter(str.isprintable, (chr(n) for n in numbers if n <= sys.maxunicode))
            )
        if directive == "image":
            return _picture(argument, body)
        if directive == "raw" and argument == "html":
            return parse_fragment(body, 1, ReadingNotes()).text or " "
        return (
            self.text(" ".join(f"{argument} {body}".split()), 1) if directive == "replace" else ""
        )

    def _without_markup(self, markup: str, number: int) -> str:
        parts, position = [], 0
        for match in patterns.INLINE_MARKUP.finditer(markup):
            number += markup.count("\n", position, match.start())
            text, breaks = self._visible_text(match, number), match[0].count("\n")
            parts += [markup[position : match.start()], text, "\n" * (breaks - text.count("\n"))]
            number, position = number + breaks, match.end()
        return "".join(parts) + markup[position:]

    def _visible_text(self, match: re.Match[str], number: int) -> str:
        if match["escaped"]:
            return match["escaped"].strip()
        if text := match["interpreted"]:
            role = (match["role"] or match["role_after"] or "").strip(":").lower()
            before = match.string[max(match.start() - _CONTEXT, 0) : match.start()]
            if role in ("sub", "subscript"):
                return subscript_sign(before.removesuffix("\\ "), text) + text
            if role in ("sup", "superscript"):
                after = match.string[match.end() : match.end() + 3].removeprefix("\\ ")
                return write_raised(before.removesuffix("\\ "), text, after)
            return self._interpret(role, text, number)
        if name := match["substitution"]:
            return self._substitutions.get(name, mark_named(name) or name)
        return "" if match["note"] else match[match.lastgroup or 0]

    def _interpret(self, role: str, text: str, number: int) -> str:
        if role in _ROLES_THAT_QUOTE:
            return text
        if role == "math":
            return tex_text(text)
        if role in self._struck_roles or patterns.STRUCK.fullmatch(role):
            self._notes.struck_lines.append(number)
            return ""
        if patterns.ICON_ROLE.fullmatch(role):
            return mark_named(text.partition(";")[0]) or _UNREAD
        if role.startswith("raw-html"):
            return parse_fragment(text, number, self._notes).text
        if link := patterns.TITLE_AND_TARGET.fullmatch(text):
            return (link[1] or link[2]).rstrip()
        if role == "menuselection":
            return text.replace("-->", ">")
        return _PREFIXES.get(role, "") + text.lstrip("~!")


def _picture(address: str, options: str) -> str:
    alt = patterns.ALT.search(options)
    return mark_named(alt[1].strip() if alt else "") or mark_of_file(address) or _UNREAD
