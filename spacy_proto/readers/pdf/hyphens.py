"""Mends words broken at the end of a line. The document's own spelling comes first."""

from collections import Counter
from functools import cache
from importlib.resources import files
from itertools import pairwise

from spacy_proto.model.document import join_lines

from ..common.builder import Piece
from . import patterns
from .model import TextRun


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
        plain = (start[1:].islower() and end.islower()) or (start + end).isupper()
        attested = vote > 0 and (plain or start + end in spellings)
        if attested or (vote == 0 and plain and _is_one_word(start, end, words, hyphenates)):
            _pull_up(passage, index, passage[index].text[:-1])
        elif vote == 0 and passage[index + 1].text.startswith(("and ", "or ")):
            _pull_up(passage, index, passage[index].text + " ")  # as in "pre- and post-"


def _is_one_word(start: str, end: str, words: Counter[str], hyphenates: bool) -> bool:
    """Whether two parts are one word, which the document has nowhere else."""
    known = _english_words()
    first, second = (words[part.lower()] > 0 or part.lower() in known for part in (start, end))
    if (start + end).lower() in known:
        return end.islower() or not (first and second)
    if end.isupper():
        return False
    if hyphenates:  # then few hyphens at the ends of lines belong to their words
        in_document = words[start.lower()] > 0 and words[end] > 0 and len(start) > 3
        return not (in_document or (first and second and min(len(start), len(end)) > 3))
    first = first or bool(patterns.PREFIX.fullmatch(start))
    return not (first or second) or bool(patterns.WORD_ENDING.fullmatch(end))


@cache
def _english_words() -> frozenset[str]:
    """Words that are common in specifications, and seldom written with a hyphen."""
    return frozenset(files("spacy_proto").joinpath("data/words.txt").read_text("utf-8").split())


def mend_numbers(passages: list[list[Piece]]) -> None:
    """Rejoin a range or a section's number that a line break has cut: "4." and "2" give "4.2"."""
    for passage in passages:
        for index in reversed(range(len(passage) - 1)):
            above, below = passage[index].text, passage[index + 1].text
            if below[:1].isdigit() and patterns.BROKEN_NUMBER_START.search(above[-24:]):
                _pull_up(passage, index, above)


def join_broken(lines: list[TextRun], width: float, words: set[str]) -> str:
    """Join the lines of a narrow cell, in which a word may be broken anywhere, with no hyphen."""
    texts = [line.full_text for line in lines]
    whole: list[str] = []
    for index, text in enumerate(texts):
        above = lines[index - 1]
        head = patterns.LAST_WORD.search(whole[-1][-40:]) if whole else None
        if not head or not text[0].isalnum() or lines[index].baseline < above.bottom:
            whole.append(text)
            continue
        tails = ["".join(texts[index : index + count]).partition(" ")[0] for count in (1, 2)]
        # Only a word that has a line to itself, and fills it, is ever broken.
        fills = " " not in above.full_text and above.width > width - 1.6 * above.size
        wholes = [(head[0] + tail).rstrip(".,;:)").lower() for tail in tails]
        if any(
            (word in words and (fills or word.isalpha())) or (fills and word in _english_words())
            for word in wholes
        ):
            whole[-1] += text
        else:
            whole.append(text)
    return join_lines(whole)


def _pull_up(passage: list[Piece], index: int, head: str) -> None:
    above, below = passage[index : index + 2]
    tail, _, rest = below.text.partition(" ")
    passage[index] = above._replace(text=head + tail)
    passage[index + 1 : index + 2] = [below._replace(text=rest)] if rest else []
