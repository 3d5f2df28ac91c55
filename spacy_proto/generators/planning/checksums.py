"""Finds the Internet checksums that the text defines. One in doubt is not filled in."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..plan import Checksum, Form, IfRoom, Member, Message
from ..quotations import sentences

_INTERNET = re.compile(
    r"one'?s?'?s?[- ]complement\)? (?:check)?sum|1'?s[- ]complement sum"
    r"|\b(?:internet|standard ip|ip-style) checksum|rfc[- ]?1071"
)
_PSEUDO_HEADER = re.compile(r"pseudo[- ]?header")
_NO_PSEUDO_HEADER = re.compile(r"\b(?:not|no|without)\b.{0,30}pseudo")
_OF_ONE_VERSION = re.compile(r"(?:for|if|when|in|with|over) [^.]{0,30}?ipv([46])")
_PROTOCOL = re.compile(r"\b(?:next header|protocol)\b[^.]{0,60}\b(?:is|to|of) ([0-9]{1,3})\b")
_PARTIAL = re.compile(r"\b(?:depending|coverage|first [0-9]+|only (?:on|over) the first)\b")
_EXCLUDED = re.compile(r"\b(?:exclud\w+|except(?:ing| for)?|not includ\w+)\b([^.;,]*)")
_NOT_COVERED = re.compile(r"\b(?:does not|doesn't) (?:cover|include)|\b(?:is|are) not included")
_LAYER_BELOW = re.compile(r" (?:the )?(?:ip|ipv[46]|udp) header")
_START = re.compile(r"\b(?:starting|beginning) (?:with|at|from) (.*?)(?:[.,;]| but | and |$)")
_WHOLE = re.compile(
    r"\b(?:entire|whole|complete|payload)\b|\band (?:the )?(?:text|data)\b"
    r"|\b(?:of|over|on|in) (?:the|this) (?:[\w-]+ ){0,3}"
    r"(?:message|packet|datagram|segment)\b(?! header)"
)
_HEADER = re.compile(r"\b(?:of|over|on|in) (?:the|this) (?:[\w-]+ ){0,3}header\b")
_ZERO_AS_ONES = re.compile(r"\b(?:is|yields|of) (?:zero|0)\b[^.]{0,60}(?:all ones|ffff\b)")
_BODY = re.compile(r"(?i)\b(?:data|payload|body)\b")


def find_checksums(message: Message) -> None:
    checksums = [m for m in message.members if m.category == "checksum" and m.form is not Form.ECHO]
    for member in checksums:
        if member.source.constant or member.is_derived or member.bits == 1:
            continue
        # Two checksums belong to two headers, and the figure does not say where each starts.
        found = _checksum(message, member) if len(checksums) == 1 else None
        if found:
            member.checksum, member.values = found, {}
        else:
            member.why_unfilled = "It is not described as an Internet checksum over known octets"


def _checksum(message: Message, member: Member) -> Checksum | None:
    is_placed = (
        not member.shift and not member.is_unread and not isinstance(member.presence, IfRoom)
    )
    if member.bits != 16 or not member.is_number or not is_placed or _decides(message, member):
        return None
    said = [sentence.lower().replace("’", "'") for sentence in sentences(member)]
    defining = " ".join(sentence for sentence in said if _INTERNET.search(sentence))
    if not defining or _PARTIAL.search(defining) or _starts_later(message, defining):
        return None
    found = _coverage(message, defining, " ".join(said))
    return found and _with_pseudo_header(found, said)


def _coverage(message: Message, defining: str, text: str) -> Checksum | None:
    left_out = [found[1] for found in _EXCLUDED.finditer(defining)]
    skipped = {_octets_of(message, each) for each in left_out if not _LAYER_BELOW.match(each)}
    is_said_apart = not left_out and (_EXCLUDED.search(text) or _NOT_COVERED.search(text))
    if None in skipped or len(skipped) > 1 or is_said_apart:
        return None
    members, stop = message.members, len(message.members)
    is_whole = bool(_WHOLE.search(defining)) and "header only" not in text
    if not is_whole:
        if not _HEADER.search(defining):
            return None
        while members[stop - 1].form is Form.OPEN and _BODY.search(members[stop - 1].label):
            stop -= 1
    avoids_zero = bool(_ZERO_AS_ONES.search(text))
    return Checksum(stop, is_whole, False, next(iter(skipped), None), avoids_zero)


def _with_pseudo_header(checksum: Checksum, said: Sequence[str]) -> Checksum | None:
    """None where the text makes a difference between the versions of IP that is not understood."""
    naming = [s for s in said if _PSEUDO_HEADER.search(s) and not _NO_PSEUDO_HEADER.search(s)]
    cases = {each: found[1] for each in said if (found := _OF_ONE_VERSION.match(each))}
    ipv6_only = bool(naming) and naming[0] in cases
    is_plain = all((version == "6") == (each in naming) for each, version in cases.items())
    if not is_plain and (ipv6_only or not naming):
        return None
    number = _PROTOCOL.search(" ".join(naming))
    return replace(
        checksum,
        has_pseudo_header=bool(naming),
        ipv6_only=ipv6_only,
        protocol=int(number[1]) if number else None,
    )


def _decides(message: Message, member: Member) -> bool:
    return any(member in other.flags for other in message.members)


def _named(message: Message, phrase: str) -> list[Member]:
    return [
        member
        for member in message.walk()
        if member in message.members
        and len(member.label) > 2
        and re.search(rf"\b{re.escape(member.label.lower())}\b", phrase)
    ]


def _starts_later(message: Message, defining: str) -> bool:
    start = _START.search(defining)
    named = _named(message, start[1]) if start else []
    return bool(named) and message.before(named[0]).bits >= 16


def _octets_of(message: Message, phrase: str) -> range | None:
    """The place of the one field that a phrase names, if leaving it out keeps the words aligned."""
    named = _named(message, phrase)
    if len(named) != 1 or not (bits := named[0].fixed_bits):
        return None
    before = message.before(named[0])
    if before.varying or before.bits % 16 or bits % 16:
        return None
    return range(before.octets, before.octets + bits // 8)
