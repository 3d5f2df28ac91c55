"""Reads Markdown, including what converters make of PDF and Word files."""

from heapq import merge

from spacy_proto.model.document import Document, DocumentKind

from ..common import limits, spec_3gpp
from ..common.decoding import text_reader
from ..common.figures import with_picture_warnings
from ..common.markup import ReadingNotes, build_document, code_block
from . import patterns
from .blocks import MarkdownReader
from .draft import read_draft
from .draft_source import split_draft

_COVER = 10_000  # characters, most of which may be the tags of a table


def parse_markdown(source: str, kind: DocumentKind | None = None) -> Document:
    """Find the blocks. The text is `source` without markup; line numbers are those of `source`."""
    limits.check_count(sum(map(source.count, "*_`[<|")), limits.MAX_TAGS, "marks of Markdown")
    # The parser would count a lone carriage return as a line.
    source = source.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", " ")
    source = patterns.NO_BREAK_AFTER_MARK.sub(r"\1 ", source)
    if draft := split_draft(source):
        return read_draft(draft, kind)
    has_cover = spec_3gpp.has_cover(patterns.ANY_TAG.sub("\n", source[:_COVER]))
    kind = kind or ("3gpp" if has_cover else "vendor")
    source, title = _without_front_matter(source)
    source, listings = spec_3gpp.set_listings_aside(source) if kind == "3gpp" else (source, [])
    notes = ReadingNotes()
    source = patterns.FOOTNOTE.sub("- ", _unfold_admonitions(source))
    found = MarkdownReader(source, kind, notes).read()
    artwork = (code_block((line.text, line.number) for line in lines) for lines in listings)
    blocks = (b._replace(pieces=[x for x in b.pieces if x.text or b.grid]) for b in found)
    filled = (block for block in blocks if block.pieces)
    in_order = merge(filled, artwork, key=lambda block: block.pieces[0].number or 0)
    document = build_document(in_order, kind, notes, title)
    if kind == "3gpp":
        document = spec_3gpp.mark_specification(document, has_cover)
    return with_picture_warnings(document)


read_markdown = text_reader(parse_markdown)


def _without_front_matter(source: str) -> tuple[str, str | None]:
    front = patterns.FRONT_MATTER.match(source)
    if front is None:
        return source, None
    title = patterns.FRONT_TITLE.search(front[0])
    return "\n" * front[0].count("\n") + source[front.end() :], title[1] if title else None


def _unfold_admonitions(source: str) -> str:
    """Remove MkDocs' indentation of notes and tabs, which CommonMark would take for code."""
    lines = source.split("\n")
    margins: list[int] = []
    for index, line in enumerate(lines):
        indent = len(line) - len(line.lstrip(" "))
        while margins and line.strip() and indent < margins[-1] + 4:
            margins.pop()
        lines[index] = line = line[min(indent, 4 * len(margins)) :]
        if opening := patterns.ADMONITION.match(line):
            margins.append(indent)
            # A hard break keeps the title out of the first sentence.
            lines[index] = f"{opening[1]}{opening[2]}  " if opening[2] else ""
    return "\n".join(lines)
