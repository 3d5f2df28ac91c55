"""Abstractive summaries: what a model is given of a passage, and what is kept of its answer."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from spacy_proto.text.sentences import sentences_in

from . import patterns
from .candidates import has_content
from .methods import Choose, Draft, joined
from .passage import SummaryPassage

# With less there is nothing to shorten, and a model fills the gap with what it remembers.
_FEWEST_WORDS = 40
_TOKENS_A_SENTENCE = 25


class Writer(Protocol):
    """A model that reads `window` tokens."""

    window: int

    def fits(self, text: str) -> bool: ...

    def write(self, texts: Sequence[str], sentences: int) -> list[str]: ...


def generate(
    passages: Sequence[SummaryPassage], wanted: int, writer: Writer, choose: Choose
) -> Iterator[Draft]:
    """Have each passage summed up. Where it has too little prose for that, `choose` quotes it."""
    sources = [_source(passage, writer, choose) for passage in passages]
    answers = iter(writer.write([text for text, _ in sources if text], wanted))
    for passage, (text, is_shortened) in zip(passages, sources, strict=True):
        if text and (sentences := whole_sentences(next(answers))[:wanted]):
            yield Draft(generated=sentences, shortened=is_shortened)
        else:
            yield Draft(quoted=choose(passage, wanted))


def _source(passage: SummaryPassage, writer: Writer, choose: Choose) -> tuple[str, bool]:
    """The passage's prose, or as many chosen sentences as fit; and whether it is the latter."""
    prose = [each for each in passage.sentences if each.kind != "row" and has_content(each)]
    if sum(len(each.text.split()) for each in prose) < _FEWEST_WORDS:
        return "", False
    if writer.fits(text := joined(prose)):
        return text, False
    count = max(min(writer.window // _TOKENS_A_SENTENCE, len(prose)), 1)
    while not writer.fits(text := joined(choose(passage, count))) and count > 1:
        count = count * 4 // 5
    return text, True


def whole_sentences(answer: str) -> tuple[str, ...]:
    """Split an answer, without repeats or a last sentence that breaks off, unless it is all."""
    lines = patterns.SPACED_STOP.sub(".\n", " ".join(answer.split()).lstrip(". ")).split("\n")
    found = [each for line in lines for each in sentences_in(line) if patterns.WORD.search(each)]
    if found and not patterns.LAST_STOP.search(found[-1]):
        found = found[:-1] or [f"{found[0]} …"]
    return tuple(dict.fromkeys(map(_with_capital, found)))


def _with_capital(sentence: str) -> str:
    """Start with a capital, unless the first word is a name such as "gNB" or "c-SEPP"."""
    first = sentence.split()[0].rstrip(",")
    return sentence[0].upper() + sentence[1:] if first.isalpha() and first.islower() else sentence
