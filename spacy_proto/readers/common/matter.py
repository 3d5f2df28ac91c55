"""Marks what says nothing of a document's subject: boilerplate, contents, references."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy_proto.model.document import Block

from .artwork import reads_as_prose
from .headings import is_contents_entry, split_number

_CONTENTS = re.compile(r"(?:table of )?contents|(?:list|table) of (?:figures|tables)")
_STATUS = re.compile(r"status of th(?:is|e) (?:memo|document|rfc)")
_LISTS_AND_NOTICES = re.compile(
    r"(?:(?:non-?)?(?:normative|informative|informational|other|additional|uri|url) )?references"
    r"(?: and (?:bibliography|notes|citations))?(?: \(\w+\))?|bibliography|contributors"
    r"|(?:author|editor|chair|contributor)(?:['’]s|s['’]?)? "
    r"(?:address(?:es)?|(?:contact )?information)"
    r"|(?:full )?copyright(?: (?:and license )?(?:notice|statement))?|disclaimer of validity"
    r"|intellectual property(?: rights?)?(?: (?:statement|notices?))?|change history"
)
_STATUS_WORDS = re.compile(
    r"\b(?:memo|Internet[- ](?:Draft|[Ss]tandard|community)|IETF|IESG|IRTF|IAB|errata|BCP"
    r"|[Dd]istribution|RFC (?:Editor|Series))"
)
_NOTICE = re.compile(
    r"\s*+(?:Copyright \([Cc]\) (?:The Internet Society|The IETF|\d{4} IETF)"
    r"|Funding for the RFC Editor function)"
)
_LEADER = re.compile(r"\.\.\.\.|\. \. \. ")


def mark_matter(blocks: Iterable[Block]) -> Iterator[Block]:
    """Headings stay headings, so that a reader can still find its way."""
    under = None
    parent = None  # the number of a section whose subsections are matter too
    for block in blocks:
        if block.kind == "heading":
            if not (parent and block.section and block.section.startswith(parent)):
                under = _kind_of_section(block)
                is_numbered = block.section and block.section in block.text
                parent = f"{block.section}." if under == "list" and is_numbered else None
            yield block
            continue
        has_leader = _has_leader(block)
        # Contents have no end but the next heading, which may have been missed.
        if under == "contents" and not has_leader and _is_running_text(block):
            under = None
        if (
            under in ("contents", "list")
            or (under == "status" and _STATUS_WORDS.search(block.text))
            or has_leader
            or _NOTICE.match(block.lines[0].text)
        ):
            block = replace(block, kind="matter")
        yield block


def _kind_of_section(heading: Block) -> str | None:
    number, title = split_number(heading.text)
    title = title.lower().strip(" .:-=~_").removeprefix("(informative):").lstrip()
    depth = 0 if number is None else number.count(".") + 1
    if _STATUS.fullmatch(title):
        return "status"
    if _CONTENTS.fullmatch(title) and (depth == 0 or " " in title):
        return "contents"
    if title in ("index", "references", "copyright") and depth > 1:
        return None  # as likely the name of a field
    return "list" if title == "index" or _LISTS_AND_NOTICES.fullmatch(title) else None


def _has_leader(block: Block) -> bool:
    last = block.lines[-1].text
    return (
        last[-1:].isdigit()
        and block.kind != "artwork"
        and is_contents_entry(last)
        and _LEADER.search(last) is not None
    )


def _is_running_text(block: Block) -> bool:
    return block.lines[-1].text.endswith(".") and reads_as_prose(block.lines)
