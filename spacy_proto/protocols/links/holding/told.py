"""Items that prose describes, wholly or in the part that their figure leaves out."""

from dataclasses import replace

from spacy_proto.model.protocol import Measure, Place, ProtocolField, Structure, equal_to
from spacy_proto.text.sizes import bits_in

from ...names import give_ids
from . import patterns
from .catalogue import Catalogue
from .edits import fixed_bits, is_needed, new_field
from .parts import Part
from .words import plural, shared_end, words_of

_IN_PROSE = "No figure draws it: the text gives the sizes of its type and its length."
_MOST_BLOCKS = 12
_WIDTHS = (8, 16, 24, 32)


def item_in_prose(noun: str, near: Part, catalogue: Catalogue) -> Part | None:
    """Make the general item from a section on such items: "Type: 2 bytes, Length: 2 bytes"."""
    if (near.prose, noun) not in catalogue.told:
        catalogue.told[near.prose, noun] = _read_item(noun, near, catalogue)
    return catalogue.told[near.prose, noun]


def _read_item(noun: str, near: Part, catalogue: Catalogue) -> Part | None:
    blocks = near.prose.specification.blocks
    for index, heading in enumerate(blocks):
        words = words_of(heading.text) if heading.kind == "heading" else ()
        if words[-1:] != (noun,) or len(words) > 2:
            continue
        own = blocks[index + 1 : index + _MOST_BLOCKS]
        text = " ".join(block.text for block in own if block.section == heading.section)
        found = patterns.TYPE_AND_LENGTH.search(text)
        sizes = [bits_in(each) for each in found.groups() if each] if found else []
        if sizes and all(bits in _WIDTHS for bits in sizes):
            at = near.prose.place(heading)
            fields = [
                ProtocolField(id="", name="Type", bits=sizes[0], category="enum", at=at),
                ProtocolField(id="", name="Length", bits=sizes[1], category="length", at=at),
                ProtocolField(id="", name="Value", type="unknown", category="data", at=at),
            ]
            about = (each for each in text.split(". ") if "length field" in each.lower())
            fields[1].description = ". ".join(about) or None
            give_ids(fields)
            name = plural(noun).removesuffix("s")
            made = Structure(id="", name=name, fields=fields, at=at, assumed=[_IN_PROSE])
            part = catalogue.add(made, near)
            part.layout, part.names = replace(near.layout, section=heading.section), [(noun,)]
            part.around = part.around._replace(is_first=True)
            return part
    return None


def finish_item(part: Part, catalogue: Catalogue) -> None:
    """Add a length whose width a flag gives, and a value, to a figure that stops before them."""
    fields = part.structure.fields
    if part.length or fixed_bits(x for x in fields if not x.is_variable) is None:
        return
    for paragraph in part.prose.section(part.layout.section):
        widths = patterns.TWO_WIDTHS.search(paragraph.text)
        named = widths and patterns.NAMED_BIT.search(paragraph.text)
        if widths and named and (flag := _spell_out(named[2], named[3], part, catalogue)):
            if not fields[-1].is_variable:
                fields.append(new_field("Value", part, catalogue, paragraph.at))
            first = int(widths[2].lower() in ("1", "set"))
            for size, value in ((widths[1], first), (widths[3], 1 - first)):
                length = new_field("Length", part, catalogue, paragraph.at)
                length.bits, length.type, length.category = bits_in(size), "unsigned", "length"
                length.when, length.link_at = [{flag.id: equal_to(value)}], paragraph.at
                length.measures = Measure(first=fields[-1].id, last=fields[-1].id, at=paragraph.at)
                fields.insert(-1, length)
            part.is_complete = True
            return


def _spell_out(name: str, wanted: str, part: Part, catalogue: Catalogue) -> ProtocolField | None:
    """Put the bits that the text names in the place of their field, and give the wanted one."""
    fields, words = part.structure.fields, words_of(name)
    whole = next((x for x in fields if x.bits and shared_end(words_of(x.name), words)), None)
    if not whole or not whole.bits or is_needed(whole, part, catalogue):
        return None
    named: dict[int, tuple[str, Place]] = {
        int(found[1]): (found[3], paragraph.at)
        for paragraph in part.prose.section(part.layout.section)
        for found in patterns.NAMED_BIT.finditer(paragraph.text)
        if found[2] == name and int(found[1]) < whole.bits
    }
    bits: list[ProtocolField] = []
    for index in range(whole.bits):
        label, at = named.get(index, ("Unused", whole.at))
        if index not in named and bits and bits[-1].category == "reserved":
            bits[-1].bits = (bits[-1].bits or 0) + 1
        else:
            category = "boolean" if index in named else "reserved"
            bits.append(ProtocolField(id="", name=label, bits=1, category=category, at=at))
    give_ids(bits, [x.id for each in part.family for x in each.own])
    index = fields.index(whole)
    fields[index : index + 1] = bits
    return next((each for each in bits if each.name == wanted), None)
