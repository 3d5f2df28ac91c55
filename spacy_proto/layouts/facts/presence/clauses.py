"""Cuts a sentence about presence into its parts, without knowing the layout's fields."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from . import patterns

_LONGEST_SENTENCE = 700
_MOST_CLAUSES = 6


class PresenceClause(NamedTuple):
    """A statement that something is present, or is not, under `condition`.

    The subject is at the end of `before`. `wording` is the condition with what is needed to
    understand it. `is_exact` is False where more must hold, or where the condition only allows the
    field. `needs_test` says that the words count only if they prove to test a field.
    """

    before: str
    is_present: bool
    condition: str
    wording: str
    is_exact: bool
    needs_test: bool = False


def clauses_in(sentence: str) -> Iterator[PresenceClause]:
    for piece in patterns.BETWEEN_ALTERNATIVES.split(sentence[:_LONGEST_SENTENCE])[:_MOST_CLAUSES]:
        subject = ""
        start = 0
        for predicate in list(patterns.IS_PRESENT.finditer(piece))[:_MOST_CLAUSES]:
            before = piece[start : predicate.start()]
            if not before.endswith((" and ", " but ")):
                subject = before
            elif not start:
                # "X is two octets long and is present if A" names its subject once.
                subject = patterns.VERB.split(before)[0]
            start = predicate.end()
            if clause := _read_clause(piece, predicate, subject):
                # A value may be "not provided" in a field that is there.
                is_doubtful = predicate["state"] == "provided"
                yield clause._replace(needs_test=True) if is_doubtful else clause
        if found := patterns.INDICATES_PRESENCE.search(piece):
            what = patterns.END_OF_SUBJECT.split(found["what"] or found["who"])[0]
            has_condition = patterns.IF.search(piece, 0, found.start())
            if not has_condition and not patterns.INDICATES_THAT.search(piece):
                yield PresenceClause(what, True, "set", found[0], is_exact=True, needs_test=True)


def _read_clause(piece: str, predicate: re.Match[str], subject: str) -> PresenceClause | None:
    """Find the condition that goes with an "is present": after it, or else before it."""
    words = predicate[0].lower().split()
    is_present = ("not" in words) == (words[-1] in ("absent", "omitted"))
    is_exact = words[0] not in ("may", "can", "should")
    head, tail = piece[: predicate.start()], piece[predicate.end() :]
    leading = list(patterns.IF.finditer(head))
    trailing = patterns.TRAILING_CONDITION.match(tail)
    if not trailing and not leading and "only" in [*words, *tail.split()[:1]]:
        trailing = patterns.TRAILING_FOR.match(tail)
    # An earlier condition must hold too, unless it goes with an earlier "is present".
    has_earlier = bool(leading) and not patterns.IS_PRESENT.search(head)
    if trailing and (not has_earlier or _end_of_condition(head, leading[-1])):
        condition = _balanced(patterns.END_OF_TRAILING_CONDITION.split(trailing["condition"])[0])
        end = predicate.end() + trailing.start("condition") + len(condition)
        is_plain = is_present and is_exact and "only" not in words
        wording = condition if is_plain else piece[predicate.start() : end]
        return PresenceClause(subject, is_present, condition, wording, is_exact and not has_earlier)
    if found := patterns.SET_IF.search(head):
        wording = piece[found.start() : predicate.end()]
        return PresenceClause(subject, is_present, found[1] or "set", wording, is_exact=True)
    if leading:
        ending = _end_of_condition(head, leading[-1])
        if not ending:
            return None  # the words are themselves in a condition
        span = slice(leading[0].start(), ending.start())
        is_exact = is_exact and len(leading) == 1
    elif found := patterns.INDICATES_THAT.search(head) or patterns.LISTED_VALUE.search(head):
        span = slice(*found.span(1))
    else:
        return None
    is_plain = is_present and is_exact and bool(leading)
    wording = piece[span] if is_plain else piece[span.start : predicate.end()]
    return PresenceClause(
        subject, is_present, piece[span], wording, is_exact, needs_test=not leading
    )


def _end_of_condition(head: str, condition: re.Match[str]) -> re.Match[str] | None:
    at = condition.end()
    return patterns.THEN.search(head, at) or patterns.END_OF_LEADING_CONDITION.search(head, at)


def _balanced(text: str) -> str:
    """Cut the text at a closing bracket that it did not open."""
    depth = 0
    for index, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return text[:index]
    return text.rstrip(" ,;.")
