"""Adds what follows a header or a case's own fields, where the figure does not draw it."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_proto.layouts.field_roles import is_padding
from spacy_proto.model.protocol import Place, ProtocolField, Tests, equal_to

from . import patterns
from .catalogue import Catalogue, Likeness, Match, best_match
from .edits import append, held_by, hold, is_open, last_of, new_field
from .parts import Part
from .words import ITEM_NOUNS, VAGUE_NOUNS, plural, words_of

_UNHELD = "Nothing else holds these items, so they are taken to follow here."
_CONTROL = "They are taken to be absent from messages that carry data."
_MOST_CHAIN_FIELDS = 6


class _Evidence(NamedTuple):
    strength: int
    at: Place | None


def link_bodies(root: Part, catalogue: Catalogue) -> None:
    """Say what follows the first header: counted sections, a chain, or a list of items."""
    for part in root.family:
        _add_counted(part, catalogue)
        _add_announced(part, catalogue)
    if not _add_chain(root, catalogue):
        _add_items(root, catalogue)


def _body(part: Part, catalogue: Catalogue, name: str) -> ProtocolField | None:
    """The field for what follows a structure's own, which is added if there is room for it."""
    last = last_of([x for x in catalogue.fields(part) if not x.pads_to_bits or x.structure])
    own = part.own
    if last and is_open(last) and not is_padding(last.name):
        is_rest = last.type == "unknown" and last.at is None
        if not is_rest:
            is_body = last.is_variable and patterns.BODY.fullmatch(last.name.strip("(<"))
            return last if is_body and any(each is last for each in own) else None
    field = new_field(name, part, catalogue, part.structure.at)
    append(part, field, catalogue)
    return field


def _add_counted(part: Part, catalogue: Catalogue) -> None:
    """Add a list for each count that counts nothing in its figure, but names a structure."""
    whole = catalogue.fields(part)
    used = {each.count for each in whole}
    for count in [x for x in part.own if x.id not in used]:
        is_count = count.category == "count" or words_of(count.name)[-1:] == ("count",)
        is_count = is_count or count.name.lower().endswith("count") or count.name.startswith("#")
        if not is_count or not count.bits or count.repeats or count.measures or count.drawn_again:
            continue
        if count.type != "unsigned" or count.bits > 32:
            continue
        if item := _counted(count, part, catalogue):
            section = patterns.IN_SECTION.search(count.description or "")
            name = section[1].capitalize() if section else plural(item.noun)
            if field := _body(part, catalogue, name):
                hold(field, item, count.at, repeats=True)
                field.count = count.id


def _counted(count: ProtocolField, part: Part, catalogue: Catalogue) -> Part | None:
    for text in (count.description or "", count.name):
        for found in patterns.COUNT_OF.finditer(text[:300]):
            for match in catalogue.mentioned(found[1], part):
                is_named = match.likeness >= Likeness.SHORTER or match.part.noun in ITEM_NOUNS
                if is_named and match.part is not part.top and len(match.part.structure.fields) > 1:
                    return match.part
    return None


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
                if field := _body(root, catalogue, plural(item.noun)):
                    hold(field, item, first.at, repeats=True)
                    field.type_from, field.next_type = first.id, link.id
                    first.values = first.values or link.values
                return bool(field)
    return False


def _names_next(field: ProtocolField) -> bool:
    is_number = field.type == "unsigned" and field.bits in (4, 8, 16) and not field.repeats
    return is_number and not field.drawn_again and bool(patterns.NEXT.search(field.name))


def _add_items(root: Part, catalogue: Catalogue) -> None:
    if any(x.structure and (x.count or x.when) for x in root.structure.fields[-1:]):
        return
    holders = held_by(catalogue.structures)
    stated = _stated_items(root, catalogue)

    def is_held(item: Part) -> bool:
        outside = (catalogue.parts.get(each.id) for each in holders.get(item.structure.id, ()))
        return any(x and x.top is not item and x.layout.kind == "format" for x in outside)

    def rank(item: Part) -> tuple[object, ...]:
        strength = stated.get(item, _Evidence(0, None)).strength
        return strength > 1, not is_held(item), strength, len(item.cases), -item.order

    has_end = root.length or root.cases
    items = [
        item
        for item in catalogue.parts.values()
        if not (item.general or item.is_entry or item is root) and item.names and item.length
        if (item.is_general or item in stated) and not _is_sibling(item, root)
        if (item in stated and (stated[item].strength > 1 or not is_held(item)))
        or (has_end and item.noun in ITEM_NOUNS and item.noun[:3] != "sub" and not is_held(item))
    ]
    if not (item := max(items, key=rank, default=None)):
        return
    evidence = stated.get(item, _Evidence(0, None))
    drawn = [case for case in root.family[1:] if any(case.structure.replaces.values())]
    for part in [root] * (not drawn or (evidence.strength > 1 and not is_held(item))) + drawn:
        if part.general and (part.cases or (is_held(item) and evidence.strength < 2)):
            continue
        is_open_case = part.general and any(map(is_open, part.lists[-1][-1:]))
        if not is_open_case and (field := _body(part, catalogue, plural(item.noun))):
            hold(field, item, evidence.at or item.structure.at, repeats=True)
            field.when = list(_unless_data(root)) if part is root else []
            field.assumed += [_UNHELD] * (not evidence.at) + [_CONTROL] * bool(field.when)


def _stated_items(root: Part, catalogue: Catalogue) -> dict[Part, _Evidence]:
    """What the text says to follow a header (strength 2), or to make up a message (1)."""
    found: dict[Part, _Evidence] = {}
    ways = ((patterns.AFTER_HEADER, 2), (patterns.BEFORE_HEADER, 2), (patterns.MADE_OF, 1))
    for wording, strength in ways:
        for said, at in root.prose.search(wording):
            match = next((x for x in catalogue.mentioned(said[1], root) if x.is_plural), None)
            if not match or (match.part.noun in VAGUE_NOUNS and strength < 2):
                continue
            # "An object has a header followed by TLVs" is not said of the message.
            lead = said.string[max(said.start() - 60, 0) : said.start(1)].rpartition(". ")[2]
            subjects = {x.part for x in catalogue.mentioned(lead, root)} - {root, match.part}
            if not any(each.noun in ITEM_NOUNS for each in subjects):
                found.setdefault(match.part, _Evidence(strength, at))
    return found


def _unless_data(root: Part) -> Iterator[Tests]:
    """The value of a flag that tells control messages from those with a user's data."""
    for flag in root.structure.fields:
        others = [v for v, name in flag.values.items() if not patterns.USER_DATA.search(name)]
        if flag.bits == 1 and len(flag.values) == 2 and len(others) == 1:
            yield {flag.id: equal_to(*others)}
            return


def add_sub_items(catalogue: Catalogue) -> None:
    """Add sub-TLVs after the fixed fields of each case whose section speaks of them."""
    held = held_by(catalogue.structures)
    for part in list(catalogue.parts.values()):
        if not part.general or part.cases or not part.top.length or not part.around.is_first:
            continue
        noun = f"sub{part.top.noun}"
        matches: Iterator[Match] = (x for x in catalogue.named((noun,)) if not x.part.general)
        best = best_match((x for x in matches if x.part.length), part)
        own = part.own
        if not best or not own or any(map(is_open, own)) or part.top.structure.id not in held:
            continue
        for paragraph in part.prose.section(part.layout.section):
            for sentence in paragraph.text.split(". "):
                if noun in words_of(sentence) and not patterns.IS_ABSENT.search(sentence):
                    field = new_field(plural(noun), part, catalogue, paragraph.at)
                    hold(field, best.part, paragraph.at, repeats=True)
                    append(part, field, catalogue)
                    break
            else:
                continue
            break


def _is_sibling(item: Part, root: Part) -> bool:
    """Whether it opens as the first header does, and so is another such header."""
    pairs = zip(item.structure.fields[:2], root.structure.fields[:2], strict=False)
    is_alike = all((a.name, a.bits) == (b.name, b.bits) for a, b in pairs)
    return is_alike and item.noun not in ITEM_NOUNS
