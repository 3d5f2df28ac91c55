"""The places in prose that may explain a field: list entries, and sentences that name it."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from enum import IntEnum

from ..._blocks import join_lines
from .._names import name_key, spellings
from .._sheet import SheetLine
from .._sizes import SIZE
from .._titles import heading_title

_MARKER = re.compile(r"(?:[-o*+•]|\(?(?:\d{1,2}|[a-z])[.)])\s+")
_BIT_NUMBERS = re.compile(r"(?i)bits? \d+(?: ?(?:-|to|\.\.) ?\d+)?\s*[-:,]?\s+")
_HEAD = re.compile(
    rf"""(?P<head>(?:\([^()]*\)|[^(:])+?)
    (?: \s*: | \s+-+(?:\s|$) | --|\s*[–—] | \s\s | \s*=\s* | ,?\s+(?={SIZE})
      | (?<=\))\s(?=[A-Z][a-z]) | (?P<stop>\.(?:\s|$)) | (?P<end>$) )""",
    re.VERBOSE,
)
_VERBS = (
    r"is|are|was|has|have|MUST|SHOULD|SHALL|MAY|must|should|shall|may|can|will|contains?|carries"
    r"|(?:specifi|identifi|indicat|defin|provid|giv|denot|encod|describ|determin|includ)es"
    r"|(?:hold|represent|consist|allow|tell|list|show|refer|mean|signal)s"
)
_VERB = re.compile(rf"\b(?:{_VERBS})\b")
_SUBJECT = re.compile(rf"(?:^|(?<=[.:;] ))([A-Z\"'][^.:;]{{0,70}}?),? (?:{_VERBS})\b")
_NOUN = re.compile(r"(?i)[- ](?:fields?|bits?|flags?)\b(?: ?\(([^()]{1,30})\))?")
_THE_FIELD = re.compile(r"The ([^.,]{1,40}?)[- ](?:field|bit|flag)\b")
_NOUN_FIRST = re.compile(r"""\b(?:[Ff]ield|[Bb]it|[Ff]lag) (?:["']([^"']{1,30})["']|([A-Z]+)\b)""")
_SEPARATOR = re.compile(r",? (?:and|or|&) |, ?|[/&]")
_LEADING_SIZE = re.compile(rf"(?i)^(?:the |an? )?{SIZE} ")
_SENTENCE_END = re.compile(r"(?<=[a-z\d)\]\"'A-Z][.:])\s+(?=[A-Z\"'])")
_ALIAS = re.compile(r"\s*[-:]\s+((?:[A-Z][\w-]* ?){1,5})(?:[.:,(]|$)")
_BARE_VALUE = re.compile(r" {3,}(?:Mandatory|Optional|Conditional)\b.*")
_PHRASE = re.compile(r"[A-Za-z]{2,} [a-z]{2,}|[A-Z][a-z]+ [A-Z][a-z]")
_COLUMN_GAP = re.compile(r"\S {3,}")
_HEAD_WORDS = 8
_NAME_WORDS = 6
_LONGEST_LINE = 200
_LONGEST_ENTRY = 40


class Cue(IntEnum):
    """How plainly a line sets out to explain a name."""

    WORDS = 4  # "... the sender's address is ..."
    MENTION = 5  # "... unless the Length field is zero"
    SUBJECT = 7  # "The Length is ..."
    ASIDE = 8  # "| Length | The number of ... |", or "L: Length."
    HEADING = 9  # "3.1.2.  Length"
    ENTRY = 10  # "Length: 16 bits"


@dataclass(frozen=True, slots=True)
class Clue:
    name: str
    key: str
    cue: Cue


def find_clues(sheet: Sequence[SheetLine], index: int) -> list[Clue]:
    """The names that a line may be explaining."""
    line = sheet[index]
    if line.kind in ("caption", "matter"):
        return []
    if line.kind == "heading":
        return _clues(heading_title(line.text[:_LONGEST_LINE]), Cue.HEADING)
    head = _entry_head(sheet, index)
    if _is_tabular(line):
        is_explained = head and _PHRASE.search(_content(line), len(head))
        return _clues(head, Cue.ASIDE) if head and is_explained else []
    if not head:
        return list(_sentence_clues(sheet, index))
    rest = _content(line).partition(head)[2]
    is_continued = _follows(sheet, index + 1) and sheet[index + 1].indent > line.indent
    is_listed_only = _BARE_VALUE.fullmatch(rest) and not is_continued
    clues = _clues(head, Cue.ASIDE if is_listed_only else Cue.ENTRY)
    if alias := _ALIAS.match(rest):
        # In "P: Padding. If set, ...", the drawing may show either name.
        clues += _clues(alias[1], Cue.ASIDE)
    return [*clues, *_sentence_clues(sheet, index)]


def _is_tabular(line: SheetLine) -> bool:
    text = line.text[:_LONGEST_LINE]
    return "|" in text[: line.indent + 1] or len(_COLUMN_GAP.findall(text)) > 2


def _clues(phrase: str, cue: Cue) -> list[Clue]:
    names = spellings(phrase)
    listed = _SEPARATOR.split(names[0]) if names else []
    if len(listed) > 1 and all(len(name.split()) <= 4 for name in listed):
        names += listed
    return [Clue(name, name_key(name), cue) for name in dict.fromkeys([phrase, *names]) if name]


def _content(line: SheetLine) -> str:
    """A line without its list marker, or a table row without its bars."""
    text = line.text[:_LONGEST_LINE].strip()
    if text.startswith("|"):
        return text.replace("|", "  ").strip()
    marker = _MARKER.match(text)
    return text[marker.end() :] if marker else text


def _follows(sheet: Sequence[SheetLine], index: int) -> bool:
    """Whether a line is in the same paragraph as the one before it."""
    if not 0 < index < len(sheet):
        return False
    line = sheet[index]
    runs_over_page = line.after_page_break and not line.opens_block
    return (not line.after_gap or runs_over_page) and not line.opens_item


def _entry_head(sheet: Sequence[SheetLine], index: int) -> str | None:
    line = sheet[index]
    text = _content(line)
    if bit_numbers := _BIT_NUMBERS.match(text):
        text = text[bit_numbers.end() :]
    found = _HEAD.match(text)
    if not found:
        # A remark that is closed only on the next line.
        found = _HEAD.match(text.partition(" (")[0] + ":") if " (" in text else None
    if not found:
        return None
    head = found["head"].strip()
    if head.endswith(("+", "the", "first")):
        # The size was part of the name.
        head = text
    bare = next(iter(spellings(head)), "")
    if len(bare.split()) > _HEAD_WORDS or _VERB.search(bare):
        return None
    is_marked = found["end"] is None and found["stop"] is None
    if not _follows(sheet, index) or _is_tabular(line) or _MARKER.match(line.text.lstrip()):
        return head if is_marked or not head.startswith("The ") else None
    before = sheet[index - 1]
    if found["end"] is not None and not before.text.endswith(".") and before.indent <= line.indent:
        return None
    hangs = _follows(sheet, index + 1) and sheet[index + 1].indent > line.indent
    if line.indent < before.indent or hangs:
        return head
    return head if is_marked and _opens_like(before, line) else None


def _opens_like(before: SheetLine, line: SheetLine) -> bool:
    """In a list without blank lines, an entry follows a finished line or another entry."""
    if before.text.endswith((".", ":", "+")) or len(before.text) < 50:
        return True
    found = _HEAD.match(_content(before))
    is_entry = found is not None and found["end"] is None and found["stop"] is None
    return is_entry and before.indent == line.indent


def _sentence_clues(sheet: Sequence[SheetLine], index: int) -> Iterator[Clue]:
    """A name counts for the line on which it starts, though it may end on the next."""
    own = " ".join(_content(sheet[index]).split())
    text = join_lines([own, _content(sheet[index + 1])]) if _follows(sheet, index + 1) else own
    opens_sentence = not _follows(sheet, index) or sheet[index - 1].text.endswith((".", ":"))
    for found in _SUBJECT.finditer(text):
        if found.start() < len(own) and (found.start() or opens_sentence):
            yield from _clues(_LEADING_SIZE.sub("", found[1]), Cue.SUBJECT)
    for found in _NOUN.finditer(text):
        if found[1] and found.start() < len(own):
            yield Clue(found[1], name_key(found[1]), Cue.MENTION)
        words = list(re.finditer(r"\S+", text[: found.start()]))[-_NAME_WORDS:]
        for before, word in zip([None, *words], words, strict=False):
            if word.start() >= len(own):
                break
            phrase = text[word.start() : found.start()]
            is_subject = before is not None and before.group() == "The"
            # "Length" in "the Payload Length field" is part of another name.
            is_tail = before is not None and re.fullmatch(r"[A-Z]\w+", before.group())
            if is_subject:
                yield from _clues(phrase, Cue.SUBJECT)
            elif phrase[0] == "(" or (not is_tail and (before or phrase != "A")):
                yield Clue(phrase, name_key(phrase), Cue.MENTION)
    for found in _NOUN_FIRST.finditer(own):
        name = found[1] or found[2]
        yield Clue(name, name_key(name), Cue.MENTION)


def entry_text(sheet: Sequence[SheetLine], first: int, stop: int) -> str:
    """An entry with what is indented under it. `stop` is where something else surely starts."""
    head = sheet[first]
    is_heading = head.kind == "heading"
    lines = [heading_title(head.text) if is_heading else _content(head)]
    for index in range(first + 1, min(stop, first + _LONGEST_ENTRY)):
        line = sheet[index]
        if line.kind in ("heading", "caption") or line.text.lstrip().startswith("+-"):
            break
        is_under = line.indent > head.indent or (head.opens_item and line.indent == head.indent)
        if head.opens_item and line.opens_item and line.indent <= head.indent:
            break
        if not is_under:
            is_bare_head = index == first + 1 and len(lines[0].split()) <= _HEAD_WORDS
            is_bare_head = is_bare_head and not lines[0].endswith(".")
            if _entry_head(sheet, index) or not (_follows(sheet, index) or is_bare_head):
                break
        lines.append(line.text.replace("|", " ") if "|" in head.text else line.text)
    return join_lines(lines)


def sentence_text(sheet: Sequence[SheetLine], index: int, name: str, others: Set[str]) -> str:
    """From the sentence that holds a name, until its paragraph ends or turns to another field."""
    first = last = index
    while _follows(sheet, first) and index - first < 3:
        first -= 1
    while _follows(sheet, last + 1) and last + 1 < first + _LONGEST_ENTRY:
        if sheet[last + 1].kind != sheet[index].kind or _entry_head(sheet, last + 1):
            break
        last += 1
    lines = [_content(sheet[first]), *(line.text for line in sheet[first + 1 : last + 1])]
    text = join_lines(lines)
    line_start = len(join_lines(lines[: index - first]))
    place = max(text.find(name.strip().partition(" ")[0], line_start), line_start)
    starts = [found.end() for found in _SENTENCE_END.finditer(text)]
    opening = max((start for start in starts if start <= place), default=0)
    turns = (
        start
        for start in starts
        if start > place
        and (subject := _THE_FIELD.match(text, start) or _SUBJECT.match(text, start))
        and name_key(subject[1]) in others
    )
    return text[opening : next(turns, len(text))].strip()
