"""Structures to layouts.

sheet -> structures of each notation -> figure numbers and descriptions -> offsets
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from spacy_proto.model.layout import Field, Layout
from spacy_proto.model.results import DocWarning

from .common.notation_numbers import storable
from .common.placed import Evidence, Found, Passage, PlacedLayout
from .common.sheet import SheetLine
from .common.structures import Member, Structure
from .common.titles import find_title, section_titles
from .descriptions import Describer
from .quic.find import find_quic
from .tls import find_tls
from .unread import find_unread

_CAPTION_REACH = 12
_LONGEST_LINE = 200
_CODE = re.compile(r"^\s*(?:\S+|\(.{1,60}\)) +[-+^]?=(?: |$)|\s\|(?:\s|$)|-->|\w\(\w+[,)].*[):;]$")


def find_notations(sheet: Sequence[SheetLine]) -> Found:
    """The layouts in a document's order, and warnings of the formats that gave none."""
    structures = sorted([*find_quic(sheet), *find_tls(sheet)], key=lambda each: each.lines.start)
    warnings = [_warning(sheet, each) for each in structures if each.is_unreadable]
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
        first = sheet[lines.start]
        layout = Layout(
            name=structure.name or headings[lines.start],
            figure=figure,
            section=first.section,
            page=first.source.page,
            first_line=first.source.number,
            last_line=sheet[lines[-1]].source.number,
            fields=tuple(_fields(members, evidence)),
        )
        layouts.append(PlacedLayout(layout, evidence, is_formal=True))
    return layouts, warnings


def _warning(sheet: Sequence[SheetLine], structure: Structure) -> DocWarning:
    line = sheet[structure.lines.start].source
    message = f"A structure is in {structure.notation}, but its fields could not be read."
    return DocWarning("unreadable-figure", message, line.page, line.number)


def _figure_numbers(
    sheet: Sequence[SheetLine], structures: Sequence[Structure]
) -> list[str | None]:
    """Structures with nothing between them share the caption under the last."""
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


def _evidence(members: Sequence[Member], passages: Sequence[Passage | None]) -> Iterator[Evidence]:
    """A comment is surely about its member, so only an entry under the member's name beats it."""
    pairs = list(zip(members, passages, strict=True))
    # Where entries spell the names exactly, one that does not is of another structure.
    is_exact = any(found and found.text.startswith(f"{each.field.name}:") for each, found in pairs)
    for member, found in pairs:
        passage = found if found and _is_about(member, found, is_exact=is_exact) else None
        is_entry = passage is not None and passage.text.startswith(member.field.name)
        chosen = passage if is_entry else member.comment or passage
        yield Evidence(member.cell, member.label, chosen, member.after_gap)


def _is_about(member: Member, passage: Passage, *, is_exact: bool) -> bool:
    """Prose quotes an identifier exactly, so a likeness is chance. Code quotes any name."""
    is_code = _CODE.search(passage.first.text[:_LONGEST_LINE])
    if is_code or not member.is_identifier:
        return not is_code
    name = re.escape(member.field.name)
    as_head = rf"{name} ?:" if is_exact else rf"(?i:{name.replace('_', '[_ ]')}) ?:"
    as_subject = rf"(?:[\w.]+(?:,|,? and) ){{0,3}}(?:(?:The|Each|An?) )?(?:\w+\.)?\W?{name}\b"
    as_field = rf"\b{name}\W? (?:field|value|vector|list)\b|\bfield \W?{name}\b|[\"']{name}[\"']"
    is_no_word = "_" in name and re.search(rf"\b{name}\b", passage.text)
    return bool(is_no_word or re.search(rf"^{as_head}|^{as_subject}|{as_field}", passage.text))


def _fields(members: Sequence[Member], evidence: Sequence[Evidence]) -> Iterator[Field]:
    offset: int | None = 0
    for member, shown in zip(members, evidence, strict=True):
        field = member.field
        offset = None if member.after_gap else offset
        yield replace(field, offset=offset, description=shown.description)
        if offset is None or field.bits is None or field.optional or field.repeats:
            offset = None
        else:
            offset = storable(offset + field.bits)
