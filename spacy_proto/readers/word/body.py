"""Reads the XML of a document's body into paragraphs and tables."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from spacy_proto.text.marks import MARKS

from ..common.notices import Notice
from .formatting import UNKNOWN_FILL, WHITE, read_fill
from .model import Item, WordParagraph
from .numbering import BULLET, Label, Numbering
from .package import Element, Package, attribute, by_name, child, children, integer, is_on, name_of
from .paragraph_text import ParagraphText
from .styles import Style, Styles, heading_level, is_fixed_pitch, read_indent
from .table_geometry import TableReader

_REMOVALS = frozenset({"del", "moveFrom"})
_LIST_STEP = 360  # twentieths of a point, for lists that give no indentation
_REACH_OF_SHAPE = 100  # paragraphs after its anchor that a shape may lie behind: about a page


class _Surroundings(NamedTuple):
    fill: str  # the colour behind the text
    in_cell: bool = False


class BodyReader:
    """`read_chunk` gives the content of an `altChunk`, which is a file in another format."""

    def __init__(self, package: Package, read_chunk: Callable[[Element], Iterable[Item]]) -> None:
        self._package = package
        self._read_chunk = read_chunk
        self._styles = Styles(package.related("styles"), package.related("theme"))
        self._numbering = Numbering(package.related("numbering"), self._styles)
        self._notes = {
            (kind, attribute(note, "id")): note
            for kind in ("footnote", "endnote")
            for note in children(package.related(f"{kind}s"), kind)
        }
        self._page = _Surroundings(UNKNOWN_FILL if package.has_backdrop() else WHITE)
        self._over_shape = 0  # how many more paragraphs may have a shape behind them

    def read_body(self) -> tuple[Item, ...]:
        return self._read(self._package.stream_body(), self._page)

    def _read(self, elements: Iterable[Element], around: _Surroundings) -> tuple[Item, ...]:
        """Read elements. A paragraph whose mark was deleted joins the next, and takes its style."""

        def read_cell(cell: Element, fill: str) -> tuple[Item, ...]:
            return self._read(cell, _Surroundings(fill or around.fill, in_cell=True))

        items: list[Item] = []
        unended: list[WordParagraph] = []
        for element in children(elements, "p", "tbl", "altChunk"):
            if (name := name_of(element)) != "p":
                items += _as_one_paragraph(unended)
                unended = []
                if name == "tbl":
                    items.append(TableReader(self._styles, read_cell).read(element))
                else:
                    items += self._read_chunk(element)
                continue
            properties = by_name(child(element, "pPr"))
            is_ended = _REMOVALS.isdisjoint(by_name(properties.get("rPr")))
            paragraph, text_boxes = self._read_paragraph(element, properties, is_ended, around)
            if is_ended or paragraph.text or paragraph.has_picture or paragraph.notices:
                unended.append(paragraph)
            if is_ended:
                items += _as_one_paragraph(unended)
                unended = []
            for box in text_boxes:
                items += self._read(box, _Surroundings(UNKNOWN_FILL))
        return (*items, *_as_one_paragraph(unended))

    def _read_paragraph(
        self,
        element: Element,
        properties: dict[str, Element],
        is_ended: bool,
        around: _Surroundings,
    ) -> tuple[WordParagraph, list[Element]]:
        style_id = attribute(properties.get("pStyle")) or self._styles.default_id
        style = self._styles.get(style_id)
        found = ParagraphText(
            element, self._styles, style_id, self._fill(properties, style, around)
        )
        self._over_shape = _REACH_OF_SHAPE if found.has_backdrop else self._over_shape - 1
        text, notices = found.text, found.notices
        # A deleted or hidden paragraph must not take a number.
        is_shown = is_ended and (text or not is_on(child(properties.get("rPr"), "vanish")))
        label = self._label(properties.get("numPr"), style_id) if is_shown else None
        indent = style.indent
        if label:
            indent = label.depth * _LIST_STEP if label.indent is None else label.indent
            is_struck_out = Notice.STRUCK in notices and not text.strip()
            if _says_something(label, text, style, around) and not is_struck_out:
                text = f"{label.text} {text}"
            if label.is_in_doubt:
                notices.append(Notice.ICON)
        if around.in_cell and found.icon_labels:
            if not all(found.icon_labels):
                notices.append(Notice.ICON)
            text = " ".join([*found.icon_labels, text]).strip()
        pitches = found.pitches
        paragraph = WordParagraph(
            text=text,
            style=style.name,
            level=heading_level(properties.get("outlineLvl"), style.level),
            label=label.text if label else None,
            is_code=pitches == {True} or (style.is_code and pitches != {False}),
            has_picture=found.has_picture,
            note_marks=tuple(found.note_marks),
            indent=read_indent(properties.get("ind"), indent) or 0,
            depth=label.depth + 1 if label else None,
            is_bold=all(look.is_bold for look in found.formats),
            is_fixed_pitch=all(is_fixed_pitch(look.font) for look in found.formats),
            notes=self._read_notes(found.note_ids) if found.note_ids else (),
            notices=tuple(notices),
        )
        return paragraph, found.text_boxes

    def _fill(self, properties: dict[str, Element], style: Style, around: _Surroundings) -> str:
        """The colour behind a paragraph. A white heading is taken to stand on a banner."""
        if fill := read_fill(properties["shd"]) if "shd" in properties else style.fill:
            return fill
        is_heading = style.level or "title" in style.name
        return UNKNOWN_FILL if is_heading or self._over_shape > 0 else around.fill

    def _label(self, numbering: Element | None, style_id: str | None) -> Label | None:
        style = self._styles.get(style_id)
        list_id = attribute(child(numbering, "numId")) or style.list_id
        if not list_id:
            self._numbering.end_list()
            return None
        depth = integer(child(numbering, "ilvl"))
        depth = style.list_level if depth is None else depth
        return self._numbering.next_label(list_id, depth, style_id)

    def _read_notes(self, keys: list[tuple[str, str | None]]) -> tuple[Item, ...]:
        # Word allows no notes in notes, and a chain of them would never end.
        notes, self._notes = self._notes, {}
        cited = [notes.pop(key) for key in keys if key in notes]
        items = tuple(item for note in cited for item in self._read(note, self._page))
        self._notes = notes
        return items


def _says_something(label: Label, text: str, style: Style, around: _Surroundings) -> bool:
    """Whether a label belongs in the text: it can say no, or it is all that a cell shows."""
    if label.text in (None, BULLET):
        return False
    if not text.strip():
        return around.in_cell
    is_ordinary_box = label.text == "☐" and style.name.startswith("list bullet")
    return label.text in MARKS and label.text not in "✓✔" and not is_ordinary_box


def _as_one_paragraph(parts: list[WordParagraph]) -> list[WordParagraph]:
    if len(parts) < 2:
        return parts
    joined = replace(
        parts[-1],
        text="".join(part.text for part in parts),
        has_picture=any(part.has_picture for part in parts),
        note_marks=tuple(mark for part in parts for mark in part.note_marks),
        notes=tuple(note for part in parts for note in part.notes),
        notices=tuple(notice for part in parts for notice in part.notices),
    )
    return [joined]
