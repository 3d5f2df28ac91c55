"""Reads the HTML that Markdown files hold where their own markup falls short."""

from html.parser import HTMLParser

from spacy_proto.model.document import BlockKind

from .builder import Piece

_KINDS: dict[str, BlockKind] = {
    "li": "bullet",
    "tr": "row",
    "pre": "artwork",
    "caption": "caption",
    "figcaption": "caption",
    **{f"h{level}": "heading" for level in range(1, 7)},
}
_PARAGRAPHS = frozenset({"p", "div", "table", "ul", "ol", "dt", "dd", "summary", "blockquote"})
_UNSEEN = frozenset({"script", "style"})


def join_cells(cells: list[str]) -> str:
    """Write a table row as one line. Empty cells are only the trace of merged ones."""
    filled = [" ".join(cell.split()) for cell in cells if cell.strip() not in ("", "---")]
    if len(filled) == 2:
        return f"{filled[0].removesuffix(':')}: {filled[1]}"
    return " | ".join(filled)


def read_html(source: str, first_line: int) -> list[tuple[BlockKind, list[Piece]]]:
    reader = _Reader(first_line)
    # The parser of some Python versions raises on "<![" that opens no known section.
    reader.feed(source.replace("<![", "&lt;!["))
    reader.close()
    reader.flush()
    return reader.blocks


class _Reader(HTMLParser):
    def __init__(self, first_line: int) -> None:
        super().__init__()
        self.blocks: list[tuple[BlockKind, list[Piece]]] = []
        self._first_line = first_line
        self._kind: BlockKind = "paragraph"
        self._lines: dict[int, list[str]] = {}
        self._cells: list[list[str]] = []
        self._unseen = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unseen = tag in _UNSEEN
        if tag in ("td", "th"):
            self._kind = "row"
            self._cells.append([])
        elif tag == "br" or (self._kind == "row" and tag != "tr" and tag in (*_KINDS, "p", "div")):
            self.handle_data(" ")
        elif tag in _KINDS:
            self.flush()
            self._kind = _KINDS[tag]
        elif tag in _PARAGRAPHS and self._kind == "paragraph":
            self.flush()

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        if _KINDS.get(tag) == self._kind or (tag in _PARAGRAPHS and self._kind == "paragraph"):
            self.flush()

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if self._cells:
            self._cells[-1].append(data)
        for number, text in enumerate(data.split("\n"), self._first_line + self.getpos()[0] - 1):
            self._lines.setdefault(number, []).append(text)

    def flush(self) -> None:
        pieces = []
        for number, parts in self._lines.items():
            text = "".join(parts)
            if text.strip():
                text = text.rstrip() if self._kind == "artwork" else " ".join(text.split())
                pieces.append(Piece(text, None, number))
        if pieces and self._cells:
            pieces = [pieces[0]._replace(text=join_cells(["".join(cell) for cell in self._cells]))]
        if pieces:
            self.blocks.append((self._kind, pieces))
        self._kind, self._lines, self._cells = "paragraph", {}, []
