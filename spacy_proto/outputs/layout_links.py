"""How the layouts of Docs link: as a protocol, and as plain data for the report."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING

from spacy_proto.model.layout import CATEGORIES, Field, Layout
from spacy_proto.model.protocol import OUTER_TYPE, Place, Structure
from spacy_proto.pipeline import store
from spacy_proto.protocols.links.build import build_protocol
from spacy_proto.protocols.links.root import neighbours, own_fields, reached
from spacy_proto.protocols.links.specification import Specification
from spacy_proto.protocols.planning.cases import whole_fields
from spacy_proto.protocols.protocol import Protocol

from .record import Record

if TYPE_CHECKING:
    from spacy.tokens import Doc


def linked_protocol(
    docs: Iterable[Doc], line: int | None = None, figure: str | int | None = None
) -> Protocol:
    """The protocol of a specification and its extensions; see `spacy_proto.protocol`."""
    specifications = list(map(specification_of, docs))
    for layout in (layout for each in specifications for layout in each.layouts):
        if others := layout.other_categories():
            raise ValueError(
                f'parsers go by the built-in categories, and the linker that gave "{others[0]}" '
                'was not trained for them: use one that was, such as that of "sm"'
            )
    return build_protocol(specifications, line, figure)


def specification_of(doc: Doc) -> Specification:
    """A Doc's layouts with their built-in categories, whatever their fields are linked to."""
    layouts = []
    stored = store.require(doc, "layouts", "spacy_proto.protocol")["layouts"]
    for layout, record in zip(doc._.layouts, stored, strict=True):
        pairs = zip(layout.fields, record["fields"], strict=True)
        layouts.append(replace(layout, fields=tuple(_categorised(*pair) for pair in pairs)))
    source = doc.user_data.get("source")
    return Specification(source, tuple(layouts), store.blocks(doc), doc._.title)


def _categorised(field: Field, stored: Record) -> Field:
    if field.category != stored["category"] and field.category in {None, *CATEGORIES}:
        return field  # as a user corrected it
    return replace(field, category=stored.get("built_in_category") or stored["category"])


def link_records(protocol: Protocol, layouts: Sequence[Layout]) -> list[Record]:
    """A record for each structure. They refer to one another, and to layouts, by index."""
    structures = {**protocol.structures, **protocol.unlinked}
    numbers = {name: index for index, name in enumerate(structures)}
    drawn = dict(_layout_indexes(structures, layouts))
    held = {name: _held(each, structures, numbers) for name, each in structures.items()}
    generals = {each.case_of for each in structures.values()}
    tops = {name for name in _tops(structures, protocol.root) if held[name] or name in generals}
    return [
        {
            "name": each.name,
            "at": _place(each.at),
            "layout": drawn.get(name),
            "fields": [field.name for field in own_fields(each)] * (name not in drawn),
            "is_top": name in tops,
            "case_of": numbers.get(each.case_of or ""),
            "when": _tests_in_words(each, structures),
            "link_at": _place(each.link_at),
            "assumed": each.assumed,
            "holds": held[name],
        }
        for name, each in structures.items()
    ]


def _place(at: Place | None) -> Record:
    return {key: value for key, value in asdict(at or Place()).items() if value and key != "source"}


def _layout_indexes(
    structures: Mapping[str, Structure], layouts: Sequence[Layout]
) -> Iterator[tuple[str, int]]:
    """The layout of each structure: the one at its place, and of several the one of its name."""
    by_place: dict[tuple[object, ...], list[int]] = {}
    for index, x in enumerate(layouts):
        by_place.setdefault((x.first_line, x.page, x.section, x.figure), []).append(index)
    for name, structure in structures.items():
        at = structure.at or Place()
        if found := by_place.get((at.line, at.page, at.section, at.figure)):
            yield name, next((n for n in found if layouts[n].name == structure.name), found[0])


def _held(
    holder: Structure, structures: Mapping[str, Structure], numbers: Mapping[str, int]
) -> list[Record]:
    """What its fields hold, but for the entries of a list that its own figure draws."""
    return [
        {
            "field": field.name,
            "structure": numbers[field.structure],
            "is_list": field.repeats,
            "link_at": _place(field.link_at),
        }
        for field in own_fields(holder)
        if field.structure and not field.drawn_again
        if field.link_at or not holder.at or structures[field.structure].at != holder.at
    ]


def _tops(structures: Mapping[str, Structure], root: str) -> Iterator[str]:
    """The root, the structures that none holds, and one of any that hold only one another."""
    needs, seen = neighbours(structures), set()
    held = {field.structure for each in structures.values() for field in own_fields(each)}
    for name in sorted(structures, key=lambda name: (name != root, name in held)):
        if name not in seen and not structures[name].case_of:
            seen.update(reached(name, needs))
            yield name


def _tests_in_words(case: Structure, structures: Mapping[str, Structure]) -> str | None:
    """As in "Type = 1 and Code = 0–3, 7"."""
    if not case.case_of:
        return None
    names = {each.id: each.name for each in whole_fields(structures[case.case_of], structures)}
    names[OUTER_TYPE] = "the type named before it"
    return " and ".join(
        f"{names.get(key, key)} = {', '.join(str(a) if a == b else f'{a}–{b}' for a, b in ranges)}"
        for key, ranges in case.when.items()
    )
