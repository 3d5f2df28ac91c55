"""An RFC that is its plain text printed out is read as that text."""

from bisect import bisect
from itertools import accumulate

from ..common.builder import DocumentBuilder, Piece
from ..plain.rfc import parse_rfc
from .artwork import character_grid
from .model import Page, left_of

# PostScript's standard encoding has curly quotes in the places of these two.
_TYPED_QUOTES = str.maketrans("’‘", "'`")


def add_typewritten_rfc(pages: list[Page], builder: DocumentBuilder) -> str | None:
    """Add the blocks of the pages, and return the title."""
    pages = [page for page in pages if page.runs]
    margin = left_of(run for page in pages for run in page.runs)
    texts = ["\n".join(character_grid(page.runs, margin)) + "\n\f\n" for page in pages]
    texts = [text.translate(_TYPED_QUOTES) for text in texts]
    ends = list(accumulate(map(len, texts)))
    document = parse_rfc("".join(texts))
    for block in document.blocks:
        pieces = [Piece(line.text, pages[bisect(ends, line.start)].number) for line in block.lines]
        builder.add(block.kind, pieces, block.section)
    return document.title
