"""Decides which figures open alike, and which of them is the general format of the others.

A specification draws "Type | Length | Value" once, and then "Type = 7 | Length | Colour" as a
special case. Descriptions, lengths and the generators' names all follow this one decision.
"""

from collections import deque
from collections.abc import Sequence

from spacy_proto.model.layout import Field, GeneralFormat, Layout

from ..common.names import name_key
from ..descriptions.places import is_within
from ..field_roles import Role, has_own_name, is_filler, is_length_of_whole, role_of
from . import patterns
from .field_names import is_body

# Bounds, which keep the work on a layout constant.
_MOST_CANDIDATES = 40
_OPENING_FIELDS = 24
_FEWEST_SHARED = 2
_WORD_BITS = 32  # a type code that is not named as one stands in the first word
_LONG_HEADER = 3  # fields that two figures do not share by accident
_SAME_UNDER_ANY_NAME = (Role.LENGTH, Role.VERSION, Role.CHECKSUM, Role.CODE, Role.FLAGS)

# Each field of the earlier figure that the later one has too, under the later one's index.
_Shared = dict[int, Field]


class Families:
    """A document's layouts so far. Ask for the next one's `general_format`, then `add` it."""

    def __init__(self) -> None:
        self.layouts: list[Layout] = []
        self.founders: list[int] = []  # for each layout, the index of the first that opens like it
        self._general: deque[int] = deque(maxlen=_MOST_CANDIDATES)
        self._distinct: deque[int] = deque(maxlen=_MOST_CANDIDATES)

    def general_format(self, layout: Layout) -> GeneralFormat | None:
        """Find the earlier layout that is most surely its general format: of equals, the last."""
        candidates = {
            index: shared
            for index in self._general
            if (shared := _shared_opening(self.layouts[index], layout))
            and _is_general_to(self.layouts[index], layout, shared)
        }

        def likeness(index: int) -> tuple[bool, int, int]:
            shared = candidates[index]
            same_names = sum(field.name == layout.fields[n].name for n, field in shared.items())
            return _is_confirmed(self.layouts[index], layout, shared), len(shared), same_names

        if not candidates:
            return None
        index = max(candidates, key=likeness)
        shared, general = candidates[index], self.layouts[index]
        names = tuple(shared[n].name if n in shared else None for n in range(len(layout.fields)))
        return GeneralFormat(
            name=general.name,
            index=index,
            fields=names,
            assumed=not _is_confirmed(general, layout, shared),
            page=general.page,
            line=general.first_line,
        )

    def add(self, layout: Layout) -> None:
        index = len(self.layouts)
        alike = (n for n in self._distinct if _shared_opening(self.layouts[n], layout))
        founder = self.founders[layout.case_of.index] if layout.case_of else next(alike, index)
        self.layouts.append(layout)
        self.founders.append(founder)
        if founder == index:
            self._distinct.appendleft(index)
        # Special cases come by the hundred, and must not crowd out their general format.
        if not layout.case_of or not _type_codes(layout):
            self._general.appendleft(index)


def _shared_opening(earlier: Layout, later: Layout) -> _Shared:
    """The fields with the same place, width and meaning in both; none unless they open alike."""
    ours = {(field.offset, field.bits): n for n, field in enumerate(_opening(later))}
    theirs = _opening(earlier)
    shared = {
        index: field
        for field in theirs
        if (index := ours.get((field.offset, field.bits))) is not None
        and _means_the_same(field, later.fields[index])
    }
    main = [field for field in theirs if field.bits != 1 and not is_filler(field.name)]
    is_shared = [field in shared.values() for field in main]
    lengths = [n for n, field in enumerate(main) if is_length_of_whole(field.name)]
    # In a header, a length that stands elsewhere belongs to another structure.
    if not main or (lengths and not is_shared[lengths[0]]) or not any(is_shared[:2]):
        return {}
    is_only_a_length = len(main) == len(lengths) == 1
    return shared if sum(is_shared) >= _FEWEST_SHARED or is_only_a_length else {}


def _opening(layout: Layout) -> Sequence[Field]:
    return [f for f in layout.fields[:_OPENING_FIELDS] if f.offset is not None and f.bits]


def _means_the_same(earlier: Field, later: Field) -> bool:
    """Whether two fields are one. A special case may write a value, or its type, for the name."""
    role, later_role = role_of(earlier.name), role_of(later.name)
    is_literal = later.name and later_role is Role.LITERAL
    fixes_a_code = later.constant and (role is Role.CODE or earlier.constant)
    if is_literal or fixes_a_code or name_key(earlier.name) == name_key(later.name):
        return True
    return role is later_role and role in _SAME_UNDER_ANY_NAME


def _is_general_to(general: Layout, special: Layout, shared: _Shared) -> bool:
    """Whether `general` is the format that `special` fills in, and not just another case of it."""
    theirs, ours = _type_codes(general), _type_codes(special)
    title, case_title = (general.name or "").lower(), (special.name or "").lower()
    kinds = [set(patterns.KIND_OF_STRUCTURE.findall(each)) for each in (title, case_title)]
    # A message's options, their sub-options and its TLVs may all open alike.
    if not theirs.items() <= ours.items() or (all(kinds) and kinds[0].isdisjoint(kinds[1])):
        return False
    outer, inner = general.section or "", special.section or ""
    if is_within(special.section, general.section):
        return True
    shares_much = _shares_much(shared)
    is_near = shares_much or outer.partition(".")[0] == inner.partition(".")[0]
    if kinds[1] and not kinds[0] and "header" in title:
        return False  # an option is no case of its message's header
    if patterns.GENERAL_TITLE.search(title):
        is_general_too = patterns.GENERAL_TITLE.search(case_title) and ours == theirs
        return (is_near or bool(kinds[0] & kinds[1])) and not is_general_too
    if general.case_of:
        return False  # a sibling whose own type code was not made out
    rest = [f for f in general.fields if f not in shared.values() and has_own_name(f.name)]
    is_bare = all(map(is_body, rest))
    is_titled = bool(patterns.HEADER_TITLE.search(title)) and outer != inner
    fixes_a_type = any(
        field.offset in ours.keys() - theirs.keys() for field in _named_fields(shared)
    )
    if fixes_a_type:
        return (is_bare and is_near) or (is_titled and shares_much)
    return is_bare and is_titled and shares_much


def _is_confirmed(general: Layout, special: Layout, shared: _Shared) -> bool:
    """Whether the document shows the relation: by its sections, a title or a long header."""
    has_title = bool(patterns.GENERAL_TITLE.search(general.name or ""))
    return has_title or is_within(special.section, general.section) or _shares_much(shared)


def _named_fields(shared: _Shared) -> list[Field]:
    return [field for field in shared.values() if has_own_name(field.name) and field.bits != 1]


def _shares_much(shared: _Shared) -> bool:
    """Whether the figures share three named fields, or four with single bits among them."""
    with_flags = sum(has_own_name(field.name) for field in shared.values())
    return len(_named_fields(shared)) >= _LONG_HEADER or with_flags > _LONG_HEADER


def _type_codes(layout: Layout) -> dict[int | None, int]:
    """The constants that say which message or option this is, by their offsets."""
    return {
        field.offset: field.constant.value
        for field in _opening(layout)
        if field.constant and field.bits != 1 and not is_filler(field.name)
        if role_of(field.name) not in (Role.LENGTH, Role.VERSION, Role.CHECKSUM)
        if role_of(field.name) is Role.CODE
        or (field.constant.value and (field.offset or 0) < _WORD_BITS)
    }
