"""Mends words broken at the end of a line. The document's own spelling is the dictionary."""

from collections import Counter
from itertools import pairwise

from spacy_proto.model.document import join_lines

from ..common.builder import Piece
from . import patterns


def mend_hyphens(passages: list[list[Piece]]) -> None:
    """Move the rest of each broken word up to its start. A hyphen in doubt stays."""
    text = "\n".join(piece.text for passage in passages for piece in passage)
    spellings = set(patterns.WORD.findall(text))
    words = Counter(patterns.WORD.findall(text.lower()))
    compounds = Counter(patterns.HYPHENATED_PAIR.findall(text.lower()))
    breaks = [
        (passage, index, head[1], tail[0])
        for passage in passages
        for index, (above, below) in enumerate(pairwise(passage))
        if above.text.endswith("-")
        and (head := patterns.BROKEN_WORD_START.search(above.text))
        and (tail := patterns.BROKEN_WORD_END.match(below.text))
    ]
    votes = []  # for the word without its hyphen
    for _, _, start, end in breaks:
        words.subtract([start.lower(), end.lower()])
        votes.append(words[(start + end).lower()] - compounds[f"{start}-{end}".lower()])
    # Many programs break lines only at hyphens that were there already.
    hyphenates = sum(vote > 0 for vote in votes) >= max(8, len(votes) / 3)
    for (passage, index, start, end), vote in reversed(list(zip(breaks, votes, strict=True))):
        plain = start[1:].islower() and end.islower()
        both_words = words[start.lower()] > 0 and words[end.lower()] > 0
        attested = vote > 0 and (plain or start + end in spellings)
        if attested or (vote == 0 and plain and hyphenates and not both_words):
            _pull_up(passage, index, passage[index].text[:-1])


def mend_numbers(passages: list[list[Piece]]) -> None:
    """Rejoin a range or a section's number that a line break has cut: "4." and "2" give "4.2"."""
    for passage in passages:
        for index in reversed(range(len(passage) - 1)):
            above, below = passage[index].text, passage[index + 1].text
            if below[:1].isdigit() and patterns.BROKEN_NUMBER_START.search(above[-24:]):
                _pull_up(passage, index, above)


def join_broken(lines: list[str], words: set[str]) -> str:
    """Join a narrow cell's lines, where one of `words` may be broken anywhere, with no hyphen."""
    whole: list[str] = []
    for index, line in enumerate(lines):
        head = whole[-1].rpartition(" ")[2].lower() if whole else ""
        tails = ("".join(lines[index : index + count]).partition(" ")[0] for count in (1, 2))
        if head.isalpha() and line[0].isalpha() and any(head + x.lower() in words for x in tails):
            whole[-1] += line
        else:
            whole.append(line)
    return join_lines(whole)


def _pull_up(passage: list[Piece], index: int, head: str) -> None:
    above, below = passage[index : index + 2]
    tail, _, rest = below.text.partition(" ")
    passage[index] = above._replace(text=head + tail)
    passage[index + 1 : index + 2] = [below._replace(text=rest)] if rest else []
