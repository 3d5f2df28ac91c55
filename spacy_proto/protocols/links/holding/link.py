"""Runs each way of finding what a field holds, and then settles the items' lengths."""

from collections.abc import Sequence

from spacy_proto.model.protocol import Structure

from ...figures.structures import Structures
from ..specification import Figure
from .addresses import mark_domain_names, size_addresses
from .bodies import add_sub_items, link_bodies
from .catalogue import Catalogue
from .edits import held_by
from .ends import settle_lists
from .lengths import settle_length, settle_padding
from .named import link_named


def link_fields(figures: Sequence[Figure], structures: Structures) -> Catalogue:
    """Link the fields that the figures draw. This helps to tell which structure is the first."""
    catalogue = Catalogue(figures, structures)
    mark_domain_names(catalogue)
    link_named(catalogue)
    size_addresses(catalogue)
    return catalogue


def link_message(root: Structure, catalogue: Catalogue) -> None:
    """Add what follows the first header, and say how each list and each item ends."""
    first = catalogue.parts[root.id]
    link_bodies(first, catalogue)
    add_sub_items(catalogue)
    held = held_by(catalogue.structures)
    for part in list(catalogue.parts.values()):
        if part.structure.id in held:
            settle_length(part, catalogue)
            settle_padding(part, catalogue)
        elif part is first:
            settle_length(part, catalogue, is_message=True)
    settle_lists(catalogue)
