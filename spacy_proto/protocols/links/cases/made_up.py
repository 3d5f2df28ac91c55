"""Makes a general structure for figures that open alike, where the documents draw none."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from spacy_proto.layouts.field_roles import Role, has_own_name, role_of
from spacy_proto.model.layout import Field
from spacy_proto.model.protocol import Structure, equal_to

from ...figures.structures import Structures
from ..specification import Figure
from . import patterns, shapes
from .codes import codes_of_cases, drawn_codes, own_codes, stated_codes
from .drafts import Codes, Draft, Link
from .families import adopt, is_other_family
from .likeness import are_other_types
from .shared import shared_fields
from .titles import MESSAGE, is_other_level, kinds_in, name_words, own_words

_MADE_UP = "No figure draws it: it has the fields with which its cases all open."
_MOST_KEYS = 4
_MOST_GROUPS = 24  # with one opening
_FIRST_WORD = 32  # bits; a type that is not named as one stands in them

_SHORTENED = ("avp", "lsa")
_NARROWEST_UNNAMED_KEY = 4


class _Opening(NamedTuple):
    """Where a figure has its type, its length, and its wider fields before the type."""

    key: shapes.Span
    length: shapes.Span | None
    before: tuple[shapes.Span, ...]
    flag: str | None  # the name of a type that is one bit


def make_generals(drafts: Sequence[Draft], structures: Structures) -> list[Draft]:
    """Link the figures that are no cases yet to new general structures, and give those."""
    runs: dict[tuple[_Opening, object, bool], list[Link]] = {}
    for draft in drafts:
        for index, codes in (
            _keys(draft) if not (draft.link or draft.is_part or draft.is_duplicate) else ()
        ):
            name = (_opening(draft, index), draft.chapter, "sub-" in (draft.kind or ""))
            runs.setdefault(name, []).append(Link(draft, draft, {index: codes}))
    groups: dict[_Opening, list[list[Link]]] = {}
    for (opening, *_), run in runs.items():
        alike = groups.setdefault(opening, [])
        if group := next((x for x in alike[::-1][:_MOST_GROUPS] if _belong(run, x)), None):
            group += run
        else:
            alike.append(run)
    made = []
    singles = [draft for draft in drafts if len(draft.fields) == 1 and drawn_codes(draft, 0)]
    chapters = {draft.chapter for draft in singles}
    for group in sorted(
        (x for alike in groups.values() for x in alike), key=_variety, reverse=True
    ):
        free = [link for link in group if not link.case.link]
        # Beside types of one octet, one figure with a length is enough.
        has_singles = any(x.case.chapter in chapters and _is_tlv(x) for x in free)
        if free and _variety(free)[0] + has_singles > 1 and not _is_by_chance(free):
            made.append(_general_of(free, structures))
    return made


def _keys(draft: Draft) -> Iterator[tuple[int, Codes]]:
    if len(draft.fields) == 1:
        return
    first = draft.fields[0]
    if first.bits == 1 and draft.spans and has_own_name(first.name) and first.constant in (0, 1):
        yield 0, Codes(equal_to(first.constant), first.at)
    fields = enumerate(draft.fields[: len(draft.spans)])
    keys = [(n, field) for n, field in fields if shapes.may_be_key(field)]
    for index, field in keys[:_MOST_KEYS]:
        codes = drawn_codes(draft, index)
        if any(link.key == index for link in draft.cases):
            codes = codes_of_cases(draft, index)
        elif draft.is_for_many(index) or (
            draft.figures_below and draft.has_body and draft.is_bare(index)
        ):
            codes = codes if field.constant is not None else None
        elif shapes.is_named_as_key(field):
            if not codes and (shapes.names_next(field) or not draft.has_general_title):
                codes = own_codes(draft, index) or stated_codes(draft, field, draft)
        elif (field.bits or 8) < _NARROWEST_UNNAMED_KEY or draft.spans[index].start >= _FIRST_WORD:
            continue
        if codes:
            yield index, codes


def _opening(draft: Draft, key: int) -> _Opening:
    length = draft.length_near(key)
    flag = draft.fields[key].name if draft.fields[key].bits == 1 else None
    has_span = length is not None and length < len(draft.spans)
    before = tuple(span for span in draft.spans[:key] if span.stop - span.start >= 8)
    return _Opening(draft.spans[key], draft.spans[length or 0] if has_span else None, before, flag)


def _is_by_chance(group: Sequence[Link]) -> bool:
    """Whether they share only a type after other fields, or are one section's bare numbers."""
    first = group[0]
    if first.case.spans[first.key].start >= 8 and first.case.length_near(first.key) is None:
        openings = {link.case.fields[0].name for link in group}
        # Where each figure lists several values, those are its own results or reasons.
        are_own = all(len(link.case.fields[link.key].values) > 1 for link in group)
        if are_own or len(openings) > max(len(group) / 2, 1):
            return True
    is_bare = all(role_of(x.case.fields[x.key].name) is Role.LITERAL for x in group)
    return is_bare and len({link.case.title for link in group}) < min(2, len(group))


def _is_tlv(link: Link) -> bool:
    return link.key == 0 and link.case.length_near(0) == 1


def _variety(group: Sequence[Link]) -> tuple[int, int]:
    """The field with the most values is the type; of equals, the first."""
    values = {link.codes[link.key].ranges[0] for link in group}
    return len(values), -min((link.key for link in group), default=0)


def _kind(group: Sequence[Link]) -> str | None:
    kinds = [link.case.kind for link in group]
    kind = max(dict.fromkeys(filter(None, kinds)), key=kinds.count, default=None)
    return kind if 3 * kinds.count(kind) >= len(kinds) else None


def _is_own_kind(kind: str | None, group: Sequence[Link]) -> bool:
    return 2 * sum(kind in link.case.own_kinds for link in group) > len(group)


def _belong(run: Sequence[Link], group: Sequence[Link]) -> bool:
    """Whether the figures of one section continue those of others."""
    kinds = _kind(run), _kind(group)
    ours, theirs = (each.case.fields[each.key].name for each in (run[0], group[0]))
    if is_other_level(*kinds) or is_other_family(run, group) or are_other_types(ours, theirs):
        return False
    if all(kinds) and kinds[0] != kinds[1]:
        # A kind that only a chapter's heading gives may be any word for its figures.
        is_sure = _is_own_kind(kinds[0], run) and _is_own_kind(kinds[1], group)
        return not is_sure if MESSAGE not in kinds or _is_tlv(run[0]) else False
    is_named = bool(name_words(ours) & name_words(theirs))
    return all(kinds) or is_named or run[0].case.length_near(run[0].key) is not None


def _kind_and_name(first: Link, group: Sequence[Link]) -> tuple[str, str]:
    """What the figures are, and a name from the words with which most of their titles end."""
    kind = _kind(group)
    if not kind or not _is_own_kind(kind, group):
        blocks = (x for link in group for x in (*link.case.around.before, *link.case.around.after))
        said = Counter(kind for block in blocks for kind in kinds_in(block.text))
        named = [each for each, _ in said.most_common() if each != MESSAGE]
        kind = named[0] if named and _is_tlv(first) and said[named[0]] > 1 else kind
    key = first.case.fields[first.key]
    own = [word for word in patterns.WORD.findall(key.name) if own_words(word) and word.isupper()]
    if not kind and own and role_of(key.name) is Role.CODE:
        return "item", " ".join(own)
    kind = kind or (MESSAGE if first.case.length_near(first.key) is None else "item")
    endings = Counter(_ending(link.case.title, kind) for link in group)
    name, count = endings.most_common(1)[0]
    if name and count > max(len(group) / 2, 1) and (count > 2 or name.split()[0][2:].isupper()):
        return kind, name
    return kind, kind.upper() if kind in _SHORTENED else kind.title().replace("Tlv", "TLV")


def _ending(title: str, kind: str) -> str | None:
    """The kind and the word before it: "Lamp Report Item" ends in "Report Item"."""
    found = [each for each in patterns.KIND.finditer(title) if kind in kinds_in(each[0])]
    before = title[: found[-1].start()].split() if found else []
    return f"{before[-1]} {found[-1][0]}" if before and before[-1].isalnum() else None


def _general_of(group: Sequence[Link], structures: Structures) -> Draft:
    first = next((link for link in group if link.case.is_chosen), group[0])
    fields, key = shared_fields(first, group)
    kind, name = _kind_and_name(first, group)
    at = group[0].case.figure.structure.at
    structure = structures.add(
        Structure(id="", name=name, fields=fields, at=at, assumed=[_MADE_UP])
    )
    drawn = tuple(Field(field.name, bits=field.bits) for field in fields)
    layout = replace(group[0].case.figure.layout, name=name, fields=drawn, case_of=None, groups=())
    figure = Figure(group[0].case.figure.specification, layout, structure)
    around = group[0].case.around._replace(is_first=False, before=(), drawing=(), after=())
    general = Draft(figure, around, min(link.case.order for link in group) - 1)
    general.kinds = [kind]
    adopt(general, [Link(link.case, general, {key: link.codes[link.key]}) for link in group])
    return general
