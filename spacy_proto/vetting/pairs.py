"""Finds the passages that may bear on each requirement, and describes each pair in numbers.

No number depends on the catalogue's other requirements, so a list of one is judged like any other.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import torch
from torch import Tensor

from spacy_proto.ml.matching import STANCES, Reading

from . import patterns
from .catalogues import load_catalogue
from .demands import read_demand
from .passages import Passage
from .requirement import Requirement
from .topics import term_hits, term_words, topics, topics_of_name

WordWeights = Mapping[str, float]

# A pair is retrieved if it reaches any of these: in topics, in meaning, or in shared words.
_LEAST_TOPIC, _LEAST_MEANING, _LEAST_WORDS = 0.02, 0.45, 0.25
_GROUNDING_TOPIC, _GROUNDING_WORD = 0.2, 0.3
_HAS, _LACKS = STANCES.index("has"), STANCES.index("lacks")
_ANSWERED = {
    "yes": "has",
    "no": "lacks",
    "partial": "hints",
    "planned": "planned",
    "blank": "mentions",
}
_KINDS = ("heading", "row", "bullet")


class Asked(NamedTuple):
    """What is known of each requirement, a row for each."""

    vectors: Tensor
    topics: Tensor
    terms: Tensor
    iec: Tensor  # which of IEC 62443-4-2's requirements it is, or is like
    facts: Tensor
    asks_lack: Tensor  # the probability that it asks for the lack of its topic
    columns_by_word: Mapping[str, list[int]]
    word_sums: Tensor


class Said(NamedTuple):
    """Passages, with what the network makes of them, of their headings and of their lead-ins."""

    passages: Sequence[Passage]
    own: Reading
    headings: Reading
    lead_ins: Reading

    def subjects(self) -> tuple[Tensor, Tensor]:
        """The probability of each topic, and of each IEC requirement."""
        likely, iec = self.own.topics.sigmoid(), self.own.requirements.sigmoid()
        for row, passage in enumerate(self.passages):
            # The network has not met every name, and one that stands alone has no other sense.
            for column in topics_of_name(passage.quote.feature or passage.text):
                likely[row, column] = 1
                for name in topics()[column].iec[:1]:
                    iec[row, iec_numbers()[name]] = 1
        return likely, iec

    def stances(self) -> Tensor:
        """The probability of each stance, where plain wording overrules the network."""
        stances = self.own.stances.softmax(1)
        for row, passage in enumerate(self.passages):
            if stance := _outright_stance(passage):
                # A yes to a weakness, such as a fixed password, is a lack, and a no to it is none.
                is_turned = passage.answer and stance in ("has", "lacks")
                turned = float(stances[row, _LACKS]) if is_turned else 0.0
                stances[row] = 0
                stances[row, _LACKS if stance == "has" else _HAS] = turned
                stances[row, STANCES.index(stance)] = 1 - turned
        return stances


def _outright_stance(passage: Passage) -> str | None:
    if passage.answer == "no" and patterns.OUTDATED.search(passage.text):
        return "lacks" if patterns.NOT_PLAINLY_NEGATED.search(passage.text) else "hints"
    if passage.answer:
        return "duty" if passage.stance == "duty" else _ANSWERED[passage.answer]
    if plan := patterns.PLAN.search(passage.text):
        return "lacks" if plan[1] else "planned"
    if patterns.QUOTED_DEMAND.search(text := passage.text):
        return "mentions"
    if len(patterns.NEGATION.findall(text)) != 1 or patterns.NOT_PLAINLY_NEGATED.search(text):
        return None
    if patterns.OUTDATED.search(text):
        return "hints"
    return "has" if patterns.WEAKNESS.search(text) and "," not in text else None


class Pairs(NamedTuple):
    rows: Tensor
    columns: Tensor
    features: Tensor
    is_grounded: Tensor  # by a topic or a telling word; likeness of meaning alone often misleads
    stances: Tensor  # a row for each passage


@cache
def iec_numbers() -> dict[str, int]:
    """The place of each of IEC 62443-4-2's basic requirements among the network's outputs."""
    return {each.id: place for place, each in enumerate(load_catalogue().basic.requirements)}


def describe_asked(
    requirements: Sequence[Requirement], reading: Reading, weights: WordWeights
) -> Asked:
    """Describe requirements. The topics that a built-in one has overrule the network's."""
    likely, iec = reading.topics.sigmoid(), reading.requirements.sigmoid()
    terms = torch.from_numpy(term_hits([each.wording for each in requirements])).sign()
    asks_lack, numbers = reading.stances.softmax(1)[:, _LACKS], iec_numbers()
    columns_by_word, sums, facts = defaultdict(list), [], []
    for column, each in enumerate(requirements):
        is_iec = bool(each.level) and each.id in numbers
        listed = [t.id in each.topics or (is_iec and each.id in t.iec) for t in topics()]
        if any(listed):
            likely[column] = terms[column] = torch.tensor(listed)
            asks_lack[column] = 0
        if is_iec:
            iec[column] = torch.eye(len(numbers))[numbers[each.id]]
        words = set(term_words(each.wording))
        for word in words:
            columns_by_word[word].append(column)
        sums.append(sum(weights.get(word, 1.0) for word in words))
        forbids = not any(listed) and read_demand(each.wording).forbids
        facts.append([is_iec, any(listed), forbids])
    word_sums = torch.tensor(sums).clamp(min=0.1)
    measures = [likely.amax(1), likely.sum(1).log1p(), terms.amax(1), word_sums.log1p(), asks_lack]
    known = torch.cat([torch.tensor(facts).float(), torch.stack(measures, 1)], 1)
    return Asked(
        reading.vectors, likely, terms, iec, known, asks_lack, dict(columns_by_word), word_sums
    )


def retrieve(said: Said, asked: Asked, weights: WordWeights) -> Pairs:
    """Find the pairs that share a topic, a meaning or words, and describe each."""
    texts = [each.text for each in said.passages]
    likely, iec = said.subjects()
    terms = torch.from_numpy(term_hits(texts)).clamp(max=2)
    shared, rarest, own_sums = _shared_words(texts, asked, weights)
    meanings, covered = said.own.vectors @ asked.vectors.T, shared / asked.word_sums
    overlap = (likely + terms) @ asked.topics.T + terms @ asked.terms.T
    overlap += (iec @ asked.iec.T) * asked.facts[:, 0]
    is_near = (overlap > _LEAST_TOPIC) | (meanings > _LEAST_MEANING) | (covered > _LEAST_WORDS)
    rows, columns = is_near.nonzero().T

    def best(of_passages: Tensor, of_requirements: Tensor) -> Tensor:
        return (of_passages[rows] * of_requirements[columns]).amax(1)

    contexts = [each.context for each in said.passages]
    around = said.headings.topics.sigmoid().maximum(said.lead_ins.topics.sigmoid())
    wanted = asked.topics / asked.topics.sum(1, keepdim=True).clamp(min=0.5)
    stances, asks_lack = said.stances(), asked.asks_lack[columns]
    has, lacks = stances[rows, _HAS], stances[rows, _LACKS]
    chances = [
        best(likely, asked.topics),
        (likely @ wanted.T)[rows, columns],
        likely[rows, asked.topics.argmax(1)[columns]],
        best(likely, asked.terms),
        best(iec, asked.iec),
        best(around, asked.topics),
        has.lerp(lacks, asks_lack),
        lacks.lerp(has, asks_lack),
    ]
    measures = [
        *chances,
        *(each.logit(0.003) for each in chances),
        best(terms, asked.topics),
        best(terms, asked.terms),
        (terms.sign() @ wanted.T)[rows, columns],
        best(torch.from_numpy(term_hits(contexts)).sign(), asked.topics),
        meanings[rows, columns],
        (said.headings.vectors @ asked.vectors.T)[rows, columns],
        covered[rows, columns],
        shared[rows, columns].log1p(),
        rarest[rows, columns],
        shared[rows, columns] / own_sums[rows],
        (_shared_words(contexts, asked, weights)[0] / asked.word_sums)[rows, columns],
    ]
    alone = [
        stances,
        stances.logit(0.003),
        said.headings.stances.softmax(1),
        said.lead_ins.stances.softmax(1),
        torch.stack([likely.amax(1), iec.amax(1), own_sums.log1p()], 1),
        torch.tensor(list(map(_form, said.passages))).float(),
    ]
    parts = [torch.stack(measures, 1), torch.cat(alone, 1)[rows], asked.facts[columns]]
    topical = best(likely.maximum(terms.sign()), asked.topics.maximum(asked.terms))
    topical = topical.maximum(best(iec, asked.iec) * asked.facts[columns, 0])
    is_grounded = (topical > _GROUNDING_TOPIC) | (rarest[rows, columns] > _GROUNDING_WORD)
    return Pairs(rows, columns, torch.cat(parts, 1), is_grounded, stances)


def _form(passage: Passage) -> list[bool]:
    quote = passage.quote
    return [*(passage.kind == each for each in _KINDS), bool(quote.feature), bool(quote.lead_in)]


def _shared_words(
    texts: Sequence[str], asked: Asked, weights: WordWeights
) -> tuple[Tensor, Tensor, Tensor]:
    """The weight of the words in common, that of the rarest of them, and each text's own."""
    shared, rarest = torch.zeros(2, len(texts), len(asked.word_sums)).numpy()
    sums = []
    for row, text in enumerate(texts):
        weighed = sorted((weights.get(word, 1.0), word) for word in set(term_words(text)))
        for weight, word in weighed:
            if columns := asked.columns_by_word.get(word):
                shared[row, columns] += weight
                rarest[row, columns] = weight
        sums.append(max(sum(weight for weight, _ in weighed), 0.1))
    return torch.from_numpy(shared), torch.from_numpy(rarest), torch.tensor(sums)
