"""Gathers the text of a paragraph as Word shows it with all changes accepted."""

from collections.abc import Iterator

from . import patterns
from .package import Element, attribute, by_name, is_on, name_of
from .styles import is_fixed_pitch

_UNSEEN = frozenset({"pPr", "sdtPr", "del", "moveFrom", "rt", "Fallback"})
_GRAPHICS = frozenset({"drawing", "pict", "object", "AlternateContent"})
_PICTURES = ("{*}blip", "{*}imagedata", "{*}OLEObject", "{*}chart", "{*}relIds")
_SHAPE_GROUPS = ("{*}wgp", "{*}wpc", "{*}group")
_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# The Symbol font has its own encoding, which Word moves to U+F000 and up.
_CODES = "abdelmpqstDSW\xa3\xa5\xac\xae\xb3\xb4\xb7\xb8\xb9\xc5\xce\xd2\xd3\xd4\xe9\xeb\xf9\xfb"
_SYMBOLS = dict(zip(_CODES, "αβδελμπθστΔΣΩ≤∞←→≥×•÷≠⊕∈®©™⌈⌊⌉⌋", strict=True))
_TO_PLAIN = str.maketrans(
    dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\r\x85\u2028\u2029", "\n")
    | dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", "")
    # Signs only: the places of the Greek letters hold bullets in other fonts.
    | {chr(0xF000 + ord(code)): sign for code, sign in _SYMBOLS.items() if not code.isascii()}
)


class ParagraphText:
    """The text of one paragraph, and what else is anchored in it."""

    def __init__(self, paragraph: Element, fixed_pitch: bool) -> None:
        self.text_boxes: list[Element] = []
        self.has_picture = False
        self.note_marks: list[str] = []
        self.pitches: set[bool] = set()  # whether the font is fixed, for each run with text
        self._style_is_fixed_pitch = fixed_pitch
        self._pieces: list[str] = []
        self._raised: list[str] = []
        self._open_fields: list[bool] = []  # for each, whether its code is still being spelled
        for run in _find_shown(paragraph, "r"):
            self._read_run(run)
        self._end_superscript()
        self.text = "".join(self._pieces).translate(_TO_PLAIN)

    def _read_run(self, run: Element) -> None:
        properties: dict[str, Element] = {}
        text = ""
        for node in run:
            name = name_of(node)
            if name == "rPr":
                properties = by_name(node)
            elif name == "fldChar":
                self._follow_field(attribute(node, "fldCharType"))
            elif any(self._open_fields):
                continue
            elif name == "t":
                text += node.text or ""
            elif name == "sym":
                text += _symbol(node)
            elif name in _GRAPHICS:
                self._read_graphic(node)
            else:
                text += _MARKS.get(name, "")
        if not text or is_on(properties.get("vanish")):
            return
        if text.strip():
            self.pitches.add(is_fixed_pitch(properties.get("rFonts"), self._style_is_fixed_pitch))
        if attribute(properties.get("vertAlign")) == "superscript":
            self._raised.append(text)
        else:
            self._end_superscript()
            self._pieces.append(text)

    def _follow_field(self, mark: str | None) -> None:
        if mark == "begin":
            self._open_fields.append(True)
        elif self._open_fields:
            self._open_fields.pop()
            if mark == "separate":
                self._open_fields.append(False)

    def _end_superscript(self) -> None:
        """Add the raised text so far: an exponent after "^", and a note mark apart from it."""
        if not self._raised:
            return
        raised = "".join(self._raised)
        self._raised.clear()
        before = self._pieces[-1][-1:] if self._pieces else ""
        if before and patterns.NOTE_MARKS.fullmatch(raised):
            self.note_marks += patterns.NOTE_MARK.findall(raised)
            raised = " " if raised[-1].isspace() else ""
        elif before.isdigit() and patterns.EXPONENT.fullmatch(raised.rstrip()):
            raised = "^" + raised
        self._pieces.append(raised)

    def _read_graphic(self, graphic: Element) -> None:
        if name_of(graphic) == "AlternateContent" and len(graphic):
            graphic = graphic[0]  # the others repeat it for older programs
        if next(graphic.iter(*_PICTURES, *_SHAPE_GROUPS), None) is not None:
            self.has_picture = True
        self.text_boxes += _find_shown(graphic, "txbxContent")


def _find_shown(parent: Element, name: str) -> Iterator[Element]:
    """The outermost elements of that name, at any depth, but for deleted and repeated ones."""
    for node in parent:
        if (found := name_of(node)) == name:
            yield node
        elif found not in _UNSEEN:
            yield from _find_shown(node, name)


def _symbol(symbol: Element) -> str:
    code = attribute(symbol, "char") or ""
    if attribute(symbol, "font") != "Symbol" or not patterns.SYMBOL_CODE.fullmatch(code):
        return " "
    character = chr(int(code, 16) & 0xFF)
    return _SYMBOLS.get(character, character if character.isprintable() else " ")
