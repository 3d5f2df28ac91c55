"""Marks front and back matter (boilerplate, contents, references), which gives no sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy_proto.model.document import Block

from . import patterns
from .artwork import reads_as_prose
from .headings import is_contents_entry, split_number


def mark_matter(blocks: Iterable[Block]) -> Iterator[Block]:
    """Change the kind of such blocks to "matter". Headings stay headings, to keep the outline."""
    section_kind = None
    parent = None  # the number of a section whose subsections are matter too
    for block in blocks:
        if block.kind == "heading":
            if not (parent and block.section and block.section.startswith(parent)):
                section_kind = _kind_of_section(block)
                is_numbered = block.section and block.section in block.text
                parent = f"{block.section}." if section_kind == "list" and is_numbered else None
            yield block
            continue
        has_leader = _has_leader(block)
        # Contents have no end but the next heading, which may have been missed.
        may_be_text = not has_leader and block.lines[-1].text.endswith(".")
        if section_kind == "contents" and may_be_text and reads_as_prose(block.lines):
            section_kind = None
        is_status = section_kind == "status" and patterns.STATUS_WORDS.search(block.text)
        is_notice = patterns.COPYRIGHT_NOTICE.match(block.lines[0].text)
        if section_kind in ("contents", "list") or is_status or is_notice or has_leader:
            block = as_matter(block)
        yield block


def as_matter(block: Block) -> Block:
    return replace(block, kind="matter", level=None, row=None)


def _kind_of_section(heading: Block) -> str | None:
    number, title = split_number(heading.text)
    title = title.lower().strip(" .:-=~_").removeprefix("(informative):").lstrip()
    depth = 0 if number is None else number.count(".") + 1
    if patterns.STATUS_TITLE.fullmatch(title):
        return "status"
    if patterns.CONTENTS_TITLE.fullmatch(title) and (depth == 0 or " " in title):
        return "contents"
    if title in ("index", "references", "copyright") and depth > 1:
        return None  # as likely the name of a field
    return "list" if title == "index" or patterns.LIST_OR_NOTICE_TITLE.fullmatch(title) else None


def _has_leader(block: Block) -> bool:
    """Whether a block ends as an entry of the contents does: "Wicks ..... 12"."""
    last = block.lines[-1].text
    has_page = last[-1:].isdigit() and block.kind != "artwork" and is_contents_entry(last)
    return has_page and patterns.DOT_LEADER.search(last) is not None
