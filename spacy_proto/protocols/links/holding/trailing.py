"""Adds the items that follow a message or a TLV, where no figure has a box for them."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy_proto.layouts.field_roles import is_code
from spacy_proto.model.protocol import Place, ProtocolField, Structure, Tests, equal_to

from ..cases.codes import values_stated
from . import patterns
from .catalogue import Catalogue, Likeness, best_match
from .edits import append, body_field, held_by, hold, is_open, new_field
from .parts import Part
from .words import ITEM_NOUNS, VAGUE_NOUNS, plural, words_of

_UNHELD = "Nothing else holds these items, so they are taken to follow here."
_CONTROL = "They are taken to be absent from messages that carry data."
_LARGE_FAMILY = 3
_PARTS = ITEM_NOUNS | {"message", "item", "record", "entry", "block", "set"}
_MADE_OF, _FOLLOWS = 1, 2


class _Evidence(NamedTuple):
    strength: int = 0
    at: Place | None = None


def add_items(root: Part, catalogue: Catalogue) -> None:
    """Add the items that the text says to follow the header, or else those that nothing holds."""
    if any(x.structure and x.repeats for x in root.structure.fields):
        return
    holders = held_by(catalogue.structures)
    stated = _stated_items(root, catalogue)

    def is_held(item: Part) -> bool:
        outside = (catalogue.parts.get(each.id) for each in holders.get(item.structure.id, ()))
        return any(x and x.top is not item and x.layout.kind == "format" for x in outside)

    def strength(item: Part) -> int:
        return stated.get(item, _Evidence()).strength

    def is_likely(item: Part) -> bool:
        if strength(item) == _FOLLOWS:
            return item.is_general or not any(x.constant for x in item.structure.fields)
        has_room = root.length or root.cases or len(item.cases) >= _LARGE_FAMILY
        # Options that belong to a message have a box in it; others are another protocol's.
        is_item = item.noun in ITEM_NOUNS - {"option"} and not item.noun.startswith("sub")
        if root.noun in ITEM_NOUNS or any(patterns.NEXT.search(x.name) for x in root.own):
            return False
        return (
            item.is_general and not is_held(item) and bool(strength(item) or (has_room and is_item))
        )

    items = [x for x in catalogue.parts.values() if _may_follow(x, root) and is_likely(x)]
    if not items:
        return
    item = max(
        items, key=lambda x: (strength(x) == _FOLLOWS, not is_held(x), strength(x), len(x.cases))
    )
    if any(_points_to(each, item) for each in root.structure.fields):
        return  # something else stands between
    at = stated.get(item, _Evidence()).at
    drawn = [case for case in root.family[1:] if case.own]
    if any(each.structure == item.structure.id for case in drawn for each in case.own):
        return  # the figures show where they stand
    is_for_all = not drawn or (strength(item) == _FOLLOWS and not is_held(item))
    is_for_cases = strength(item) == _FOLLOWS or (item.noun in ITEM_NOUNS and not is_held(item))
    for part in [root] * is_for_all + drawn * is_for_cases:
        if part.general and (part.cases or any(map(is_open, part.own))):
            continue
        if field := body_field(part, catalogue, plural(item.noun)):
            hold(field, item, at or item.structure.at, repeats=True)
            field.when = list(_unless_data(root)) if part is root else []
            field.assumed += [_UNHELD] * (not at) + [_CONTROL] * bool(field.when)
            if part is root and not root.cases:
                _add_other_bodies(root, field, catalogue)


def _add_other_bodies(root: Part, items: ProtocolField, catalogue: Catalogue) -> None:
    """Read "The Code is set to 0. The payload contains a lamp frame.", which is no item."""
    keys = [x for x in root.structure.fields if is_code(x.name) and x.constant is None]
    for said, paragraph in root.prose.search(patterns.CARRIES_ONE, " a"):
        if any(x.part.structure.id == items.structure for x in catalogue.mentioned(said[1], root)):
            continue
        stated = ((key, values_stated(paragraph.text, key)) for key in keys)
        when = next(({key.id: values} for key, values in stated if values), None)
        if when and all(case.structure.when != when for case in root.cases):
            general, at = root.structure, paragraph.at
            case = Structure(id="", name=general.name, case_of=general.id, at=at, link_at=at)
            case.when, case.replaces = when, {items.id: [new_field(said[1], root, catalogue, at)]}
            catalogue.add(case, root)


def _points_to(field: ProtocolField, item: Part) -> bool:
    said = patterns.POINTS_TO.search(f"{field.name}: {(field.description or '')[:200]}")
    return bool(said and not field.measures and item.noun in words_of(said[0]))


def _may_follow(item: Part, root: Part) -> bool:
    if item.general or item.is_entry or item is root or item.is_declared:
        return False
    if not (item.names and item.length) or patterns.NEXT.search(item.structure.fields[0].name):
        return False
    # One that opens as the first header does is another such header.
    pairs = zip(item.structure.fields[:2], root.structure.fields[:2], strict=False)
    return item.noun in ITEM_NOUNS or not all(
        (a.name, a.bits) == (b.name, b.bits) for a, b in pairs
    )


def _stated_items(root: Part, catalogue: Catalogue) -> dict[Part, _Evidence]:
    """What the text says to follow a header, or to make up a message."""
    found: dict[Part, _Evidence] = {}
    ways = (
        (patterns.AFTER_HEADER, _FOLLOWS),
        (patterns.BEFORE_HEADER, _FOLLOWS),
        (patterns.MADE_OF, _MADE_OF),
    )
    for wording, strength in ways:
        for said, paragraph in root.prose.search(
            wording, "header" if strength == _FOLLOWS else " "
        ):
            phrase = patterns.CLAUSE.split(said[1])[0]
            match = next((x for x in catalogue.mentioned(phrase, root) if x.is_plural), None)
            if not match or (match.part.noun in VAGUE_NOUNS and strength != _FOLLOWS):
                continue
            if match.likeness < Likeness.SHORTER and match.part.noun not in _PARTS:
                continue
            # "An object has a header followed by TLVs" is not said of the message.
            lead = said.string[max(said.start() - 60, 0) : said.start(1)].rpartition(". ")[2]
            subjects = {x.part for x in catalogue.mentioned(lead, root)} - {root, match.part}
            if not any(each.noun in ITEM_NOUNS for each in subjects):
                found.setdefault(match.part, _Evidence(strength, paragraph.at))
    return found


def _unless_data(root: Part) -> Iterator[Tests]:
    """The value of a flag that tells control messages from those with a user's data."""
    for flag in root.structure.fields:
        others = [v for v, name in flag.values.items() if not patterns.USER_DATA.search(name)]
        if flag.bits == 1 and len(flag.values) == 2 and len(others) == 1:
            yield {flag.id: equal_to(*others)}
            return


def add_sub_items(catalogue: Catalogue) -> None:
    """Add sub-TLVs, or items of its own kind, after a case whose section speaks of them."""
    held = held_by(catalogue.structures)
    for part in list(catalogue.parts.values()):
        if not part.general or part.cases or not part.around.is_first:
            continue
        if not part.own or any(map(is_open, part.own)) or part.top.structure.id not in held:
            continue
        noun = f"sub{part.top.noun}"
        matches = (x for x in catalogue.named((noun,)) if x.part.is_general and not x.part.general)
        best = best_match((x for x in matches if x.part.length), part)
        item, at = (best.part, _allows(part, noun)) if best else (part.top, None)
        if not at:
            item, noun, at = part.top, part.top.noun, _groups(part)
        if at and part.top.length:
            field = new_field(plural(noun), part, catalogue, at)
            hold(field, item, at, repeats=True)
            append(part, field, catalogue)


def _groups(part: Part) -> Place | None:
    """Where its section says that more items of its kind follow its own header."""
    for paragraph in part.prose.section(part.layout.section):
        said = patterns.HEADER_AND_LIST.search(paragraph.text)
        if said and part.top.noun in ITEM_NOUNS and words_of(said[1]) == (part.top.noun,):
            return paragraph.at
    return None


def _allows(part: Part, noun: str) -> Place | None:
    for paragraph in part.prose.section(part.layout.section):
        for sentence in paragraph.text.split(". "):
            if noun in words_of(sentence) and not patterns.IS_ABSENT.search(sentence):
                return paragraph.at
    return None
