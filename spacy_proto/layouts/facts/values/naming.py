"""Makes a field's values of pairs of a numeral and a text, if that is what they are."""

import re
from collections import Counter
from collections.abc import Sequence

from spacy_proto.layouts.common.names import resemblance
from spacy_proto.layouts.field_roles import is_code
from spacy_proto.model.layout import Field, Value
from spacy_proto.text.numerals import read_column

from .lists import Listing, Pair
from .sentences import MEANS
from .subjects import is_title_of, mention

_UNNAMED = re.compile(
    r"(?i)\W*(?:(?:this )?value )?(?:is |are |shall |must )?(?:reserved|unassigned|unused|spare"
    r"|not (?:be )?(?:used|assigned)|not be sent|to be assigned|undefined"
    r"|(?:for )?future|unallocated|void|deprecated|otherwise|if received)\b"
)
_LINK = re.compile(
    rf"(?i:(?:this )?(?:{MEANS}|refers to))(?: to the [\w ]{{1,30}}(?= that))?"
    r"(?: that| if| an?| the)? |(?:for|if|is)(?: an?)? "
)
_FOOTNOTE_MARK = re.compile(r"^\(?[*+#]+\)? +(?:-+ )?")
# What says when a value is used does not name it.
_EXPLAINS = re.compile(
    r"(?i)(?:(?:this|it)(?: \w+){0,2} (?:is|must|should|may)"
    r"|when|(?:used|set|sent) (?:when|if|to))\b"
)
_LONG_SENTENCE = re.compile(r"(?=.* (?:is|are|has|have|must|shall|should|may|will) )(?:\S+ ){14}")
_ENCLOSED = re.compile(r"""\(((?:[^()]|\([^()]*\))+)\)|"([^"]+)"|'([^']+)'""")
_NEXT_SENTENCE = re.compile(r"(?<!\.[a-z])[.;](?:\s|$)")
_EXPLANATION = re.compile(
    rf"\s-+\s|--|\s[–—]\s|:(?:\s|$)|\s[(\[]|, (?:where|which|the|and the) |{_NEXT_SENTENCE.pattern}"
)
_POSITIONS = re.compile(
    r"(?i)\bbits?\b(?! ?(?:\| )?(?:values?|pattern))|\b(?:offset|octets?|bytes?|mask)\b"
)
_VALUE_WORDS = re.compile(
    r"(?i)(?:(?:values?|codes?|types?|id|number|no\.?|#|hex|decimal|binary|encoding) ?)+(?:\(.*)?"
)


def values_listed(listings: Sequence[Listing], field: Field) -> tuple[Value, ...]:
    """Lists that name one number twice depend on something else, and none of them is taken."""
    values = [
        value
        for listing in listings
        if not _lists_positions(listing, field) and not _numbers_another(listing, field)
        for value in values_of(listing.pairs, field, f"{listing.lead_text} {listing.header}")
    ]
    return tuple(values) if len({each.value for each in values}) == len(values) else ()


def values_of(pairs: Sequence[Pair], field: Field, heading: str = "") -> tuple[Value, ...]:
    """None, unless all numbers fit the field and at least two have names of their own."""
    numbers = read_column([pair.numeral for pair in pairs], field.bits, heading)
    if not numbers or len(set(numbers)) < len(numbers):
        return ()
    names = [_name_in(pair.name, _EXPLANATION) for pair in pairs]
    if 2 * sum(_explains(name, field) for name in names) >= len(names):
        return ()
    uses = Counter(names)
    values = []
    for number, name, pair in zip(numbers, names, pairs, strict=True):
        if name and not _UNNAMED.match(name):
            # What tells "Error - busy" from "Error - unknown" is part of the name.
            whole = _name_in(pair.name, _NEXT_SENTENCE) if uses[name] > 1 else name
            values.append(Value(number, whole, pair.line.page, pair.line.number))
    # A column that keeps repeating itself sorts the values, and another one names them.
    different = len({each.name for each in values})
    return tuple(values) if different > max(1, len(values) // 2) else ()


def _explains(text: str, field: Field) -> bool:
    """The two states of a flag seldom have any name but a sentence."""
    return bool(_EXPLAINS.match(text) or (field.bits != 1 and _LONG_SENTENCE.match(text)))


def _name_in(text: str, end: re.Pattern[str]) -> str:
    text = _FOOTNOTE_MARK.sub("", text)
    if link := _LINK.match(text):
        text = text[link.end() :]
    if enclosed := _ENCLOSED.match(text):
        return enclosed[enclosed.lastindex or 0]
    name = end.split(text, maxsplit=1)[0]
    return re.sub(r",? (?:and|or)$", "", name).strip(" ,")


def _numbers_another(listing: Listing, field: Field) -> bool:
    """Whether the numbers are those of something else, on which this field depends."""
    if word := listing.word:
        is_own = resemblance(field.name, word) or mention(field.name).search(word)
        return not is_own and not _VALUE_WORDS.fullmatch(word)
    first, *rest = listing.headings
    if listing.is_name_first:  # the names may be in a later column
        return bool(re.search(r"(?i)\bname\b|meaning.*description", " ".join(rest)))
    if not is_title_of("  ".join(rest), field.name):
        return False
    return not _VALUE_WORDS.fullmatch(first) or (first == "Type" and not is_code(field.name))


def _lists_positions(listing: Listing, field: Field) -> bool:
    """A 3GPP table also says "Bits" over its values, but writes out a digit for each."""
    top = re.match(r"Bits?:? +([1-8])\b", listing.header)
    if top and field.offset is not None and int(top[1]) != 8 - field.offset % 8:
        return listing.pairs[0].line.number is None  # other bits of the octet
    if all(len(re.sub(r"\D", "", pair.numeral)) == field.bits for pair in listing.pairs):
        return False
    digits = [pair.numeral.split() for pair in listing.pairs]
    if field.bits and all(1 < len(row) < field.bits and {*row} <= {"0", "1"} for row in digits):
        return True  # rows for a few of the field's bits
    column = listing.headings[-1 if listing.is_name_first else 0]
    return bool(_POSITIONS.search(column)) or any(
        re.fullmatch(r"(?i)bits?|octets?|bytes?|type|length", pair.name) for pair in listing.pairs
    )
