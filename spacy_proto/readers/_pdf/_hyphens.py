"""Words broken at the end of a line. The document's own spelling is the dictionary."""

import re
from collections import Counter
from itertools import pairwise

from .._builder import Piece

_WORD = re.compile(r"[^\W\d_]+")
_COMPOUND = re.compile(r"(?<![^\W\d_])(?=([^\W\d_]+-[^\W\d_]+))")
_HEAD = re.compile(r"(?<![^\W_])([^\W\d_]{2,})-$")
_TAIL = re.compile(r"[^\W\d_]{2,}(?![^\W_])")


def mend_hyphens(passages: list[list[Piece]]) -> None:
    """Move the rest of each broken word up to its start. A hyphen in doubt stays."""
    text = "\n".join(piece.text for passage in passages for piece in passage)
    spellings = set(_WORD.findall(text))
    words, compounds = (Counter(each.findall(text.lower())) for each in (_WORD, _COMPOUND))
    breaks = [
        (passage, index, head[1], tail[0])
        for passage in passages
        for index, (above, below) in enumerate(pairwise(passage))
        if above.text.endswith("-")
        and (head := _HEAD.search(above.text))
        and (tail := _TAIL.match(below.text))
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
            _pull_up(passage, index)


def _pull_up(passage: list[Piece], index: int) -> None:
    above, below = passage[index : index + 2]
    tail, _, rest = below.text.partition(" ")
    passage[index] = above._replace(text=above.text[:-1] + tail)
    passage[index + 1 : index + 2] = [below._replace(text=rest)] if rest else []
