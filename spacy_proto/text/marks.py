"""The ticks, crosses and boxes by which a document says yes or no."""

import re

from . import patterns

TICKS = "✓✔✅🗸√"
CHECKED_BOXES = "☑🗹"
CROSSES = "✗✘✕✖❌❎🗴🗙⛔🚫"
EMPTY_BOXES = "☐□⬜"
CROSSED_BOXES = "☒⊠🗷🗵"
# These are ordinary bullets, but empty boxes in a list whose other items are ticked. The last
# three are Wingdings' where the font's name was lost.
HOLLOW_SQUARES = "□❏❐❑❒◻▢\uf06f\uf071\uf0a8"
AS_EMPTY_BOXES = str.maketrans(dict.fromkeys(HOLLOW_SQUARES, "☐"))

# Where one of these opens an item, it is an answer, and no bullet or square root.
MARKS = frozenset(TICKS + CHECKED_BOXES + CROSSES + EMPTY_BOXES + CROSSED_BOXES) - {"√", "□"}
TICKED = MARKS & {*TICKS, *CHECKED_BOXES, *CROSSED_BOXES}
# The one character that readers write for each shape
USUAL_FORMS = {
    mark: shapes[0]
    for shapes in (TICKS, CHECKED_BOXES, CROSSES, EMPTY_BOXES, CROSSED_BOXES)
    for mark in shapes
}


def with_box_as_mark(text: str) -> str:
    """Write the typed check box that opens a text as a mark: "[ ] Oil" is "☐ Oil"."""
    box = patterns.TYPED_BOX.match(text)
    return _typed_mark(box) + text[box.end() :] if box else text


def with_boxes_as_marks(text: str) -> str:
    """Do so for every box in a text, and for forms that may as well be brackets, such as "[]"."""
    return patterns.ANY_TYPED_BOX.sub(_typed_mark, text) if "[" in text or "( )" in text else text


def _typed_mark(box: re.Match[str]) -> str:
    inside = box[0][1:-1].strip(" _")
    return "☐" if not inside else "☒" if inside in CROSSES else "☑"
