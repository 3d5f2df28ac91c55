"""What a document is, and what it is called."""

import re

from spacy_proto.model.document import DocumentKind, join_lines

from .model import Page, Run, bands_of

# These match a line of the cover as a whole, so a mere citation does not count.
_3GPP_COVER = re.compile(
    r"(3GPP|ETSI) (T[SR]|E[NSG]|G[SR]) [\w .-]{5,20} V ?\d+\.\d+\.\d+( ?\(\d{4}-\d\d\))?"
)
_3GPP_SUBJECT = re.compile(r"Specification Group [^;]{1,80}; (.{1,400}?)[; ]*\(Release \d+\)")
_RFC_COVER = re.compile(
    r"Request for Comments: *\d+.*|RFC: +\d+|Internet[- ]Draft:?(  .*| draft-\S+)?"
    r"|(Network Working Group|Internet Engineering Task Force \(IETF\))  .*"
    r"|Status of [Tt]his Memo|This is an Internet Standards Track document\.",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(
    r"RFC \d+:?|((product|technical|user'?s?|installation|operating) )?"
    r"(data ?sheet|manual|guide|specifications?)",
    re.IGNORECASE,
)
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
    if kind == "3gpp" and (subject := _subject(cover)):
        return subject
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
    return None if _FILE_NAME.search(metadata) else metadata


def _subject(cover: Page) -> str | None:
    """3GPP's own cover names the project and the working group before the subject."""
    lines = [run.text for band in bands_of(cover.runs) for run in band]
    match = _3GPP_SUBJECT.search(join_lines(lines))
    return match[1] if match else None


def _may_be_title(run: Run, kind: DocumentKind) -> bool:
    if kind == "3gpp" and (_3GPP_COVER.match(run.text) or re.match(r"\(.*Release", run.text)):
        return False
    return (
        not _NO_TITLE.fullmatch(run.text) and len(run.text) > 1 and any(map(str.isalpha, run.text))
    )
