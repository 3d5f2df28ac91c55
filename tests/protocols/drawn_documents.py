"""Writes small documents in the style of an RFC, and links them."""

import textwrap

from spacy_proto.layouts import find_layouts
from spacy_proto.protocols.check import faults
from spacy_proto.protocols.links.build import build_protocol
from spacy_proto.protocols.links.specification import Specification
from spacy_proto.readers import read_file

RULER = [
    " 0                   1                   2                   3",
    " " + " ".join(str(n % 10) for n in range(32)),
]


def drawing(*rows):
    """Each row is "Name/8 | Name/24". A box with no bits is variable, and fills its row."""
    border, lines = "+-" * 32 + "+", list(RULER)
    widths = []
    for row in rows:
        boxes = [box.rpartition("/") if "/" in box else (box, "", "") for box in row.split(" | ")]
        left = 32 - sum(int(bits or 0) for _, _, bits in boxes)
        cells = [name.center(2 * int(bits or left) - 1) for name, _, bits in boxes]
        is_open = not boxes[-1][2]
        edges = ("~" if len(boxes) == 1 else "|", "~") if is_open else ("|", "|")
        line = edges[0] + "|".join(cells) + edges[1]
        widths.append(len(line))
        lines += [border[: max(widths[-2:])], line]
    return "\n".join([*lines, border[: widths[-1]]])


def section(heading, *parts):
    blocks = (part if "\n" in part else textwrap.fill(part, 69) for part in parts)
    return "\n\n".join([heading, *(textwrap.indent(block, "   ") for block in blocks)])


def specification_of(path):
    document = read_file(path)
    layouts = [each.layout for each in find_layouts(document.blocks)[0]]
    return Specification(path.name, layouts, document.blocks, document.title)


def link(folder, *sections):
    """The protocol whose first header is the first figure."""
    path = folder / "rfc9999.txt"
    opening = "Network Working Group\nRequest for Comments: 9999\n\n\n      The Orchard Protocol"
    path.write_text("\n\n".join([opening, *sections]) + "\n")
    specification = specification_of(path)
    protocol = build_protocol([specification], specification.layouts[0].first_line)
    assert not list(faults(protocol.structures))
    return protocol


def values_in(protocol, text):
    """The name and value of each innermost field of a message that must fit."""

    def walk(fields):
        for each in fields:
            yield from walk(each.fields) if each.value is None else [(each.name, each.value)]

    decoded = protocol.decode(bytes.fromhex(text))
    assert decoded.problems == []
    return list(walk(decoded.fields))


def all_of(name, values):
    return [value for each, value in values if each == name]
