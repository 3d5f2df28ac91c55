"""SPEC5G's rules for cleaning a corpus (its section 3.2.1), with a count for each."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from spacy_proto.model.document import Block
from spacy_proto.text.sentences import split_sentences

from .. import patterns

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

_REWRITES = {
    "HTML tags": (patterns.HTML_TAG, " "),
    "citations": (patterns.CITATION, ""),
    "specification names": (patterns.SPECIFICATION_NAME, "specification document"),
    "list markers": (patterns.LIST_MARKERS, ""),
    "spaces inside brackets": (patterns.SPACE_INSIDE_BRACKET, ""),
    "repeated delimiters": (patterns.REPEATED_DELIMITER, r"\1"),
}


def _share(test: Callable[[str], bool], text: str) -> float:
    return sum(map(test, text)) / max(len(text) - text.count(" "), 1)


# A sentence counts under the first rule that removes it.
_REMOVALS: dict[str, Callable[[str], object]] = {
    "code": patterns.CODE.search,
    "captions": patterns.CAPTION.match,
    "mentions of figures and tables": patterns.FIGURE_MENTION.search,
    "section numbers": patterns.SECTION_NUMBER.search,
    "raw Unicode": patterns.RAW_UNICODE.search,
    "mostly digits": lambda text: _share(str.isdigit, text) > _MOST_DIGITS,
    "malformed text": lambda text: (
        len(text.split()) < _FEWEST_WORDS or _share(str.isalpha, text) < _LEAST_LETTERS
    ),
}


class Cleaner:
    """Applies the rules, and counts the sentences or blocks that each removed or rewrote."""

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
