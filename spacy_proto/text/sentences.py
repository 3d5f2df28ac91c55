"""Splits a block of prose into sentences, by rule."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from spacy_proto.model.document import Block, join_lines


class Sentence(NamedTuple):
    """`start` and `end` are offsets in the document's text; `text` is one line, no furniture."""

    start: int
    end: int
    text: str


_LONGEST_WHOLE_ROW = 400
_CONTEXT = 48  # characters looked at on either side of a stop, which keeps the work linear

_STOP = re.compile(r"""([.!?。])(["'”’)\]]{0,3})(\s+)(?=\S)""")
_OPENERS = "\"'“‘([<"
_NEVER_LAST = re.compile(
    r"e\.?g|i\.?e|c\.?f|vs?|viz|a\.k\.a|w\.r\.t|mrs?|dr|prof|incl|excl|esp|approx|resp"
)
_BEFORE_NUMBER = re.compile(
    r"figs?|sect?s?|nos?|nr|pp?|vols?|eqn?s?|refs?|ch|chap|cl|para|art|app|tab|rev|ver|rel|rec"
    r"|std|max|min|ca|ex|ext|tel|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
_SELDOM_LAST = re.compile(r"al|et|inc|ltd|corp|co|jr|st|eds?|dept|univ|ph\.d|(?:[a-z]\.)+[a-z]")
_OPENING_WORD = re.compile(
    r"(?:A|An|The|Th(?:is|ese|at|ose|ere|ey|en|us|erefore)|Its?|I[fn]|When(?:ever)?|Where|While"
    r"|For|As|At|On|Once|To|Each|Every|All|Any|Some|Such|Since|Because|However|Otherwise|Note|NOTE"
    r"|See|We|You|After|Before|Upon|But|So|Also|Although|Both|No|Only|Other|With|By|One|Use)\b(?!\.)"
)
_LETTERED_THING = re.compile(
    r"appendix|annex|class|type|bit|flag|host|node|router|figure|table|option|case|step|mode|part"
    r"|section|clause|model|series|version|domain|server|client|site|peer|link|field|value"
)
_SURNAME = re.compile(r"[A-Z](?:\.|['’]?[A-Z]?[a-z])")
_NAME_IN_LOWER_CASE = re.compile(r"[a-z][a-z-]*[A-Z0-9_]")
_ONLY_A_LABEL = re.compile(
    r"(?:(?:NOTE|Note|Step|Figure|Table|Example|EXAMPLE)\s+)?\(?(?:[A-Z]?[\d.-]+[a-z]?|[A-Za-z]|[ivx]+)"
)
_ONLY_A_CITATION = re.compile(r"(?:\[[^\]\s]+\][,.]?\s*)+")


def split_sentences(block: Block) -> list[Sentence]:
    """Every word of the block is in exactly one sentence. A table row of usual length is one."""
    text = "\n".join([line.text for line in block.lines])
    is_whole = block.kind == "row" and len(text) <= _LONGEST_WHOLE_ROW
    line_starts = [0, *accumulate(len(line.text) + 1 for line in block.lines)]

    def in_document(position: int) -> int:
        index = bisect_right(line_starts, position) - 1
        return block.lines[index].start + position - line_starts[index]

    return [
        Sentence(in_document(start), in_document(end), join_lines(text[start:end].split("\n")))
        for start, end in sentence_ranges(text, whole=is_whole)
    ]


def sentences_in(text: str) -> list[str]:
    """The sentences of a text that is already on one line, such as a field's description."""
    return [text[start:end] for start, end in sentence_ranges(text)]


def sentence_ranges(text: str, *, whole: bool = False) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends. If the text is `whole`, it is one sentence."""
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if not whole:
        for stop in _STOP.finditer(text):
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
    if not words or after[0] in ".,;:)]}|=" or _ONLY_A_LABEL.fullmatch(before):
        return False
    if len(after) < _CONTEXT and _ONLY_A_CITATION.fullmatch(after):
        return False
    if mark != ".":
        return not following[0].islower() and (not closers or after[0].isupper())

    word = words[-1].rpartition("(")[2].lstrip(_OPENERS)
    lowered = word.lower()
    typed_as_end = len(gap) > 1 and "\n" not in gap  # typists put two spaces after a sentence
    if not closers:
        if _NEVER_LAST.fullmatch(lowered) and not word.isupper():
            return False
        if _BEFORE_NUMBER.fullmatch(lowered) and not _OPENING_WORD.match(following):
            is_number = any(character.isdigit() for character in following[:3])
            if is_number or not (typed_as_end or _SURNAME.match(following)):
                return False
        if len(word) == 1 and word.isupper() and not typed_as_end:
            return not _is_initial(words, following) and not following[0].islower()
        if _SELDOM_LAST.fullmatch(lowered) or word.endswith("."):
            return bool(_OPENING_WORD.match(following)) or (typed_as_end and after[0].isupper())
    if lowered == "etc" or closers:
        is_capital = following[0].isupper() or after[0].isdigit()
        return is_capital or _is_lower_case_name(after) or (typed_as_end and not after[0].islower())
    if following[0].islower():
        return typed_as_end or _is_lower_case_name(following)
    return True


def _is_lower_case_name(text: str) -> bool:
    return _NAME_IN_LOWER_CASE.match(text) is not None


def _is_initial(words: list[str], following: str) -> bool:
    """Tell "by J. Smith" from "to host B. Packets"."""
    if _OPENING_WORD.match(following) or not _SURNAME.match(following):
        return False
    previous = words[-2].lower() if len(words) > 1 else ""
    return not previous[-1:].isdigit() and not _LETTERED_THING.fullmatch(previous)
