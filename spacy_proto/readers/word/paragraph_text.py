"""Gathers the text of a paragraph as Word shows it with all changes accepted."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from unicodedata import category

from ..common.colours import look_alike
from ..common.inline_patterns import NOTE_MARKS
from ..common.notices import Notice
from ..common.superscripts import subscript_sign, write_raised
from ..common.symbols import STRAY_SYMBOLS, UNKNOWN_SYMBOL, from_symbol_font, is_symbol_font
from . import patterns
from .equations import equation_text
from .fields import Field, character_of, control_text
from .formatting import RunFormat, Script
from .graphics import is_behind_text, read_graphic
from .package import Element, attribute, child, name_of
from .styles import Styles, is_fixed_pitch

_UNSEEN = frozenset({"pPr", "sdtPr", "sdtEndPr", "del", "moveFrom", "rt", "Fallback"})
_GRAPHICS = frozenset({"drawing", "pict", "object"})
_MARKS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TO_PLAIN = (
    str.maketrans(
        dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
        | dict.fromkeys("\u2010\u2011", "-")
        | dict.fromkeys("\r\x85\u2028\u2029", "\n")
        | dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", "")
    )
    | STRAY_SYMBOLS
)


def shown_characters(text: str, font: str) -> str:
    """The plain characters that a text shows in a font."""
    return from_symbol_font(text, font).translate(_TO_PLAIN)


class ParagraphText:
    """The text of one paragraph, and what else is anchored in it.

    Text in the colour `fill`, which is what lies behind the paragraph, cannot be seen.
    """

    def __init__(self, paragraph: Element, styles: Styles, style_id: str | None, fill: str) -> None:
        self.text_boxes: list[Element] = []
        self.note_ids: list[tuple[str, str | None]] = []  # such as ("footnote", "2")
        self.note_marks: list[str] = []
        self.notices: list[Notice] = []
        self.icon_labels: list[str] = []  # of icons that show no known mark; "" for none
        self.formats: set[RunFormat] = set()  # of the runs with text
        self.has_picture = self.has_backdrop = False
        self._styles, self._style_id, self._fill = styles, style_id, fill
        self._pieces: list[tuple[str, Script]] = []
        self._plain = styles.format_of(style_id, None)
        self._fields: list[Field] = []
        self._is_striking = self._has_scripts = False
        self._read(paragraph)
        text = self._joined()
        if (control := next(paragraph.iterancestors("{*}sdt"), None)) is not None:
            text = control_text(control, text)
        self.text = self._without_unknown_symbols(text.translate(_TO_PLAIN))

    @property
    def pitches(self) -> set[bool]:
        """Whether the font is fixed, for each run with text."""
        style = self._styles.get(self._style_id)
        inherited = style.fixed_pitch or style.is_code
        return {is_fixed_pitch(f.font) if f.has_own_font else inherited for f in self.formats}

    def _read(self, parent: Element) -> None:
        for node in parent:
            name = name_of(node)
            if name == "r":
                self._read_run(node)
            elif name in _UNSEEN:
                continue
            elif name in ("oMath", "oMathPara"):
                self._add(equation_text(node, self._equation_run).replace("−", "-"))
            elif name in ("sdt", "fldSimple"):
                self._read_control(node)
            else:
                self._read(node)

    def _read_control(self, control: Element) -> None:
        start = len(self._pieces)
        self._read(control)
        stored = "".join([text for text, _ in self._pieces[start:]])
        if name_of(control) == "sdt":
            shown = control_text(control, stored)
        else:
            shown = stored or Field(code=attribute(control, "instr") or "").unstored_text()
        if shown != stored:
            del self._pieces[start:]
            self._add(shown)

    def _read_run(self, run: Element) -> None:
        look, text = self._plain, ""
        for node in run:
            name = name_of(node)
            if name == "rPr":
                look = self._styles.format_of(self._style_id, node)
            elif name == "fldChar":
                self._show(text, look)
                text = self._follow_field(node)
            elif self._fields and self._fields[-1].in_code:
                if name in ("instrText", "sym") and len(self._fields[-1].code) < 200:
                    self._fields[-1].code += self._text_of(name, node, look)
            elif name != "instrText":
                text += self._text_of(name, node, look)
        self._show(text, look)

    def _text_of(self, name: str, node: Element, look: RunFormat) -> str:
        if name in ("t", "instrText"):
            return _in_fonts(node.text or "", look)
        if name in ("sym", "symEx"):
            return _symbol(node)
        if look.is_hidden:
            return ""
        if name == "AlternateContent" and len(node):  # the others repeat it for older programs
            return "".join(self._text_of(name_of(inner), inner, look) for inner in node[0])
        if name in _GRAPHICS:
            return self._read_graphic(node)
        if name == "ruby":
            return "".join(text.text or "" for text in _find_shown(node, "t"))
        if name in ("footnoteReference", "endnoteReference") and not look.is_struck:
            self.note_ids.append((name.removesuffix("Reference"), attribute(node, "id")))
        return _MARKS.get(name, "")

    def _equation_run(self, run: Element) -> str:
        # An equation's run has properties of two kinds, of which those of text come last.
        properties = [None, *_find_shown(run, "rPr")][-1]
        text = "".join(node.text or "" for node in _find_shown(run, "t"))
        return (
            text if self._is_seen(text, self._styles.format_of(self._style_id, properties)) else ""
        )

    def _show(self, text: str, look: RunFormat) -> None:
        if not text:
            return
        if self._fields and not text.isspace():
            self._fields[-1].has_result = True
        if self._is_seen(text, look):
            if not text.isspace():
                self.formats.add(look)
            self._add(text, look.script)
        elif not look.is_hidden and (text[0].isspace() or text[-1].isspace()):
            # The words on either side stay apart, as they are on the page.
            self._add(" ")

    def _is_seen(self, text: str, look: RunFormat) -> bool:
        if look.is_hidden:
            return False
        if text.isspace() or not text:
            return True
        if _is_camouflaged(look.colour, look.fill or self._fill) and not self.has_backdrop:
            return False
        if look.is_struck and not self._is_striking:
            self.notices.append(Notice.STRUCK)
        self._is_striking = look.is_struck
        return not look.is_struck

    def _add(self, text: str, script: Script = "") -> None:
        if not (self._fields and any(field.in_code for field in self._fields[-8:])):
            self._pieces.append((text, script))
            self._has_scripts |= bool(script)

    def _follow_field(self, mark: Element) -> str:
        """Follow a field's start, middle or end. At its end, give any unstored text."""
        kind = attribute(mark, "fldCharType")
        if kind == "begin":
            self._fields.append(Field(child(mark, "ffData")))
        elif self._fields and kind == "separate":
            self._fields[-1].in_code = False
        elif self._fields and not (field := self._fields.pop()).has_result:
            if field.is_equation:
                self.notices.append(Notice.EQUATION)
            return field.unstored_text()
        return ""

    def _read_graphic(self, element: Element) -> str:
        graphic = read_graphic(element)
        self.has_backdrop |= is_behind_text(element)
        self.has_picture |= graphic.is_picture and not graphic.mark
        self.text_boxes += _find_shown(element, "txbxContent")
        if graphic.notice:
            self.notices.append(graphic.notice)
        elif graphic.is_icon and not graphic.mark:
            self.icon_labels.append(graphic.label)
        return graphic.mark and f" {graphic.mark} "

    def _joined(self) -> str:
        if not self._has_scripts:
            return "".join([text for text, _ in self._pieces])
        parts = [
            ("".join([text for text, _ in group]), script)
            for script, group in groupby(self._pieces, itemgetter(1))
        ]
        texts = [text for text, _ in parts]
        for index, (text, script) in enumerate(parts):
            before = "".join(texts[max(index - 3, 0) : index])
            if script == "lowered":
                texts[index] = subscript_sign(before, text) + text
            elif script:
                texts[index] = write_raised(before, text, "".join(texts[index + 1 : index + 2]))
                if before and NOTE_MARKS.fullmatch(text):
                    self.note_marks += patterns.NOTE_MARK.findall(text)
        return "".join(texts)

    def _without_unknown_symbols(self, text: str) -> str:
        """An unknown symbol is a bullet if it opens a text, and an icon if it is alone."""
        if len(alone := text.strip()) == 1 and category(alone) == "Co":  # of an unknown icon font
            text = UNKNOWN_SYMBOL
        if UNKNOWN_SYMBOL not in text:
            return text
        rest = text.replace(UNKNOWN_SYMBOL, " ")
        if not rest.strip():
            self.icon_labels.append("")
        elif UNKNOWN_SYMBOL in text.lstrip()[1:]:
            self.notices.append(Notice.ICON)
        return f"•{rest}" if rest.strip() and text.lstrip()[0] == UNKNOWN_SYMBOL else rest


def _is_camouflaged(colour: str, fill: str) -> bool:
    are_known = colour and patterns.COLOUR.fullmatch(colour) and patterns.COLOUR.fullmatch(fill)
    return bool(are_known) and look_alike(int(colour, 16), int(fill, 16))


def _find_shown(parent: Element, name: str) -> Iterator[Element]:
    """The outermost elements of that name, at any depth, but for deleted and repeated ones."""
    for node in parent:
        if (found := name_of(node)) == name:
            yield node
        elif found not in _UNSEEN:
            yield from _find_shown(node, name)


def _in_fonts(text: str, look: RunFormat) -> str:
    if not look.has_symbol_font:
        return text
    either = look.high_font if is_symbol_font(look.high_font) else look.font
    fonts = (look.font if c.isascii() else look.high_font if c < "\ue000" else either for c in text)
    return "".join(map(from_symbol_font, text, fonts))


def _symbol(symbol: Element) -> str:
    """The character of a `sym`, or of a `symEx`, in which Word keeps an emoji."""
    given = {str(key).rpartition("}")[2]: str(value) for key, value in symbol.items()}
    if not patterns.SYMBOL_CODE.fullmatch(code := given.get("char", "")):
        return " "
    return from_symbol_font(character_of(int(code, 16)), given.get("font", ""))
