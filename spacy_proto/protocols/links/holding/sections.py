"""Reads what each type of message consists of from its section, where no figure shows it all."""

from collections.abc import Iterator

from spacy_proto.model.protocol import Place, ProtocolField, Structure, equal_to

from . import patterns
from .catalogue import Catalogue, Likeness, Match
from .edits import append, fixed_bits, held_by, hold, new_field, put_before
from .parts import Part
from .words import plural, words_of

_IN_OTHERS = "It is taken to stand in every message whose section does not say otherwise."
_MOST_VALUES = 64


def add_second_header(root: Part, catalogue: Catalogue) -> None:
    """Add a header of a fixed size that the text says to follow the first."""
    found = next(_second_headers(root, catalogue), None)
    if not found:
        return
    header, at = found
    fields, key = root.structure.fields, _key(root)
    field = new_field(header.structure.name, root, catalogue, at)
    hold(field, header, at, repeats=False)
    header.is_complete = True
    if fixed_bits(fields) is not None:
        append(root, field, catalogue)
    elif key and fixed_bits(fields[:-1]) is not None:
        told = dict(_told_contents(root, key, catalogue))
        having = [v for v in key.values if v not in told or header in (x.part for x in told[v][0])]
        field.when, field.assumed = [{key.id: equal_to(*having)}] * bool(having), [_IN_OTHERS]
        put_before(root, fields[-1], field)


def _second_headers(root: Part, catalogue: Catalogue) -> Iterator[tuple[Part, Place]]:
    held = held_by(catalogue.structures)
    for wording in (patterns.BEFORE_HEADER, patterns.AFTER_HEADER):
        for said, paragraph in root.prose.search(wording):
            first = said.string[max(said.start() - 25, 0) : said.end()].replace(said[1], "")
            if "follow" not in first or not patterns.COMMON_HEADER.search(first):
                continue
            phrase = patterns.CLAUSE.split(said[1])[0]
            for part, likeness, is_plural in catalogue.mentioned(phrase, root):
                is_header = any(name[-1] == "header" and len(name) > 1 for name in part.names)
                is_free = part is not root and part.structure.id not in held and not is_plural
                is_near = part.order > root.order and part.nearness(root) > 0
                is_named = is_header and likeness == Likeness.SAME and "header" in phrase.lower()
                if is_named and is_free and is_near and fixed_bits(part.structure.fields):
                    yield part, paragraph.at


def _key(part: Part) -> ProtocolField | None:
    """The field whose values name its types."""
    tested = {name for case in part.cases for name in case.structure.when}
    keys = (x for x in part.structure.fields if x.id in tested and x.values)
    return next((each for each in keys if len(each.values) <= _MOST_VALUES), None)


def _told_contents(
    part: Part, key: ProtocolField, catalogue: Catalogue
) -> Iterator[tuple[int, tuple[list[Match], Place]]]:
    """For each value with a section of its name: what that says to follow the header."""
    sections = {}
    for block in part.prose.specification.blocks:
        if block.kind == "heading":
            sections[_without_noun(patterns.HEADING_NUMBER.sub("", block.text))] = block.section
    for value, name in key.values.items():
        for paragraph in part.prose.section(sections.get(_without_noun(name))):
            if said := patterns.AFTER_HEADER.search(paragraph.text):
                phrase = patterns.CLAUSE.split(said[1])[0]
                yield value, (list(catalogue.mentioned(phrase, part)), paragraph.at)
                break


def _without_noun(name: str) -> tuple[str, ...]:
    return tuple(word for word in words_of(name) if word not in ("message", "packet"))


def add_told_cases(root: Part, catalogue: Catalogue) -> None:
    """Add a case for each type with no figure whose section says that a list follows the header."""
    key, body = _key(root), root.structure.fields[-1]
    if not key or not body.is_variable:
        return
    drawn = [case.structure.when.get(key.id, []) for case in root.cases]
    for value, (matches, at) in _told_contents(root, key, catalogue):
        item = next((x.part for x in matches if x.is_plural and x.part.length), None)
        if not item or any(low <= value <= high for each in drawn for low, high in each):
            continue
        field = new_field(plural(item.noun), root, catalogue, at)
        hold(field, item, at, repeats=True)
        case = Structure(
            id="", name=key.values[value], case_of=root.structure.id, at=at, link_at=at
        )
        case.when, case.replaces = {key.id: equal_to(value)}, {body.id: [field]}
        catalogue.add(case, root)
