"""Rewrites a tree so that its text is what a person takes from the page.

Icons and controls become marks or words, raised text and formulas are written on the line, symbol
fonts are decoded, and struck text goes.
"""

from dataclasses import dataclass, field

from ..common.formulas import tex_text
from ..common.markup import ReadingNotes
from ..common.superscripts import subscript_sign, write_raised
from ..common.symbols import STRAY_SYMBOLS, UNKNOWN_SYMBOL, from_symbol_font, is_symbol_font
from ..common.tree import Node, Text
from . import patterns
from .icons import PICTURES, Icon, control_text, generated_mark, is_answer, item_mark, read_icon
from .mathml import math_text
from .tags import BLOCKS, CELLS

_CONTEXT = 40
_LONGEST_NOTE_MARK = 8
_TYPEWRITER = "monospace"


@dataclass(slots=True)
class _Cell:
    """The icons of a cell, each with the element in its place, and whether it has other text."""

    icons: list[tuple[Node, Icon]] = field(default_factory=list)
    has_text: bool = False


def show_as_seen(root: Node, notes: ReadingNotes, *, in_cell: bool = False) -> None:
    """A cell with an icon that says nothing gets the attribute "unread-mark"."""
    root.tag = "td" if in_cell else root.tag
    _Rewriter(notes).rewrite(root, "", in_link=False)


class _Rewriter:
    def __init__(self, notes: ReadingNotes) -> None:
        self._notes = notes
        self._before = ""  # the last characters of the line so far
        self._cell: _Cell | None = None

    def rewrite(self, node: Node, font: str, *, in_link: bool) -> None:
        outer = self._cell
        if node.tag in CELLS:
            self._cell = _Cell()
        if node.tag in BLOCKS or node.tag == "br":
            self._before = ""
        font = node.get("css:font-family").partition(",")[0].strip("'\" ") or font
        font = _TYPEWRITER if node.tag in ("pre", "code", "kbd", "samp", "tt") else font
        if node.tag in CELLS and (icon := read_icon(node)):
            node.children = [self._icon(Node("span", node.line), icon, in_link)]
        elif (text := self._own_text(node)) is not None:
            node.children = [self._text(Text(text, node.line), "")]
        else:
            if mark := generated_mark(node, "before") or item_mark(node):
                node.children.insert(0, Text(f"{mark} ", node.line))
            if mark := generated_mark(node, "after"):
                node.children.append(Text(f" {mark}", node.line))
            in_link = in_link or node.tag == "button" or bool(node.get("href"))
            for index, child in enumerate(node.children):
                if isinstance(child, Text):
                    node.children[index] = self._text(child, font)
                elif _is_struck(child):
                    self._strike(child)
                elif child.tag == "sup" or child.get("css:vertical-align") == "super":
                    self._raise(child, node.children[index + 1 : index + 2])
                elif child.tag == "sub" and (sign := subscript_sign(self._before, child.text)):
                    child.children = [self._text(Text(sign + child.text, child.line), font)]
                elif child.tag not in CELLS and (icon := read_icon(child)):
                    node.children[index] = self._icon(child, icon, in_link)
                elif child.tag not in PICTURES:
                    self.rewrite(child, font, in_link=in_link)
        if node.tag in CELLS and self._cell:
            _settle(node, self._cell)
        self._cell = outer

    def _own_text(self, node: Node) -> str | None:
        """The text of an element that is not simply that of its children."""
        if node.tag in ("input", "select", "textarea"):
            return f" {control_text(node, in_cell=self._cell is not None)} "
        if node.tag == "math":
            return " ".join(math_text(node).split())
        if node.get("type").startswith("math/tex"):
            return tex_text(node.text)
        return None

    def _raise(self, node: Node, following: list[Node | Text]) -> None:
        text = "".join(each.text for each in node.texts()).replace("\n", " ")
        after = (t.text for x in following for t in (x.texts() if isinstance(x, Node) else [x]))
        written = write_raised(self._before, text, next(after, "").rstrip("\n"))
        if len(text) < _LONGEST_NOTE_MARK and any(link.get("href") for link in node.walk("a")):
            written = ""
        if not written.strip():
            node.attributes["note-marks"] = text
        node.children = [self._text(Text(written, node.line), "")]

    def _text(self, text: Text, font: str) -> Text:
        written = text.text
        if font and is_symbol_font(font):
            written = from_symbol_font(written, font)
            if UNKNOWN_SYMBOL in written and self._cell:
                self._cell.icons.append((Node("span", text.line), Icon()))
            written = written.replace(UNKNOWN_SYMBOL, "")
        written = written if written.isascii() else written.translate(STRAY_SYMBOLS)
        if "\\" in written and font != _TYPEWRITER:
            written = patterns.TEX.sub(lambda x: tex_text(x[0]) + "\n" * x[0].count("\n"), written)
        self._before = (self._before + written[-_CONTEXT:])[-_CONTEXT:]
        if self._cell and written.strip():
            self._cell.has_text = True
        return text._replace(text=written)

    def _strike(self, node: Node) -> None:
        """Empty an element. Cells stay, so that those beside them keep their columns."""
        if node.text:
            self._notes.struck_lines.append(node.line)
        for each in list(node.walk()):
            each.children = [child for child in each.elements() if child.tag in BLOCKS]

    def _icon(self, node: Node, icon: Icon, in_link: bool) -> Node:
        """The element to stand for an icon. Outside cells, most are only buttons and ornaments."""
        shown = Node("span", node.line)
        if self._before.strip() and icon.words:
            is_button = not _is_answer(icon)
        else:
            is_button = in_link or icon.mark == "–"
        if self._cell:
            self._cell.icons.append((shown, icon))
        elif is_button or not icon.mark:
            return node if node.tag in PICTURES else shown
        if icon.mark and not self._before.rstrip().endswith(icon.mark):
            shown.children = [Text(f" {icon.mark} ", node.line)]
            self._before = f"{icon.mark} "
        elif node.tag in PICTURES and not icon.mark:
            shown.children = [Node("img", node.line)]  # a caption may follow
        return shown


def _is_struck(node: Node) -> bool:
    return node.tag == "del" or "line-through" in node.get("css:text-decoration")


def _is_answer(icon: Icon) -> bool:
    return is_answer(icon.words)


def _settle(cell: Node, found: _Cell) -> None:
    """In a cell that has only icons, write their words too, or say that they were not read."""
    if found.has_text or not found.icons:
        return
    icons = [icon for _, icon in found.icons]
    words = " ".join(dict.fromkeys(icon.words for icon in icons if icon.words))
    if any(map(_is_answer, icons)):
        cell.children = [Text(words, cell.line)]
    elif words:
        cell.children.append(Text(f" {words}", cell.line))
    elif not any(icon.mark for icon in icons):
        cell.attributes["unread-mark"] = "true"
