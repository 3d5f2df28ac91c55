"""The text of reStructuredText's lines, without emphasis, roles, links and footnote marks."""

import re
from collections.abc import Mapping

_ROLE = r":[\w.+-]{1,40}(?::[\w.+-]{1,40})?:"
# Markup starts after a space or an opening mark, and ends before a space or punctuation.
_MARKUP = re.compile(
    rf"""
    \\(?P<escaped>.)
    | (?P<note>[ ]?\[(?:\d+|\#[\w-]*|\*)\]_(?!\w))
    | (?<![\w*`|])(?:
        ``(?P<literal>\S.{{0,500}}?)(?<!\s)``(?!`)
        | (?P<role>{_ROLE})?`(?P<interpreted>[^`\s][^`]{{0,1000}}+)`(?:__?|{_ROLE})?
        | _`(?P<target>[^`]{{1,200}})`
        | (?P<stars>\*\*?)(?P<stressed>[^\s*].{{0,500}}?)(?<![\s\\*])(?P=stars)
        | \|(?P<substitution>[^\s|][^|]{{0,100}}+)(?<!\s)\|_{{0,2}}
        | (?P<citation>\[[\w.-]{{1,40}}\])_
        | (?P<reference>[^\W_]++(?:[-._][^\W_]++){{0,8}}+)__?
    )(?!\w)
    """,
    re.VERBOSE | re.DOTALL,
)
_TITLE_AND_TARGET = re.compile(r"(.*\s)?<([^<>]+)>", re.DOTALL)
_ROLES_THAT_QUOTE = (":code:", ":literal:", ":math:", ":samp:", ":file:", ":command:")
_PREFIXES = {":rfc:": "RFC ", ":pep:": "PEP "}


def plain_text(markup: str, substitutions: Mapping[str, str]) -> str:
    """Line breaks are kept, so that each line can be given its number."""

    def without_markup(match: re.Match[str]) -> str:
        text = _shown(match, substitutions)
        return text + "\n" * (match[0].count("\n") - text.count("\n"))

    return _MARKUP.sub(without_markup, markup)


def _shown(match: re.Match[str], substitutions: Mapping[str, str]) -> str:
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
    if link := _TITLE_AND_TARGET.fullmatch(text):
        return (link[1] or link[2]).rstrip()
    if role == ":menuselection:":
        return text.replace("-->", ">")
    return _PREFIXES.get(role, "") + text.lstrip("~!")
