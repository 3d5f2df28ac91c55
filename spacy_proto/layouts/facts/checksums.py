"""Reads how a checksum is computed. One whose coverage is in doubt is left out."""

from collections.abc import Sequence
from dataclasses import replace

from spacy_proto.model.layout import Checksum, Field

from ..common.names import without_index
from ..field_roles import Role, role_of
from . import patterns
from .context import Context, PlacedSentence
from .field_names import is_body, mentions
from .values.citations import sections_cited

_WORD_BITS = 16
_HIGHEST_PROTOCOL = 255
_LINES_OF_SECTION = 30
# Each with its width. The first that the description names is taken.
_ALGORITHMS = (
    ("crc32c", 32, patterns.CRC_32C),
    ("fletcher", 16, patterns.FLETCHER),
    ("internet", 16, patterns.INTERNET_CHECKSUM),
)


def read_checksums(context: Context, fields: Sequence[Field]) -> list[Field]:
    """Set `checksum` on a layout's one checksum, if its description defines it."""
    found = list(fields)
    candidates = [n for n, field in enumerate(fields) if role_of(field.name) is Role.CHECKSUM]
    # Two checksums belong to two headers, and the figure does not say where each starts.
    for index in candidates if len(candidates) == 1 else ():
        own = context.description_of(index)
        checksum = _checksum(own, fields, index)
        if not checksum and not any(patterns.PARTIAL_COVERAGE.search(s.text.lower()) for s in own):
            checksum = _checksum([*own, *_cited(context, own)], fields, index)
        found[index] = replace(fields[index], checksum=checksum)
    return found


def _cited(context: Context, description: Sequence[PlacedSentence]) -> list[PlacedSentence]:
    """The opening of the section on checksums that a description points to."""
    numbers = {number for each in description for number in sections_cited(each.text)}
    for number, title, lines in context.tables.sections if numbers else ():
        if number in numbers and "checksum" in title.lower():
            return context.prose_in(lines[:_LINES_OF_SECTION], number)
    return []


def _checksum(
    sentences: Sequence[PlacedSentence], fields: Sequence[Field], index: int
) -> Checksum | None:
    texts = [sentence.text.lower().replace("’", "'") for sentence in sentences]
    algorithm, defining = _definition(texts, fields[index].bits)
    definition, whole = " ".join(texts[n] for n in defining), " ".join(texts)
    if not defining or patterns.PARTIAL_COVERAGE.search(definition):
        return None
    start = patterns.STARTING_AT.search(definition)
    first = min(_named_in(start[1], fields), default=0) if start else 0
    if sum(field.bits or 0 for field in fields[:first]) >= _WORD_BITS:
        return None
    payload = bool(patterns.OF_WHOLE_MESSAGE.search(definition)) and "header only" not in whole
    left_out = _left_out(fields, definition, whole)
    if left_out is None or not (payload or patterns.OF_HEADER.search(definition)):
        return None
    stop = len(fields)
    while not payload and is_body(fields[stop - 1]):
        stop -= 1
    source = sentences[defining[0]].line
    checksum = Checksum(
        algorithm=algorithm,
        includes=tuple(n for n in range(stop) if n not in left_out),
        payload=payload,
        zero_as_ones=bool(patterns.ZERO_AS_ONES.search(whole)),
        page=source.page,
        line=source.number,
    )
    return _with_pseudo_header(checksum, texts)


def _definition(texts: Sequence[str], bits: int | None) -> tuple[str, list[int]]:
    """The algorithm, and the indexes of the sentences that name it or say what it covers."""
    for name, width, wording in _ALGORITHMS:
        naming = [n for n, text in enumerate(texts) if wording.search(text)]
        if naming and bits == width:
            covering = (n for n, text in enumerate(texts) if patterns.CHECKSUM_OF.search(text))
            is_said = any(patterns.OF_WHOLE_MESSAGE.search(texts[n]) for n in naming)
            is_said = is_said or any(patterns.OF_HEADER.search(texts[n]) for n in naming)
            return name, naming if is_said else [*naming, *covering]
    return "", []


def _left_out(fields: Sequence[Field], definition: str, whole: str) -> set[int] | None:
    """The fields that the sum skips; None if it skips something that is not exactly one field."""
    phrases = patterns.EXCLUDING.findall(definition)
    if not phrases and (patterns.EXCLUDING.search(whole) or patterns.NOT_COVERED.search(whole)):
        return None
    named = [_named_in(each, fields) for each in phrases if not patterns.LAYER_BELOW.match(each)]
    return {each[0] for each in named} if all(len(each) == 1 for each in named) else None


def _named_in(phrase: str, fields: Sequence[Field]) -> list[int]:
    """The fields whose names stand in a phrase. Of fields with one name, the first."""
    names = [without_index(field.name) for field in fields]
    return sorted({names.index(name) for name, _ in mentions(phrase, fields)})


def _with_pseudo_header(checksum: Checksum, texts: Sequence[str]) -> Checksum | None:
    """Add the pseudo-header. None if the versions of IP differ in a way that is not understood."""
    naming = [
        text
        for text in texts
        if patterns.PSEUDO_HEADER.search(text) and not patterns.NO_PSEUDO_HEADER.search(text)
    ]
    versions = {text: found[1] for text in texts if (found := patterns.FOR_IP_VERSION.match(text))}
    ipv6_only = bool(naming) and naming[0] in versions
    is_plain = all((version == "6") == (text in naming) for text, version in versions.items())
    if not is_plain and (ipv6_only or not naming):
        return None
    number = patterns.PROTOCOL_NUMBER.search(" ".join(naming))
    kind = "ipv6" if ipv6_only else "ip" if naming else None
    protocol = int(number[1]) if number and int(number[1]) <= _HIGHEST_PROTOCOL else None
    return replace(checksum, pseudo_header=kind, protocol=protocol)
