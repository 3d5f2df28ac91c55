"""Finds the figures that are only pictures, by pairing captions with what stands beside them."""

import re

from spacy_proto.model.document import BlockKind
from spacy_proto.model.results import DocWarning

from ..common.figures import picture_warning
from .model import Paragraph
from .roles import figure_number

_NOTE = re.compile(r"NOTE|Key\b|Legend\b", re.IGNORECASE)


class PictureFinder:
    """A caption belongs to the figure above it or, if there is none, to the one below."""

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
        """It may be a figure itself, or only the key to a picture."""
        self._text_figure_above = True
        self._caption_above = None

    def see_drawing(self) -> None:
        self.see_table()
        self._picture_above = False

    def see_text(self, paragraph: Paragraph, kind: BlockKind, section: str | None) -> None:
        self._caption_above = None
        if kind == "caption" and (figure := figure_number(paragraph)):
            warning = picture_warning(f"Figure {figure}", section)
            if self._picture_above:
                self._warnings.append(warning)
            elif not self._text_figure_above:
                self._caption_above = warning
        if kind in ("caption", "heading"):
            self._picture_above = False
        if not (paragraph.style == "nf" or _NOTE.match(paragraph.text)):
            self._text_figure_above = False
