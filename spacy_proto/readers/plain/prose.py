"""Reads plain text that is not an RFC."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, zip_longest

from spacy_proto.model.document import Block, Document, DocumentKind, Line, join_lines

from ..common import spec_3gpp
from ..common.artwork import is_code, is_drawn, is_ruler
from ..common.figures import with_picture_warnings
from ..common.grouping import grouped
from ..common.matter import mark_matter
from ..common.paragraphs import USUAL_WIDTH, has_marker, split_paragraphs
from ..common.patterns import BARE_ANNEX, SPEC_CITATION
from . import patterns
from .blocks import find_blocks
from .levels import with_levels
from .pages import LineRun, find_runs

_WIDEST_WRAPPING = 160
_FEWEST_CITATIONS = 5


def guess_kind(text: str) -> DocumentKind:
    """Tell a 3GPP specification or report, by its cover or its citations, from any other text."""
    is_citing = len(SPEC_CITATION.findall(text)) >= _FEWEST_CITATIONS  # an excerpt has no cover
    return "3gpp" if is_citing or spec_3gpp.has_cover(text) else "text"


def parse_prose(text: str, kind: DocumentKind = "text") -> Document:
    """Find the blocks of a text. The document's text is `text` itself."""
    prose, listings = spec_3gpp.set_listings_aside(text) if kind == "3gpp" else (text, [])
    runs = find_runs(prose)
    if not listings and len(runs) == 1 and len(runs[0].lines) == 1:
        # With nothing around it, a line can only be something to classify.
        [(block_kind, lines)] = split_paragraphs(runs[0].lines, width=len(text))
        return Document(text, kind, None, (Block(block_kind, tuple(lines)),))
    if _is_unwrapped(runs):
        runs = list(_one_line_each(runs))
    blocks = find_blocks(runs, is_rfc=False)
    if kind != "3gpp":
        blocks = list(_without_empty_sections(blocks))
    blocks = list(with_levels(mark_matter(blocks), text))
    title = _find_title(blocks)
    if kind != "3gpp":
        return Document(text, kind, title, tuple(blocks))
    blocks = [  # "[pic]" is what antiword leaves of a picture
        replace(block, kind="matter") if block.text == "[pic]" else block
        for block in _with_listings(blocks, listings)
    ]
    has_cover = spec_3gpp.has_cover(text)
    document = Document(text, kind, None if has_cover else title, tuple(blocks))
    return with_picture_warnings(spec_3gpp.mark_specification(document, has_cover))


def _with_listings(blocks: list[Block], listings: list[list[Line]]) -> Iterator[Block]:
    """Put the listings back among the blocks, parting artwork that was joined across one."""
    every = [*blocks, *(Block("artwork", tuple(lines)) for lines in listings)]
    placed = [(line, index) for index, block in enumerate(every) for line in block.lines]
    placed.sort(key=lambda pair: pair[0].start)
    section = None
    for index, group in groupby(placed, key=lambda pair: pair[1]):
        block = every[index]
        section = block.section if block.kind == "heading" else section
        yield replace(block, lines=tuple(line for line, _ in group), section=section)


def _find_title(blocks: list[Block]) -> str | None:
    if not blocks or blocks[0].kind != "heading" or blocks[0].section is not None:
        return None
    return join_lines(line.text for line in blocks[0].lines if any(map(str.isalnum, line.text)))


def _without_empty_sections(blocks: list[Block]) -> Iterator[Block]:
    """Turn numbered headings with nothing under them into text: they are items or quantities."""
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


def _is_unwrapped(runs: list[LineRun]) -> bool:
    """Whether each line is a paragraph, as in text saved from a word processor."""
    lines = [line.text for run in runs for line in run.lines]
    in_long_lines = sum(len(line) for line in lines if len(line) > _WIDEST_WRAPPING)
    numbers = (line.partition("\t")[0] for line in filter(patterns.CLAUSE_AND_TAB.fullmatch, lines))
    return in_long_lines > sum(map(len, lines)) / 5 or any("." in number for number in numbers)


def _one_line_each(runs: Iterable[LineRun]) -> Iterator[LineRun]:
    """Make a run of each line, but keep together artwork, tables and what goes on in lower case."""
    for run in runs:
        for in_columns, group in groupby(run.lines, key=_keeps_columns):
            lines = list(group)
            yield from map(LineRun, [lines] if in_columns else grouped(lines, _goes_on))


def _goes_on(lines: list[Line], line: Line) -> bool:
    # 3GPP puts the title of an annex on the line below its letter.
    is_title = bool(BARE_ANNEX.fullmatch(lines[-1].text.strip()))
    return is_title or (line.text.lstrip()[0].islower() and not has_marker(line.text))


def _keeps_columns(line: Line) -> bool:
    text = line.text
    if has_marker(text) or patterns.CLAUSE_AND_TAB.fullmatch(text):
        return False
    return is_drawn(text) or is_ruler(text) or is_code(text.strip()) or "\t" in text.strip()
