"""The named values of a field: in its description, in a table under its name, or where it points.

lines or sentences -> pairs of a numeral and a name -> values that fit the field
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..._results import Field, Value
from .._names import name_key, resemblance, without_index
from .._sheet import SheetLine
from ._context import Context
from ._numerals import read_column
from ._pointers import Part, parts_cited
from ._subjects import is_code, is_length, is_spare, mention
from ._value_lists import Listing, Pair, find_listings
from ._value_sentences import MEANS, pairs_in

_WIDEST_FIELD = 32
_SECTION_REACH = 120
_LINES_BEFORE = 30
_CITING_SENTENCES = 8
_LEAD_LINES = 3
_UNNAMED = re.compile(
    r"(?i)\W*(?:is |are )?(?:reserved|unassigned|unused|spare|not (?:used|assigned)|undefined"
    r"|for future|future use|unallocated)\b"
)
_LINK = re.compile(
    rf"(?i:(?:this )?(?:{MEANS}|refers to))(?: to the [\w ]{{1,30}}(?= that))?(?: that| an?| the)? "
    r"|(?:for|if|is)(?: an?)? "
)
_EXPLANATION = re.compile(r"\s-+\s|--|\s[–—]\s|[:;](?:\s|$)|(?<!\.[a-z])\.(?:\s|$)|\s[(\[]")
_NEXT_SENTENCE = re.compile(r"(?<!\.[a-z])[.;](?:\s|$)")
_BITS_NAME = re.compile(r"(?i)flags|\bbits\b|mask|bit ?map|options$|capabilities")
_IS_BIT_SET = re.compile(r"(?i)\bbit[- ]?(?:flags|mask|map|vector)|\b(?:set of|following) flags")
_NOT_A_CHOICE = re.compile(r"(?i)\bexample|\bdepend(?:s|ing) on|-order \w* ?bits|significant \w* ?bits")
_POSITIONS = re.compile(r"(?i)\bbits?\b(?! ?(?:\| )?(?:values?|pattern))|\b(?:offset|octets?|bytes?|mask)\b")
_NEXT_ROW_TITLE = re.compile(r"\((?:octets?|bits?) [^()]*\)")
_DRAWING = re.compile(r"\+-\+-\+-\+|0 +1 +2 +3 +4 +5 +6 +7")
_VALUE_WORD = r"(?i:values?|codes?|types?|id|number|no\.?|#|hex|decimal|binary|encoding)"
_GENERAL_LEAD = re.compile(
    r"(?i)(?:(?:the|following|possible|valid|defined|permitted|allowed|currently|current|these|its"
    r"|are|as|follows|include|in|this|document|specification|field|for|have|been|values) ?)+[:.]"
)
_AFTER_NAME = re.compile(
    r"(?i)[\"']?(?: field| flag| bit)?(?: values?| codes)? (?:are|is|have|has|shall|can|may|that)\b"
)
_BEFORE_NAME = re.compile(r"(?i)(?:^|\b(?:the|following|for|of|defined|valid|possible) )[\"']?$")


def read_values(context: Context, fields: Sequence[Field]) -> list[Field]:
    nearby = _lines_of_section(context)
    listings = list(find_listings(nearby))
    read = []
    for index, field in enumerate(fields):
        values = field.values
        if not values and not field.constant and _may_have_values(field):
            named = [each for each in listings if _is_introduced_as(nearby, each, field, fields)]
            values = (
                own_values(context, index, field)
                or _agreed(named, field)
                or _cited_values(context, index, field)
            )
        read.append(replace(field, values=values))
    return read


def own_values(context: Context, index: int, field: Field) -> tuple[Value, ...]:
    """The values that the field's description lists, or leads straight on to."""
    passage, lines = context.evidence[index].passage, _own_lines(context, index)
    if not passage or not lines or (field.bits != 1 and _IS_BIT_SET.search(passage.text[:200])):
        return ()
    head = re.match(r"\s*\S.{0,40}?(?:: +| {2,})", lines[0].text)
    others = [f for f in context.layout.fields if without_index(f.name) != without_index(field.name)]
    described = _letters(passage.text)
    listings = []
    for listing in find_listings(lines, head.end() if head else len(lines[0].text)):
        lead = _lead(lines, listing)
        is_named = mention(field.name).search(f"{lead} {listing.header}")
        is_within = not listing.lead or _letters(lines[listing.lead].text) in described
        if _NOT_A_CHOICE.search(lead):
            continue
        is_anothers = not is_named and any(_is_title(listing.header, other) for other in others)
        if not is_anothers and (is_within or is_named or _GENERAL_LEAD.fullmatch(lead[:100])):
            listings.append(listing)
    if listings:
        return _agreed(listings, field)
    # A wide number with a meaning for 0 and for its maximum is still a quantity.
    is_quantity = (field.bits or 0) > 8 and not is_code(field.name)
    return () if is_quantity else _values(pairs_in(context.said_of(index)), field)


def _may_have_values(field: Field) -> bool:
    """Numbers that are listed for a length are sizes, and those for a set of flags are masks."""
    name = field.name
    is_narrow = field.bits is not None and field.bits <= _WIDEST_FIELD
    is_flags = field.bits != 1 and bool(_BITS_NAME.search(name))
    return (is_narrow or bool(field.encoding)) and not (is_spare(name) or is_length(name) or is_flags)


def _own_lines(context: Context, index: int) -> Sequence[SheetLine]:
    """The entry, up to a drawing or to a row of a 3GPP table that opens another field's part."""
    lines = context.entry(index)
    if lines and context.figure:
        earliest = context.sheet[max(context.figure.start - _LINES_BEFORE, 0)]
        if lines[0].source.start < earliest.source.start:
            # The entry of an earlier, general figure lists what this one has already chosen.
            return []
    ends = (
        number
        for number, line in enumerate(lines)
        if number and (_NEXT_ROW_TITLE if line.kind == "row" else _DRAWING).search(line.text[:200])
    )
    return lines[: next(ends, len(lines))]


def _lines_of_section(context: Context) -> list[SheetLine]:
    """What follows the figure in its section, up to the next drawing."""
    lines: list[SheetLine] = []
    for line in context.sheet[context.figure.stop : context.figure.stop + _SECTION_REACH]:
        if line.section != context.layout.section or (len(lines) > 2 and _DRAWING.search(line.text)):
            break
        lines.append(line)
    return lines


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text)


def _lead(lines: Sequence[SheetLine], listing: Listing) -> str:
    """The sentence that introduces a list."""
    before = lines[max(listing.lead + 1 - _LEAD_LINES, 0) : listing.lead + 1]
    return " ".join(" ".join(line.text for line in before).split()).rpartition(". ")[2]


def _is_title(text: str, field: Field) -> bool:
    """Whether a caption, or one of some column headings, is the field's name."""
    key = name_key(without_index(field.name))
    cells = (re.sub(r"(?i)\s+values?$", "", cell.strip()) for cell in re.split(r"  +|[|:]", text))
    keys = (key, key.removesuffix("value"))
    return len(key) > 1 and key != "value" and any(name_key(cell) in keys for cell in cells if cell)


def _is_introduced_as(
    lines: Sequence[SheetLine], listing: Listing, field: Field, fields: Sequence[Field]
) -> bool:
    """Whether a list's caption, heading or opening sentence names this field and no other."""
    lead = _lead(lines, listing)
    if lines[listing.lead].kind == "caption" and _is_title(lines[listing.lead].text, field):
        return True
    if _is_title(listing.header, field) and not is_code(field.name):
        return True
    named = {
        without_index(other.name)
        for other in fields
        if name_key(other.name) != "value"
        for found in mention(other.name).finditer(lead)
        if _BEFORE_NAME.search(lead[: found.start()]) and _AFTER_NAME.match(lead, found.end())
    }
    return named == {without_index(field.name)}


def _cited_values(context: Context, index: int, field: Field) -> tuple[Value, ...]:
    for sentence in context.said_of(index)[:_CITING_SENTENCES]:
        for part in parts_cited(sentence.text, context.sheet, context.figure.start):
            listings = list(_about(part, field, sentence.text))
            if values := _agreed(listings, field):
                return values
    return ()


def _about(part: Part, field: Field, citation: str) -> Iterator[Listing]:
    """A section holds lists of many things, so one must be introduced by the field's name."""
    name = mention(field.name)
    listings = list(find_listings(part.lines, len(part.title)))
    for listing in listings:
        if part.is_section:
            title = part.title.strip().partition(" ")[2]
            is_titled = len(listings) == 1 and resemblance(field.name, title) >= 0.5
            if is_titled or name.search(f"{_lead(part.lines, listing)} {listing.header}"):
                yield listing
        elif len(listings) == 1 and not listing.lead:
            if name.search(f"{part.title} {listing.header}") or (
                re.search(r"\b(?:values|codes|types)\b", citation)
                and re.search(r"(?i)\b(?:values?|codes?)\b|^[-+=| ]*$", listing.header)
            ):
                yield listing


def _agreed(listings: Sequence[Listing], field: Field) -> tuple[Value, ...]:
    """Lists that name one number twice depend on something else, and none of them is taken."""
    values = [
        value
        for listing in listings
        if not _lists_positions(listing, field) and not _numbers_another(listing, field)
        for value in _values(listing.pairs, field, listing.header)
    ]
    return tuple(values) if len({each.value for each in values}) == len(values) else ()


def _numbers_another(listing: Listing, field: Field) -> bool:
    """Whether the numbers are those of something else, on which this field depends."""
    if listing.word:
        return not re.fullmatch(_VALUE_WORD, listing.word) and not resemblance(field.name, listing.word) and not mention(field.name).search(listing.word)
    first, *rest = re.split(r"  +|\|", listing.header.strip("+-=| "))
    if listing.is_name_first or not _is_title("  ".join(rest), field):
        return False
    is_general = re.fullmatch(rf"(?:{_VALUE_WORD} ?)+(?:\(.*)?", first.strip())
    return not is_general or (first.strip().lower() == "type" and not is_code(field.name))


def _lists_positions(listing: Listing, field: Field) -> bool:
    """A 3GPP table also says "Bits" over its values, but writes out a digit for each."""
    if all(len(re.sub(r"\D", "", pair.numeral)) == field.bits for pair in listing.pairs):
        return False
    first_heading = re.split(r"  +|\|", listing.header.strip("+-=| "))[0]
    return bool(_POSITIONS.search(first_heading)) or any(
        re.fullmatch(r"(?i)bits?|octets?|bytes?", pair.name) for pair in listing.pairs
    )


def _values(pairs: Sequence[Pair], field: Field, heading: str = "") -> tuple[Value, ...]:
    named = [pair for pair in pairs if not _UNNAMED.match(pair.name)]
    numbers = read_column([pair.numeral for pair in named], field.bits, heading)
    if not numbers or len(set(numbers)) < len(numbers):
        return ()
    names = [_without_explanation(pair.name, _EXPLANATION) for pair in named]
    if len(set(names)) < len(names):
        # What tells "Error - busy" from "Error - unknown" is part of the name.
        names = [
            _without_explanation(pair.name, _NEXT_SENTENCE) if names.count(name) > 1 else name
            for pair, name in zip(named, names, strict=True)
        ]
    values = tuple(
        Value(number, name, pair.line.page, pair.line.number)
        for number, name, pair in zip(numbers, names, named, strict=True)
        if name
    )
    return values if len(values) > 1 else ()


def _without_explanation(text: str, start: re.Pattern[str]) -> str:
    if link := _LINK.match(text):
        text = text[link.end() :]
    if enclosed := re.match(r"""\(((?:[^()]|\([^()]*\))+)\)|"([^"]+)"|'([^']+)'""", text):
        return enclosed[enclosed.lastindex or 0]
    name = start.split(text, maxsplit=1)[0]
    return re.sub(r",? (?:and|or)$", "", name).strip(" ,")
