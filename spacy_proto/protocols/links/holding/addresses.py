"""Gives addresses the size that their family has, and domain names their labels."""

from dataclasses import replace

from spacy_proto.model.protocol import Measure, ProtocolField, equal_to

from ...figures.forms import make_variable
from . import patterns
from .catalogue import Catalogue
from .edits import is_list, new_field, put_after
from .parts import Part
from .words import words_of

_BY_FAMILY = "Its size is taken from the address family: 1 is IPv4 and 2 is IPv6, unless listed."
_IN_BITS = "It is taken to count the bits of the prefix that is sent."
_IPV4, _IPV6 = 1, 2  # in IANA's Address Family Numbers


def size_addresses(catalogue: Catalogue) -> None:
    for part in list(catalogue.parts.values()):
        own = {id(each) for each in part.own}
        _free_measured(part)
        if not any(each.is_variable for each in part.own):
            continue
        _size_prefix(part, catalogue)
        _list_addresses(part)
        family = None
        whole = catalogue.fields(part)
        sized = {
            x.measures.first for x in whole if x.measures and x.measures.first == x.measures.last
        }
        for field in whole:
            if _is_family(field) and field.bits in (8, 16) and not field.repeats:
                family = field if field.type == "unsigned" and not field.drawn_again else None
            elif family and id(field) in own and field.id not in sized and _follows(field, family):
                _split(field, family, part, catalogue)


def _free_measured(part: Part) -> None:
    """An address that has a length of its own is drawn by example, if no address has its width."""
    alone = {
        x.measures.last for x in part.own if x.measures and x.measures.first == x.measures.last
    }
    for field in (each for each in part.own if each.id in alone and not each.repeats):
        if field.bits in (8, 16, 24) and patterns.ADDRESS.search(field.name):
            make_variable(field)


def _list_addresses(part: Part) -> None:
    """Give the items of "a series of IPv4 addresses" their size."""
    for field in (each for each in part.own if each.is_variable and is_list(each)):
        text = field.description or ""
        if patterns.LIST_OF_IPV4.search(text.partition(". ")[0]) and "IPv6" not in text:
            field.type, field.bits, field.repeats, field.assumed = "ipv4", 32, True, []
            field.category, field.link_at = "address", field.at


def _is_family(field: ProtocolField) -> bool:
    """Whether it is an address family, or an "Address Type" with values for both versions."""
    is_listed = (
        patterns.ADDRESS.search(field.name) and _named(field, "ipv4") and _named(field, "ipv6")
    )
    return bool(is_listed or patterns.FAMILY.search(field.name))


def _named(family: ProtocolField, version: str) -> list[int]:
    names = {value: name.lower().replace(" ", "") for value, name in family.values.items()}
    return [
        value
        for value, name in names.items()
        if version in name or (name, version) == ("ip", "ipv4")
    ]


def _follows(field: ProtocolField, family: ProtocolField) -> bool:
    if not field.is_variable or field.when or patterns.NO_WHOLE_ADDRESS.search(field.name):
        return False
    # "Loc-AFI" is the family of "Locator".
    own = patterns.FAMILY.sub("", family.name).strip(" -_").lower()
    is_namesake = len(own) > 2 and own in field.name.lower()
    return is_namesake or bool(patterns.ADDRESS.search(field.name))


def _split(field: ProtocolField, family: ProtocolField, part: Part, catalogue: Catalogue) -> None:
    """Make two fields of an address, of which its family picks one."""
    narrow = _named(family, "ipv4") or [_IPV4]
    if "interface" in field.name.lower():  # an unnumbered one is known by an index of 32 bits
        narrow += [value for value in _named(family, "unnumbered") if value not in narrow]
    wide = [value for value in _named(family, "ipv6") if value not in narrow] or [_IPV6]
    field.repeats = is_list(field)
    field.type, field.bits, field.category = "ipv4", 32, "address"
    field.when, field.link_at, field.assumed = (
        [{family.id: equal_to(*narrow)}],
        family.at,
        [_BY_FAMILY],
    )
    name = new_field(f"{field.id} ipv6", part, catalogue, field.at).id
    other = replace(field, id=name, type="ipv6", bits=128, when=[{family.id: equal_to(*wide)}])
    other.assumed = list(field.assumed)
    put_after(part, field, [other])


def mark_domain_names(catalogue: Catalogue) -> None:
    """A domain name is a run of labels where its description or its document says so."""
    defines = {
        prose: any(
            "labels" in x.text and patterns.NAME_AS_LABELS.search(x.text) for x in prose.paragraphs
        )
        for prose in catalogue.documents
    }
    for part in catalogue.parts.values():
        for field in (each for each in part.own if each.is_variable):
            text = (field.description or "")[:400]
            is_name = defines[part.prose] and patterns.DOMAIN_NAME.search(text)
            if (is_name or patterns.NAME_IN_WIRE_FORMAT.search(text)) and not field.lower_layer:
                field.type, field.link_at, field.assumed = "labels", field.at, []


def _size_prefix(part: Part, catalogue: Catalogue) -> None:
    """Let a prefix's length in bits give its size, where no other length could."""
    fields = [each for each in part.own if not each.drawn_again]
    length = next((x for x in fields if patterns.PREFIX_LENGTH.fullmatch(x.name)), None)
    if not length or length.repeats or not length.bits:
        return
    later = fields[fields.index(length) :]
    field = next((x for x in later if x.is_variable and "prefix" in words_of(x.name)[-1:]), None)
    if not field or (field is fields[-1] and part.length not in (None, length)):
        return
    if not length.measures or (length.assumed and length.measures.first == field.id):
        length.measures = Measure(first=field.id, last=field.id, unit_bits=1, at=length.at)
        length.assumed, field.assumed = [_IN_BITS], []
    stated = part.prose.search(patterns.PREFIX_IN_WORDS, "32-bit word")
    if stated and length.measures.unit_bits == 1 and not any(x.pads_to_bits for x in later):
        padding = new_field("Padding", part, catalogue, stated[0][1].at)
        padding.category, padding.pads_to_bits = "padding", 32
        put_after(part, field, [padding], is_measured=False)
