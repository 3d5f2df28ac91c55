"""The little of YAML that a specification needs, with comments and in a fixed order."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from spacy_proto.protocols.names import one_line

from .. import patterns
from ..comments import paragraphs
from ..python_source import quoted

_INDENT = "  "


class DocText(NamedTuple):
    """Paragraphs of a document's text."""

    texts: list[str]


def inert(text: str) -> str:
    """Make a text harmless in the comments of any language, into which the compiler copies it."""
    return patterns.COMMENT_MARK.sub(" ", one_line(text).replace("\\", "/").replace('"', "'"))


def yaml_lines(mapping: Mapping[Any, Any], indent: str = "") -> Iterator[str]:
    """Write a mapping whose keys are identifiers or numbers, without None or empty values."""
    for key, value in mapping.items():
        lead = f"{indent}{quoted(key) if patterns.YAML_KEYWORD.fullmatch(str(key)) else key}:"
        if isinstance(value, DocText):
            if texts := [inert(text) for text in value.texts if text]:
                yield f"{lead} |"
                yield from paragraphs(texts, indent + _INDENT)
        elif isinstance(value, int):  # a bool is one too
            yield f"{lead} {str(value).lower()}"
        elif isinstance(value, str):
            is_keyword = patterns.YAML_KEYWORD.fullmatch(value)
            is_bare = patterns.BARE_YAML_TEXT.fullmatch(value) and not is_keyword
            yield f"{lead} {value if is_bare else quoted(value)}"
        elif value and isinstance(value, list):
            yield lead
            for item in value:
                first, *rest = yaml_lines(item, indent + 2 * _INDENT)
                yield f"{indent}{_INDENT}- {first.lstrip()}"
                yield from rest
        elif value:
            yield lead
            yield from yaml_lines(value, indent + _INDENT)
