"""Adds what follows the first header, where its figure does not draw it."""

from dataclasses import replace

from spacy_proto.model.protocol import OUTER_TYPE, ProtocolField, Structure, equal_to

from ...names import snake_case
from . import patterns
from .catalogue import Catalogue, Likeness
from .edits import append, body_field, held_by, held_parts, hold, is_open, last_of, new_field
from .parts import Part
from .sections import add_contents, add_second_header, add_told_cases, complete_headers
from .trailing import add_items
from .words import ITEM_NOUNS, plural, shared_end, words_of

_IN_ORDER = "The counts are taken to stand in the order of their lists."
_MOST_CHAIN_FIELDS = 6


def link_bodies(root: Part, catalogue: Catalogue) -> None:
    """Say what follows the first header: counted sections, a chain, or a list of items."""
    _take_from_outline(root, catalogue)
    add_second_header(root, catalogue)
    counting = {each.count for part in root.family for each in part.own}
    for part in catalogue.parts.values():
        is_root = part.top is root
        if is_root or any(each.structure for each in part.own):
            _add_counted(part, counting if is_root else set(), catalogue, may_add=is_root)
    for part in root.family:
        _add_announced(part, catalogue)
    if not _add_chain(root, catalogue):
        add_items(root, catalogue)
    add_told_cases(root, catalogue)
    complete_headers(root, catalogue)
    for part in held_parts(catalogue):
        add_contents(part, catalogue)


def _take_from_outline(root: Part, catalogue: Catalogue) -> None:
    """Add what follows the header in the first figure that shows the header as a box."""
    fields = root.structure.fields
    if root.cases or (is_open(fields[-1]) and not fields[-1].optional):
        return
    near = (x for x in catalogue.parts.values() if x is not root and x.nearness(root) > 0)
    for outline in (each for each in near if each.layout.kind != "example"):
        boxes = [each for each in outline.structure.fields if not each.drawn_again]
        index = next((n for n, box in enumerate(boxes) if _is_box_for(box, root)), len(boxes))
        later = boxes[index + 1 :]
        if not later:
            continue
        if not later[0].structure and (inner := _whole_with_header(later[0], root, catalogue)):
            later = [replace(later[0])]
            hold(later[0], inner, outline.structure.at, repeats=False)
        for box in later if any(each.structure for each in later) else ():
            if box.structure != root.structure.id:
                name = new_field(box.name, root, catalogue, None).id
                copy = replace(box, id=name, when=[], count=None, measures=None, checksum=None)
                append(root, copy, catalogue)
        return


def _whole_with_header(box: ProtocolField, root: Part, catalogue: Catalogue) -> Part | None:
    """For a box "Lamp Header", the figure of the "Lamp Message", which also draws what follows."""
    *own, noun = words_of(box.name) or ("",)
    matches = catalogue.named((*own, "message")) if own and noun == "header" else ()
    parts = (each.part for each in matches if each.likeness == Likeness.SAME)
    return next((each for each in parts if not each.general and each is not root), None)


def _is_box_for(field: ProtocolField, header: Part) -> bool:
    words = words_of(field.name)
    is_named = any(shared_end(words, name) == len(words) for name in header.names)
    return words[-1:] == ("header",) and is_named


def _add_counted(
    part: Part, counting: set[str | None], catalogue: Catalogue, may_add: bool
) -> None:
    """Give each count that counts nothing yet a list: a drawn one, or one that it names."""
    whole = catalogue.fields(part)
    used = {each.count for each in whole}
    counts = [
        each
        for each in part.own
        if each.id not in used and (each.id in counting or _is_count(each))
    ]
    lists = [x for x in part.own if x.structure and x.repeats and not (x.count or x.drawn_again)]
    order = {each.id: n for n, each in enumerate(whole)}
    is_plain = len(lists) > 1 or all(x.name == "Entries" for x in lists)
    if (
        lists
        and is_plain
        and len(counts) == len(lists)
        and order[counts[-1].id] < order[lists[0].id]
    ):
        for count, field in zip(counts, lists, strict=True):
            field.count = count.id
            field.assumed.append(_IN_ORDER)
        return
    for count in counts:
        item = _counted(count, part, catalogue)
        drawn = [x for x in lists if item and x.structure == item.structure.id and not x.count]
        if drawn and order[count.id] < order[drawn[0].id]:
            drawn[0].count = count.id
        elif item and not drawn:
            section = patterns.IN_SECTION.search(count.description or "")
            name = section[1].capitalize() if section else plural(item.noun)
            if may_add and (body := body_field(part, catalogue, name)):
                hold(body, item, count.at, repeats=True)
                body.count = count.id


def _is_count(field: ProtocolField) -> bool:
    is_number = field.type == "unsigned" and 1 < (field.bits or 0) <= 32
    is_named = field.category == "count" or bool(patterns.COUNT.search(field.name))
    is_named = is_named or bool(patterns.DESCRIBED_AS_COUNT.search(field.description or ""))
    is_named = is_named and not patterns.NO_COUNT_OF_ITEMS.search(field.name)
    return is_number and is_named and not (field.repeats or field.measures or field.drawn_again)


def _counted(count: ProtocolField, part: Part, catalogue: Catalogue) -> Part | None:
    for text in (count.description or "", count.name):
        for found in patterns.COUNT_OF.finditer(text[:300]):
            for match in catalogue.mentioned(found[1], part):
                is_named = match.likeness >= Likeness.SHORTER or match.part.noun in ITEM_NOUNS
                if is_named and match.part is not part.top and len(match.part.structure.fields) > 1:
                    return match.part
    # A figure may stop at the count, and the next one draw "each" item.
    near = catalogue.at(part.prose, "section", part.layout.section) if part.own[-1] is count else ()
    item = next((each for each in near if each.order == part.order + 1 and not each.general), None)
    lead = "".join(block.text for block in item.around.before[-1:]) if item else ""
    return item if patterns.EACH_IS.match(lead) else None


def _add_announced(part: Part, catalogue: Catalogue) -> None:
    """Add a structure that a flag announces, as in "If set, a Lamp Section follows"."""
    held = held_by(catalogue.structures) if not part.general else {}
    whole = catalogue.fields(part)
    used = {name for each in whole for tests in each.when for name in tests}
    for flag in [x for x in part.structure.fields if x.bits == 1 and x.id not in used]:
        text = (flag.description or "").split(". ")[0]
        if not patterns.IS_PRESENT.search(text) or patterns.IS_ABSENT.search(text):
            continue
        matches = (x for x in catalogue.mentioned(text, part) if x.likeness == Likeness.SAME)
        item = next((x.part for x in matches if x.part is not part and x.part.length), None)
        if item and item.structure.id not in held and not part.cases:
            name = " ".join(max(item.names, key=lambda x: x[-1] in text.lower())[-2:]).title()
            field = new_field(name, part, catalogue, flag.at)
            hold(field, item, flag.at, repeats=False)
            field.when = [{flag.id: equal_to(1)}]
            last = last_of(part.structure.fields)
            if last and last.is_variable:
                part.structure.fields.insert(part.structure.fields.index(last), field)
            else:
                append(part, field, catalogue)


def _add_chain(root: Part, catalogue: Catalogue) -> bool:
    """Add a chain, where the header and a short structure both name what comes next."""
    for first in (each for each in root.structure.fields if _names_next(each)):
        for item in catalogue.parts.values():
            fields = item.structure.fields[:_MOST_CHAIN_FIELDS]
            same = (x for x in fields if _names_next(x) and x.name.lower() == first.name.lower())
            link = next(same, None)
            if link and item is not root and item.length and item.cases:
                if field := body_field(root, catalogue, plural(item.noun)):
                    hold(field, item, first.at, repeats=True)
                    field.type_from, field.next_type = first.id, link.id
                    _nest_open_chain(field, item, catalogue)
                    first.values = first.values or link.values
                return bool(field)
    return False


def _nest_open_chain(field: ProtocolField, item: Part, catalogue: Catalogue) -> None:
    """Where zero is a type, a chain ends at any type without a case: each link holds the next."""
    types = sorted(x for case in item.cases for x in case.structure.when.get(OUTER_TYPE, ()))
    if not types or types[0][0] or not (field.type_from and field.next_type):
        return
    link = new_field("Next", item, catalogue, field.at)
    hold(link, item, field.link_at, repeats=False)
    link.type_from, link.when = field.next_type, [{field.next_type: types}]
    item.structure.fields.append(link)
    item.is_complete = True
    field.repeats, field.next_type, field.when = False, None, [{field.type_from: types}]


def _names_next(field: ProtocolField) -> bool:
    is_number = field.type == "unsigned" and field.bits in (4, 8, 16) and not field.repeats
    return is_number and not field.drawn_again and bool(patterns.NEXT.search(field.name))


def compound_of(root: Part, catalogue: Catalogue) -> Part:
    """A list of the message, if the text says that several are sent as one; else the message."""
    if not (root.length and root.length.measures and root.cases):
        return root
    for said, paragraph in root.prose.search(patterns.COMPOUND, " be "):
        words = words_of(said[1])
        if any(shared_end(words, name) == len(words) > 1 for name in root.names):
            name, at = said[1].strip(), paragraph.at
            field = ProtocolField(id=snake_case(name, "parts"), name=name, category="data", at=at)
            hold(field, root, at, repeats=True)
            whole = Structure(id="", name=f"Compound {root.structure.name}", fields=[field], at=at)
            return catalogue.add(whole, root)
    return root
