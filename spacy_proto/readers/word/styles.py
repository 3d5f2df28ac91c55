"""Works out what a style implies, once the styles that it is based on are followed."""

from dataclasses import dataclass, field
from functools import lru_cache

from . import patterns
from .formatting import RunFormat, Settings, read_fill, read_settings, run_format
from .package import Element, attribute, by_name, child, children, integer

_BODY_TEXT_LEVEL = 9


@dataclass(frozen=True)
class Style:
    name: str = ""
    level: int | None = None
    list_id: str | None = None
    list_level: int | None = None
    indent: int | None = None
    fixed_pitch: bool = False
    is_code: bool = False
    settings: Settings = field(default_factory=dict)  # of its runs
    fill: str = ""
    borders: dict[str, bool] = field(default_factory=dict)  # of a table, by side
    shades_cells: bool = False
    marks_first_row: bool = False  # with bold type or shading


class Styles:
    def __init__(self, root: Element | None, theme: Element | None) -> None:
        self._elements = {attribute(style, "styleId"): style for style in children(root, "style")}
        scheme = child(theme, "themeElements", "fontScheme")
        self._theme_fonts = {
            role: font.get("typeface", "")
            for role in ("major", "minor")
            if (font := child(scheme, f"{role}Font", "latin")) is not None
        }
        self._defaults = self.settings(child(root, "docDefaults", "rPrDefault", "rPr"))
        self._resolved: dict[str | None, Style] = {None: Style()}
        self._formats: dict[tuple[object, ...], RunFormat] = {}
        defaults = (
            key
            for key, style in self._elements.items()
            if attribute(style, "type") == "paragraph"
            and attribute(style, "default") in ("1", "true", "on")
        )
        self.default_id = next(defaults, None)

    def get(self, style_id: str | None) -> Style:
        if style_id not in self._resolved:
            lineage: list[str] = []
            ancestor, style = style_id, Style()
            while ancestor and ancestor not in lineage:
                lineage.append(ancestor)
                ancestor = attribute(child(self._elements.get(ancestor), "basedOn"))
            for ancestor in reversed(lineage):
                style = self._derive(style, ancestor)
            self._resolved[style_id] = style
        return self._resolved[style_id]

    def settings(self, properties: Element | None) -> Settings:
        return read_settings(properties, self._theme_fonts)

    def format_of(self, style_id: str | None, properties: Element | None) -> RunFormat:
        """How a run with those properties looks in a paragraph of that style."""
        direct = read_settings(properties, self._theme_fonts)
        key = (style_id, *direct.items())
        if key not in self._formats:
            paragraph = self._defaults | self.get(style_id).settings
            character = self.get(str(direct.get("rStyle", "")) or None).settings
            self._formats[key] = run_format(paragraph, character, direct)
        return self._formats[key]

    def _derive(self, base: Style, style_id: str) -> Style:
        element = self._elements.get(style_id)
        # Aliases follow the name after commas.
        name = (attribute(child(element, "name")) or style_id).lower().partition(",")[0]
        properties = by_name(child(element, "pPr"))
        heading = patterns.HEADING_STYLE.fullmatch(name)
        level = heading_level(properties.get("outlineLvl"), base.level)
        list_level = integer(child(properties.get("numPr"), "ilvl"))
        settings = self.settings(child(element, "rPr"))
        font = str(settings.get("ascii", ""))
        parts = {attribute(part, "type"): part for part in children(element, "tblStylePr")}
        first_row = parts.get("firstRow")
        return Style(
            name=name,
            is_code=bool(patterns.CODE_STYLE.fullmatch(name)),
            level=int(heading[1] or heading[2]) if heading else level,
            list_id=attribute(child(properties.get("numPr"), "numId")) or base.list_id,
            list_level=base.list_level if list_level is None else list_level,
            indent=read_indent(properties.get("ind"), base.indent),
            # A document typed wholly in Courier is still prose.
            fixed_pitch=name != "normal" and (is_fixed_pitch(font) if font else base.fixed_pitch),
            settings=base.settings | settings,
            fill=read_fill(properties["shd"]) if "shd" in properties else base.fill,
            borders=base.borders | read_borders(child(element, "tblPr", "tblBorders")),
            shades_cells=base.shades_cells or any(map(_is_shaded, (element, *parts.values()))),
            marks_first_row=base.marks_first_row
            or _is_shaded(first_row)
            or bool(self.settings(child(first_row, "rPr")).get("b")),
        )


def _is_shaded(part: Element | None) -> bool:
    return any(read_fill(child(part, owner, "shd")) for owner in ("tcPr", "tblPr"))


def heading_level(outline: Element | None, inherited: int | None) -> int | None:
    level = integer(outline)
    if level is None:
        return inherited
    return level + 1 if 0 <= level < _BODY_TEXT_LEVEL else None


@lru_cache(maxsize=256)
def is_fixed_pitch(font: str) -> bool:
    return bool(patterns.MONOSPACE_FONT.search(font))


def read_indent(indent: Element | None, inherited: int | None) -> int | None:
    """Where a paragraph's first line starts, in twentieths of a point."""
    if indent is None:
        return inherited
    left = integer(indent, "left" if attribute(indent, "left") else "start")
    first = (integer(indent, "firstLine") or 0) - (integer(indent, "hanging") or 0)
    return ((inherited or 0) if left is None else left) + first


def read_borders(borders: Element | None) -> dict[str, bool]:
    """Whether each side that is mentioned is drawn."""
    if borders is None:
        return {}
    return {
        side: attribute(border) not in (None, "nil", "none")
        for side, border in by_name(borders).items()
    }
