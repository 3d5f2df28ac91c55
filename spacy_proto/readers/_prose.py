"""Reads plain text that is not an RFC."""

import re
from collections.abc import Iterator

from .._blocks import Block, Document, DocumentKind
from ._matter import mark_matter
from ._pages import find_runs
from ._plaintext import find_blocks

_OPENING_CHARACTERS = 2000
_SPECIFICATION_NUMBER = re.compile(
    r"^[\W_]{0,20}(?:ETSI T[SR] 1\d\d \d{3}(?:-\d+)? V\d|3GPP\s+T[SR]\s+\d\d\.\d{3}(?:-\d+)?"
    r"(?:\s+(?:V|version )\d|[^\w\n]{0,4}$)|3rd Generation Partnership Project[^\w\n]{0,4}$)",
    re.MULTILINE,
)
_RULE = re.compile(r"[-+=|:\s]+")


def guess_kind(text: str) -> DocumentKind:
    """Tell a 3GPP specification or report, by its cover, from any other text."""
    return "3gpp" if _SPECIFICATION_NUMBER.search(text[:_OPENING_CHARACTERS]) else "text"


def parse_prose(text: str, kind: DocumentKind = "text") -> Document:
    """Find the blocks of a text. The document's text is `text` itself."""
    blocks = find_blocks(find_runs(text))
    if len(blocks) == 1 and blocks[0].kind in ("heading", "caption"):
        return Document(text, kind, None, (Block("paragraph", blocks[0].lines),))
    blocks = [part for block in mark_matter(blocks) for part in _split_rows(block)]
    has_title = blocks and blocks[0].kind == "heading" and blocks[0].section is None
    title = blocks[0].lines[0].text.strip() if has_title else None
    return Document(text, kind, title, tuple(blocks))


def _split_rows(block: Block) -> Iterator[Block]:
    yield block
