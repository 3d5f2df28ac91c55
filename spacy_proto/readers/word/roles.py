"""The kind of block that a paragraph is, by its style and its first words."""

import re

from spacy_proto.model.document import BlockKind

from .model import Paragraph

_CAPTION = re.compile(
    r"(?:(?P<figure>Figure|Fig\.)|Table):? ?(?P<number>(?:[A-Z]{1,2}[.-]?)?\d(?:[\w.–-]*\w)?)",
    re.IGNORECASE,
)
# In running text, a verb would follow the number.
_AFTER_CAPTION_NUMBER = re.compile(r" ?:| [-–—] |$")
_CAPTION_STYLE = re.compile(r"tf|th|.*\bcaption")
_MATTER_STYLE = re.compile(r"(toc|contents|index) ?(\d|heading)|table of figures|tt|z[a-z]")
_LIST_STYLE = re.compile(r"b\d+\+?|list (bullet|number).*")
_COPYRIGHT = re.compile(r"(Copyright )?(©|\(c\) ?\d{4})|Copyright \d{4}", re.IGNORECASE)
_SIGN = r"[-–—•·▪■●○◦*\uf000-\uf0ff]"
_ORDINAL = r"\(?(?:\d{1,2}[a-zA-Z]?|[a-zA-Z]{1,2}\d?|[ivx]+)[.)>]"
_MARKER = re.compile(rf"\s*(?:{_SIGN}\s|•|{_ORDINAL} *\t)\s*")
_MARKER_IN_LIST = re.compile(rf"\s*(?:{_SIGN}(?!\d)|{_ORDINAL}\s|\d+>)\s*")


def kind_of(paragraph: Paragraph) -> BlockKind:
    style = paragraph.style
    if _MATTER_STYLE.fullmatch(style):
        return "matter"
    if _is_caption(paragraph):
        return "caption"
    if paragraph.level or style in ("title", "subtitle"):
        return "heading"
    if paragraph.is_code and not paragraph.has_picture:
        return "artwork"
    if _COPYRIGHT.match(paragraph.text):
        return "matter"
    if paragraph.label or _LIST_STYLE.fullmatch(style) or _MARKER.match(paragraph.text):
        return "bullet"
    return "paragraph"


def without_marker(paragraph: Paragraph) -> str:
    marker = None if paragraph.label else _MARKER_IN_LIST.match(paragraph.text)
    return paragraph.text[marker.end() :] if marker else paragraph.text


def figure_number(caption: Paragraph) -> str | None:
    opening = _match_caption(caption)
    return opening["number"] if opening and opening["figure"] else None


def _match_caption(paragraph: Paragraph) -> re.Match[str] | None:
    return _CAPTION.match(f"{paragraph.label or ''} {paragraph.plain}".lstrip())


def _is_caption(paragraph: Paragraph) -> bool:
    if _CAPTION_STYLE.fullmatch(paragraph.style):
        return True
    opening = _match_caption(paragraph)
    return bool(opening and _AFTER_CAPTION_NUMBER.match(opening.string, opening.end()))
