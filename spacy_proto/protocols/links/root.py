"""Chooses the structure with which a message starts, and finds those that it reaches."""

from collections.abc import Iterator, Mapping, Sequence

from spacy_proto.layouts.field_roles import Role, role_of
from spacy_proto.model.protocol import ProtocolField, Structure

from ..planning.cases import whole_fields
from .cases import patterns
from .cases.titles import MESSAGE, kinds_in, kinds_named, own_words
from .specification import Figure

_MOST_CANDIDATES = 100
_MOST_CONSTANTS = 4
_MANY = 12  # structures; to reach more says no more of being the first header


def own_fields(structure: Structure) -> Iterator[ProtocolField]:
    yield from structure.fields
    for fields in structure.replaces.values():
        yield from fields


def most_general(structure: Structure, structures: Mapping[str, Structure]) -> Structure:
    while structure.case_of:
        structure = structures[structure.case_of]
    return structure


def neighbours(structures: Mapping[str, Structure]) -> dict[str, list[str]]:
    """For each structure, those that it needs: its general one, its cases, and what it holds."""
    found: dict[str, list[str]] = {name: [] for name in structures}
    for name, structure in structures.items():
        found[name] += filter(None, (field.structure for field in own_fields(structure)))
        if structure.case_of:
            found[name].append(structure.case_of)
            found[structure.case_of].append(name)
    return found


def reached(root: str, needs: Mapping[str, Sequence[str]]) -> list[str]:
    """The root, and then all that it reaches, each before what that one needs."""
    found: dict[str, None] = {}
    waiting = [root]
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = None
            waiting += reversed(needs[name])
    return list(found)


def likeliest_root(figures: Sequence[Figure], structures: Mapping[str, Structure]) -> Structure:
    """The first document's structure that no other holds, and that looks most like a header."""
    document = figures[0].specification
    own = [x for x in figures if x.specification is document and x.structure.id in structures]
    own.sort(key=lambda figure: figure.layout.first_line or 0)
    formats = [each for each in own if each.layout.kind == "format"] or own
    tops = [each for each in formats if not each.structure.case_of] or formats
    held = {field.structure for each in structures.values() for field in own_fields(each)}
    needs = neighbours(structures)
    # The subject of "Lamps over Ethernet" is not Ethernet.
    subject = set(own_words(patterns.OVER.split(document.title or "")[0]))

    def likeness(index: int) -> float:
        structure = tops[index].structure
        reach = min(len(reached(structure.id, needs)), _MANY) / _MANY
        # One that was made up has little to show: its first case stands in for it.
        cases = [structures[name] for name in needs[structure.id] if structure.assumed][:1]
        looks = max(
            _looks(x.name, whole_fields(x, structures), subject) for x in (structure, *cases)
        )
        return 3 * reach + looks - 4 * (structure.id in held) + 2 / (index + 1)

    return tops[max(range(min(len(tops), _MOST_CANDIDATES)), key=likeness)].structure


def _looks(name: str, fields: Sequence[ProtocolField], subject: set[str]) -> float:
    """How much a structure's name and fields are those of a first header."""
    roles = [role_of(field.name) for field in fields]
    named = kinds_named(name)[:1]
    # "Lamp Option Type" shows an option, whatever its section is called.
    typed = [kinds_in(x.name)[:1] for x in fields[:3] if role_of(x.name) is Role.CODE][:1]
    is_item = any(kinds and kinds[0] not in (MESSAGE, "frame") for kinds in (named, *typed))
    own = patterns.NAMED_HEADER.match(name)
    layer = patterns.OTHER_LAYER.search(name)
    is_within_word = all(x.bits for x in fields) and sum(x.bits or 0 for x in fields) <= 16
    return (
        min(sum(bool(field.bits) for field in fields if field.bits != 1), 6) / 3
        + (-2.5 if is_item else 2 * (named == (MESSAGE,)))
        + 2 * bool(patterns.HEADER.search(name))
        + 2 * bool(own and own[1].lower() in subject)
        + 2 * (Role.VERSION in roles[:8])
        + (Role.CHECKSUM in roles)
        - 4 * is_within_word
        - 2 * (not fields or fields[0].type == "labels" or fields[0].is_variable)
        # An outline, "Header | Item 1 | Item n", shows where nothing ends.
        - 5 * (bool(fields) and fields[0].is_variable and not any(x.bits for x in fields))
        - 4 * (sum(bool(field.constant) for field in fields) > _MOST_CONSTANTS)
        - 6 * bool(layer and not set(own_words(layer[0])) <= subject)
    )
