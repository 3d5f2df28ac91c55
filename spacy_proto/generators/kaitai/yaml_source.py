"""The little of YAML that a specification needs, with comments and in a fixed order."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..comments import paragraphs, plain
from ..python_source import quoted

_INDENT = "  "
_MEANS_A_VALUE = re.compile(r"y|n|yes|no|on|off|true|false|null", re.IGNORECASE)
_NEEDS_NO_QUOTES = re.compile(rf"(?i)(?!(?:{_MEANS_A_VALUE.pattern})$)[a-z_(][\w ().*/%+<>=,-]*")
# The compiler copies a doc into a comment or a docstring as it is, in each of its languages.
_ENDS_A_COMMENT = re.compile(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=[>/])|(?<=\])(?=[\]#])")


class Doc(NamedTuple):
    """Paragraphs of a document's text."""

    texts: list[str]


def inert(text: str) -> str:
    return _ENDS_A_COMMENT.sub(" ", plain(text).replace("\\", "/").replace('"', "'"))


def yaml_lines(mapping: Mapping[Any, Any], indent: str = "") -> Iterator[str]:
    """Keys are identifiers or numbers. One whose value is None or empty is left out."""
    for key, value in mapping.items():
        lead = f"{indent}{quoted(key) if _MEANS_A_VALUE.fullmatch(str(key)) else key}:"
        if isinstance(value, Doc):
            if texts := [inert(text) for text in value.texts if text]:
                yield f"{lead} |"
                yield from paragraphs(texts, indent + _INDENT)
        elif isinstance(value, bool):
            yield f"{lead} {str(value).lower()}"
        elif isinstance(value, int | str):
            is_bare = isinstance(value, int) or _NEEDS_NO_QUOTES.fullmatch(value)
            yield f"{lead} {value if is_bare else quoted(str(value))}"
        elif value and isinstance(value, list):
            yield lead
            for item in value:
                first, *rest = yaml_lines(item, indent + 2 * _INDENT)
                yield f"{indent}{_INDENT}- {first.lstrip()}"
                yield from rest
        elif value:
            yield lead
            yield from yaml_lines(value, indent + _INDENT)
