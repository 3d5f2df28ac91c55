"""Measures what a PDF's streams unpack to, in pieces that are not kept, before MuPDF loads any."""

from collections.abc import Iterator
from contextlib import suppress

import pymupdf
from pymupdf import mupdf

from ..common import limits

MUPDF_ERRORS = (RuntimeError, ValueError, IndexError, mupdf.FzErrorBase)
# Dictionaries whose keys are names that the PDF chooses.
_COLLECTIONS = {"Font", "CharProcs", "XObject", "Pattern", "Shading", "ExtGState", "ColorSpace"}
# The keys on the way to whatever else is loaded when a page is read.
_KEYS = _COLLECTIONS | {
    *("DescendantFonts", "FontDescriptor", "FontFile", "FontFile2", "FontFile3"),
    *("ToUnicode", "Encoding", "UseCMap", "CIDToGIDMap"),
    *("Resources", "SMask", "G", "Function", "Functions", "Parent", "V", "Contents", "RC"),
}


def page_sizes(pdf: pymupdf.Document) -> list[int]:
    """The bytes of each page's instructions. Raises `ReadError` if the whole is past the limit."""
    streams = _Streams(pdf)
    return [streams.page_size(index) for index in range(pdf.page_count)]


class _Streams:
    def __init__(self, pdf: pymupdf.Document) -> None:
        self._pdf = pdf
        self._sizes: dict[int, int] = {}
        self._visited: set[int] = set()
        self._total = 0

    def page_size(self, index: int) -> int:
        drawn, forms = [], []
        loaded: list[int] = []
        with suppress(*MUPDF_ERRORS):  # the fault is reported when the page is read
            drawn = self._pdf[index].get_contents()
            forms = [xref for xref, *_ in self._pdf.get_page_xobjects(index)]
            page = mupdf.pdf_lookup_page_obj(mupdf.pdf_specifics(self._pdf.this), index)
            annotations = _members(mupdf.pdf_dict_gets(page, "Annots"))
            looks = [look for each in annotations for look in _appearances(each)]
            drawn += map(mupdf.pdf_to_num, looks)
            resources = mupdf.pdf_dict_get_inheritable(page, mupdf.PDF_ENUM_NAME_Resources)
            loaded += self._streams_under([resources, *annotations, *looks])
        # Pages share fonts, and may share one list of all forms, of which each draws only a few.
        for xref in [*drawn, *{*forms, *loaded}.difference(drawn).difference(self._sizes)]:
            if xref not in self._sizes:
                self._sizes[xref] = self._unpacked_size(xref)
            self._total += self._sizes[xref]
            limits.check_unpacked_size(self._total, "the PDF")
        largest_form = max((self._sizes[xref] for xref in forms), default=0)
        return sum(self._sizes[xref] for xref in drawn) + largest_form

    def _streams_under(self, objects: list[mupdf.PdfObj]) -> Iterator[int]:
        """Those that no earlier page has. Images are left out: their pixels have a limit."""
        pending = [("", each) for each in objects]
        while pending:
            key, found = pending.pop()
            if xref := mupdf.pdf_to_num(found):
                if xref in self._visited or (key == "XObject/" and _is_image(found)):
                    continue
                self._visited.add(xref)
                if mupdf.pdf_is_stream(found):
                    yield xref
            pending += [("", each) for each in _members(found)]
            for place in range(mupdf.pdf_dict_len(found)):
                name = mupdf.pdf_to_name(mupdf.pdf_dict_get_key(found, place))
                if key in _COLLECTIONS or name in _KEYS:
                    name = f"{key}/" if key in _COLLECTIONS else name
                    pending.append((name, mupdf.pdf_dict_get_val(found, place)))

    def _unpacked_size(self, xref: int) -> int:
        size, enough = 0, limits.MAX_UNPACKED_BYTES - self._total
        with suppress(*MUPDF_ERRORS):
            stream = mupdf.pdf_open_stream_number(mupdf.pdf_specifics(self._pdf.this), xref)
            while size <= enough and (piece := mupdf.fz_skip(stream, 1 << 20)):
                size += piece
        return size


def _members(array: mupdf.PdfObj) -> list[mupdf.PdfObj]:
    return [mupdf.pdf_array_get(array, index) for index in range(mupdf.pdf_array_len(array))]


def _appearances(annotation: mupdf.PdfObj) -> list[mupdf.PdfObj]:
    """The instructions that draw an annotation: a stream, or one for each of its states."""
    normal = mupdf.pdf_dict_getp(annotation, "AP/N")
    if mupdf.pdf_is_stream(normal):
        return [normal]
    return [mupdf.pdf_dict_get_val(normal, index) for index in range(mupdf.pdf_dict_len(normal))]


def _is_image(stream: mupdf.PdfObj) -> bool:
    return bool(mupdf.pdf_to_name(mupdf.pdf_dict_gets(stream, "Subtype")) == "Image")
