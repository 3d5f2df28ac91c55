"""Gets each page's text and rules out of a PDF. Only this, `view` and `unpacked` use PyMuPDF."""

import gc
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

import pymupdf

from spacy_proto.errors import ReadError
from spacy_proto.model.results import DocWarning

from ..common import limits
from ..common.notices import Notice
from .characters import UNDECODED, readable
from .model import Page
from .rules import Rect
from .text_layer import upright_page
from .unpacked import MUPDF_ERRORS, page_sizes
from .view import PageView, render

NO_TEXT = "the PDF has no text layer"

_TEXT_FLAGS = (
    pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_PRESERVE_LIGATURES
)
# A page's instructions take up to a hundred times their size in memory, and its characters more.
_MAX_PAGE_BYTES = 10_000_000
_MAX_PAGE_CHARACTERS = 200_000
_MAX_RULED_BYTES = 4_000_000  # more is a map or a technical drawing, and not a table
_LONGEST_STAMP = 1000  # characters
_FEWEST_SCANNED = 80  # letters
_TALLEST_STAMP = 30  # points
# MuPDF is not thread-safe, and its switches for printing are global.
_MUPDF_LOCK = threading.Lock()


def extract_pages(data: bytes) -> tuple[list[Page], str, list[DocWarning]]:
    """The pages that have text, the title in the metadata, and what could not be read."""
    with _mupdf_locked():
        pdf = _open(data)
    try:
        with _mupdf_locked():
            pages, warnings = _text_layers(pdf)
            title, repaired = (pdf.metadata or {}).get("title") or "", pdf.is_repaired
        if any(each.code == "no-text-layer" for each in warnings):
            from .ocr import read_scans  # loads NumPy, which a text layer does not need

            pages, warnings = read_scans(pages, warnings, partial(_render, pdf))
            warnings.sort(key=lambda each: each.page or 0)
    finally:
        with _mupdf_locked():
            pdf.close()
    if not pages:
        if repaired or any(each.code == "damaged-file" for each in warnings):
            raise ReadError("the PDF is damaged, and no text could be recovered")
        if warnings and warnings[0].code == "page-too-large":
            raise ReadError(f"no text could be read: {warnings[0].message}")
        raise ReadError(f"{NO_TEXT}: {warnings[0].message}" if warnings else NO_TEXT)
    if repaired:
        message = "the PDF is damaged and was repaired; some text may be missing"
        warnings.insert(0, DocWarning("damaged-file", message))
    return pages, "".join(readable(character, "") for character in title), warnings


def plain_pages(data: bytes) -> list[str]:
    """Each page's text as PyMuPDF gives it, which no change to this reader moves."""
    with _mupdf_locked(), _open(data) as pdf:
        return [pdf[index].get_text() for index in range(pdf.page_count)]


@contextmanager
def _mupdf_locked() -> Iterator[None]:
    """Hold the lock on MuPDF, and keep it from printing meanwhile."""
    with _MUPDF_LOCK:
        tools = pymupdf.TOOLS
        errors, warnings = tools.mupdf_display_errors(), tools.mupdf_display_warnings()
        tools.mupdf_display_errors(False)
        tools.mupdf_display_warnings(False)
        try:
            yield
        finally:
            tools.mupdf_warnings()  # empties MuPDF's buffer, which it would print later
            tools.mupdf_display_errors(errors)
            tools.mupdf_display_warnings(warnings)


@contextmanager
def _gc_paused() -> Iterator[None]:
    """Pause garbage collection, which a page's many brief objects would send over all pages."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def _open(data: bytes) -> pymupdf.Document:
    """Open a PDF, or raise a `ReadError` that says what is wrong with it."""
    # Text that is added to a whole file is harmless, but repair would hide a lost end.
    if b"%%EOF" not in data[max(data.rfind(b"endobj"), 0) :]:
        raise ReadError("the PDF is truncated")
    try:
        pdf = pymupdf.open(stream=data, filetype="pdf")
        if pdf.needs_pass:
            cause = "the PDF is encrypted and needs a password"
        elif not pdf.is_pdf or not pdf.page_count:
            cause = "the PDF has no pages"
        elif pdf.page_count > limits.MAX_PAGES:
            cause = f"the PDF has more pages than the limit of {limits.MAX_PAGES:,}"
        else:
            return pdf
    except MUPDF_ERRORS as error:
        raise ReadError("the PDF is damaged and cannot be opened") from error
    pdf.close()
    raise ReadError(cause)


def _text_layers(pdf: pymupdf.Document) -> tuple[list[Page], list[DocWarning]]:
    pages, warnings, length = [], [], 0
    struck: Counter[int] = Counter()
    for number, size in enumerate(page_sizes(pdf), 1):
        try:
            with _gc_paused():
                page, fault = _read_page(pdf[number - 1], number, size)
        except MUPDF_ERRORS:
            page, fault = None, DocWarning("damaged-file", "the page cannot be read", number)
        if fault:
            warnings.append(fault)
        if page and page.runs:
            pages.append(page)
            length += page.length
            limits.check_text_length(length)
            if count := sum(each.struck for each in (page, *page.sideways)):
                struck[number] = count
            if page.unread_marks:
                warnings.append(Notice.ICON.warning(page.unread_marks, page=number))
    if struck:
        warnings.append(Notice.STRUCK.warning(struck.total(), page=min(struck)))
    return pages, warnings


def _read_page(
    source: pymupdf.Page, number: int, size: int
) -> tuple[Page | None, DocWarning | None]:
    too_large = DocWarning("page-too-large", "the page holds more than the limit for one", number)
    if size > _MAX_PAGE_BYTES:
        return None, too_large
    pymupdf.TOOLS.mupdf_warnings()
    # With shapes among the text, the order in which both are painted shows.
    with_shapes = pymupdf.TEXT_COLLECT_VECTORS if size <= _MAX_RULED_BYTES else 0
    text = source.get_textpage(flags=_TEXT_FLAGS | with_shapes)
    complaints = pymupdf.TOOLS.mupdf_warnings()
    if size > _MAX_PAGE_CHARACTERS and len(text.extractText()) > _MAX_PAGE_CHARACTERS:
        return None, too_large
    blocks = text.extractRAWDICT()["blocks"]
    paths = source.get_cdrawings() if any("lines" not in block for block in blocks) else []
    edges, view = Rect(*(source.rect * source.derotation_matrix)), PageView(source)
    page = upright_page(number, edges, blocks, paths, view)
    printed = "".join("".join(run.text for run in page.runs).split())
    if printed.count(UNDECODED) > 0.3 * len(printed):  # the fonts do not say what they draw
        return None, DocWarning("no-text-layer", "the page's text cannot be decoded", number)
    if any(sign in complaints for sign in ("zlib error", "syntax error", "content stream")):
        return page, DocWarning("damaged-file", "a part of the page cannot be read", number)
    outlined = not page.runs and (len(paths) > 50 or size > _MAX_RULED_BYTES)
    if outlined or _is_scan(source, view, page):
        return page, DocWarning("no-text-layer", "the page is a picture", number)
    return page, None


def _is_scan(source: pymupdf.Page, view: PageView, page: Page) -> bool:
    """Whether a page is a picture, with no more text than a page number or a few stamped lines."""
    if not page.runs:
        return bool(view.images())
    length = sum(len(run.text) for run in page.runs)
    at_edge = not any(0.07 < run.baseline / page.height < 0.93 for run in page.runs)
    is_bare = length <= (200 if at_edge else 20)
    if not (is_bare or (length <= _LONGEST_STAMP and view.has_large_image())):
        return False
    areas: Counter[tuple[int, int]] = Counter()  # a scan may be cut into strips
    for box in set(view.images()):
        areas[round(box.left), round(box.right)] += round(box.width * box.height)
    if is_bare and areas.total() > 0.8 * page.width * page.height:
        return True
    if max(areas.values(), default=0) < 0.6 * page.width * page.height:
        return False
    from .scan import GLANCE_DPI, letters_in_lines  # loads NumPy

    with suppress(ReadError):
        glance = render(source, _text_boxes(source), GLANCE_DPI)
        return letters_in_lines(glance) > max(_FEWEST_SCANNED, length / 2)
    return False


def _text_boxes(source: pymupdf.Page) -> list[Rect]:
    """Where the text layer has lines. A large or slanted stamp would take the scan with it."""
    blocks = source.get_textpage(flags=_TEXT_FLAGS).extractDICT()["blocks"]
    boxes = (Rect(*line["bbox"]) for block in blocks for line in block.get("lines", ()))
    return [box for box in boxes if min(box.width, box.height) < _TALLEST_STAMP]


def _render(pdf: pymupdf.Document, number: int, without_text: bool) -> memoryview:
    """Draw a page in rows of one byte of grey a pixel, which are taken to have `SCAN_DPI`."""
    with _mupdf_locked():
        try:
            source = pdf[number - 1]
            return render(source, _text_boxes(source) if without_text else [])
        except ReadError:
            raise
        except MUPDF_ERRORS as error:
            raise ReadError("it cannot be drawn") from error
