"""Lists whose items have a type but no length, and are drawn one kind at a time."""

from collections.abc import Iterator

from spacy_proto.model.protocol import ProtocolField, Structure, equal_to

from ...figures.forms import make_variable
from ...names import give_ids, unnumbered
from ..cases.code_lists import Entry
from . import patterns
from .catalogue import Catalogue
from .edits import held_by, hold, is_list, is_needed
from .parts import Part
from .words import ITEM_NOUNS, Words, words_of

_MADE_UP = "No figure draws it: each of its kinds opens with a listed type."
_MOST_FIGURES = 20


def link_kinds(catalogue: Catalogue) -> None:
    """Link "Lamp Element 1" to the "Oil Lamp Element" of its section, where "Oil" is listed."""
    held = held_by(catalogue.structures)
    for part in list(catalogue.parts.values()):
        for field in (each for each in part.own if is_list(each) and not each.structure):
            words = words_of(unnumbered(field.name))
            is_item = words[1:] and words[-1] in ITEM_NOUNS and not field.drawn_again
            found = _kinds(words, part, catalogue) if is_item else ()
            if kinds := {kind: rows for kind, rows in found if kind.structure.id not in held}:
                general = _general(unnumbered(field.name), kinds, part, catalogue)
                hold(field, general, general.structure.at, repeats=True)


def _kinds(words: Words, part: Part, catalogue: Catalogue) -> Iterator[tuple[Part, list[Entry]]]:
    """Each figure whose first box names its kind, with the list that gives that kind a value."""
    near = catalogue.at(part.prose, "section", part.layout.section)[:_MOST_FIGURES]
    for kind in (
        x for x in near if x.order > part.order and not (x.general or x.cases or x.length)
    ):
        first, *others = kind.structure.fields
        if not others or is_needed(first, kind, catalogue):
            continue
        own = words_of(first.name)
        if (
            first.bits == 8
            and own
            and any(x[: len(own + words)] == own + words for x in kind.names)
        ):
            for listed in part.prose.code_lists:
                is_near = listed.heading and listed.heading.section == part.layout.section
                rows = [x for x in listed.entries if x.low == x.high < 256] if is_near else []
                if any(words_of(row.names[0]) == own for row in rows):
                    yield kind, rows
                    break


def _general(name: str, kinds: dict[Part, list[Entry]], near: Part, catalogue: Catalogue) -> Part:
    rows = next(iter(kinds.values()))
    key = ProtocolField(id="type", name="Type", bits=8, category="enum", at=rows[0].at)
    key.values = {row.low: row.names[0] for row in rows}
    value = ProtocolField(id="value", name="Value", type="unknown", category="data", at=key.at)
    made = Structure(id="", name=name, fields=[key, value], at=key.at, assumed=[_MADE_UP])
    general = catalogue.add(made, near)
    general.is_complete = True
    drawn = {words_of(kind.structure.fields[0].name): kind for kind in kinds}
    for row in rows:
        if kind := drawn.pop(words_of(row.names[0]), None):
            last = kind.structure.fields[-1]
            if any(_gives_size(each, last) for each in kind.structure.fields[1:-1]):
                make_variable(last)
            del kind.structure.fields[0]
            fields = [ProtocolField(id="", name=row.names[0], at=kind.structure.at)]
            hold(fields[0], kind, row.at, repeats=False)
        elif any(map(patterns.NO_VALUE.match, row.cells)):
            fields = []
        else:
            continue
        give_ids(fields, [key.id])
        case = Structure(id="", name=f"{row.names[0]} {name}", case_of=made.id, at=row.at)
        case.when, case.replaces = {key.id: equal_to(row.low)}, {value.id: fields}
        case.link_at = row.at
        catalogue.add(case, near)
    return general


def _gives_size(length: ProtocolField, prefix: ProtocolField) -> bool:
    """With no other length, a prefix that is drawn one row high is as long as its own says."""
    is_named = length.name in (prefix.description or "")
    return is_named and bool(patterns.PREFIX_LENGTH.fullmatch(length.name))
