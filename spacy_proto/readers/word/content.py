"""Word's XML to paragraphs and tables."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .elements import WRAPPERS, Element, attribute, by_name, child, integer, name_of
from .geometry import read_table
from .model import Item, Paragraph
from .numbering import Numbering
from .runs import Runs
from .styles import Styles, heading_level

_REMOVALS = frozenset({"del", "moveFrom"})


class ContentReader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles = styles
        self._numbering = numbering

    def read(self, elements: Iterable[Element]) -> tuple[Item, ...]:
        """A paragraph whose mark was deleted runs on into the next, and takes its style."""
        items: list[Item] = []
        unended: list[Paragraph] = []
        for element in _unwrapped(elements):
            if name_of(element) == "tbl":
                style = self._styles.get(attribute(child(element, "tblPr", "tblStyle")))
                items += [*_joined(unended), read_table(element, style.borders, self.read)]
                unended = []
                continue
            settings = child(element, "pPr")
            is_ended = _REMOVALS.isdisjoint(by_name(child(settings, "rPr")))
            paragraph, text_boxes = self._read_paragraph(element, by_name(settings), is_ended)
            if is_ended or paragraph.text or paragraph.has_picture:
                unended.append(paragraph)
            if is_ended:
                items += _joined(unended)
                unended = []
            for box in text_boxes:
                items += self.read(box)
        return (*items, *_joined(unended))

    def _read_paragraph(
        self, element: Element, properties: dict[str, Element], is_ended: bool
    ) -> tuple[Paragraph, list[Element]]:
        style_id = attribute(properties.get("pStyle"))
        style = self._styles.get(style_id)
        runs = Runs(element, style.fixed_pitch or style.is_code)
        label = None
        list_id = attribute(child(properties.get("numPr"), "numId")) or style.list_id
        if list_id and is_ended:  # a deleted paragraph must not take a number
            depth = integer(child(properties.get("numPr"), "ilvl"))
            depth = style.list_level if depth is None else depth
            label = self._numbering.next_label(list_id, depth, style_id)
        paragraph = Paragraph(
            text=runs.text,
            style=style.name,
            level=heading_level(properties.get("outlineLvl"), style.level),
            label=label,
            is_code=runs.pitches == {True} or (style.is_code and runs.pitches != {False}),
            has_picture=runs.has_picture,
            note_marks=tuple(runs.note_marks),
        )
        return paragraph, runs.text_boxes


def _unwrapped(elements: Iterable[Element]) -> Iterator[Element]:
    for element in elements:
        name = name_of(element)
        if name in ("p", "tbl"):
            yield element
        elif name == "AlternateContent" and len(element):
            yield from _unwrapped(element[0])
        elif name in WRAPPERS:
            yield from _unwrapped(element)


def _joined(parts: list[Paragraph]) -> list[Paragraph]:
    if len(parts) < 2:
        return parts
    whole = replace(
        parts[-1],
        text="".join(part.text for part in parts),
        has_picture=any(part.has_picture for part in parts),
        note_marks=tuple(mark for part in parts for mark in part.note_marks),
    )
    return [whole]
