"""What a paragraph sets out to explain: the head of an entry, or the subject of a sentence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property, lru_cache

from ..common.names import initials_of, name_key, spellings
from ..common.sheet import SheetLine
from . import patterns
from .entries import without_marker
from .paragraphs import Paragraph
from .ruled_tables import is_border

_NAME_WORDS = 5
_SUBJECT_WORDS = 7


class Cue(IntEnum):
    """How plainly a paragraph sets out to explain a term."""

    MENTION = 4  # "... unless the Length field is zero"
    CLAUSE = 6  # "In a reply, the Length field is ..."
    SUBJECT = 7  # "The Length is ..."
    ASIDE = 8  # "| Length | The number of ... |", or "L: Length."
    HEADING = 9  # "3.1.2.  Length"
    ENTRY = 10  # "Length: 16 bits"


@dataclass(frozen=True, eq=False)
class Term:
    """A name that the text explains, with its spellings and its place.

    `sentence` is None where the whole entry explains it. It `is_listed` if it is one of several
    that are explained together.
    """

    cue: Cue
    paragraph: Paragraph
    sentence: int | None = None
    names: tuple[str, ...] = ()
    is_listed: bool = False

    @property
    def line(self) -> int:
        if self.sentence is None:
            return self.paragraph.lines.start
        return self.paragraph.sentences[self.sentence].line

    @property
    def is_common_noun(self) -> bool:
        """Whether it is a plain word, as in "The protocol is ...", which need not mean a field."""
        is_plain = all(name.isalpha() and name.islower() for name in self.names)
        return is_plain and self.sentence is not None

    @cached_property
    def initials(self) -> set[str]:
        return initials_of(self.names)

    @cached_property
    def keys(self) -> list[str]:
        return [name_key(name) for name in self.names]


def sentence_terms(paragraph: Paragraph) -> Iterator[Term]:
    """The subjects of a paragraph's sentences. None has a plainer cue than SUBJECT."""
    for number, sentence in enumerate(paragraph.sentences):
        for phrase, cue in _subjects(sentence.text):
            name = patterns.WORDS_AROUND_NAME.sub("", phrase) or phrase
            yield from _terms_in(name, cue, paragraph, number)


def head_terms(sheet: Sequence[SheetLine], paragraph: Paragraph) -> Iterator[Term]:
    """The names that a heading, an entry or a row starts with."""
    head, lines = paragraph.head, paragraph.lines
    if not head:
        return
    if paragraph.kind == "heading":
        yield from _terms_in(head.partition(": ")[0], Cue.HEADING, paragraph)
        return
    opening = without_marker(sheet[lines.start])
    if _are_column_titles(sheet, paragraph):
        return
    if paragraph.kind == "row":
        is_code = patterns.ONLY_A_CODE.fullmatch(paragraph.text, len(head))
        if patterns.PHRASE.search(paragraph.text, len(head)) and not is_code:
            yield from _terms_in(head, Cue.ASIDE, paragraph)
        return
    has_body = lines.stop < len(sheet) and sheet[lines.stop].indent > sheet[lines.start].indent
    if len(lines) == 1 and not has_body and patterns.ONLY_A_STATUS.search(opening):
        yield from _terms_in(head, Cue.CLAUSE, paragraph)
        return
    yield from _terms_in(head, Cue.ENTRY, paragraph)
    alias = patterns.ALIAS.match(opening.partition(head)[2])
    if alias and ("_" in alias[1] or not patterns.HEAD_BEFORE_VALUE.match(head)):
        # In "P: Padding. If set, ...", the drawing may show either name.
        yield from _terms_in(alias[1].strip(), Cue.ASIDE, paragraph)


def _are_column_titles(sheet: Sequence[SheetLine], paragraph: Paragraph) -> bool:
    lines = paragraph.lines
    if not patterns.COLUMN_TITLES.fullmatch(paragraph.text, len(paragraph.head)):
        return False
    is_underlined = len(lines) == 1 and lines.stop < len(sheet) and is_border(sheet[lines.stop])
    if paragraph.kind == "row":
        has_double_rule = is_underlined and "==" in sheet[lines.stop].text
        return has_double_rule or bool(patterns.USUAL_COLUMN_TITLE.search(paragraph.text))
    return is_underlined


def _subjects(sentence: str) -> Iterator[tuple[str, Cue]]:
    found = patterns.SUBJECT.match(sentence)
    if not found or patterns.START_OF_CLAUSE.match(found[1]) or patterns.PRONOUN.match(found[1]):
        found = patterns.SIZE_THEN_NAME.match(sentence)
    if found:
        yield found[1], Cue.SUBJECT
    for found in patterns.THE_FIELD.finditer(sentence):
        if patterns.PRONOUN.match(found[1]):
            continue
        start = found.start()
        opens_clause = patterns.END_OF_CLAUSE.search(sentence, max(start - 10, 0), start)
        if not start:
            yield found[1], Cue.SUBJECT
        elif opens_clause and patterns.VERB_AFTER_NAME.match(sentence, found.end()):
            yield found[1], Cue.CLAUSE


@lru_cache(maxsize=1024)
def _shortened(name: str) -> tuple[str, ...]:
    """Shorter forms of a name: "Lamp" for "Lamp 1..n" or "Lamp octet", "L" for "flag L"."""
    extras = (
        patterns.INDEX_RANGE,
        patterns.NOUN_BEFORE_NAME,
        patterns.NOUN_AFTER_NAME,
        patterns.WORDS_BEFORE_LETTER,
        patterns.ACRONYM_BEFORE_FIELD,
    )
    return tuple(extra.sub("", name) for extra in extras)


def _terms_in(
    phrase: str, cue: Cue, paragraph: Paragraph, sentence: int | None = None
) -> Iterator[Term]:
    """The phrase as one term, and as several if it is a list."""
    forms = spellings(phrase)
    if not forms:
        return
    if sentence is None or len(forms[0].split()) <= _SUBJECT_WORDS:
        names = [phrase, *forms, *_shortened(forms[0])]
        if sentence is not None and patterns.OF_THE_STRUCTURE.search(forms[0]):
            names.append(patterns.OF_THE_STRUCTURE.sub("", forms[0]))
        yield Term(cue, paragraph, sentence, tuple(dict.fromkeys(filter(None, names))))
    # A slash parts names only in a list without commas: "T/L" may be a part of one.
    parts = patterns.NAME_SEPARATOR.split(phrase.replace("/", "\0") if "," in phrase else phrase)
    parts = [part.replace("\0", "/") for part in parts if part.count("(") == part.count(")")]
    if len(parts) > 1 and all(len(part.split()) <= _NAME_WORDS for part in parts):
        # "Source and Destination Port" names the Source Port.
        shared = parts[-1].partition(" ")[2]
        for part in parts:
            whole = [f"{part} {shared}"] if shared and part.isalpha() and len(part) > 2 else []
            yield Term(cue, paragraph, sentence, (*spellings(part), *whole), is_listed=True)
