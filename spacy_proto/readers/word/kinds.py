"""Tells what kind of block a paragraph is, and which captions are those of mere pictures."""

import re

from spacy_proto.model.document import BlockKind
from spacy_proto.model.results import DocWarning

from ..common.figures import picture_warning
from . import patterns
from .model import WordParagraph


def kind_of(paragraph: WordParagraph) -> BlockKind:
    """The kind of block that a paragraph is, by its style and its first words."""
    style = paragraph.style
    if patterns.MATTER_STYLE.fullmatch(style):
        return "matter"
    caption = _match_caption(paragraph)  # it has no "end" in running text, where a verb follows
    if patterns.CAPTION_STYLE.fullmatch(style) or (caption and caption["end"] is not None):
        return "caption"
    if paragraph.level or style in ("title", "subtitle"):
        return "heading"
    if paragraph.is_code and not paragraph.has_picture:
        return "artwork"
    if patterns.COPYRIGHT.match(paragraph.text):
        return "matter"
    is_listed = paragraph.label or patterns.LIST_STYLE.fullmatch(style)
    return "bullet" if is_listed or patterns.SURE_MARKER.match(paragraph.text) else "paragraph"


def _match_caption(paragraph: WordParagraph) -> re.Match[str] | None:
    return patterns.CAPTION.match(f"{paragraph.label or ''} {paragraph.plain}".lstrip())


class PictureFinder:
    """Warns of each figure's caption that has a picture above it or, if nothing is there, below."""

    def __init__(self, warnings: list[DocWarning]) -> None:
        self._warnings = warnings
        self._picture_above = False
        self._text_figure_above = False
        self._caption_above: DocWarning | None = None

    def see_picture(self) -> None:
        if self._caption_above:
            self._warnings.append(self._caption_above)
        else:
            self._picture_above = True
        self._caption_above = None

    def see_table(self) -> None:
        """Note a table, which may be a figure itself, or only the key to a picture."""
        self._text_figure_above = True
        self._caption_above = None

    def see_drawing(self) -> None:
        self.see_table()
        self._picture_above = False

    def see_text(self, paragraph: WordParagraph, kind: BlockKind, section: str | None) -> None:
        self._caption_above = None
        if kind == "caption" and (caption := _match_caption(paragraph)) and caption["figure"]:
            warning = picture_warning(f"Figure {caption['number']}", section)
            if self._picture_above:
                self._warnings.append(warning)
            elif not self._text_figure_above:
                self._caption_above = warning
        if kind in ("caption", "heading"):
            self._picture_above = False
        if not (paragraph.style == "nf" or patterns.NOTE_OR_KEY.match(paragraph.text)):
            self._text_figure_above = False
