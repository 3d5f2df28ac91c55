"""Writes small specifications in the style of RFCs, and shows how their structures are linked."""

import textwrap

from spacy_proto.layouts import find_layouts
from spacy_proto.protocols.check import faults
from spacy_proto.protocols.figures.structures import Structures
from spacy_proto.protocols.links.cases.link import link_cases
from spacy_proto.protocols.links.specification import Figure, Specification
from spacy_proto.readers import read_file

_RULER = "    0                   1                   2                   3\n    " + " ".join(
    str(bit % 10) for bit in range(32)
)


def figure(boxes):
    """Draw "Type:8, Length:8, Value". A box with no width takes the rest of its row, and more."""
    rows, row, used = [], "", 0
    for box in boxes.split(", "):
        name, _, bits = box.partition(":")
        width = int(bits) if bits else 32 - used
        row += "|" + (name if bits else f"{name} ...").center(2 * width - 1)
        used += width
        if used == 32:
            rows.append(row + "|" if bits else row.rstrip().ljust(64))
            row, used = "", 0
    rows += [row + "|"] if row else []
    widths = [0, *(len(each) // 2 for each in rows), 0]
    lines = []
    for index, each in enumerate([*rows, None]):
        lines.append("+-" * max(widths[index : index + 2]) + "+")
        lines += [each.rstrip()] if each else []
    return _RULER + "\n" + textwrap.indent("\n".join(lines), "   ")


def text_of(*parts):
    """A part that starts with a section's number is a heading; one from `figure` stays as it is."""
    blocks = (
        part if part[0].isdecimal() or part[0] == " " else textwrap.indent(part, "   ")
        for part in parts
    )
    return "Request for Comments: 99999\n\n" + "\n\n".join(blocks) + "\n"


def specification_at(path):
    document = read_file(path)
    layouts = [placed.layout for placed in find_layouts(document.blocks)[0]]
    return Specification(path.name, layouts, document.blocks, document.title)


def specification(folder, *parts, name="lamps.txt"):
    (folder / name).write_text(text_of(*parts), "utf-8")
    return specification_at(folder / name)


def linked(*specifications):
    structures = Structures()
    figures = [
        Figure(each, layout, structures.add_layout(layout, each.source, each.layouts))
        for each in specifications
        for layout in each.layouts
    ]
    link_cases(figures, structures)
    assert not list(faults(structures))
    return structures


def families(structures):
    """Each general structure's cases, with their tests written as "type=1,3-5 code=2"."""
    found = {}
    for each in structures.values():
        if each.case_of:
            tests = (
                f"{key}=" + ",".join(str(a) if a == b else f"{a}-{b}" for a, b in ranges)
                for key, ranges in each.when.items()
            )
            found.setdefault(each.case_of, {})[each.id] = " ".join(tests)
    return found


def replaced(structure):
    return {old: [field.id for field in new] for old, new in structure.replaces.items()}
