"""Builds a protocol, one kind of link after the other."""

from collections.abc import Sequence

from spacy_proto.text.sentences import sentence_ranges

from ..choice import choose_layouts
from ..figures.structures import Structures
from ..names import one_line
from ..protocol import Protocol
from .cases.link import link_cases
from .elements.link import link_elements
from .holding.link import link_fields, link_message
from .root import likeliest_root, most_general, neighbours, own_fields, reached
from .specification import Figure, Specification

_LONGEST_DESCRIPTION = 300


def build_protocol(
    specifications: Sequence[Specification],
    line: int | None = None,
    figure: str | int | None = None,
) -> Protocol:
    """The protocol whose first header is at a line or figure of the first document."""
    first = specifications[0]
    indexes = choose_layouts(first.layouts, line, figure)
    is_chosen = line is not None or figure is not None
    index = next((n for n in indexes if is_chosen or first.layouts[n].kind == "format"), indexes[0])
    structures = Structures(to_be_linked=True)
    figures = [
        Figure(each, layout, structures.add_layout(layout, each.source, each.layouts))
        for each in specifications
        for layout in each.layouts
    ]
    chosen = figures[index] if is_chosen else None
    by_tables = link_elements(specifications, figures, structures, chosen)
    root = by_tables.id if by_tables else _link_figures(figures, structures, index, is_chosen)
    for structure in structures.values():
        for field in own_fields(structure):
            field.description = field.description and _opening_sentences(field.description)
    linked = {name: structures[name] for name in reached(root, neighbours(structures))}
    left_out = {*linked, *_only_in_examples(figures, structures)}
    others = {name: each for name, each in structures.items() if name not in left_out}
    name = first.title or first.source or ""
    return Protocol(name, root, linked, {} if is_chosen else others)


def _link_figures(
    figures: list[Figure], structures: Structures, index: int, is_chosen: bool
) -> str:
    """Link by what the figures and their text show, and give the root's id."""
    figures, notes = link_cases(figures, structures, figures[index] if is_chosen else None)
    catalogue = link_fields(figures, structures)
    start = figures[index].structure if is_chosen else likeliest_root(figures, structures)
    root = link_message(most_general(start, structures), catalogue)
    root.assumed += notes
    return root.id


def _only_in_examples(figures: Sequence[Figure], structures: Structures) -> set[str]:
    """The structures of examples and sketches that no format needs; none if there is no format."""
    needs = neighbours(structures)
    found: dict[bool, set[str]] = {True: set(), False: set()}
    for each in figures:
        names = found[each.layout.kind == "format"]
        if each.structure.id in structures and each.structure.id not in names:
            names.update(reached(each.structure.id, needs))
    return found[False] - found[True] if found[True] else set()


def _opening_sentences(text: str) -> str:
    if len(text) <= _LONGEST_DESCRIPTION:
        return text
    ends = [end for _, end in sentence_ranges(text[: 2 * _LONGEST_DESCRIPTION])]
    end = max((end for end in ends if end <= _LONGEST_DESCRIPTION), default=0)
    return text[:end] if 3 * end > _LONGEST_DESCRIPTION else one_line(text, _LONGEST_DESCRIPTION)
