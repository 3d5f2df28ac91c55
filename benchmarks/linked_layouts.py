"""Counts the layouts of an RFC that its protocol links."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain

from spacy.tokens import Doc

import spacy_proto


def count_links(doc: Doc) -> tuple[int, int, int]:
    """How many formats it has, how many are linked to another, and how many the root leads to."""
    formats = [layout for layout in doc._.layouts if layout.kind == "format"]
    number_at = {
        line: number
        for number, layout in enumerate(formats)
        for line in range(layout.first_line, layout.last_line + 1)
    }
    protocol = spacy_proto.protocol(doc)
    down: dict[str, set[str]] = defaultdict(set)
    either: dict[str, set[str]] = defaultdict(set)
    drawn_in = {}
    for name, structure in protocol.structures.items():
        fields = chain(structure.fields, *structure.replaces.values())
        links = [(name, field.structure) for field in fields if field.structure]
        for outer, inner in links + ([(structure.case_of, name)] if structure.case_of else []):
            down[outer].add(inner)
            either[outer].add(inner)
            either[inner].add(outer)
        if structure.at and structure.at.line in number_at:
            drawn_in[name] = number_at[structure.at.line]

    def layouts_from(start: str, links: Mapping[str, set[str]]) -> set[int]:
        seen, waiting = {start}, [start]
        while waiting:
            new = links[waiting.pop()] - seen
            seen |= new
            waiting += new
        return {drawn_in[name] for name in seen & drawn_in.keys()}

    # A group within a figure is a structure too, and is no link to another figure.
    linked = {number for name, number in drawn_in.items() if len(layouts_from(name, either)) > 1}
    return len(formats), len(linked), len(layouts_from(protocol.root, down))
