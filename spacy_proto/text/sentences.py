"""Splits a block of prose into sentences, by rule."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from spacy_proto.model.document import Block, join_lines

from . import patterns
from .marks import with_box_as_mark


class BlockSentence(NamedTuple):
    """A sentence on one line, without page headers, and its offsets in the document's text."""

    start: int
    end: int
    text: str


_LONGEST_WHOLE_ROW = 400
_CONTEXT = 48  # characters looked at on either side of a stop, which keeps the work linear

_OPENERS = "\"'“‘([<"


def split_sentences(block: Block) -> list[BlockSentence]:
    """Put each word of the block in exactly one sentence. A short table row stays whole."""
    if block.is_drawn_row:
        return _row_sentence(block)
    text = "\n".join([line.text for line in block.lines])
    is_whole = block.kind == "row" and len(text) <= _LONGEST_WHOLE_ROW
    line_starts = [0, *accumulate(len(line.text) + 1 for line in block.lines)]

    def in_document(position: int) -> int:
        index = bisect_right(line_starts, position) - 1
        return block.lines[index].start + position - line_starts[index]

    return [
        BlockSentence(in_document(start), in_document(end), _on_one_line(text[start:end]))
        for start, end in sentence_ranges(text, whole=is_whole)
    ]


def _on_one_line(text: str) -> str:
    return with_box_as_mark(join_lines(text.split("\n")))


def _row_sentence(block: Block) -> list[BlockSentence]:
    """One sentence without the rules around it: the lines of its cells are interleaved."""
    lines = [line for line in block.lines if patterns.NO_STROKE.search(line.text)] or block.lines
    start = lines[0].end - len(lines[0].text.lstrip())
    return [BlockSentence(start, lines[-1].end, block.text)] if block.text else []


def sentences_in(text: str) -> list[str]:
    """The sentences of a text that is already on one line, such as a field's description."""
    return [text[start:end] for start, end in sentence_ranges(text)]


def sentence_ranges(text: str, *, whole: bool = False) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends. If the text is `whole`, it is one sentence."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    for stop in () if whole else patterns.STOP.finditer(text):
        if _ends_sentence(text, start, stop):
            yield start, stop.start(3)
            start = stop.end()
    if start < end:
        yield start, end


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    mark, closers, gap = stop.groups()
    # Indentation must not use up the context, or a sentence would depend on its margin.
    before = text[max(start, stop.start() - 2 * _CONTEXT) : stop.start()]
    after = text[stop.end() : stop.end() + _CONTEXT]
    following = after.lstrip(_OPENERS) or after
    words = before.rsplit(None, 2)
    if not words or patterns.NO_OPENING.match(after) or patterns.ONLY_A_LABEL.fullmatch(before):
        return False
    if len(after) < _CONTEXT and patterns.ONLY_A_CITATION.fullmatch(after):
        return False
    if mark != ".":
        return not following[0].islower() and (not closers or after[0].isupper())

    word = words[-1].rpartition("(")[2].lstrip(_OPENERS)
    lowered = word.lower()
    typed_as_end = len(gap) > 1 and "\n" not in gap  # typists put two spaces after a sentence
    if not closers:
        is_acronym = word[1:2].isupper()  # "MRs" and "ST" are not "Mrs" and "St"
        if patterns.ABBREVIATION_NEVER_LAST.fullmatch(lowered) and not is_acronym and word != "V":
            return False
        opens_sentence = bool(patterns.OPENING_WORD.match(following))
        if patterns.ABBREVIATION_BEFORE_NUMBER.fullmatch(lowered) and not opens_sentence:
            is_number = any(character.isdigit() for character in following[:3])
            if is_number or not (typed_as_end or is_acronym or patterns.SURNAME.match(following)):
                return False
        if patterns.ABBREVIATED_UNIT.fullmatch(word) and patterns.OTHER_MEASURE.match(after):
            return False
        if len(word) == 1 and word.isupper() and not typed_as_end:
            return not _is_initial(words, following) and _may_open(following)
        is_evident = opens_sentence or (typed_as_end and after[0].isupper())
        if patterns.ABBREVIATION_IN_A_NAME.fullmatch(word) or word.endswith("."):
            return is_evident
        if patterns.IN_A_COUNTRY.search(before) and patterns.NEW_SUBJECT.match(following):
            return True
        if patterns.ABBREVIATION_SELDOM_LAST.fullmatch(lowered):
            return is_evident or bool(patterns.SUBJECT_AND_VERB.match(following))
    if lowered == "etc" or closers:
        is_capital = following[0].isupper() or after[0].isdigit()
        is_name = bool(patterns.NAME_IN_LOWER_CASE.match(after))
        return is_capital or is_name or (typed_as_end and not after[0].islower())
    return typed_as_end or _may_open(following) or bool(patterns.PLACEHOLDER.match(after))


def _may_open(text: str) -> bool:
    return not text[0].islower() or bool(patterns.NAME_IN_LOWER_CASE.match(text))


def _is_initial(words: list[str], following: str) -> bool:
    """Tell "by J. Smith" from "to host B. Packets"."""
    if patterns.OPENING_WORD.match(following) or not patterns.SURNAME.match(following):
        return False
    previous = words[-2] if len(words) > 1 else ""
    if following[1] == "." or previous.endswith("."):
        return True
    is_of_a_thing = previous[-1:].isdigit() or patterns.LETTERED_THING.fullmatch(previous.lower())
    if is_of_a_thing or patterns.SUBJECT_AND_VERB.match(following):
        return False
    if patterns.SURNAME_AND_MORE.match(following):
        return True
    return bool(patterns.BEFORE_PERSON.fullmatch(previous))
