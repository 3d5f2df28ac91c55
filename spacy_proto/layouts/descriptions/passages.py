"""Reads the text that explains a term, and decides where that ends."""

from collections.abc import Iterator, Sequence

from spacy_proto.model.document import join_lines

from ..common.placed import Passage
from . import patterns
from .entries import without_marker
from .paragraphs import Paragraph, Paragraphs
from .ruled_tables import starts_with_bar, words_of
from .terms import Cue, Term

_LONGEST_ENTRY = 120
_LINES_OF_PARTS = 12


def read_passage(
    text: Paragraphs, figure: range, term: Term, chosen: Sequence[Term]
) -> Passage | None:
    """The text up to where another of the `chosen` starts. None if it only repeats the name."""
    paragraph = term.paragraph
    if term.sentence is None:
        pieces = [paragraph.text, *_body(text, paragraph, chosen)]
    else:
        stop = _end_of_sentences(term, term.sentence, chosen)
        pieces = [sentence.text for sentence in paragraph.sentences[term.sentence : stop]]
        if stop == len(paragraph.sentences) and pieces[-1].endswith(":"):
            pieces += _body(text, paragraph, chosen)
    if term.line > figure.start and _is_only_name(paragraph, join_lines(pieces)):
        pieces += _drawn_parts(text, paragraph)
    whole = join_lines(pieces)
    return None if _is_only_name(paragraph, whole) else Passage(whole, text.sheet[term.line].source)


def _is_only_name(paragraph: Paragraph, words: str) -> bool:
    return words.rstrip(":.") == paragraph.head and "(" not in words


def _drawn_parts(text: Paragraphs, paragraph: Paragraph) -> Iterator[str]:
    """The words of a drawing under a bare name, which shows the field's parts."""
    sheet, stop = text.sheet, paragraph.lines.stop
    if patterns.NAME_OF_A_MESSAGE.search(paragraph.head):
        return
    for line in sheet[stop : stop + _LINES_OF_PARTS]:
        if starts_with_bar(line):
            yield line.text.replace("|", " ")
        elif patterns.LETTER.search(line.text):
            return


def entry_lines(text: Paragraphs, paragraph: Paragraph) -> range:
    """The lines of an entry, with those that are indented under it."""
    sheet, head = text.sheet, text.sheet[paragraph.lines.start]
    limit = min(paragraph.lines.start + _LONGEST_ENTRY, len(sheet))
    for index in range(paragraph.lines.stop, limit):
        line = sheet[index]
        is_under = line.indent > head.indent or paragraph.kind == "heading"
        is_in_item = head.opens_item and line.indent == head.indent and not line.opens_item
        if _is_boundary(text, index) or not (is_under or is_in_item):
            return range(paragraph.lines.start, index)
    return range(paragraph.lines.start, limit)


def _is_boundary(text: Paragraphs, index: int) -> bool:
    line = text.sheet[index]
    is_drawn = index in text.drawn or "+-+-+" in line.text or bool(patterns.RULER.match(line.text))
    return is_drawn or line.kind in ("heading", "caption", "matter")


def _end_of_sentences(term: Term, first: int, chosen: Sequence[Term]) -> int:
    """Find the first sentence on something else. A mere mention goes on only with "It ..."."""
    sentences = term.paragraph.sentences
    neighbours = [other for other in chosen if other.paragraph is term.paragraph]
    turns = {other.sentence for other in neighbours if other.cue > Cue.MENTION}
    for number in range(first + 1, len(sentences)):
        goes_on = term.cue > Cue.MENTION or patterns.REFERS_BACK.match(sentences[number].text)
        subject = patterns.FIELD_AS_SUBJECT.match(sentences[number].text)
        is_of_another = subject and subject[1].lower() not in sentences[first].text.lower()
        if number in turns or is_of_another or not goes_on:
            return number
    return len(sentences)


def _body(text: Paragraphs, paragraph: Paragraph, chosen: Sequence[Term]) -> Iterator[str]:
    """The lines after an entry's first paragraph, with tables reduced to their words."""
    if text.sheet[paragraph.lines.start].row:
        return
    later = [term for term in chosen if term.line >= paragraph.lines.stop]
    stop = entry_lines(text, paragraph).stop
    if stop == paragraph.lines.stop and paragraph.kind != "heading":
        starts = {term.line for term in later if term.cue > Cue.MENTION}
        stop = _end_of_unindented(text, paragraph, starts)
    # A paragraph on the spare bits is often set as if it were part of the last flag's entry.
    others = [
        term.line
        for term in later
        if term.sentence is None or (term.cue == Cue.MENTION and not term.sentence)
    ]
    yield from words_of(text.sheet[paragraph.lines.stop : min([stop, *others])])


def _end_of_unindented(text: Paragraphs, paragraph: Paragraph, starts: set[int]) -> int:
    """Where an entry ends whose text is not indented.

    It has the next paragraph if it says nothing without it, and all of them if another field's
    description comes straight after. What follows the last entry is of the whole message.
    """
    sheet, head = text.sheet, text.sheet[paragraph.lines.start]
    stop = paragraph.lines.stop
    if sheet[stop - 1].indent > head.indent or head.opens_item or not paragraph.head:
        return stop
    rest = without_marker(head).partition(paragraph.head)[2]
    is_bare = len(paragraph.lines) == 1 and patterns.ONLY_A_SIZE.fullmatch(rest)
    for index in range(stop, min(stop + _LONGEST_ENTRY, len(sheet))):
        if index in starts:
            return index
        following = text.at(index)
        if _is_boundary(text, index) or sheet[index].indent < head.indent:
            break
        # A short sentence looks like a name with a full stop.
        is_entry = following and following.head and following.text != f"{following.head}."
        if is_entry and sheet[index].indent == head.indent:
            break
        if following and is_bare and index == paragraph.lines.stop:
            stop = entry_lines(text, following).stop
    return stop


def checksum_definition(text: Paragraphs) -> str | None:
    """The paragraph that defines the checksum, if the sections on checksums have just one."""
    found, is_on_checksums = [], False
    for index, line in enumerate(text.sheet):
        if line.kind == "heading":
            is_on_checksums = "checksum" in line.text.lower()
        elif is_on_checksums and (paragraph := text.at(index)):
            found.append(paragraph.text)
    found = list(filter(patterns.CHECKSUM_DEFINITION.search, found))
    return found[0] if len(found) == 1 else None
