"""Small diagrams for the tests, and short ways to read them."""

import textwrap

from spacy_proto.layouts import find_layouts
from spacy_proto.model.document import Block, Line

RULER = """\
    0                   1
    0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5
"""
BORDER = "   +-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+-+\n"


def blocks_of(text, kind="paragraph"):
    """A block for each run of lines, as the least helpful reader would give them."""
    blocks, lines, start, page = [], [], 0, 1
    for number, line in enumerate([*text.split("\n"), ""], 1):
        page += line == "\f"
        if line.strip():
            lines.append(Line(line, start, page, number))
        elif lines:
            blocks.append(Block(kind, tuple(lines)))
            lines = []
        start += len(line) + 1
    return blocks


def layouts_of(text):
    return [placed.layout for placed in find_layouts(blocks_of(text))[0]]


def ruled(*rows, after=""):
    """A 16-bit diagram. A row that is "-" is a border."""
    lines = (BORDER if row == "-" else f"   {row}\n" for row in ("-", *rows, "-"))
    return RULER + "".join(lines) + "\n" + textwrap.indent(textwrap.dedent(after), "   ")


def widths(text):
    (layout,) = layouts_of(text)
    return [(field.name, field.bits) for field in layout.fields]


def described(text):
    (layout,) = layouts_of(text)
    return {f.name: f.description and f.description.text for f in layout.fields}


KIND_AND_HOPS = "|     Kind      |     Hops      |"
BLANK = "|                               |"
