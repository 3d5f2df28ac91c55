"""Chooses the structure with which a message starts, and finds those that it reaches."""

from collections.abc import Iterator, Mapping, Sequence

from spacy_proto.layouts.common.titles import heading_title
from spacy_proto.model.protocol import ProtocolField, Structure

from .cases import patterns
from .cases.titles import MESSAGE, kinds_in
from .specification import Figure

_MOST_CANDIDATES = 100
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
    own = [each for each in figures if each.specification is figures[0].specification]
    own = [each for each in own if each.structure.id in structures]
    formats = [each for each in own if each.layout.kind == "format"] or own
    tops = [each for each in formats if not each.structure.case_of] or formats
    held = {field.structure for each in structures.values() for field in own_fields(each)}
    needs = neighbours(structures)

    def likeness(figure: Figure) -> float:
        structure = figure.structure
        kind = next(iter(kinds_in(heading_title(structure.name))), None)
        fixed = sum(bool(field.bits) for field in structure.fields)
        return (
            min(len(reached(structure.id, needs)), _MANY) / 3
            + min(fixed, 8) / 4
            + (2 if kind == MESSAGE else -3 if kind else 0)
            + 2 * bool(patterns.HEADER.search(structure.name))
            - 6 * bool(patterns.NO_MESSAGE.search(structure.name))
            - 4 * (structure.id in held)
            + (figure is tops[0])
        )

    return max(tops[:_MOST_CANDIDATES], key=likeness).structure
