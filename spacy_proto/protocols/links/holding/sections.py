"""Reads from sentences what a message or a record consists of, where no figure shows it all."""

from collections.abc import Iterator

from spacy_proto.model.layout import Value
from spacy_proto.model.protocol import Place, ProtocolField, Structure, equal_to

from . import patterns
from .catalogue import Catalogue, Likeness, Match
from .edits import append, body_field, case_for, fixed_bits, held_by, hold, new_field
from .parts import Part
from .words import is_plural, plural, shared_end, words_of

_MOST_VALUES = 64


def add_second_header(root: Part, catalogue: Catalogue) -> None:
    """Add a header of a fixed size that the text says to follow the first, in every message."""
    is_bare = fixed_bits(root.structure.fields) is not None
    if is_bare and (found := next(_second_headers(root, catalogue), None)):
        header, at = found
        field = new_field(header.structure.name, root, catalogue, at)
        hold(field, header, at, repeats=False)
        header.is_complete = True
        append(root, field, catalogue)


def _second_headers(root: Part, catalogue: Catalogue) -> Iterator[tuple[Part, Place]]:
    held = held_by(catalogue.structures)
    for wording in (patterns.BEFORE_HEADER, patterns.AFTER_HEADER):
        for said, paragraph in root.prose.search(wording, "header"):
            first = said.string[max(said.start() - 25, 0) : said.end()].replace(said[1], "")
            if "follow" not in first or not patterns.COMMON_HEADER.search(first):
                continue
            phrase = patterns.CLAUSE.split(said[1])[0]
            for part, likeness, are_many in catalogue.mentioned(phrase, root):
                is_header = any(name[-1] == "header" and len(name) > 1 for name in part.names)
                is_free = part is not root and part.structure.id not in held and not are_many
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
    if key := _key(root):
        for value, (matches, at) in _told_contents(root, key, catalogue):
            if item := next((x.part for x in matches if x.is_plural and x.part.length), None):
                _add_case(root, key, Value(value, key.values[value]), item, at, catalogue)


def _add_case(
    part: Part, key: ProtocolField, code: Value, item: Part, at: Place, catalogue: Catalogue
) -> None:
    """A case whose body is a list of the item, unless the value has a case already."""
    if case_for(part, key, code.value):
        return
    body = body_field(part, catalogue, "Body")
    if body:
        body.type = "unknown"
        field = new_field(plural(item.noun), part, catalogue, at)
        hold(field, item, at, repeats=True)
        case = Structure(id="", name=code.name or "", case_of=part.structure.id, at=at, link_at=at)
        case.when, case.replaces = {key.id: equal_to(code.value)}, {body.id: [field]}
        catalogue.add(case, part)


def complete_headers(root: Part, catalogue: Catalogue) -> None:
    """Read "a Lamp Record Header and one or more Bulbs", where that header has a count for them."""
    for said, paragraph in root.prose.search(patterns.AFTER_HEADER, "header"):
        lead = words_of(said.string[max(said.start() - 60, 0) : said.start()] + " header")
        named = (x.part for x in catalogue.named(lead) if x.likeness >= Likeness.SHORTER)
        header = max(named, key=lambda x: max(shared_end(lead, n) for n in x.names), default=None)
        if not header or header is root or header.length or not fixed_bits(header.structure.fields):
            continue
        count = next((x for x in header.own if patterns.COUNT.search(x.name)), None)
        matches = catalogue.mentioned(patterns.CLAUSE.split(said[1])[0], header)
        item = next((x.part for x in matches if x.is_plural and x.part is not header), None)
        if count and count.type == "unsigned" and (count.bits or 0) <= 32 and item:
            field = new_field(plural(item.noun), header, catalogue, paragraph.at)
            hold(field, item, paragraph.at, repeats=True)
            field.count = count.id
            append(header, field, catalogue)
            catalogue.name(header, [x[:-1] for x in header.names if x[1:] and x[-1] == "header"])


def add_contents(part: Part, catalogue: Catalogue) -> None:
    """Read "2 is for Lamp Sets" of a held item's first field, and "A Lamp Set contains Lamps"."""
    key = part.structure.fields[0]
    if part.cases or not part.length or key is part.length or key.bits not in (8, 16):
        return
    told = patterns.VALUE_FOR.findall(key.description or "")
    codes = {words_of(name): Value(int(value), name.removesuffix("s")) for value, name in told}
    codes |= {words_of(name): Value(value, name) for value, name in key.values.items()}
    for said, paragraph in part.prose.search(patterns.CONTAINS, "contains") if codes else ():
        code = codes.get(words_of(said[1]))
        matches = catalogue.named(words_of(said[2])) if is_plural(said[2]) else ()
        item = next((x.part for x in matches if x.likeness == Likeness.SAME), None)
        if code and item and not item.general and code.value < 1 << key.bits:
            _add_case(part, key, code, item, paragraph.at, catalogue)
