"""Links figures that draw only what follows a header, or that show the header as one box."""

from collections.abc import Sequence

from spacy_proto.layouts.common.names import name_key
from spacy_proto.layouts.field_roles import is_length_of_whole

from . import patterns, shapes
from .code_lists import CodeList, Listing
from .codes import BY_NAME, drawn_codes, section_codes, stated_codes
from .drafts import Codes, Draft, Link
from .families import adopt, main_key
from .likeness import kinship
from .repeating import open_keys
from .titles import kinds_in, name_words, own_words

_MOST_GENERALS = 40
_MOST_CHAIN_FIELDS = 5
_MOST_LOOSE_LINKS = 5
_MANY_CASES = 8
_LONGEST_ENTRY = 80
_FEWEST_WITHOUT_HEADER = 3


def link_following(drafts: Sequence[Draft], lists: Sequence[CodeList]) -> None:
    """Give each figure that is no case yet the header whose type field has a value for it."""
    # Links of a chain that each draw the next one's type in their own way have no common header.
    loose = [x for x in drafts if shapes.names_next(x.fields[0]) and not (x.link or x.cases)]
    unfit = {x for x in loose if not x.is_chosen} if len(loose) > _MOST_LOOSE_LINKS else set()
    roomy = (draft for draft in drafts if _has_room(draft) and draft not in unfit)
    generals = [(draft, keys) for draft in roomy if (keys := _keys(draft))]
    generals.sort(key=lambda each: (not each[0].is_chosen, bool(each[0].link)))
    free = [each for each in drafts if not (each.link or each.is_chosen or each.is_part)]
    best: dict[Draft, Link] = {}
    for general, keys in generals[:_MOST_GENERALS]:
        listings = {key: Listing(general, key, lists, free) for key in keys}
        found = [link for case in free if (link := _link(case, general, listings))]
        links = _on_main_key(found, general)
        for link in links:
            link.score += min(len(links), _MANY_CASES) / 2
            if link.case not in best or link.score > best[link.case].score:
                best[link.case] = link
    for general, _ in generals[:_MOST_GENERALS]:
        adopt(general, [link for link in best.values() if link.general is general])


def _has_room(draft: Draft) -> bool:
    """Whether something can follow a structure's own fields, or fill its body."""
    is_header = 1 < len(draft.head) == len(draft.fields) and not draft.link
    return draft.has_body or is_header


def _keys(draft: Draft) -> list[int]:
    is_sized = not draft.is_part or any(field.measures for field in draft.fields)
    keys = open_keys(draft) if is_sized else []
    is_link = len(draft.head) <= _MOST_CHAIN_FIELDS and not draft.link
    return [key for key in keys if is_link or not shapes.names_next(draft.fields[key])]


def header_fields(case: Draft, general: Draft) -> int:
    """How many of its fields stand for the header: one box for all of it, or its last field."""
    if _is_boxed(case, general):
        return int(case.fields[0] is case.figure.structure.fields[0])
    last, first = general.head[-1], case.fields[0]
    is_same = (name_key(last.name), last.bits) == (name_key(first.name), first.bits)
    return int(is_same and first.constant is not None and shapes.is_named_as_key(last))


def _is_boxed(case: Draft, general: Draft) -> bool:
    """Whether the figure opens with one box for the general structure."""
    name = case.figure.structure.fields[0].name
    words = name_words(general.title)
    is_named = bool(words) and words <= name_words(name)
    return bool(patterns.HEADER.search(name)) and is_named


def _link(case: Draft, general: Draft, listings: dict[int, Listing]) -> Link | None:
    if case is general or (case.has_general_title and case.order < general.order):
        return None
    if any(name_key(case.title) == name_key(field.name) for field in general.head):
        return None  # it spells out that field
    is_boxed = _is_boxed(case, general)
    body = {*own_words(general.fields[-1].name)} if general.has_body else set()
    names_body = bool(body) and general.fields[-1].name in case.title.split()
    score = kinship(case, general) + 4 * (is_boxed or names_body)
    score += 2 * _explains_length(case, general, next(iter(listings)))
    if score < 0 or (case.home is general.home and case.order < general.order):
        return None
    found: dict[int, Codes] = {}
    for key, listing in listings.items():
        field = general.fields[key]
        named = listing.codes_named(case.titles[:1] if _is_a_part(case) else case.titles)
        # "Type 2" may be said of anything.
        is_plain = patterns.PLAIN_KEY.fullmatch(field.name)
        is_near = is_boxed or not is_plain or (score >= 2 and bool(case.titles))
        stated = stated_codes(case, field, general) if is_near else None
        listed = field.values.get(stated.ranges[0][0]) if stated and is_plain else None
        if listed and not (is_boxed or case.words.intersection(own_words(listed))):
            stated = None
        is_first = key == len(general.head) - 1 and not is_boxed and header_fields(case, general)
        if codes := (drawn_codes(case, 0) if is_first else None) or stated or named:
            found[key] = codes
            score += 2 * bool(stated) + 2 * bool(named and named.overlap(codes))
    has_own_title = names_body or (bool(case.titles) and general.kind in kinds_in(case.title))
    for key in listings.keys() - found.keys() if found or has_own_title else ():
        if codes := section_codes(case, general.fields[key], general):
            found[key] = codes
    if not found or _repeats_header(case, general):
        return None
    announces = [n for n, each in enumerate(general.head) if shapes.names_next(each)]
    if shapes.names_next(case.fields[0]) and announces and found.keys().isdisjoint(announces):
        return None  # it is a link of the header's chain, which a message's type does not pick
    return Link(case, general, found, follows=True, score=score)


def _is_a_part(case: Draft) -> bool:
    """Whether its own title is a name that has nothing to do with its section's."""
    if len(case.titles) < 2 or case.own_kinds or not case.title.istitle():
        return False
    own, heading = (set(own_words(title)) for title in case.titles)
    return bool(own) and own.isdisjoint(heading)


def _explains_length(case: Draft, general: Draft, key: int) -> bool:
    """Whether the text has an entry for the header's length, which the figure does not draw."""
    index = general.length_near(key)
    if index is None or any(is_length_of_whole(field.name) for field in case.fields):
        return False
    blocks = (*case.around.before[-3:], *case.around.after[:3])
    return any(patterns.ENTRY_FOR_LENGTH.search(block.text[:_LONGEST_ENTRY]) for block in blocks)


def _repeats_header(case: Draft, general: Draft) -> bool:
    pairs = [each for each in shapes.pair_up(general.head, case.fields) if each.is_one_to_one]
    twins = [(general.fields[each.general[0]], case.fields[each.case[0]]) for each in pairs]
    # A field with a name of its own is in the same place by no accident.
    if any(
        name_key(a.name) == name_key(b.name) and a.name.count(" ") and shapes.is_telling(a)
        for a, b in twins
    ):
        return True
    same = sum(shapes.is_telling(a) and shapes.means_the_same(a, b) for a, b in twins)
    return same >= max(min(2, len(general.head)), sum(map(shapes.is_telling, general.head)) / 2)


def _on_main_key(links: Sequence[Link], general: Draft) -> list[Link]:
    """The links that have the key with the most values, with that key first."""
    if not links:
        return []
    main = main_key(general, links)
    links = [link for link in links if main in link.codes]
    for link in links:
        link.codes = {main: link.codes[main]} | link.codes
    # A document draws all of a family's cases in one way.
    if len(links) <= len(general.cases):
        return []
    is_header = general.has_body or general.has_general_title or general.is_chosen
    if not (is_header or general.length_near(main) is not None):
        return links if len(links) >= _FEWEST_WITHOUT_HEADER else []
    case = links[0].case
    is_named = is_header and links[0].codes[main].doubt == BY_NAME and not case.has_general_title
    is_shown = case.stands_under(general) or is_named
    return links if links[1:] or is_shown else []
