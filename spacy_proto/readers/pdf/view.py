"""Asks MuPDF about a page's pictures, form fields, annotations and pixels."""

from collections.abc import Iterator
from functools import cached_property

import pymupdf

from spacy_proto.errors import ReadError

from .model import SCAN_DPI
from .painted import Bitmap, Rotation, Widget
from .rules import Rect

_MAX_IMAGE_PIXELS = 300_000_000
_MAX_RENDERED_PIXELS = 18_000_000  # A3; a larger page is drawn smaller
_MAX_RENDERED_SIDE = 20_000
_MAX_GLANCES = 2000  # for one page
_LARGEST_ICON = 600  # pixels
_HIDDEN_FIELD = (1, 3)  # of `field_display`: hidden, or only printed
_BUTTONS = (pymupdf.PDF_WIDGET_TYPE_CHECKBOX, pymupdf.PDF_WIDGET_TYPE_RADIOBUTTON)
_CHOICES = (pymupdf.PDF_WIDGET_TYPE_COMBOBOX, pymupdf.PDF_WIDGET_TYPE_LISTBOX)


class PageView:
    """A `View` of a page. Places are those of the text layer, which ignores the page's rotation."""

    def __init__(self, page: pymupdf.Page) -> None:
        self._page = page
        self._annotation_types = {kind for _, kind, _ in page.annot_xrefs()}
        self._glances = 0

    @cached_property
    def _image_sizes(self) -> list[tuple[int, int]]:
        return [(width, height) for _, _, width, height, *_ in self._page.get_images()]

    @cached_property
    def _painted(self) -> list[tuple[str, Rect]]:
        kinds = ("fill-image", "fill-imgmask", "fill-shade")
        return [(kind, Rect(*box)) for kind, box in self._page.get_bboxlog() if kind in kinds]

    @cached_property
    def _drawing(self) -> pymupdf.DisplayList | None:
        too_large = sum(width * height for width, height in self._image_sizes) > _MAX_IMAGE_PIXELS
        return None if too_large else self._page.get_displaylist()

    def pictures(self) -> list[Rect]:
        return [box for _, box in self._painted]

    def images(self) -> list[Rect]:
        return [box for kind, box in self._painted if kind != "fill-shade"]

    def has_large_image(self) -> bool:
        """Whether an image is named that might be a scan, or a strip of one."""
        return any(max(size) > _LARGEST_ICON for size in self._image_sizes)

    def icons(self) -> list[Rect]:
        small = (max(size) <= min(_LARGEST_ICON, 2 * min(size)) for size in self._image_sizes)
        return list(dict.fromkeys(self.images())) if any(small) else []

    def widgets(self) -> list[Widget]:
        if pymupdf.PDF_ANNOT_WIDGET not in self._annotation_types:
            return []
        # MuPDF draws what has been typed in a text field, and so that is in the text layer.
        fields = self._page.widgets((*_BUTTONS, *_CHOICES))
        shown = (field for field in fields if field.field_display not in _HIDDEN_FIELD)
        return [Widget(Rect(*field.rect), self._value(field)) for field in shown]

    def _value(self, field: pymupdf.Widget) -> str:
        mupdf = pymupdf.mupdf
        entry = mupdf.pdf_load_object(mupdf.pdf_specifics(self._page.parent.this), field.xref)
        value = mupdf.pdf_dict_get_inheritable(entry, mupdf.PDF_ENUM_NAME_V)
        if field.field_type in _BUTTONS:
            # The buttons of a group share one value. Each has its own state, which is what shows.
            state = mupdf.pdf_to_name(mupdf.pdf_dict_gets(entry, "AS")) or mupdf.pdf_to_name(value)
            return "☐" if state in ("", "Off") else "☑"
        count = mupdf.pdf_array_len(value)
        values = [mupdf.pdf_array_get(value, index) for index in range(count)] or [value]
        names = dict(each for each in field.choice_values or () if not isinstance(each, str))
        chosen = (names.get(text, text) for text in map(mupdf.pdf_to_text_string, values))
        return " ".join(", ".join(chosen).split())

    def strike_outs(self) -> list[Rect]:
        if pymupdf.PDF_ANNOT_STRIKE_OUT not in self._annotation_types:
            return []
        annotations = self._page.annots([pymupdf.PDF_ANNOT_STRIKE_OUT])
        shown = (each for each in annotations if not each.flags & pymupdf.PDF_ANNOT_IS_HIDDEN)
        return [box for annotation in shown for box in _marked_boxes(annotation)]

    def pixels(self, rotation: Rotation, box: Rect, zoom: float) -> Bitmap:
        self._glances += 1
        if self._glances > _MAX_GLANCES or box.width * box.height * zoom**2 > _MAX_RENDERED_PIXELS:
            return []
        if self._drawing is None:
            return []
        turn = self._page.derotation_matrix * pymupdf.Matrix(*rotation.matrix)
        clip = pymupdf.Rect(box) * ~turn
        matrix = turn * pymupdf.Matrix(zoom, zoom)
        pixmap = self._drawing.get_pixmap(matrix, pymupdf.csGRAY, alpha=False, clip=clip)
        samples, width = pixmap.samples, pixmap.width
        return [samples[start : start + width] for start in range(0, len(samples), width or 1)]


def _marked_boxes(annotation: pymupdf.Annot) -> Iterator[Rect]:
    corners = annotation.vertices or list(annotation.rect.quad)
    for start in range(0, len(corners) - 3, 4):
        yield Rect(*pymupdf.Quad(corners[start : start + 4]).rect)


def render(page: pymupdf.Page, without: list[Rect], dpi: int = SCAN_DPI) -> memoryview:
    """Draw a page in rows of one byte of grey a pixel, with the boxes `without` wiped out."""
    images = page.get_image_info()
    if sum(image["width"] * image["height"] for image in images) > _MAX_IMAGE_PIXELS:
        raise ReadError(f"it has more pixels than the limit of {_MAX_IMAGE_PIXELS:,}")
    width, height = max(page.rect.width, 1), max(page.rect.height, 1)
    zoom = min(
        dpi / 72,
        (_MAX_RENDERED_PIXELS / (width * height)) ** 0.5,
        _MAX_RENDERED_SIDE / max(width, height),
    )
    matrix = pymupdf.Matrix(zoom, zoom)
    pixmap = page.get_pixmap(matrix=matrix, colorspace=pymupdf.csGRAY)
    pymupdf.TOOLS.store_shrink(100)  # MuPDF would keep every page's unpacked image
    grey, stride = bytearray(pixmap.samples), pixmap.width
    for box in without:
        left, top, right, bottom = (pymupdf.Rect(box) * page.rotation_matrix * matrix).irect
        left, top, right = max(left, 0), max(top, 0), min(right, stride)
        for row in range(top, min(bottom, pixmap.height)) if left < right else ():
            start = row * stride + left
            grey[start : start + right - left] = bytes([grey[top * stride + left]]) * (right - left)
    return memoryview(grey).cast("B", (pixmap.height, stride))
