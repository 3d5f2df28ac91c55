"""Tells what kind of block a paragraph is, how deep an item is, and which figures are pictures."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from spacy_proto.model.document import BlockKind
from spacy_proto.model.results import DocWarning
from spacy_proto.text.marks import AS_EMPTY_BOXES, HOLLOW_SQUARES, MARKS, TICKED

from ..common.figures import picture_warning
from ..common.grouping import grouped
from . import patterns
from .model import Item, WordParagraph

_SPACE_WIDTH, _LEAST_STEP = 60, 120  # twentieths of a point
_SPACES_A_TAB = 12
_DEEPEST_ITEM = 9
_LONGEST_CAPTION_NAME = 100


def kind_of(paragraph: WordParagraph) -> BlockKind:
    """The kind of block that a paragraph is, by its style and its first words."""
    if paragraph.kind:
        return paragraph.kind
    style = paragraph.style
    if patterns.MATTER_STYLE.fullmatch(style):
        return "matter"
    caption = _match_caption(paragraph)  # it has no "end" in running text, where a verb follows
    if patterns.CAPTION_STYLE.fullmatch(style) or (caption and caption["end"] is not None):
        return "caption"
    if paragraph.level or style in ("title", "subtitle"):
        return "heading"
    is_item = paragraph.label and paragraph.text.rstrip().endswith(".")
    if paragraph.is_code and not (paragraph.has_picture or is_item):
        return "artwork"
    if patterns.COPYRIGHT.match(paragraph.text):
        return "matter"
    is_listed = paragraph.label or patterns.LIST_STYLE.fullmatch(style)
    return "bullet" if is_listed or _opens_item(paragraph.text) else "paragraph"


def split_items(paragraph: WordParagraph) -> list[WordParagraph]:
    """Split a paragraph in which line breaks part the items of a list."""
    if paragraph.kind or kind_of(paragraph) not in ("paragraph", "bullet"):
        return [paragraph]
    first, *others = grouped(paragraph.text.split("\n"), lambda _, line: not _opens_item(line))
    item = replace(paragraph, label=None, has_picture=False)
    return [
        replace(paragraph, text="\n".join(first)),
        *(replace(item, text="\n".join(lines)) for lines in others),
    ]


def with_empty_boxes(items: Iterable[Item]) -> Iterator[Item]:
    """In a list that has ticked items, a hollow square is no bullet but a box that is not."""

    def sign(item: Item) -> str:
        return item.text.lstrip()[:1] if isinstance(item, WordParagraph) else ""

    def indent_if_marked(item: Item) -> int | None:
        is_marked = sign(item) in MARKS or sign(item) in set(HOLLOW_SQUARES)
        return item.indent if is_marked and isinstance(item, WordParagraph) else None

    for indent, group in groupby(items, indent_if_marked):
        run = list(group)
        has_ticks = indent is not None and any(sign(item) in TICKED for item in run)
        for item in run:
            if has_ticks and isinstance(item, WordParagraph):
                yield replace(item, text=item.text.translate(AS_EMPTY_BOXES))
            else:
                yield item


def _opens_item(text: str) -> bool:
    return text.lstrip()[:1] in MARKS or patterns.SURE_MARKER.match(text) is not None


class ListDepths:
    """Follows a list, and gives each item its depth: by its numbering, style or indentation."""

    def __init__(self) -> None:
        self._indents: dict[int, int] = {}  # of the items that the text is under, by depth
        self._body_indent = 0  # of the text before the list

    def see(self, paragraph: WordParagraph, kind: BlockKind) -> tuple[BlockKind, int | None]:
        """The paragraph's kind, and its depth from 1 if it is an item or goes on with one."""
        lead = paragraph.text[: len(paragraph.text) - len(paragraph.text.lstrip(" \t"))]
        indent = paragraph.indent + _SPACE_WIDTH * len(lead.expandtabs(_SPACES_A_TAB))
        above = {d: x for d, x in self._indents.items() if x + _LEAST_STEP <= indent}
        owners = {d: x for d, x in self._indents.items() if x < indent + _LEAST_STEP}
        if kind == "paragraph" and owners and indent > self._body_indent:
            return kind, max(owners)
        if kind == "caption":
            return kind, None
        if kind != "bullet":
            self._indents = above if kind == "paragraph" else {}
            self._body_indent = indent if kind == "paragraph" else 0
            return kind, None
        depth = paragraph.depth or 1
        if style := patterns.LIST_STYLE.fullmatch(paragraph.style):
            depth = max(depth, int((style[1] or style[2] or "1")[:2]))
        # 3GPP goes on with an item in that item's style, with a tab in place of the marker.
        is_unmarked = "\t" in lead and not (paragraph.label or _opens_item(paragraph.text))
        if style and style[1] and is_unmarked and depth in self._indents:
            return "paragraph", depth
        if depth == 1 and not (style and style[1]):
            depth = min(max(above, default=0) + 1, _DEEPEST_ITEM)
        self._indents = {d: x for d, x in self._indents.items() if d < depth} | {depth: indent}
        return kind, depth


def _match_caption(paragraph: WordParagraph) -> re.Match[str] | None:
    opening = " ".join(paragraph.text.lstrip()[:_LONGEST_CAPTION_NAME].split())
    return patterns.CAPTION.match(f"{paragraph.label or ''} {opening}".lstrip())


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
