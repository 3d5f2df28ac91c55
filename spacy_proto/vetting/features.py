"""Parts a text that lists many features, so that each can be judged alone."""

from collections.abc import Iterator
from typing import NamedTuple

from . import passage_patterns as patterns

_FEWEST_ITEMS, _FEWEST_IN_SENTENCE = 3, 4
_MOST_WORDS = 8  # on average, of the items between commas
_MOST_TERSE_WORDS = 2.5  # in a list that is no sentence, though it ends in a full stop
_LONGEST_FRAME = 200  # the words around a list are repeated for each item


class Feature(NamedTuple):
    """An item, such as "FTP", the label above it, and the item amid the words around its list."""

    name: str
    label: str
    wording: str


def features_in(text: str) -> list[Feature]:
    """The features that a text lists; none if it is no list.

    "Ports: no FTP, TFTP or SMB, nor Telnet" has ("Telnet", "Ports", "no Telnet").
    """
    groups = _split(text, ";•▪■●◦·")
    is_labelled = patterns.LABEL.match(text)
    if text.endswith(".") and not is_labelled and any(map(patterns.CLAUSE.search, groups[1:])):
        return []
    found, label = [], ""
    for group in groups:
        label, rest = _labelled(group, label)
        is_terse = len(rest.split()) <= _MOST_TERSE_WORDS * (rest.count(",") + 1)
        is_sentence = rest.endswith(".") and not (label or (is_terse and not _has_verb(rest)))
        for name, wording in _listed(rest.removesuffix("."), is_sentence) or [(rest, rest)]:
            if name == wording:
                label, name = _labelled(name, label)
                wording = name
            found += [Feature(name, label, wording)] * bool(patterns.LETTER.search(name))
    return found if len(found) >= _FEWEST_ITEMS else []


def _has_verb(text: str) -> bool:
    return bool(patterns.CLAUSE.search(text) or patterns.LIST_OPENER.search(text))


def _labelled(text: str, last: str) -> tuple[str, str]:
    """Part "Ciphers: AES" in two. A label holds until the next."""
    label = patterns.LABEL.match(text)
    if label and label[0].count("(") == label[0].count(")"):
        return label[0][:-2], text[label.end() :]
    return last, text


def _listed(text: str, is_sentence: bool) -> list[tuple[str, str]]:
    """Give each item between commas, alone and with the opening and closing words of its list."""
    examples = patterns.EXAMPLES_OPENER.search(text, 0, _LONGEST_FRAME)
    head = text[: examples.end()] if examples and "(" not in text[: examples.end()] else ""
    items = _split(text[len(head) :], ",")
    if len(items) < 2 or (is_sentence and len(items) < _FEWEST_IN_SENTENCE):
        return []
    ending = text[-len(items[-1]) - len("as well as ") :]
    is_closed = patterns.LAST_ITEM.search(ending)
    if not head and (is_sentence or is_closed or patterns.CLAUSE.search(items[0])):
        openers = list(patterns.LIST_OPENER.finditer(items[0].partition("(")[0]))
        head = items[0][: openers[-1].end()] if openers else ""
        items[0] = items[0][len(head) :]
    negation = patterns.NEGATION.match(items[0])
    if negation and patterns.ALTERNATIVE.search(ending):
        head, items[0] = head + negation[0], items[0][negation.end() :]
    closer = patterns.LIST_CLOSER.search(items[-1])
    tail = items[-1][closer.start() :] if closer and is_closed and not head else ""
    items[-1] = items[-1].removesuffix(tail)
    if is_sentence and not (is_closed and (head or tail)):
        return []
    is_prose = any(patterns.CLAUSE.search(each.partition("(")[0]) for each in items)
    words = sum(len(each.partition("(")[0].split()) for each in items)
    if is_prose or words > _MOST_WORDS * len(items) or len(head + tail) > _LONGEST_FRAME:
        return []
    return [(each, head + each + tail) for each in items]


def _split(text: str, marks: str) -> list[str]:
    """Part a text at these marks, but not before an item such as "1.2" after "TLS 1.1"."""
    spans: list[tuple[int, int]] = []
    for start, end in _stretches(text, marks):
        item = patterns.CONJUNCTION.sub("", text[start:end].strip())
        if spans and marks == "," and patterns.CONTINUATION.match(item):
            spans[-1] = spans[-1][0], end
        elif item:
            spans.append((start, end))
    return [patterns.CONJUNCTION.sub("", text[start:end].strip()) for start, end in spans]


def _stretches(text: str, marks: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each stretch between marks that stand outside brackets."""
    start = depth = 0
    for found in patterns.BRACKET_OR_BREAK.finditer(text):
        depth = max(depth + (found[0] in "([{") - (found[0] in ")]}"), 0)
        if not depth and found[0] in marks:
            yield start, found.start()
            start = found.end()
    yield start, len(text)
