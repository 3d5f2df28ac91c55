"""Reads plain text that is not an RFC."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, zip_longest

from spacy_proto.model.document import Block, Document, DocumentKind, Line, join_lines

from ..common.artwork import is_code, is_drawn, is_ruler
from ..common.figures import find_pictures
from ..common.headings import is_bare_annex
from ..common.listings import set_listings_aside
from ..common.matter import mark_matter
from ..common.paragraphs import USUAL_WIDTH, has_marker, split_paragraphs
from ..common.spec_cover import (
    cites_as_specification,
    mark_cover,
    mark_standard_clauses,
    opens_as_specification,
    specification_title,
)
from .blocks import find_blocks
from .pages import Run, find_runs

_TABLE_RULE = re.compile(r"[-|: ]*-\s*:?\|[-|: ]*")
_COLUMNS = re.compile(r"\S(?:\t|  )\s*\S")
_CLAUSE_AND_TAB = re.compile(r"(?:\d+|[A-Z])(?:\.\d+[a-zA-Z]?)*\t[^\t]{1,150}(?<![.;:,])")
_TABBED_CELLS = re.compile(r"[^\t]+(?<![:.])\t")
_WIDEST_WRAPPING = 160


def guess_kind(text: str) -> DocumentKind:
    """Tell a 3GPP specification or report, by its cover or its citations, from any other text."""
    return "3gpp" if opens_as_specification(text) or cites_as_specification(text) else "text"


def parse_prose(text: str, kind: DocumentKind = "text") -> Document:
    """Find the blocks of a text. The document's text is `text` itself."""
    prose, listings = set_listings_aside(text) if kind == "3gpp" else (text, [])
    runs = find_runs(prose)
    if not listings and len(runs) == 1 and len(runs[0].lines) == 1:
        # With nothing around it, a line can only be something to classify.
        [(block_kind, lines)] = split_paragraphs(runs[0].lines, width=len(text))
        return Document(text, kind, None, (Block(block_kind, tuple(lines)),))
    if _is_unwrapped(runs):
        runs = list(_one_line_each(runs))
    blocks = find_blocks(runs, outdents_headings=False)
    if kind != "3gpp":
        blocks = list(_without_empty_sections(blocks))
    blocks = [part for block in mark_matter(blocks) for part in _split_rows(block)]
    title = _find_title(blocks)
    if kind != "3gpp":
        return Document(text, kind, title, tuple(blocks))
    blocks = list(mark_standard_clauses(map(_mark_placeholder, _with_listings(blocks, listings))))
    if opens_as_specification(text):
        title, blocks = specification_title(blocks), mark_cover(blocks)
    return Document(text, kind, title, tuple(blocks), tuple(find_pictures(blocks)))


def _with_listings(blocks: list[Block], listings: list[list[Line]]) -> Iterator[Block]:
    """Artwork that was joined across the place of a listing is parted again."""
    every = [*blocks, *(Block("artwork", tuple(lines)) for lines in listings)]
    placed = [(line, index) for index, block in enumerate(every) for line in block.lines]
    placed.sort(key=lambda pair: pair[0].start)
    section = None
    for index, group in groupby(placed, key=lambda pair: pair[1]):
        block = every[index]
        section = block.section if block.kind == "heading" else section
        yield Block(block.kind, tuple(line for line, _ in group), section)


def _mark_placeholder(block: Block) -> Block:
    """What antiword leaves of a picture."""
    return replace(block, kind="matter") if block.text == "[pic]" else block


def _find_title(blocks: list[Block]) -> str | None:
    if not blocks or blocks[0].kind != "heading" or blocks[0].section is not None:
        return None
    return join_lines(line.text for line in blocks[0].lines if any(map(str.isalnum, line.text)))


def _without_empty_sections(blocks: list[Block]) -> Iterator[Block]:
    """Numbered lines with nothing under them are a list, or the numbers are quantities."""
    section = None
    for block, following in zip_longest(blocks, blocks[1:]):
        if block.kind != "heading":
            yield block if block.section == section else replace(block, section=section)
        elif block.section and len(block.lines) == 1 and not _is_under(following, block.section):
            for kind, lines in split_paragraphs(list(block.lines), USUAL_WIDTH):
                yield Block(kind, tuple(lines), section)
        else:
            section = block.section
            yield block


def _is_under(block: Block | None, section: str) -> bool:
    if block is None:
        return False
    return block.kind != "heading" or (block.section or "").startswith(f"{section}.")


def _is_unwrapped(runs: list[Run]) -> bool:
    """Whether each line is a paragraph, as in text saved from a word processor."""
    lines = [line.text for run in runs for line in run.lines]
    in_long_lines = sum(len(line) for line in lines if len(line) > _WIDEST_WRAPPING)
    return in_long_lines > sum(map(len, lines)) / 5 or any(map(_is_tabbed_clause, lines))


def _is_tabbed_clause(text: str) -> bool:
    return _CLAUSE_AND_TAB.fullmatch(text) is not None and "." in text.partition("\t")[0]


def _one_line_each(runs: Iterable[Run]) -> Iterator[Run]:
    """Only artwork, tables and a line that goes on in lower case keep to the line above."""
    for run in runs:
        for in_columns, group in groupby(run.lines, key=_keeps_columns):
            lines: list[Line] = []
            for line in group:
                goes_on = line.text.lstrip()[0].islower() and not has_marker(line.text)
                if lines and not in_columns and not goes_on and not is_bare_annex(lines[-1].text):
                    yield Run(lines)
                    lines = []
                lines.append(line)
            yield Run(lines)


def _keeps_columns(line: Line) -> bool:
    text = line.text
    if has_marker(text) or _CLAUSE_AND_TAB.fullmatch(text):
        return False
    return is_drawn(text) or is_ruler(text) or is_code(text.strip()) or "\t" in text.strip()


def _split_rows(block: Block) -> Iterator[Block]:
    """A table that has no boxes, which a diagram would have, is read row by row."""
    texts = [line.text.strip() for line in block.lines]
    if block.kind == "artwork" and len(texts) > 1 and _is_table(texts):
        for line, text in zip(block.lines, texts, strict=True):
            yield Block("row" if any(map(str.isalnum, text)) else "matter", (line,), block.section)
    elif block.kind == "paragraph" and all(map(_TABBED_CELLS.match, texts)):
        yield from (Block("row", (line,), block.section) for line in block.lines)
    else:
        yield block


def _is_table(texts: list[str]) -> bool:
    if len(texts[1]) < 400 and _TABLE_RULE.fullmatch(texts[1]) and not is_ruler(texts[0]):
        return "--" in texts[1] and all("|" in text and "+-" not in text for text in texts)
    in_columns = sum(_COLUMNS.search(text) is not None for text in texts)
    return in_columns > len(texts) / 2 and not any(
        is_drawn(text) or is_code(text) or is_ruler(text) for text in texts
    )
