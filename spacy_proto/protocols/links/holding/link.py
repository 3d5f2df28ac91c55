"""Runs each way of finding what a field holds, and then settles the items' lengths."""

from collections.abc import Sequence

from spacy_proto.model.protocol import Structure

from ...figures.structures import Structures
from ..specification import Figure
from .addresses import mark_domain_names, size_addresses
from .bits import link_bits
from .bodies import compound_of, link_bodies
from .catalogue import Catalogue
from .checksums import settle_checksum
from .declared import link_declared
from .edits import held_parts
from .ends import settle_lists, unlink_endless
from .escapes import widen_numbers
from .forms import link_forms, split_two_forms
from .kinds import link_kinds
from .lengths import measure_named_lists, settle_length
from .named import link_named
from .padding import settle_padding
from .picked import pick_forms
from .told import finish_item
from .trailing import add_sub_items
from .tuples import add_tuples
from .undrawn import add_undrawn_cases


def link_fields(figures: Sequence[Figure], structures: Structures) -> Catalogue:
    """Link the fields that the figures draw. This helps to tell which structure is the first."""
    catalogue = Catalogue(figures, structures)
    for part in list(catalogue.parts.values()):
        split_two_forms(part, catalogue)
        widen_numbers(part, catalogue)
    mark_domain_names(catalogue)
    link_declared(catalogue)
    link_forms(catalogue)
    link_named(catalogue)
    link_kinds(catalogue)
    size_addresses(catalogue)
    return catalogue


def link_message(root: Structure, catalogue: Catalogue) -> Structure:
    """Add what follows the first header, and say how each list and each item ends.

    Gives the structure of a whole message: `root`, unless a message is a list of those.
    """
    first = catalogue.parts[root.id]
    link_bodies(first, catalogue)
    add_sub_items(catalogue)
    held = set(held_parts(catalogue))
    for part in list(catalogue.parts.values()):
        measure_named_lists(part)
        if part in held:
            finish_item(part, catalogue)
            settle_length(part)
            settle_padding(part, catalogue)
            add_tuples(part, catalogue)
            add_undrawn_cases(part, catalogue)
        elif part is first:
            settle_length(part, is_message=True)
    settle_lists(catalogue)
    unlink_endless(catalogue)
    link_bits(catalogue)
    settle_checksum(first)
    whole = compound_of(first, catalogue)
    pick_forms(first, catalogue)
    return whole.structure
