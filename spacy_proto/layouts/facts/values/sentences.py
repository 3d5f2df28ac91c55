"""Values that are listed in running text: "1 for a query and 2 for a reply"."""

import re
from collections.abc import Iterator, Sequence

from spacy_proto.text.numerals import DIGITS, HINT_OF_NUMERAL, NUMERAL

from ..context import Sentence
from .lists import Pair

MEANS = (
    r"(?:(?:is used )?to )?(?:indicat(?:es?|ing)|means?|denot(?:es?|ing)|signif(?:y|ies)"
    r"|designates|specifies|represents|identifies)"
)

_LONGEST_SENTENCE = 600
_NAME = r"(?P<name>[^\s,;.](?:[^,;.]|\.(?=\w)){0,120}?)"
_NEXT = (
    r"(?=[,;]|\.(?!\w)|$|\)(?: |$)(?<!\w\) )"
    rf"| (?:and|or|while|whereas) (?:\S+ ){{0,4}}?(?:\w+=)?(?:{NUMERAL}))"
)
_NOT_A_VALUE = re.compile(
    r"(?i)(?:\b(?:bits?|section|figure|table|rfc|octets?|bytes?|than|version|and|to|by)"
    r"|[-+*/<>]) ?$"
)
_A_VALUE = re.compile(r"(?i)(?:\b(?:set|equal) to|(?:,|[a-z]\w+) and) $")
# "Mode = 1" and "a Mode of 1" give a value to the field that they name.
_OF_A_FIELD = re.compile(r"\b([A-Z][\w-]*)(?: ?= ?| of )$")
_HINT_OF_PAIR = re.compile(HINT_OF_NUMERAL)
_EXAMPLE = re.compile(r"(?i)\be\.g\.|\bexample|\bsuch as\b|\bfor instance")
# What has a verb explains a value, and does not name it.
_CLAUSE = re.compile(
    r"^(?:that|to|when|if|value|decimal|hex|zero|one$|each|(?:all |any )?other)\b|="
    r"|\b(?:is|are|has|have|MUST|SHOULD|MAY|will)\b"
)
_WORDED = tuple(
    re.compile(form)
    for form in (
        rf"(?P<numeral>{DIGITS}) ?= ?(?![0-9]){_NAME}{_NEXT}",
        rf"(?P<numeral>{NUMERAL})(?: \([01]\))?\)?"
        rf"(?: for |,? (?:it |this )?{MEANS} |(?<==[0-9]) (?=an? |the )){_NAME}{_NEXT}",
    )
)
_BRACKETED = tuple(
    re.compile(form)
    for form in (
        rf"(?P<numeral>{DIGITS}) \((?P<name>[A-Za-z][^()]{{1,60}})\)(?=[,;.]| or | and |$)",
        rf"(?:^(?=\S+ \([0-9]+\), )|(?<=[:,.] )|(?<= are )|(?<= or )|(?<= and )|(?<=is a ))"
        r"(?!or |and |Possible |Values |The )"
        r"(?P<name>[A-Za-z][\w/-]*(?: (?!or |and )[\w/-]+){0,3})"
        rf" \((?P<numeral>{DIGITS})\)(?=[,;.]| or | and |$)",
        # "Whether it is a front (0) or back (1) door"
        r"\b(?:is|or)(?: an?)? (?P<name>[A-Za-z][\w/-]*)"
        rf" \((?:\w+ ?= ?)?(?P<numeral>{DIGITS})\)",
    )
)


def pairs_in(sentences: Sequence[Sentence], name: str) -> list[Pair]:
    """The pairs in the first wording that is used at least twice."""
    if any("significant bit" in each.text for each in sentences):
        return []  # the field has parts, and these are the values of one
    sentences = [each for each in sentences if _HINT_OF_PAIR.search(each.text)]
    sentences = [each for each in sentences if not _EXAMPLE.search(each.text)]
    runs = [(form, sentences) for form in _WORDED]
    # Brackets have many uses, and make a list only within one sentence.
    runs += [(form, [each]) for each in sentences if "(" in each.text for form in _BRACKETED]
    for form, run in runs:
        pairs = list(_pairs(form, run, name))
        if len(pairs) > 1:
            return [] if any(_CLAUSE.search(pair.name) for pair in pairs) else pairs
    return []


def _pairs(form: re.Pattern[str], sentences: Sequence[Sentence], name: str) -> Iterator[Pair]:
    for text, line in sentences:
        for found in form.finditer(text[:_LONGEST_SENTENCE]):
            before = text[max(found.start("numeral") - 16, 0) : found.start("numeral")]
            whose = _OF_A_FIELD.search(before)
            if whose and not re.match(r"Value|Setting", whose[1]) and not _is_part(whose[1], name):
                continue
            if _A_VALUE.search(before) or not _NOT_A_VALUE.search(before):
                yield Pair(found["numeral"], re.sub(r"^(?:an?|the) ", "", found["name"]), line)


def _is_part(word: str, name: str) -> bool:
    return word.lower() in re.findall(r"[\w-]+", name.lower())
