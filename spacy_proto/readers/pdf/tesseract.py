"""Runs Tesseract on a picture, and reads the words out of its hOCR."""

from typing import NamedTuple
from xml.etree import ElementTree

from spacy_proto.errors import ReadError

from ..common.programs import Program
from .model import SCAN_DPI
from .rules import Rect
from .scan import Grey

TESSERACT = Program("Tesseract", ("tesseract",), "tesseract-ocr", seconds=120)
FIND_LAYOUT, ONE_BLOCK = 3, 6  # its modes of page segmentation
_LINE_EMS = 0.92  # from the top of a "d" to the foot of a "p"


class OcrWord(NamedTuple):
    """A word that Tesseract has read. Distances are in pixels, and confidence is from 0 to 100."""

    text: str
    box: Rect
    baseline: float
    size: float
    confidence: float
    block: int  # of those into which Tesseract cut the page


def check_installed() -> None:
    if b"eng" not in TESSERACT.run(["--list-langs"]).stdout.split():
        how = "on Debian or Ubuntu: apt install tesseract-ocr-eng"
        raise ReadError(f"install Tesseract's English data ({how})")


def recognise(grey: Grey, mode: int = FIND_LAYOUT) -> list[list[OcrWord]]:
    """The lines, in Tesseract's order. Nothing in a line that is not level is trusted."""
    height, width = grey.shape
    options = f"-l eng --dpi {SCAN_DPI} --psm {mode} -c tessedit_create_hocr=1"
    result = TESSERACT.run(
        ["stdin", "stdout", *options.split()],
        b"P5 %d %d 255\n" % (width, height) + grey.tobytes(),
        {"OMP_THREAD_LIMIT": "1"},  # its threads gain little, and spin on a busy machine
    )
    if result.returncode:
        raise ReadError(f"Tesseract failed with status {result.returncode}")
    try:
        blocks = ElementTree.fromstring(result.stdout).iterfind(".//*[@class='ocr_carea']")
        return [
            words
            for index, block in enumerate(blocks)
            for line in block.iterfind("*/*")
            if (words := _words(line, index))
        ]
    except (ElementTree.ParseError, KeyError, ValueError) as error:
        raise ReadError("Tesseract's output cannot be read") from error


def _words(line: ElementTree.Element, block: int) -> list[OcrWord]:
    properties = _properties(line)
    box = Rect(*properties["bbox"])
    slope, offset = properties.get("baseline", (0, 0))
    size = max(properties["x_size"][0] / _LINE_EMS, 1)
    words = []
    for element in line:
        if text := "".join(element.itertext()).strip():
            own = _properties(element)
            place = Rect(*own["bbox"])
            baseline = box.bottom + offset + slope * (place.left - box.left)
            upended = "textangle" in properties or (len(text) > 2 and box.height > box.width)
            confidence = 0 if upended else own["x_wconf"][0]
            words.append(OcrWord(text, place, baseline, size, confidence, block))
    return words


def _properties(element: ElementTree.Element) -> dict[str, list[float]]:
    entries = (entry.split() for entry in element.attrib["title"].split(";"))
    return {name: [float(value) for value in values] for name, *values in entries}
