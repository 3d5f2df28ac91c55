"""Works out what a style implies, once the styles that it is based on are followed."""

from dataclasses import dataclass, field

from . import patterns
from .package import Element, attribute, by_name, child, children, integer

_BODY_TEXT_LEVEL = 9


@dataclass(frozen=True)
class Style:
    name: str = ""
    level: int | None = None
    list_id: str | None = None
    list_level: int | None = None
    fixed_pitch: bool = False
    is_code: bool = False
    borders: dict[str, bool] = field(default_factory=dict)  # of a table, by side


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._elements = {attribute(style, "styleId"): style for style in children(root, "style")}
        self._resolved: dict[str | None, Style] = {None: Style()}

    def get(self, style_id: str | None) -> Style:
        if style_id not in self._resolved:
            lineage: list[str] = []
            ancestor, style = style_id, Style()
            while ancestor and ancestor not in lineage:
                lineage.append(ancestor)
                ancestor = attribute(child(self._elements.get(ancestor), "basedOn"))
            for ancestor in reversed(lineage):
                style = _derive(style, ancestor, self._elements.get(ancestor))
            self._resolved[style_id] = style
        return self._resolved[style_id]


def _derive(base: Style, style_id: str, element: Element | None) -> Style:
    # Aliases follow the name after commas.
    name = (attribute(child(element, "name")) or style_id).lower().partition(",")[0]
    properties = by_name(child(element, "pPr"))
    heading = patterns.HEADING_STYLE.fullmatch(name)
    level = heading_level(properties.get("outlineLvl"), base.level)
    list_level = integer(child(properties.get("numPr"), "ilvl"))
    fonts = child(element, "rPr", "rFonts")
    return Style(
        name=name,
        is_code=bool(patterns.CODE_STYLE.fullmatch(name)),
        level=int(heading[1] or heading[2]) if heading else level,
        list_id=attribute(child(properties.get("numPr"), "numId")) or base.list_id,
        list_level=base.list_level if list_level is None else list_level,
        # A document typed wholly in Courier is still prose.
        fixed_pitch=name != "normal" and is_fixed_pitch(fonts, base.fixed_pitch),
        borders=base.borders | read_borders(child(element, "tblPr", "tblBorders")),
    )


def heading_level(outline: Element | None, inherited: int | None) -> int | None:
    level = integer(outline)
    if level is None:
        return inherited
    return level + 1 if 0 <= level < _BODY_TEXT_LEVEL else None


def is_fixed_pitch(fonts: Element | None, inherited: bool) -> bool:
    font = attribute(fonts, "ascii")
    return bool(patterns.MONOSPACE_FONT.search(font)) if font else inherited


def read_borders(borders: Element | None) -> dict[str, bool]:
    """Whether each side that is mentioned is drawn."""
    return {
        side: attribute(border) not in (None, "nil", "none")
        for side, border in by_name(borders).items()
    }
