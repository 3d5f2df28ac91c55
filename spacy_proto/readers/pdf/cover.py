"""Reads a document's kind and title off its first page."""

from spacy_proto.model.document import DocumentKind, join_lines

from . import patterns
from .model import Page, TextRun, bands_of, runs_in


def guess_kind(cover: Page) -> DocumentKind:
    lines = [" ".join(run.text for run in band) for band in bands_of(cover.runs)]
    if any(patterns.COVER_3GPP.fullmatch(line) for line in lines[:6]):
        return "3gpp"
    if any(patterns.COVER_RFC.fullmatch(text) for text in lines + [run.text for run in cover.runs]):
        return "rfc"
    return "vendor"


def find_title(cover: Page, metadata: str, body_size: float, kind: DocumentKind) -> str | None:
    """The subject on 3GPP's cover, or else the largest print, or else the title in the metadata."""
    runs = runs_in(bands_of(cover.runs))
    if kind == "3gpp" and (found := patterns.SUBJECT_3GPP.search(join_lines(r.text for r in runs))):
        return found[1]
    lines = [run for run in runs if _may_be_title(run.text, kind)]
    largest = max((run.size for run in lines), default=0.0)
    if largest > 1.15 * body_size:
        title: list[TextRun] = []
        for run in lines:
            near = not title or run.baseline - title[-1].baseline < 2.2 * largest
            if run.size > 0.95 * largest and near:
                title.append(run)
        if len(text := join_lines(run.text for run in title)) < 250:
            return text
    metadata = " ".join(metadata.split())
    return None if patterns.FILE_NAME.search(metadata) else metadata


def _may_be_title(text: str, kind: DocumentKind) -> bool:
    if kind == "3gpp" and (patterns.COVER_3GPP.match(text) or patterns.RELEASE_NOTE.match(text)):
        return False
    return (
        len(text) > 1 and any(map(str.isalpha, text)) and not patterns.GENERIC_TITLE.fullmatch(text)
    )
