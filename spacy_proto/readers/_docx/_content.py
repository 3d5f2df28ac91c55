"""Word's XML to paragraphs and tables."""

from collections.abc import Iterator

from ._geometry import read_table
from ._model import Item, Paragraph
from ._numbering import Numbering
from ._runs import Runs
from ._styles import Styles, heading_level
from ._xml import WRAPPERS, Element, attribute, by_name, child, integer, name_of


class ContentReader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles = styles
        self._numbering = numbering

    def read(self, element: Element) -> Iterator[Item]:
        name = name_of(element)
        if name == "p":
            yield from self._read_paragraph(element)
        elif name == "tbl":
            style = self._styles.get(attribute(child(element, "tblPr", "tblStyle")))
            yield read_table(element, style.borders, self._read_all)
        elif name == "AlternateContent" and len(element):
            yield from self._read_all(element[0])
        elif name in WRAPPERS:
            yield from self._read_all(element)

    def _read_all(self, container: Element) -> tuple[Item, ...]:
        return tuple(item for element in container for item in self.read(element))

    def _read_paragraph(self, element: Element) -> Iterator[Item]:
        properties = by_name(child(element, "pPr"))
        style_id = attribute(properties.get("pStyle"))
        style = self._styles.get(style_id)
        runs = Runs(element, style.fixed_pitch or style.is_code)
        if not runs.text.strip() and child(properties.get("rPr"), "del") is not None:
            return  # a deleted paragraph must not take a number
        label = None
        if list_id := attribute(child(properties.get("numPr"), "numId")) or style.list_id:
            depth = integer(child(properties.get("numPr"), "ilvl"))
            depth = style.list_level if depth is None else depth
            label = self._numbering.next_label(list_id, depth, style_id)
        yield Paragraph(
            text=runs.text,
            style=style.name,
            level=heading_level(properties.get("outlineLvl"), style.level),
            label=label,
            is_code=runs.pitches == {True} or (style.is_code and runs.pitches != {False}),
            has_picture=runs.has_picture,
            note_marks=tuple(runs.note_marks),
        )
        for box in runs.text_boxes:
            yield from self._read_all(box)
