"""Bytes to pages of runs and rules. This is the only module that imports PyMuPDF (AGPL)."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pymupdf

from ..._errors import ReadError
from ..._results import DocWarning
from ._characters import is_undecodable, readable
from ._model import Page, Run
from ._rules import Box, Shape, find_rules

NO_TEXT = "the PDF has no text layer; if it is a scan, run OCR on it first"

_Direction = tuple[int, int]
_UPRIGHT = (1, 0)
_TEXT_FLAGS = (
    pymupdf.TEXT_MEDIABOX_CLIP | pymupdf.TEXT_PRESERVE_WHITESPACE | pymupdf.TEXT_PRESERVE_LIGATURES
)
_MUPDF_ERRORS = (RuntimeError, ValueError, IndexError, pymupdf.mupdf.FzErrorBase)
_BOLD_NAMES = ("bold", "heavy", "black", "demi")
_MONOSPACE_NAMES = ("courier", "consol", "mono-", "monospace")
_WIDE_GAP = 0.7  # in ems: wider than a space between words
_THIN_SPACE = 0.12  # MuPDF overlooks the squeezed spaces of a tightly set line
# MuPDF is not thread-safe, and its switches for printing are global.
_MUPDF_LOCK = threading.Lock()


def extract(data: bytes) -> tuple[list[Page], str, list[DocWarning]]:
    """The pages that have text, the title in the metadata, and what could not be read."""
    pages, warnings = [], []
    with _MUPDF_LOCK, _silence(), _open(data) as pdf:
        for number in range(1, pdf.page_count + 1):
            try:
                page, fault = _read_page(pdf[number - 1], number)
            except _MUPDF_ERRORS:
                warnings.append(DocWarning("damaged-file", "the page cannot be read", number))
                continue
            if fault:
                warnings.append(fault)
            if page.runs:
                pages.append(page)
        if not pages:
            damaged = pdf.is_repaired or any(each.code == "damaged-file" for each in warnings)
            raise ReadError(
                "the PDF is damaged, and no text could be recovered" if damaged else NO_TEXT
            )
        if pdf.is_repaired:
            message = "the PDF is damaged and was repaired; some text may be missing"
            warnings.insert(0, DocWarning("damaged-file", message))
        title = (pdf.metadata or {}).get("title") or ""
    return pages, "".join(readable(character, "") for character in title), warnings


def plain_pages(data: bytes) -> list[str]:
    """Each page's text as PyMuPDF gives it, which no change to this reader moves."""
    with _MUPDF_LOCK, _silence(), _open(data) as pdf:
        return [pdf[index].get_text() for index in range(pdf.page_count)]


@contextmanager
def _silence() -> Iterator[None]:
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


def _open(data: bytes) -> pymupdf.Document:
    if not data:
        raise ReadError("the file is empty")
    # MuPDF would open a picture or a web page too, whatever type it is told.
    if b"%PDF-" not in data[:1024]:
        raise ReadError("the file is not a PDF")
    # Text that is added to a whole file is harmless, but repair would hide a lost end.
    if b"%%EOF" not in data[max(data.rfind(b"endobj"), 0) :]:
        raise ReadError("the PDF is truncated")
    try:
        pdf = pymupdf.open(stream=data, filetype="pdf")
        if pdf.needs_pass:
            cause = "the PDF is encrypted and needs a password"
        elif not pdf.is_pdf or not pdf.page_count:
            cause = "the PDF has no pages"
        else:
            return pdf
    except _MUPDF_ERRORS as error:
        raise ReadError("the PDF is damaged and cannot be opened") from error
    pdf.close()
    raise ReadError(cause)


def _read_page(source: pymupdf.Page, number: int) -> tuple[Page, DocWarning | None]:
    pymupdf.TOOLS.mupdf_warnings()
    blocks = source.get_text("rawdict", flags=_TEXT_FLAGS)["blocks"]
    complaints = pymupdf.TOOLS.mupdf_warnings()
    lines = [line for block in blocks for line in block.get("lines", ())]
    page = _upright_page(source, number, lines)
    if is_undecodable("".join(run.text for run in page.runs)):
        page.runs = []
        return page, DocWarning("no-text-layer", "the page's text cannot be decoded", number)
    if any(sign in complaints for sign in ("zlib error", "syntax error", "content stream")):
        return page, DocWarning("damaged-file", "a part of the page cannot be read", number)
    if _is_picture(source, page):
        return page, DocWarning("no-text-layer", "the page is a picture with no text", number)
    return page, None


def _is_picture(source: pymupdf.Page, page: Page) -> bool:
    """A scan may have been stamped with a page number, and letters may be drawn as outlines."""
    if not page.runs:
        return bool(source.get_image_info()) or len(source.get_cdrawings()) > 50
    if sum(len(run.text) for run in page.runs) > 20:
        return False
    areas = (abs(pymupdf.Rect(image["bbox"])) for image in source.get_image_info())
    return sum(areas) > 0.8 * page.width * page.height


def _upright_page(source: pymupdf.Page, number: int, lines: list[dict[str, Any]]) -> Page:
    characters: Counter[_Direction | None] = Counter()
    for line in lines:
        characters[_direction(line)] += sum(len(span["chars"]) for span in line["spans"])
    direction = next((each for each, _ in characters.most_common() if each), _UPRIGHT)
    turn = _Turn(direction, source.rect * source.derotation_matrix)
    page = Page(number, turn.width, turn.height)
    for line in lines:
        if _direction(line) == direction:
            for span in line["spans"]:
                page.runs.extend(_runs(span, turn, len(page.runs)))
        else:
            page.asides.append(
                "".join(
                    readable(character["c"], span["font"])
                    for span in line["spans"]
                    for character in span["chars"]
                )
            )
    if page.runs:
        page.horizontals, page.verticals, page.dots = find_rules(_shapes(source, turn))
    return page


def _direction(line: dict[str, Any]) -> _Direction | None:
    x, y = line["dir"]
    return (round(x), round(y)) if max(abs(x), abs(y)) > 0.99 else None


class _Turn:
    """Turns the page by quarters, so that text in the given direction runs to the right."""

    def __init__(self, direction: _Direction, page: pymupdf.Rect) -> None:
        self.cos, self.sin = direction
        self.shift_x = self.shift_y = 0.0
        left, top, right, bottom = self.box((page.x0, page.y0, page.x1, page.y1))
        self.shift_x, self.shift_y = -left, -top
        self.width, self.height = right - left, bottom - top

    def point(self, x: float, y: float) -> tuple[float, float]:
        return (
            x * self.cos + y * self.sin + self.shift_x,
            y * self.cos - x * self.sin + self.shift_y,
        )

    def box(self, corners: tuple[float, ...]) -> Box:
        x0, y0 = self.point(corners[0], corners[1])
        x1, y1 = self.point(corners[2], corners[3])
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _runs(span: dict[str, Any], turn: _Turn, order: int) -> Iterator[Run]:
    """Cut a span at wide gaps. A run keeps the spaces at its ends, but is measured without."""
    font, size = span["font"], span["size"]
    if size < 1:
        return
    name = font.lower()
    bold = bool(span["flags"] & pymupdf.TEXT_FONT_BOLD) or any(x in name for x in _BOLD_NAMES)
    monospace = bool(span["flags"] & pymupdf.TEXT_FONT_MONOSPACED) or any(
        each in name for each in _MONOSPACE_NAMES
    )
    monospace = monospace and "glyphless" not in name  # the invisible font that OCR programs use
    upright = (turn.cos, turn.sin) == _UPRIGHT
    text, inked = "", False
    left = right = baseline = 0.0
    tight = False  # the last two letters touch, so the text is not letter-spaced
    for character in span["chars"]:
        letters = readable(character["c"], font)
        if letters.strip():
            start, _, end, _ = character["bbox"] if upright else turn.box(character["bbox"])
            gap = (start - right) / size if inked else 0.0
            if gap > _WIDE_GAP:
                yield Run(text, left, right, baseline, size, order, bold, monospace)
                text, inked, order = "", False, order + 1
            elif gap > _THIN_SPACE and tight and text[-1].isalpha() and letters.isalpha():
                text += " "
            tight = inked and abs(gap) < 0.03
            if not inked:
                left, right, inked = start, end, True
                baseline = turn.point(*character["origin"])[1]
            right = max(right, end)
        text += letters
    if inked:
        yield Run(text, left, right, baseline, size, order, bold, monospace)


def _shapes(source: pymupdf.Page, turn: _Turn) -> Iterator[Shape]:
    for path in source.get_cdrawings():
        fill = path.get("fill") if path.get("fill_opacity") != 0 else None
        stroked = "s" in path["type"]
        items = path["items"]
        if not stroked and any(item[0] != "re" for item in items):
            # The sides of a filled outline are not lines; most are letters and logos.
            yield Shape(turn.box(path["rect"]), fill, False, square=len(items) <= 8)
            continue
        for name, *points in items:
            if name == "re":
                yield Shape(turn.box(points[0]), fill, stroked)
            elif name == "qu":
                yield Shape(turn.box((*points[0][0], *points[0][3])), fill, stroked)
            elif name == "l":
                box = turn.box((*points[0], *points[1]))
                if min(box.width, box.height) < 3:
                    yield Shape(box, None, True)
        if any(item[0] == "c" for item in items):
            yield Shape(turn.box(path["rect"]), fill, stroked, square=False)
