"""The capabilities that requirements ask for, and the terms by which documents name them.

A topic is the bridge between a requirement's wording and a vendor's: "protect data in transit" and
"HTTPS" share no word. In `data/topics.tsv`, ";" parts a topic's terms, " + " parts phrases that may
stand anywhere in one text, and "|" parts words of which any will do.
"""

import csv
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy

from spacy_proto.paths import DATA

from . import patterns

Phrase = tuple[str, ...]


class Topic(NamedTuple):
    """`iec` has the requirements of IEC 62443-4-2 that it bears on, the nearest first."""

    id: str
    iec: tuple[str, ...]
    text: str
    terms: tuple[str, ...]


@cache
def topics() -> tuple[Topic, ...]:
    with (DATA / "topics.tsv").open(encoding="utf-8") as file:
        return tuple(
            Topic(name, tuple(filter(None, iec.split(", "))), text, tuple(terms.split("; ")))
            for name, iec, text, terms in list(csv.reader(file, delimiter="\t"))[1:]
        )


def term_words(text: str) -> list[str]:
    """Split so that spellings meet: "SNMPv3" and "SNMP 3", "authorise" and "Authorization"."""
    return list(
        map(_root, patterns.TERM_WORD.findall(patterns.VERSION_MARK.sub(" ", text.lower())))
    )


@lru_cache(maxsize=50_000)
def _root(word: str) -> str:
    for ending, replacement in patterns.WORD_ROOTS:
        word = ending.sub(replacement, word)
    return word


class _TermIndex:
    """Finds all terms in one pass over a text's words."""

    def __init__(self) -> None:
        self._parts: defaultdict[Phrase, list[tuple[int, int]]] = defaultdict(list)
        self._terms: list[tuple[int, int]] = []  # each term's topic, and how many parts it has
        for column, topic in enumerate(topics()):
            for term in topic.terms:
                parts = term.split(" + ")
                for number, part in enumerate(parts):
                    for words in product(*(slot.split("|") for slot in part.split())):
                        phrase = tuple(term_words(" ".join(words)))
                        self._parts[phrase].append((len(self._terms), number))
                self._terms.append((column, len(parts)))
        self._openings = {each[:size] for each in self._parts for size in range(1, len(each) + 1)}

    def is_compound(self, words: Phrase) -> bool:
        return len(words) > 1 and words in self._parts

    def count(self, text: str) -> dict[int, int]:
        """For each topic that the text names, by how many terms."""
        words = tuple(term_words(text))
        found: defaultdict[int, set[int]] = defaultdict(set)
        for start in range(len(words)):
            end = start + 1
            while end <= len(words) and words[start:end] in self._openings:
                for term, part in self._parts.get(words[start:end], ()):
                    found[term].add(part)
                end += 1
        counts: defaultdict[int, int] = defaultdict(int)
        for term, parts in found.items():
            column, wanted = self._terms[term]
            if len(parts) == wanted:
                counts[column] += 1
        return counts


_index = cache(_TermIndex)


def topics_of_name(text: str) -> list[int]:
    """The topics of a text that is an acronym or a term of several words, and nothing else."""
    is_name = patterns.ACRONYM.fullmatch(text) or _index().is_compound(tuple(term_words(text)))
    return list(_index().count(text)) if is_name else []


def term_hits(texts: Sequence[str]) -> numpy.ndarray:
    """Count the terms of each topic in each text, as an array of (texts, topics)."""
    hits = numpy.zeros((len(texts), len(topics())), dtype="float32")
    for row, text in enumerate(texts):
        for column, count in _index().count(text).items():
            hits[row, column] = count
    return hits
