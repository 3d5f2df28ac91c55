"""Values that are listed in running text: "1 for a query and 2 for a reply"."""

import re
from collections.abc import Iterator, Sequence

from ..context import PlacedSentence
from . import list_patterns as patterns
from .lists import ValuePair

_LONGEST_SENTENCE = 600


def pairs_in(sentences: Sequence[PlacedSentence], name: str) -> list[ValuePair]:
    """The pairs of a numeral and its meaning, in the first wording that is used at least twice."""
    if any("significant bit" in each.text for each in sentences):
        return []  # the field has parts, and these are the values of one
    sentences = [each for each in sentences if not patterns.FOR_EXAMPLE.search(each.text)]
    runs = [(form, sentences) for form in patterns.WORDED_PAIRS]
    # Brackets have many uses, and make a list only within one sentence.
    bracketed = [each for each in sentences if "(" in each.text]
    runs += [(form, [each]) for each in bracketed for form in patterns.BRACKETED_PAIRS]
    for form, run in runs:
        pairs = list(_pairs(form, run, name))
        if len(pairs) > 1:
            # What has a verb explains a value, and does not name it.
            return [] if any(patterns.CLAUSE.search(pair.name) for pair in pairs) else pairs
    return []


def _pairs(
    form: re.Pattern[str], sentences: Sequence[PlacedSentence], name: str
) -> Iterator[ValuePair]:
    for text, line in sentences:
        for found in form.finditer(text[:_LONGEST_SENTENCE]):
            before = text[max(found.start("numeral") - 16, 0) : found.start("numeral")]
            # "Mode = 1" and "a Mode of 1" give a value to the field that they name.
            whose = patterns.FIELD_BEFORE_VALUE.search(before)
            whose = whose or patterns.FIELD_THAT_IS.search(text, 0, found.start("numeral"))
            own_words = patterns.HYPHENATED_WORD.findall(name.lower())
            if whose and whose[1].lower() not in own_words:
                continue
            is_other_number = patterns.BEFORE_OTHER_NUMBER.search(before)
            if not is_other_number or patterns.BEFORE_VALUE.search(before):
                yield ValuePair(found["numeral"], patterns.ARTICLE.sub("", found["name"]), line)
