"""Links a specification by its tables, if it has those of messages and information elements."""

from collections.abc import Sequence

from spacy_proto.model.protocol import Structure

from ...figures.structures import Structures
from ...names import UniqueNames, structure_id
from ..root import neighbours, own_fields, reached
from ..specification import Figure, Specification
from . import patterns
from .clauses import Clauses
from .conditions import add_conditions
from .contents import Contents
from .first_header import add_families
from .header import add_header, headers_among
from .tables import numbered_types
from .typed import add_elements


def link_elements(
    specifications: Sequence[Specification],
    figures: Sequence[Figure],
    structures: Structures,
    chosen: Figure | None,
) -> Structure | None:
    """The structure to start with; or None, with nothing changed, if there are no such tables."""
    if not any(block.kind == "grid" for block in specifications[0].blocks):
        return None
    documents = [Contents(Clauses(each, figures), structures) for each in specifications]
    first = documents[0]
    roots = _by_types(documents) or add_families(documents)
    if not roots:
        return None
    if chosen and not _draws_message(chosen):
        add_conditions(chosen.structure.fields, 0, chosen.layout.section or "", first.clauses)
        return chosen.structure
    used = {figure for each in documents for figure in each.used}
    # The figure of a whole message stands for the header that the tables give.
    whole = [x for x in first.clauses.figures if _draws_message(x) and x not in used]
    if whole and not (roots[0].at and roots[0].at.figure):
        roots[0].at = whole[0].structure.at
    used.update(whole)
    _keep_only([*roots, *(x.structure for x in figures if x not in used)], structures)
    return roots[0]


def _keep_only(wanted: Sequence[Structure], structures: Structures) -> None:
    """Drop the figures whose fields were copied, and give their ids to the copies."""
    needs, kept = neighbours(structures), dict[str, Structure]()
    for each in wanted:
        kept |= {name: structures[name] for name in reached(each.id, needs)}
    names = [structure_id(each.name) for each in kept.values()]
    ids = dict(zip(kept, UniqueNames().take_all(names), strict=True))
    fields = {id(field): field for each in kept.values() for field in own_fields(each)}
    for field in fields.values():
        field.structure = field.structure and ids[field.structure]
    structures.clear()
    for each in kept.values():
        each.id, each.case_of = ids[each.id], each.case_of and ids[each.case_of]
        structures[each.id] = each


def _by_types(documents: Sequence[Contents]) -> list[Structure]:
    first = documents[0]
    headers = headers_among(first.clauses.figures)
    elements = {each: numbered_types(each.clauses, patterns.ELEMENT_TYPE) for each in documents}
    listed = (
        x for each in documents[::-1] for x in numbered_types(each.clauses, patterns.MESSAGE_TYPE)
    )
    messages = sorted({each.codes: each for each in listed}.values(), key=lambda each: each.codes)
    if not (headers and messages and elements[first]) or not (element := add_elements(elements)):
        return []
    return [add_header(headers, messages, element, first)]


def _draws_message(figure: Figure) -> bool:
    names = [each.name for each in figure.layout.fields]
    is_header = any(patterns.MESSAGE_TYPE.fullmatch(x) for x in names[:12])
    return is_header or any(map(patterns.DISCRIMINATOR.search, names[:2]))
