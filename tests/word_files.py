"""Small Word documents and zip archives, made in memory."""

import io
import zipfile

import docx


def word(*paragraphs):
    """A paragraph with a tab in it is a clause's heading."""
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text, "Heading 1" if "\t" in text else None)
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def zipped(members, method=zipfile.ZIP_DEFLATED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return saved.getvalue()


COVER = ("3GPP TS 99.123 V18.0.0 (2024-03)", "3rd Generation Partnership Project;")
SPEC = word(*COVER, "1\tScope", "The lamp shall glow.")
