"""Gives the first header's checksum a rule where the text has reservations, or is elsewhere."""

from dataclasses import replace
from itertools import dropwhile, takewhile

from spacy_proto.layouts.facts import patterns as wording
from spacy_proto.layouts.field_roles import Role, role_of
from spacy_proto.model.protocol import ChecksumRule, ProtocolField
from spacy_proto.text.sentences import sentences_in

from . import patterns
from .parts import Part
from .text import Paragraph

_WORD_BITS = 16
_HIGHEST_PROTOCOL = 255
_BY_PSEUDO_HEADER = "No algorithm is named: its pseudo-header is taken to mean the Internet one."
_IN_FULL = "Another field may limit what it covers: it is worked out over the whole message."


def settle_checksum(part: Part) -> None:
    """Take an Internet checksum to cover the whole message, if nothing that is said rules it out.

    What it leaves out must be the last field of a case, which then gets a rule of its own.
    """
    found = [each for each in part.structure.fields if role_of(each.name) is Role.CHECKSUM]
    if len(found) != 1 or found[0].checksum or found[0].bits != _WORD_BITS:
        return
    field = found[0]
    section = _section_below(part) or _entry_above(field, part)
    text = " ".join([field.description or "", *(each.text for each in section)])
    texts = [each.lower().replace("’", "'") for each in sentences_in(text)]
    if any(map(patterns.OTHER_CHECKSUM.search, texts)):
        return
    pseudo = [
        each
        for each in texts
        if wording.PSEUDO_HEADER.search(each) and not wording.NO_PSEUDO_HEADER.search(each)
    ]
    definition = " ".join(filter(wording.INTERNET_CHECKSUM.search, texts))
    is_limited = bool(wording.PARTIAL_COVERAGE.search(definition))
    covers = patterns.ALL_OR_SOME if is_limited else wording.OF_WHOLE_MESSAGE
    left_out = [_case_ending_in(each, part) for each in wording.EXCLUDING.findall(definition)]
    if not (covers.search(definition) if definition else pseudo) or not all(left_out):
        return
    field.checksum = _rule(pseudo, field, section)
    if any(map(wording.ZERO_AS_ONES.search, texts)):
        field.checksum = replace(field.checksum, zero_as_ones=True)
    field.assumed += [_BY_PSEUDO_HEADER] * (not definition) + [_IN_FULL] * is_limited
    for case in filter(None, left_out):
        own = case.structure.replaces.setdefault(field.id, [replace(field)])
        for each in own[:1]:
            each.checksum = replace(field.checksum, last=_body(case, part)[-2].id)


def _rule(pseudo: list[str], field: ProtocolField, section: list[Paragraph]) -> ChecksumRule:
    """`pseudo` are the sentences on its pseudo-header."""
    rule = ChecksumRule(at=section[0].at if section else field.at)
    if not pseudo:
        return rule
    text = " ".join(pseudo)
    version = wording.FOR_IP_VERSION.match(text)
    is_ipv6_only = version and version[1] == "6" and "ipv4" not in text
    number = wording.PROTOCOL_NUMBER.search(text)
    protocol = int(number[1]) if number and int(number[1]) <= _HIGHEST_PROTOCOL else None
    return replace(rule, pseudo_header="ipv6" if is_ipv6_only else "ip", protocol=protocol)


def _section_below(part: Part) -> list[Paragraph]:
    """The paragraphs of the first subsection of the figure's that is on the checksum."""
    for block in part.prose.specification.blocks if part.layout.section else ():
        is_below = (block.section or "").startswith(f"{part.layout.section}.")
        if is_below and block.kind == "heading" and "checksum" in block.text.lower():
            return list(part.prose.section(block.section))
    return []


def _entry_above(field: ProtocolField, part: Part) -> list[Paragraph]:
    """The field's entry in the section around the figure's, if its name stands alone there."""
    around = part.prose.section((part.layout.section or "").rpartition(".")[0])
    rest = list(dropwhile(lambda each: each.text != f"{field.name}:", around))
    return list(takewhile(lambda each: not each.text.endswith(":"), rest[1:]))


def _case_ending_in(phrase: str, part: Part) -> Part | None:
    """The one case whose last field the phrase names, if that is open and follows others."""
    ends = ((case, body[-1]) for case in part.cases if (body := _body(case, part))[1:])
    found = [case for case, last in ends if last.is_variable and last.name.lower() in phrase]
    return found[0] if len(found) == 1 else None


def _body(case: Part, general: Part) -> list[ProtocolField]:
    return case.structure.replaces.get(general.structure.fields[-1].id, [])
