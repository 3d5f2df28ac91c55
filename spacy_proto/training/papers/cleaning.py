"""SPEC5G's rules for cleaning a corpus (its section 3.2.1), with a count for each."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from spacy_proto.model.document import Block
from spacy_proto.text.sentences import split_sentences

# The readers tell these apart by layout, where the paper has only the text to go by.
_BLOCK_RULES = {
    "heading": "section numbers",
    "caption": "captions",
    "artwork": "malformed text",
    "grid": "malformed text",
    "row": "malformed text",
    "matter": "front and back matter",
}
_MOST_DIGITS = 0.2
_LEAST_LETTERS = 0.5
_FEWEST_WORDS = 4

_REWRITES: dict[str, tuple[re.Pattern[str], str]] = {
    # Only known tags: specifications put names such as <identity> in the same brackets.
    "HTML tags": (
        re.compile(
            r"</?(?:a|b|br|div|em|font|h[1-6]|i|img|li|ol|p|span|strong|su[bp]|t[dhr]|table|u|ul)"
            r"(?:\s+[\w-]+=[^<>]*)?\s*/?>"
        ),
        " ",
    ),
    "citations": (re.compile(r" ?\[(?:\d+[A-Za-z]{0,2}|RFC ?\d+)(?:[,-] ?\d+)*\]"), ""),
    "specification names": (
        re.compile(r"\b(?:3GPP |ETSI )?T[SR] ?(?:\d{2}\.\d{2,3}|1\d\d \d{3})(?:-\d+)?\b"),
        "specification document",
    ),
    "list markers": (re.compile(r"^(?:[-–•·*.]+ ?|\(?(?:\d{1,2}|[a-z])[.)] |\d> ?)+"), ""),
    "spaces inside brackets": (re.compile(r"(?<=[(\[{]) +| +(?=[)\]}])"), ""),
    "repeated delimiters": (re.compile(r"([ ,;_=*-])\1+"), r"\1"),
}


def _share(test: Callable[[str], bool], text: str) -> float:
    return sum(map(test, text)) / max(len(text) - text.count(" "), 1)


# A sentence counts under the first rule that removes it.
_REMOVALS: dict[str, Callable[[str], object]] = {
    "code": re.compile(r"\{\{|\}\}|\(\(|\)\)|::=").search,
    "captions": re.compile(r"(?:Figure|Table) [A-Z]?[\d.]+\S*:").match,
    "mentions of figures and tables": re.compile(
        r"(?i)\b(?:(?:figure|table)s? (?:[A-Z]\.?)?\d|fig\. ?\d|(?:figure|table)s? below"
        r"|(?:following|next|below) (?:figure|table))"
    ).search,
    "section numbers": re.compile(r"\d\.\d").search,
    "raw Unicode": re.compile(
        r"\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|&#\w+;|[\ufffd\ue000-\uf8ff]"
    ).search,
    "mostly digits": lambda text: _share(str.isdigit, text) > _MOST_DIGITS,
    "malformed text": lambda text: (
        len(text.split()) < _FEWEST_WORDS or _share(str.isalpha, text) < _LEAST_LETTERS
    ),
}


class Cleaner:
    """`removed` counts sentences, or blocks that are not prose; `rewritten`, changed sentences."""

    def __init__(self) -> None:
        self.removed = Counter(dict.fromkeys([*_REMOVALS, *_BLOCK_RULES.values()], 0))
        self.rewritten = Counter(dict.fromkeys(_REWRITES, 0))

    def sentences(self, blocks: Iterable[Block]) -> Iterator[str]:
        for block in blocks:
            if rule := _BLOCK_RULES.get(block.kind):
                self.removed[rule] += 1
            else:
                yield from filter(None, (self.clean(each.text) for each in split_sentences(block)))

    def clean(self, text: str) -> str | None:
        for rule, (pattern, replacement) in _REWRITES.items():
            text, changes = pattern.subn(replacement, text)
            text = text.strip()
            self.rewritten[rule] += bool(changes)
        for rule, removes in _REMOVALS.items():
            if removes(text):
                self.removed[rule] += 1
                return None
        return text
