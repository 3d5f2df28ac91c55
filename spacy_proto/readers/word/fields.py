"""Tells what fields and content controls show: a check box, a list's chosen entry, a symbol."""

from dataclasses import dataclass

from spacy_proto.text.marks import MARKS

from ..common.symbols import UNKNOWN_SYMBOL, from_symbol_font
from . import patterns
from .package import Element, attribute, by_name, child, children, integer, is_on


@dataclass(slots=True)
class Field:
    """A field that has begun. `form` is a form field's data."""

    form: Element | None = None
    code: str = ""
    in_code: bool = True  # whether its code is still being spelled
    has_result: bool = False

    @property
    def is_equation(self) -> bool:
        return self.code.lstrip().upper().startswith("EQ ")

    def unstored_text(self) -> str:
        """What Word shows for a field whose result is not in the file."""
        if (box := child(self.form, "checkBox")) is not None:
            state = by_name(box)
            return _box(is_on(state.get("checked", state.get("default"))))
        if (choice := child(self.form, "ddList")) is not None:
            state = by_name(choice)
            entries = [attribute(entry) or "" for entry in children(choice, "listEntry")]
            index = integer(state.get("result", state.get("default"))) or 0
            return entries[index] if 0 <= index < len(entries) else ""
        if symbol := patterns.SYMBOL_FIELD.match(self.code):
            code = int(symbol["hex"], 16) if symbol["hex"] else int(symbol["decimal"])
            return from_symbol_font(character_of(code), symbol["font"] or "")
        if self.code.lstrip().upper().startswith("MACROBUTTON"):  # a box that a macro ticks
            return "".join(filter(MARKS.__contains__, self.code))
        return ""


def control_text(control: Element, text: str) -> str:
    """What a content control says, given the `text` in it. A prompt to fill it in says nothing."""
    properties = by_name(child(control, "sdtPr"))
    if (box := properties.get("checkbox")) is not None:
        state = child(box, "checked")
        values = [] if state is None else state.attrib.values() or ["1"]
        is_checked = any(value in ("1", "true", "on") for value in values)
        if text.strip() in ("", UNKNOWN_SYMBOL):
            return _box(is_checked)
        return text.replace("☒", "☑") if is_checked else text
    if is_on(properties.get("showingPlcHdr")):
        return ""
    choice = properties.get("dropDownList", properties.get("comboBox"))
    if text.strip() or not (value := attribute(choice, "lastValue")):
        return text
    chosen = (item for item in children(choice, "listItem") if attribute(item, "value") == value)
    return attribute(next(chosen, None), "displayText") or value


def character_of(code: int) -> str:
    """The character with that code, which a damaged file may give out of range."""
    is_valid = ord(" ") <= code < 0xD800 or 0xE000 <= code < 0x110000
    return chr(code) if is_valid else UNKNOWN_SYMBOL


def _box(is_checked: bool) -> str:
    return "☑" if is_checked else "☐"
