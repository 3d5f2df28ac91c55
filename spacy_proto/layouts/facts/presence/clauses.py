"""Cuts a sentence about presence into its parts, without knowing the layout's fields."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_LONGEST_SENTENCE = 700
_MOST_CLAUSES = 6
_IF = r"(?:(?:if and )?only (?:if|when)|if|iff|when(?:ever)?|unless)"
_CONDITION = re.compile(rf"\b{_IF}\b(?! (?:present|included|any|known)\b)", re.I)
_ALTERNATIVE = re.compile(r"; |,? (?:and |but )?(?=otherwise\b)|\.-? (?=Bit \d)", re.I)
_PREDICATE = re.compile(
    r"\b(?P<verb>(?:is|are|(?:shall|must|should|will|may|can)(?: (?:not|only|also|then))* be)"
    r"(?: (?:not|only|also|then))*) (?P<state>present|included|provided|absent|omitted)\b"
    r"|\b(?P<bare>(?:(?:does|do) not |only )?(?:exists?|appears?)|(?:not |only )?present)"
    r"(?= (?:only|if|when|in|for)\b|[,.}]|$)"
    r"|\b(?:shall|must) be placed\b",
    re.I,
)
# What may stand between "is present" and its condition.
_TRAILING = re.compile(
    rf"(?: at all| (?:in|within) (?:the|this|an?)(?: [\w-]+){{1,5}}?| and [^,;]{{1,80}}?)?,? \(?"
    rf"(?P<condition>{_IF} (?!present\b|known\b).+)",
    re.I,
)
_CIRCUMSTANCE = re.compile(r" (?P<condition>(?:only )?for .+)", re.I)
_END_OF_TRAILING = re.compile(
    r",? (?:and|but) (?:it )?(?:is|are|must|shall|should|absent|not|contains?|indicates?)\b"
    r"|, (?:and|but|in which|which|as|i\.e\.|e\.g\.|then|else)[ ,]|\.(?: |$)|: ",
    re.I,
)
_THEN = re.compile(r",? then\b(?! be )")
_END_OF_LEADING = re.compile(
    r",? (?:it|this)(?: bit| flag)? (?:indicates|means|signals)\b"
    r"""|,(?! \d+(?:,| or )| (?:or|and) | "[^"]{1,60}",? or """
    r"""| [\w-]{1,12}(?:,| or | and )[^,]{0,40} set\b)"""
    r"|(?<=[\d\"']) (?=the )|(?<=\bset) (?=the )",
    re.I,
)
_SIGNALS = re.compile(r"(?:^|: |\bbit )([^:]{1,60}?) (?:indicates|means|signals) that ", re.I)
_SET_IF = re.compile(
    r"\b(?:set bit \w |((?:set|cleared)(?: to \S+)?) )(?:if|when|to indicate that) ", re.I
)
_LISTED_VALUE = re.compile(r"(?:^|[{,:] ?)([01]) ?[=:] ?(?=[^=:]*$)")
_ANNOUNCES = re.compile(
    r"\b(?:indicat|signal|specif|denot)\w* (?:the presence (?:or absence )?of (?P<what>[^.;]+)"
    r"|(?:whether|if|that)(?: or not)? (?P<who>[^.;,]{1,80}) (?:is|are|shall be) present\b)",
    re.I,
)
_FIRST_VERB = re.compile(r" (?:is|are|must|shall|contains|carries|holds)\b", re.I)
_ENDS_SUBJECT = re.compile(r" (?:in|within|after|following|at) |, which| \(see", re.I)


class Clause(NamedTuple):
    """Says that what ends `before` is present, or is not, under `condition`.

    `wording` is the condition with what is needed to understand it. `is_exact` is False where more
    must hold, or where the condition only allows the field. `needs_test` says that the words
    are about presence only if they prove to test a field.
    """

    before: str
    is_present: bool
    condition: str
    wording: str
    is_exact: bool
    needs_test: bool = False


def clauses_in(sentence: str) -> Iterator[Clause]:
    for piece in _ALTERNATIVE.split(sentence[:_LONGEST_SENTENCE])[:_MOST_CLAUSES]:
        subject = ""
        start = 0
        for predicate in list(_PREDICATE.finditer(piece))[:_MOST_CLAUSES]:
            before = piece[start : predicate.start()]
            if not before.endswith((" and ", " but ")):
                subject = before
            elif not start:
                # "X is two octets long and is present if A" names its subject once.
                subject = _FIRST_VERB.split(before)[0]
            start = predicate.end()
            if clause := _read_clause(piece, predicate, subject):
                # A value may be "not provided" in a field that is there.
                yield (
                    clause._replace(needs_test=True) if predicate["state"] == "provided" else clause
                )
        if announced := _ANNOUNCES.search(piece):
            what = _ENDS_SUBJECT.split(announced["what"] or announced["who"])[0]
            if not _CONDITION.search(piece, 0, announced.start()) and not _SIGNALS.search(piece):
                yield Clause(what, True, "set", announced[0], is_exact=True, needs_test=True)


def _read_clause(piece: str, predicate: re.Match[str], subject: str) -> Clause | None:
    words = predicate[0].lower().split()
    is_present = ("not" in words) == (words[-1] in ("absent", "omitted"))
    is_exact = words[0] not in ("may", "can", "should")
    head, tail = piece[: predicate.start()], piece[predicate.end() :]
    leading = list(_CONDITION.finditer(head))
    trailing = _TRAILING.match(tail)
    if not trailing and not leading and "only" in [*words, *tail.split()[:1]]:
        trailing = _CIRCUMSTANCE.match(tail)
    if trailing and not (leading and _is_within(head, leading[-1])):
        condition = _balanced(_END_OF_TRAILING.split(trailing["condition"])[0])
        end = predicate.end() + trailing.start("condition") + len(condition)
        is_plain = is_present and is_exact and "only" not in words
        wording = condition if is_plain else piece[predicate.start() : end]
        return Clause(subject, is_present, condition, wording, is_exact and not _applies(head))
    if found := _SET_IF.search(head):
        wording = piece[found.start() : predicate.end()]
        return Clause(subject, is_present, found[1] or "set", wording, is_exact=True)
    if leading:
        ending = _end_of(head, leading[-1])
        if not ending:
            return None  # the words are themselves in a condition
        span = slice(leading[0].start(), ending.start())
        is_exact = is_exact and len(leading) == 1
    elif found := _SIGNALS.search(head) or _LISTED_VALUE.search(head):
        span = slice(*found.span(1))
    else:
        return None
    is_plain = is_present and is_exact and bool(leading)
    wording = piece[span] if is_plain else piece[span.start : predicate.end()]
    return Clause(subject, is_present, piece[span], wording, is_exact, needs_test=not leading)


def _end_of(head: str, condition: re.Match[str]) -> re.Match[str] | None:
    return _THEN.search(head, condition.end()) or _END_OF_LEADING.search(head, condition.end())


def _is_within(head: str, condition: re.Match[str]) -> bool:
    """Whether the condition has not ended where the head does."""
    return not _end_of(head, condition) and not _PREDICATE.search(head)


def _applies(head: str) -> bool:
    """Whether an earlier condition of the sentence holds too."""
    first = _CONDITION.search(head)
    return bool(first) and not _PREDICATE.search(head)


def _balanced(text: str) -> str:
    """Up to a bracket that was opened before the text."""
    depth = 0
    for index, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return text[:index]
    return text.rstrip(" ,;.")
