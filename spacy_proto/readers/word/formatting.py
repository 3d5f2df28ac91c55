"""Reads those settings of a run of text that change what it says, or whether it can be seen."""

from typing import Literal, NamedTuple

from ..common.symbols import is_symbol_font
from .package import Element, attribute, integer, is_on, name_of

# Only what an element sets is in it, so that `base | settings` applies it.
Settings = dict[str, str | bool]
Script = Literal["", "raised", "lowered"]

WHITE = "FFFFFF"
UNKNOWN_FILL = "?"  # a pattern, a picture, or a colour that was not worked out

_SWITCHES = frozenset({"b", "strike", "dstrike", "vanish"})
# Where a paragraph's style and a run's style both set one of these, they cancel out.
_TOGGLES = ("b", "strike", "vanish")
_LEAST_RISE = 4  # half-points; less only adjusts the baseline


class RunFormat(NamedTuple):
    """How a run looks. `font` is for ASCII, and `high_font` for other characters."""

    font: str = ""
    high_font: str = ""
    has_own_font: bool = False  # rather than its paragraph's
    has_symbol_font: bool = False
    is_bold: bool = False
    is_struck: bool = False
    is_hidden: bool = False
    script: Script = ""
    colour: str = ""
    fill: str = ""


def read_settings(properties: Element | None, theme_fonts: dict[str, str]) -> Settings:
    """What an `rPr` element sets. `theme_fonts` has the fonts "major" and "minor"."""
    settings: Settings = {}
    for node in () if properties is None else properties:
        name = name_of(node)
        if name in _SWITCHES:
            settings[name] = is_on(node)
        elif name == "rFonts":
            for script in ("ascii", "hAnsi"):
                if theme := attribute(node, f"{script}Theme"):
                    settings[script] = theme_fonts.get(theme[: len("major")], theme)
                elif font := attribute(node, script):
                    settings[script] = font
        elif name in ("rStyle", "color", "highlight", "vertAlign"):
            settings[name] = attribute(node) or ""
        elif name == "position":
            settings[name] = (integer(node) or 0) >= _LEAST_RISE
        elif name == "shd":
            settings[name] = read_fill(node)
    return settings


def run_format(paragraph: Settings, character: Settings, direct: Settings) -> RunFormat:
    """Apply the settings of a paragraph's style, of a run's style and of the run, in that order."""
    toggled = {name: not paragraph.get(name) for name in _TOGGLES if character.get(name)}
    own = {name: value for name, value in character.items() if name not in _TOGGLES} | direct
    get = (paragraph | toggled | own).get
    is_highlighted = get("highlight") not in (None, "none", "white")
    is_raised = get("vertAlign") == "superscript" or bool(get("position"))
    font = str(get("ascii", ""))
    high_font = str(own.get("hAnsi") or own.get("ascii") or get("hAnsi") or font)
    return RunFormat(
        font=font,
        high_font=high_font,
        has_symbol_font=is_symbol_font(font) or is_symbol_font(high_font),
        has_own_font="ascii" in own,
        is_bold=bool(get("b")),
        is_struck=bool(get("strike") or get("dstrike")),
        is_hidden=bool(get("vanish")),
        script="raised" if is_raised else "lowered" if get("vertAlign") == "subscript" else "",
        colour=str(get("color", "")).upper(),
        fill=UNKNOWN_FILL if is_highlighted else str(get("shd", "")),
    )


def read_fill(shading: Element | None) -> str:
    """The colour that a `shd` element puts behind text, or "" if it puts none."""
    if shading is None or attribute(shading) == "nil":
        return ""
    if attribute(shading) not in (None, "clear"):
        return UNKNOWN_FILL
    fill = (attribute(shading, "fill") or "auto").upper()
    if fill == "AUTO":
        return UNKNOWN_FILL if attribute(shading, "themeFill") else ""
    return fill
