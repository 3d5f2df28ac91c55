"""Structures in a formal notation (QUIC's, TLS's or a diagram's source) to layouts.

sheet -> structures of each notation -> figure numbers and descriptions -> offsets
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from . import notation_patterns as patterns
from .common.placed import FieldSource, Found, Passage, PlacedLayout
from .common.sheet import SheetLine
from .common.structures import FormalStructure, StructMember, build_layout
from .common.titles import find_title, section_titles
from .descriptions.describer import Describer
from .packet_sources.find import find_packet_sources
from .quic.find import find_quic
from .tls.find import find_tls
from .unread import find_unread

_CAPTION_REACH = 12
_LONGEST_LINE = 200
_UNREADABLE = "A structure is in {}, but its fields could not be read."


def find_notations(sheet: Sequence[SheetLine]) -> Found:
    """The layouts in a document's order, and warnings of the formats that gave none."""
    structures = [*find_quic(sheet), *find_tls(sheet), *find_packet_sources(sheet)]
    structures.sort(key=lambda each: each.lines.start)
    warnings = [
        sheet[each.lines.start].warning("unreadable-figure", _UNREADABLE.format(each.notation))
        for each in structures
        if each.is_unreadable
    ]
    warnings += find_unread(sheet, {index for each in structures for index in each.lines})
    if not structures:
        return [], warnings

    describer = Describer(sheet, [structure.lines for structure in structures])
    headings = section_titles(sheet)
    layouts = []
    for structure, figure in zip(structures, _figure_numbers(sheet, structures), strict=True):
        lines, members = structure.lines, structure.members
        if not members:
            continue
        passages = describer.describe(lines, [member.field.name for member in members], {})
        evidence = tuple(_evidence(members, passages))
        name, fields = structure.name or headings[lines.start], [each.field for each in members]
        layout = build_layout(sheet[lines.start : lines.stop], name, figure, fields, evidence)
        layouts.append(PlacedLayout(layout, evidence, is_formal=not structure.is_drawing))
    return layouts, warnings


def _figure_numbers(
    sheet: Sequence[SheetLine], structures: Sequence[FormalStructure]
) -> list[str | None]:
    """Each structure's figure number. Those with nothing between them share the last caption."""
    numbers: list[str | None] = []
    following, number = len(sheet), None
    for structure in reversed(structures):
        start, stop = structure.lines.start, structure.lines.stop
        if stop < following:
            # A caption above this structure, or past the next, is another figure's.
            own = sheet[start : min(following, stop + _CAPTION_REACH)]
            _, number = find_title(own, range(stop - start), sheet[start].indent)
        numbers.append(number)
        following = start
    return numbers[::-1]


def _evidence(
    members: Sequence[StructMember], passages: Sequence[Passage | None]
) -> Iterator[FieldSource]:
    """Each member's evidence. Its comment describes it, unless an entry opens with its name."""
    pairs = list(zip(members, passages, strict=True))
    # Where entries spell the names exactly, one that does not is of another structure.
    is_exact = any(found and found.text.startswith(f"{each.field.name}:") for each, found in pairs)
    for member, found in pairs:
        passage = found if found and _is_about(member, found, is_exact=is_exact) else None
        is_entry = passage is not None and passage.text.startswith(member.field.name)
        chosen = passage if is_entry else member.source.passage or passage
        yield replace(member.source, passage=chosen)


def _is_about(member: StructMember, passage: Passage, *, is_exact: bool) -> bool:
    """Whether a passage is prose about a member. An identifier must be quoted exactly."""
    if patterns.CODE.search(passage.first.text[:_LONGEST_LINE]):
        return False
    mention = patterns.mention(member.field.name, is_exact=is_exact)
    return not member.is_identifier or bool(re.search(mention, passage.text))
