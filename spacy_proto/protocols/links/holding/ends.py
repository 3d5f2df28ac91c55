"""Says where each list starts and stops: after a magic number, at an end marker or an offset."""

from dataclasses import replace
from itertools import pairwise

from spacy_proto.layouts.field_roles import is_padding
from spacy_proto.model.protocol import OUTER_TYPE, Measure, ProtocolField, Structure, equal_to
from spacy_proto.text.numerals import to_number
from spacy_proto.text.sizes import bits_in

from . import patterns
from .catalogue import Catalogue
from .edits import is_open, new_field, put_after, put_before
from .padding import stated_boundary
from .parts import Part
from .words import words_of

_NO_END = "It is a list whose end is not known, so it is kept as octets."
_UP_TO_OFFSET = "It is taken to count from the start to the end of the list."


def settle_lists(catalogue: Catalogue) -> None:
    magic = {
        words_of(found[2]): (found, at)
        for prose in catalogue.documents
        for paragraph in prose.paragraphs
        if "magic" in paragraph.text and (found := patterns.MAGIC.search(paragraph.text))
        for at in [paragraph.at]
    }
    for part in list(catalogue.parts.values()):
        for field in [x for x in part.own if x.structure and x.repeats]:
            item = catalogue.parts.get(field.structure or "")
            if item and field.count:
                _add_uncounted(field, part, catalogue)
            if not item or item.general or field.count or field.next_type:
                continue
            if not part.general and words_of(field.name) in magic:
                found, at = magic[words_of(field.name)]
                number = new_field(found[3].title(), part, catalogue, at)
                number.bits, number.category = 8 * (to_number(found[1]) or 4), None
                number.type = "unsigned" if number.bits <= 64 else "octets"
                put_before(part, field, number)
            _end_at_offset(field, part, catalogue)
            _add_zero_marker(item, catalogue)
            _end_at_constant(field, part, item, catalogue)
            _end_at_marker(field, part, item, catalogue)


def _add_uncounted(field: ProtocolField, part: Part, catalogue: Catalogue) -> None:
    """Put one item before a list whose count leaves the first out."""
    count = next((each for each in catalogue.fields(part) if each.id == field.count), None)
    if count and patterns.ONE_LESS.search((count.description or "")[:300]):
        first = new_field(f"First of the {field.name}", part, catalogue, field.at)
        first.structure, first.link_at, first.when = field.structure, count.at, field.when
        put_before(part, field, first)


def _add_zero_marker(item: Part, catalogue: Catalogue) -> None:
    """Add the item of one zero octet with which the text says that the list ends."""
    key, *others = item.structure.fields
    taken = [ranges for case in item.cases for ranges in case.structure.when.get(key.id, ())]
    if key.bits != 8 or not taken or any(low == 0 for low, _ in taken):
        return
    for said, paragraph in item.prose.search(patterns.ENDS_AT_ZERO, "list of"):
        is_near = (item.layout.section or "").startswith(paragraph.section or "-")
        if is_near and item.noun in words_of(said[0]):
            end = Structure(id="", name="End", case_of=item.structure.id, at=paragraph.at)
            end.when, end.replaces = {key.id: equal_to(0)}, {each.id: [] for each in others}
            end.link_at = paragraph.at
            catalogue.add(end, item)
            return


def _end_at_constant(field: ProtocolField, part: Part, item: Part, catalogue: Catalogue) -> None:
    """Make a last item of a constant octet that the figure draws between a list and a payload."""
    fields = part.structure.fields
    if len(fields) < 3 or fields[-3] is not field or not fields[-1].is_variable:
        return
    marker, when, left = fields[-2], {}, 8
    if marker.bits != 8 or not marker.constant:
        return
    for each in item.structure.fields:
        if left <= 0 or not each.bits:
            break
        left -= each.bits
        when[each.id] = equal_to(marker.constant >> max(left, 0) & (1 << each.bits) - 1)
    if left == 0:
        end = Structure(id="", name="Marker", case_of=item.structure.id, when=when, at=marker.at)
        end.replaces = {each.id: [] for each in item.structure.fields if each.id not in when}
        lengths = (x for x in item.structure.fields if x.id in when and x.measures)
        end.replaces |= {each.id: [replace(each, measures=None)] for each in lengths}
        end.link_at, field.until = marker.at, dict(when)
        catalogue.add(end, item)
        del fields[-2]


def _end_at_marker(field: ProtocolField, part: Part, item: Part, catalogue: Catalogue) -> None:
    for case in item.cases:
        names = (case.structure.name, " ".join(words_of(case.structure.name)))
        if OUTER_TYPE in case.structure.when or not any(map(patterns.END.search, names)):
            continue
        field.until = dict(case.structure.when)
        whole = catalogue.fields(part)
        later = [x for x in whole[[x.id for x in whole].index(field.id) + 1 :] if not x.drawn_again]
        is_measured = any(x.measures and x.measures.last == field.id for x in whole)
        if is_measured or not later:
            padding = new_field("Padding", part, catalogue, case.structure.at)
            padding.category = "padding"
            # In an item with no length, the padding must show where the next one starts.
            if part.is_entry and not part.length:
                padding.pads_to_bits = stated_boundary(part)
            put_after(part, field, [padding])
        return


def _end_at_offset(field: ProtocolField, part: Part, catalogue: Catalogue) -> None:
    """End a list that other data follows where the header's length says."""
    whole = catalogue.fields(part)
    ids = [each.id for each in whole]
    if not any(map(is_open, whole[ids.index(field.id) + 1 :])):
        return
    for offset in whole[: ids.index(field.id)]:
        units = patterns.IN_UNITS.search(offset.description or "")
        if offset.measures or not units or not patterns.OFFSET_OF_DATA.fullmatch(offset.name):
            continue
        unit_bits = bits_in(units[1] or units[2]) or 8
        measure = Measure(first=ids[0], last=field.id, unit_bits=unit_bits, at=offset.at)
        if not any(each is offset for each in part.own):
            offset = replace(offset)
            part.structure.replaces[offset.id] = [offset]
        offset.measures, offset.assumed = measure, [_UP_TO_OFFSET]


def unlink_endless(catalogue: Catalogue) -> None:
    """Undo a list that other data follows, where nothing shows where the list stops."""
    for part in catalogue.parts.values():
        if not any(each.structure and each.repeats for each in part.own):
            continue
        whole = [each for each in catalogue.fields(part) if not each.drawn_again]
        ends = {each.measures.last for each in whole if each.measures}
        for field, after in pairwise(whole):
            is_endless = is_open(field) and not (field.until or field.next_type or field.id in ends)
            is_data = after.is_variable and after.at and not is_padding(after.name)
            if field.structure and field.link_at and is_endless and is_data and part.owns(field):
                field.structure, field.repeats, field.link_at = None, False, None
                field.type, field.assumed = "unknown", [_NO_END]
