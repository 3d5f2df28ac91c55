"""What a document is, and what it is called."""

import re

from ..._blocks import DocumentKind, join_lines
from ._model import Page, Run, bands_of

# These match a line of the cover as a whole, so a mere citation does not count.
_3GPP_COVER = re.compile(
    r"(3GPP|ETSI) (T[SR]|E[NSG]|G[SR]) [\w .-]{5,20} V ?\d+\.\d+\.\d+( ?\(\d{4}-\d\d\))?"
)
_RFC_COVER = re.compile(
    r"Request for Comments: *\d+.*|RFC: +\d+|Internet[- ]Draft:?(  .*| draft-\S+)?"
    r"|(Network Working Group|Internet Engineering Task Force \(IETF\))  .*"
    r"|Status of [Tt]his Memo|This is an Internet Standards Track document\.",
    re.IGNORECASE,
)
_RFC_NUMBER = re.compile(r"RFC \d+:?")
_FILE_NAME = re.compile(r"^Microsoft \w+ - |\.\w{2,4}$|_|^untitled|^\S*$", re.IGNORECASE)


def guess_kind(cover: Page) -> DocumentKind:
    bands = bands_of(cover.runs)
    lines = [" ".join(run.text for run in band) for band in bands]
    if any(_3GPP_COVER.fullmatch(line) for line in lines[:6]):
        return "3gpp"
    if any(_RFC_COVER.fullmatch(text) for text in lines + [run.text for run in cover.runs]):
        return "rfc"
    return "vendor"


def find_title(cover: Page, metadata: str, body_size: float, kind: DocumentKind) -> str | None:
    lines = [run for band in bands_of(cover.runs) for run in band if _may_be_title(run, kind)]
    largest = max((run.size for run in lines), default=0.0)
    if largest > 1.15 * body_size:
        title: list[Run] = []
        for run in lines:
            near = not title or run.baseline - title[-1].baseline < 2.2 * largest
            if run.size > 0.95 * largest and near:
                title.append(run)
        if len(text := join_lines(run.text for run in title)) < 250:
            return text
    metadata = " ".join(metadata.split())
    if not _FILE_NAME.search(metadata):
        return metadata
    return _centred_line(lines, cover) if kind == "rfc" else None


def _may_be_title(run: Run, kind: DocumentKind) -> bool:
    if kind == "3gpp" and (_3GPP_COVER.match(run.text) or re.match(r"\(.*Release", run.text)):
        return False
    return not _RFC_NUMBER.fullmatch(run.text) and sum(map(str.isalpha, run.text)) > 1


def _centred_line(lines: list[Run], cover: Page) -> str | None:
    """A typewritten RFC has one size of type, and its title is the first line set in from both sides."""
    margin = min((run.left for run in cover.runs), default=0.0)
    for index, run in enumerate(lines):
        off_centre = abs(run.left + run.right - cover.width) / 2
        if run.left > margin + run.size and off_centre < 4 * run.size and "   " not in run.text:
            close = [
                r for r in lines[index : index + 3] if r.baseline - run.baseline < 2.5 * r.size
            ]
            return join_lines(each.text for each in close)
    return None
