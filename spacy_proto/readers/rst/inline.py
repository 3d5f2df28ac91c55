"""The text of reStructuredText's lines, without emphasis, roles, links and footnote marks."""

import re
from collections.abc import Mapping

from . import patterns

_ROLES_THAT_QUOTE = (":code:", ":literal:", ":math:", ":samp:", ":file:", ":command:")
_PREFIXES = {":rfc:": "RFC ", ":pep:": "PEP "}


def plain_text(markup: str, substitutions: Mapping[str, str]) -> str:
    """Strip inline markup. Line breaks are kept, so that each line can be given its number."""

    def without_markup(match: re.Match[str]) -> str:
        text = _visible_text(match, substitutions)
        return text + "\n" * (match[0].count("\n") - text.count("\n"))

    return patterns.INLINE_MARKUP.sub(without_markup, markup)


def _visible_text(match: re.Match[str], substitutions: Mapping[str, str]) -> str:
    if match["escaped"]:
        return match["escaped"].strip()
    if match["interpreted"]:
        return _interpret((match["role"] or "").lower(), match["interpreted"])
    if name := match["substitution"]:
        return substitutions.get(name, name)
    return "" if match["note"] else match[match.lastgroup or 0]


def _interpret(role: str, text: str) -> str:
    if role in _ROLES_THAT_QUOTE:
        return text
    if link := patterns.TITLE_AND_TARGET.fullmatch(text):
        return (link[1] or link[2]).rstrip()
    if role == ":menuselection:":
        return text.replace("-->", ">")
    return _PREFIXES.get(role, "") + text.lstrip("~!")
