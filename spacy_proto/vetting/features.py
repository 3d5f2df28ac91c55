"""Parts a text that lists many features, so that each can be judged alone."""

from collections.abc import Iterator

from . import passage_patterns as patterns

_FEWEST_ITEMS, _FEWEST_IN_SENTENCE = 3, 4
_MOST_WORDS = 8  # of an item between commas
_LONGEST_FRAME = 200  # the words around a list are repeated for each item


def features_in(text: str) -> list[tuple[str, str]]:
    """Give each feature, and a text that says it alone; nothing if the text is no list.

    "No FTP, TFTP or SMB, Telnet" gives ("Telnet", "No Telnet") among others.
    """
    label = patterns.LABEL.match(text)
    head, rest = (label[0], text[label.end() :]) if label else ("", text)
    groups = _split(rest, ";•▪■●◦·.")
    if not label and any(map(patterns.CLAUSE.search, groups[1:])):
        return []
    found = [each for group in groups for each in _listed(group) or [(group, group)]]
    if len(found) < _FEWEST_ITEMS:
        return []
    return [(feature, head + wording) for feature, wording in found]


def _listed(text: str) -> list[tuple[str, str]]:
    """Read a list with commas, whose opening and closing words hold for each item."""
    label = patterns.LABEL.match(text)
    head = label[0] if label else ""
    items = _split(text[len(head) :].removesuffix("."), ",")
    if len(items) < _FEWEST_ITEMS:
        return []
    openers = list(patterns.LIST_OPENER.finditer(items[0]))
    opener = openers[-1] if openers else patterns.NEGATED_ITEM.match(items[0])
    if opener:
        head, items[0] = head + items[0][: opener.end()], items[0][opener.end() :]
    closer = patterns.LIST_CLOSER.search(items[-1])
    tail = items[-1][closer.start() :] if closer else ""
    items[-1] = items[-1].removesuffix(tail)
    is_sentence = text.endswith(".") and not label
    if is_sentence and (len(items) < _FEWEST_IN_SENTENCE or not (opener or closer)):
        return []
    is_prose = any(patterns.CLAUSE.search(each) for each in items)
    words = sum(len(each.split()) for each in items)
    if is_prose or words > _MOST_WORDS * len(items) or len(head + tail) > _LONGEST_FRAME:
        return []
    return [(each, head + each + tail) for each in items]


def _split(text: str, marks: str) -> list[str]:
    """Part a text at these marks, but not before an item such as "1.2" after "TLS 1.1"."""
    spans: list[tuple[int, int]] = []
    for start, end in _stretches(text, marks):
        item = patterns.CONJUNCTION.sub("", text[start:end].strip())
        if spans and patterns.CONTINUATION.match(item):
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
