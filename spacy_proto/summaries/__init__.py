"""Extractive summaries: which sentences may stand in one, what tells of them, and the choice."""

from .choice import choose
from .features import MOST_REPEATS, SENTENCE_NUMBERS, WORD_NUMBERS, Features, describe, targets
from .passage import Passage, Sentence, passage_within, place_sentences, section_of, sections
from .words import shared_words, stems

__all__ = [
    "MOST_REPEATS",
    "SENTENCE_NUMBERS",
    "WORD_NUMBERS",
    "Features",
    "Passage",
    "Sentence",
    "choose",
    "describe",
    "passage_within",
    "place_sentences",
    "section_of",
    "sections",
    "shared_words",
    "stems",
    "targets",
]
