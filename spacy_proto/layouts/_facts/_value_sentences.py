"""Values that are listed in running text: "1 for a query and 2 for a reply"."""

import re
from collections.abc import Iterator, Sequence

from ._context import Sentence
from ._numerals import DIGITS, NUMERAL
from ._value_lists import Pair

MEANS = (
    r"(?:(?:is used )?to )?(?:indicat(?:es?|ing)|means?|denot(?:es?|ing)|signif(?:y|ies)"
    r"|designates|specifies|represents|identifies)"
)

_LONGEST_SENTENCE = 600
_NAME = r"(?P<name>[^\s,;.](?:[^,;.]|\.(?=\w)){0,120}?)"
_NEXT = rf"(?=[,;]|\.(?!\w)|$|\)(?: |$)(?<!\w\) )| (?:and|or|while|whereas) (?:\S+ ){{0,4}}?(?:{NUMERAL}))"
_NOT_A_VALUE = re.compile(
    r"(?i)(?:\b(?:bits?|section|figure|table|rfc|octets?|bytes?|than|version|and|to)|[-+*/<>]) ?$"
)
_A_VALUE = re.compile(r"(?i)(?:\b(?:set|equal) to|(?:,|\w\w) and) $")
_FORMS = tuple(
    re.compile(form)
    for form in (
        rf"(?P<numeral>{DIGITS}) ?= ?(?![0-9]){_NAME}{_NEXT}",
        rf"(?P<numeral>{NUMERAL})(?: \([01]\))?\)?,? (?:for|(?:it |this )?{MEANS}) {_NAME}{_NEXT}",
        rf"(?P<numeral>{DIGITS}) \((?P<name>[A-Za-z][^()]{{1,60}})\)(?=[,;.]| or | and |$)",
        rf"(?:(?<=[:,] )|(?<= or )|(?<= and ))(?!or |and )(?P<name>[A-Za-z][\w/-]*(?: (?!or |and )[\w/-]+){{0,3}})"
        rf" \((?P<numeral>{DIGITS})\)(?=[,;.]| or | and |$)",
    )
)


def pairs_in(sentences: Sequence[Sentence]) -> list[Pair]:
    """The pairs in the first wording that is used at least twice."""
    for form in _FORMS:
        pairs = list(_pairs(form, sentences))
        if len(pairs) > 1:
            return pairs
    return []


def _pairs(form: re.Pattern[str], sentences: Sequence[Sentence]) -> Iterator[Pair]:
    for text, line in sentences:
        for found in form.finditer(text[:_LONGEST_SENTENCE]):
            before = text[max(found.start("numeral") - 16, 0) : found.start("numeral")]
            if _A_VALUE.search(before) or not _NOT_A_VALUE.search(before):
                yield Pair(found["numeral"], re.sub(r"^(?:an?|the) |^that ", "", found["name"]), line)
