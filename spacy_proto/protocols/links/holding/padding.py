"""Pads each item to the boundary that the text names, which its length does not count."""

from collections.abc import Iterator
from dataclasses import replace

from spacy_proto.layouts.field_roles import is_filler, is_padding
from spacy_proto.model.protocol import PAYLOAD, Place
from spacy_proto.text.sizes import bits_in

from ...figures.forms import make_variable
from . import patterns
from .catalogue import Catalogue
from .edits import is_open, new_field
from .parts import Part
from .words import VAGUE_NOUNS

_BOUNDARIES = (16, 32, 64)


def settle_padding(part: Part, catalogue: Catalogue) -> None:
    """Pad an item to the boundary that its section names, unless its length is in such units."""
    fields, length = part.structure.fields, part.length
    measure = length and length.measures
    if not length or not measure or measure.unit_bits > 8:
        return
    if fields[-1].pads_to_bits:
        _share_padding(part)
        return
    texts = [each.text for each in part.prose.section(part.layout.section)]
    if any(map(patterns.FILLER.search, (*(case.structure.name for case in part.cases), *texts))):
        return  # the list is padded, with such items
    stated = _boundary(part.twin or part) or _boundary_of_cases(part, length.description or "")
    if not stated:
        return
    if not (is_padding(fields[-1].name) and measure.last != fields[-1].id):
        if measure.last == PAYLOAD and not is_open(fields[-1]):
            fields.append(new_field("Value", part, catalogue, part.structure.at))
            fields[-1].type = "unknown"
        if measure.last == PAYLOAD:
            first = fields[-1].id if measure.first == PAYLOAD else measure.first
            length.measures = replace(measure, first=first, last=fields[-1].id)
        fields.append(new_field("Padding", part, catalogue, stated[1]))
    make_variable(fields[-1])
    fields[-1].category, fields[-1].optional = "padding", False
    fields[-1].pads_to_bits, fields[-1].link_at = stated
    _share_padding(part)


def _boundary(part: Part) -> tuple[int, Place] | None:
    """What the item is padded to, by its section, the one around it, or that of its format."""
    section = part.layout.section or ""
    cited = [x[1] for b in part.around.before[-1:] for x in patterns.FORMAT_AS_IN.finditer(b.text)]
    nouns = {name[-1] for name in part.names}
    found = None
    for number in (section, *cited[:1], section.rpartition(".")[0]):
        for paragraph in part.prose.section(number):
            text = paragraph.text
            if not patterns.PADDING.search(text):
                continue
            is_own = number == section and not _is_of_other_figure(part, paragraph.at)
            is_named = any(noun in text.lower() for noun in nouns - VAGUE_NOUNS)
            if not (is_own or is_named or number in cited):
                continue
            if patterns.NOT_PADDED.search(text):
                return None if is_own else found
            if not found and (bits := next(_sizes(text), None)):
                found = bits, paragraph.at
    return found


def _boundary_of_cases(part: Part, rule: str) -> tuple[int, Place] | None:
    """What its cases draw padding to, where the `rule` of its length leaves padding out."""
    ends = (x for case in part.cases for x in case.own[-1:] if patterns.LESS_PADDING.search(rule))
    return next(((x.pads_to_bits, x.at) for x in ends if x.pads_to_bits and x.at), None)


def _is_of_other_figure(part: Part, at: Place) -> bool:
    """Whether a paragraph of its section stands before an earlier figure's end."""
    before = part.around.before
    return not part.around.is_first and bool(before) and (at.line or 0) < (before[0].line or 0)


def _share_padding(part: Part) -> None:
    """Leave the padding to the general structure, where a case draws it again."""
    *_, body, padding = part.structure.fields
    for case in part.cases:
        replaces = case.structure.replaces
        own = [*replaces.get(body.id, ()), *replaces.get(padding.id, ())]
        if padding.id in replaces or (own and is_padding(own[-1].name)):
            last = own.pop() if own and is_padding(own[-1].name) else None
            replaces.pop(padding.id, None)
            replaces[body.id] = own
            for each in own:
                if last and each.measures and each.measures.last == last.id:
                    each.measures = None
        elif (
            own[1:]
            and is_filler(own[-1].name)
            and own[-1].bits in range(8, padding.pads_to_bits or 0, 8)
        ):
            own[-1].optional = True  # it may be the padding, which the length does not count


def stated_boundary(part: Part) -> int | None:
    """The boundary that the structure's section pads anything to."""
    texts = (each.text for each in part.prose.section(part.layout.section))
    sizes = (bits for text in texts if patterns.PADDING.search(text) for bits in _sizes(text))
    return next(sizes, None)


def _sizes(text: str) -> Iterator[int]:
    sizes = (bits_in(each[1] or each[2] or each[3]) for each in patterns.BOUNDARY.finditer(text))
    return (bits for bits in sizes if bits and bits in _BOUNDARIES)
