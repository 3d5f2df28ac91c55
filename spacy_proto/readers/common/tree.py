"""XML and HTML as one plain tree, in which each text knows its line of the source."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lxml import etree

from spacy_proto.errors import ReadError

from .builder import Piece
from .limits import MAX_ELEMENT_DEPTH, MAX_TAGS, check_markup_length

TOO_DEEP = f"elements are nested deeper than the limit of {MAX_ELEMENT_DEPTH}"
# These only steer a line's breaks, and would hide a word from any search.
_PLAIN = str.maketrans("\xa0\u2011", " -", "\xad\u200b\u2060\ufeff")
_LAST_EXACT_LINE = 65_534  # libxml2 keeps an element's line in 16 bits


class Text(NamedTuple):
    """A piece of text in the tree. `line` is that of its first character."""

    text: str
    line: int


@dataclass(slots=True, eq=False)
class Node:
    """An element, named without its namespace. A processing instruction is named "?target"."""

    tag: str
    line: int
    children: list["Node | Text"] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")

    def number(self, name: str, default: int = 0) -> int:
        """An attribute that is a whole number of a sane size, or else `default`."""
        value = self.get(name).strip()
        return int(value) if value.isdecimal() and len(value) < 7 else default

    @property
    def classes(self) -> list[str]:
        return self.get("class").split()

    @property
    def text(self) -> str:
        """All the words, on one line."""
        return " ".join("".join(text.text for text in self.texts()).split())

    def elements(self, *tags: str) -> list["Node"]:
        """The children, or those with one of the tags."""
        return [c for c in self.children if isinstance(c, Node) and (not tags or c.tag in tags)]

    def child(self, tag: str) -> "Node | None":
        return next(iter(self.elements(tag)), None)

    def walk(self, *tags: str) -> Iterator["Node"]:
        """This element and all under it, or those with one of the tags."""
        return (n for n in self.parts() if isinstance(n, Node) and (not tags or n.tag in tags))

    def texts(self) -> Iterator[Text]:
        return (each for each in self.parts() if isinstance(each, Text))

    def parts(self, is_leaf: Callable[["Node"], bool] | None = None) -> Iterator["Node | Text"]:
        """This element and all under it, in order, but for what is in an element that `is_leaf`."""
        pending: list[Node | Text] = [self]
        while pending:
            yield (each := pending.pop())
            if isinstance(each, Node) and not (is_leaf and is_leaf(each)):
                pending.extend(reversed(each.children))


def check_markup_size(data: bytes) -> None:
    """Refuse XML or HTML that is too long or has too many tags."""
    check_markup_length(len(data))
    if data.count(b"<") > MAX_TAGS:
        raise ReadError(f"the file has more than the limit of {MAX_TAGS:,} tags")


def source_lines(texts: Iterable[Text]) -> list[Piece]:
    """Join texts and split them at line breaks, into numbered lines. Empty lines are kept."""
    lines: list[tuple[list[str], int]] = []
    for text, first in texts:
        head, *rest = text.split("\n")
        if lines and any(lines[-1][0]):
            lines[-1][0].append(head)
        else:
            lines[-1:] = [([head], first)]
        lines += [([part], number) for number, part in enumerate(rest, first + 1)]
    return [Piece("".join(parts).rstrip(), None, n) for parts, n in lines]


class TreeCopier:
    """Copies an lxml tree as `Node`s, counting line breaks: in lxml only start tags have a line."""

    def __init__(self) -> None:
        self._line = self._tag_line = 1

    def copy(self, element: etree._Element, depth: int = 1) -> Node:
        if depth > MAX_ELEMENT_DEPTH:
            raise ReadError(TOO_DEEP)
        self._move_to(element)
        node = Node(str(element.tag).rpartition("}")[2], self._line, [], dict(element.items()))
        self._add_text(node, element.text)
        for child in element:
            if isinstance(child.tag, str):
                node.children.append(self.copy(child, depth + 1))
            else:
                self._line += (child.text or "").count("\n")
                if isinstance(child, etree._ProcessingInstruction):
                    node.children.append(Node(f"?{child.target}", self._line, [], {**child.attrib}))
            self._add_text(node, child.tail)
        return node

    def _move_to(self, element: etree._Element) -> None:
        line = element.sourceline or 0
        if line > _LAST_EXACT_LINE:  # then it is where the first text ends, or says nothing
            self._line = max(self._line, line - (element.text or "").count("\n"))
        elif line >= self._tag_line:  # what an entity holds is numbered from 1 again
            self._line = self._tag_line = line

    def _add_text(self, node: Node, text: str | None) -> None:
        if text:
            node.children.append(Text(text.translate(_PLAIN), self._line))
            self._line += text.count("\n")
