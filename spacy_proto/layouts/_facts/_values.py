"""The named values of a field: in its description, in a table under its name, or where it points.

lines or sentences -> pairs of a numeral and a name -> values that fit the field
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..._results import Field, Value
from .._names import name_key, resemblance, without_index
from .._sheet import SheetLine
from ._context import Context
from ._numerals import read_column
from ._pointers import Part, captioned, parts_cited
from ._subjects import is_length, is_spare, mention
from ._value_lists import Listing, Pair, find_listings
from ._value_sentences import MEANS, pairs_in

_WIDEST_FIELD = 32
_SECTION_REACH = 120
_CITING_SENTENCES = 8
_LEAD_LINES = 3
_UNNAMED = re.compile(
    r"(?i)\W*(?:is |are )?(?:reserved|unassigned|unused|spare|not (?:used|assigned)|undefined"
    r"|for future|future use|unallocated)\b"
)
_LINK = re.compile(rf"(?i:{MEANS})(?: that| an?| the)? |(?:for|if|is)(?: an?)? ")
_EXPLANATION = re.compile(r"\s-+\s|--|\s[–—]\s|[:;](?:\s|$)|(?<!\.[a-z])\.(?:\s|$)|\s[(\[]")
_BITS_NAME = re.compile(r"(?i)flags|\bbits\b|mask|bit ?map|options$|capabilities")
_POSITIONS = re.compile(r"(?i)\bbits?\b(?! ?(?:\| )?(?:values?|pattern))|\b(?:offset|octets?|bytes?|mask)\b")
_NEXT_ROW_TITLE = re.compile(r"\((?:octets?|bits?) [^()]*\)")


def read_values(context: Context, fields: Sequence[Field]) -> list[Field]:
    tables = list(_tables_of_section(context))
    read = []
    for index, field in enumerate(fields):
        values = field.values
        if not values and not field.constant and _may_have_values(field):
            values = (
                own_values(context, index, field)
                or _titled_values(tables, field)
                or _cited_values(context, index, field)
            )
        read.append(replace(field, values=values))
    return read


def own_values(context: Context, index: int, field: Field) -> tuple[Value, ...]:
    """The values that the field's description lists, or leads straight on to."""
    passage = context.evidence[index].passage
    if not passage:
        return ()
    lines = _own_lines(context.entry(index))
    head = re.match(r"\s*\S.{0,40}?(?:: +| {2,})", lines[0].text) if lines else None
    head_width = head.end() if head else len(lines[0].text) if lines else 0
    others = [f for f in context.layout.fields if without_index(f.name) != without_index(field.name)]
    described = _letters(passage.text)
    listings = []
    for listing in find_listings(lines, head_width):
        lead = _lead(lines, listing)
        is_named = bool(mention(field.name).search(f"{lead} {listing.header}"))
        is_anothers = any(_is_title(listing.header, other) for other in others)
        is_within = not listing.lead or _letters(lines[listing.lead].text) in described
        if not is_anothers and (is_within or is_named):
            listings.append(listing)
    if listings:
        return _agreed(listings, field)
    return _values(pairs_in(context.said_of(index)), field)


def _may_have_values(field: Field) -> bool:
    """Numbers that are listed for a length are sizes, and those for a set of flags are masks."""
    name = field.name
    is_narrow = field.bits is not None and field.bits <= _WIDEST_FIELD
    is_flags = field.bits != 1 and bool(_BITS_NAME.search(name))
    return (is_narrow or bool(field.encoding)) and not (is_spare(name) or is_length(name) or is_flags)


def _own_lines(lines: Sequence[SheetLine]) -> Sequence[SheetLine]:
    """In a 3GPP value table, a row that names octets or bits opens another field's part."""
    titles = (
        number
        for number, line in enumerate(lines)
        if number and line.kind == "row" and _NEXT_ROW_TITLE.search(line.text[:200])
    )
    return lines[: next(titles, len(lines))]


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


def _tables_of_section(context: Context) -> Iterator[tuple[str, Listing]]:
    """The captioned tables that follow the layout in its section, each with its titles."""
    sheet, start = context.sheet, context.figure.stop
    for index in range(start, min(start + _SECTION_REACH, len(sheet))):
        if sheet[index].section != context.layout.section:
            break
        if sheet[index].kind == "caption" and sheet[index].text.lstrip().startswith("Table"):
            part = captioned(sheet, index)
            listings = list(find_listings(part.lines, len(part.title)))
            if len(listings) == 1:
                yield f"{part.title}  {listings[0].header}", listings[0]


def _titled_values(tables: Iterable[tuple[str, Listing]], field: Field) -> tuple[Value, ...]:
    own = [listing for title, listing in tables if not listing.lead and _is_title(title, field)]
    return _agreed(own, field)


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
            if name.search(f"{part.title} {listing.header}") or re.search(r"\bvalues\b", citation):
                yield listing


def _agreed(listings: Sequence[Listing], field: Field) -> tuple[Value, ...]:
    """Lists that name one number twice depend on something else, and none of them is taken."""
    values = [
        value
        for listing in listings
        if not _lists_positions(listing, field)
        for value in _values(listing.pairs, field, listing.header)
    ]
    return tuple(values) if len({each.value for each in values}) == len(values) else ()


def _lists_positions(listing: Listing, field: Field) -> bool:
    """A 3GPP table also says "Bits" over its values, but writes out a digit for each."""
    if all(len(re.sub(r"\D", "", pair.numeral)) == field.bits for pair in listing.pairs):
        return False
    first_heading = re.split(r"  +|\|", listing.header.strip("+-=| "))[0]
    return bool(_POSITIONS.search(first_heading)) or any(
        re.match(r"(?i)\W*(?:bit|octet|byte|step|figure|section|note)s? [0-9]", pair.line.text)
        for pair in listing.pairs
    )


def _values(pairs: Sequence[Pair], field: Field, heading: str = "") -> tuple[Value, ...]:
    named = [pair for pair in pairs if not _UNNAMED.match(pair.name)]
    numbers = read_column([pair.numeral for pair in named], field.bits, heading)
    if not numbers or len(set(numbers)) < len(numbers):
        return ()
    values = tuple(
        Value(number, name, pair.line.page, pair.line.number)
        for number, pair in zip(numbers, named, strict=True)
        if (name := _without_explanation(pair.name))
    )
    return values if len(values) > 1 else ()


def _without_explanation(text: str) -> str:
    if link := _LINK.match(text):
        text = text[link.end() :]
    if enclosed := re.match(r'\(([^()]+)\)|"([^"]+)"', text):
        return enclosed[1] or enclosed[2]
    name = _EXPLANATION.split(text, maxsplit=1)[0]
    return re.sub(r",? (?:and|or)$", "", name).strip(" ,")
