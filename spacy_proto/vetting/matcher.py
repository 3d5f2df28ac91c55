"""Scores sentences against the requirements of any catalogue."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor

from spacy_proto.ml.matching import MatchingNet, PairNet, Reading
from spacy_proto.model.tables import without_bars
from spacy_proto.text.answer_patterns import IEC_REQUIREMENT

from .bm25 import Bm25
from .pairs import Said, WordWeights, describe_asked, retrieve
from .passages import Passage
from .requirement import Catalogue, Requirement

SCORE_DIGITS = 4
# Texts that are matched at once. Each takes memory for every requirement.
CHUNK = 1024
_PAIRS_AT_ONCE = 200_000
_SURELY_UNRELATED, _UNGROUNDED_SHARE = 0.99, 0.4
_BATCH = 32
# Labels name only some of the requirements that fit, so the network is too unsure of a text's best
# one. So all get a bonus, and its rivals a penalty.
_LOGIT_BONUS, _RIVAL_PENALTY = 1.0, 0.3
ShowProgress = Callable[[int, int], None]


class Judged(NamedTuple):
    """The probabilities of `RELATIONS` for the retrieved pairs, and of each passage's `STANCES`."""

    rows: Tensor
    columns: Tensor
    relations: Tensor
    stances: Tensor


@dataclass
class Judge:
    """The pair model, how little each common word weighs, and the least scores of evidence."""

    net: PairNet
    word_weights: WordWeights
    thresholds: dict[str, dict[str, float]]


@dataclass
class Matcher:
    """The network, with the weights that `blend` its `likenesses` to rank a user's catalogue.

    Only one with a `judge` can vet. Its verdicts are averaged with those of any `partner`.
    """

    net: MatchingNet
    blend: Sequence[float]
    judge: Judge | None = None
    partner: "Matcher | None" = None
    # Kept because every chunk of texts and every product needs it again.
    _last_catalogue: dict[tuple[str, ...], tuple[Reading, Bm25]] = field(default_factory=dict)

    def relate(
        self,
        passages: Sequence[Passage],
        requirements: Sequence[Requirement],
        progress: ShowProgress | None = None,
    ) -> Judged:
        """Retrieve the passages of each requirement, and judge each pair."""
        assert self.judge
        weights = self.judge.word_weights
        asked = describe_asked(requirements, self._read_catalogue(requirements)[0], weights)
        size, parts = max(min(CHUNK, _PAIRS_AT_ONCE // len(requirements)), 1), []
        for start in range(0, len(passages), size):
            said = read_passages(self.net, passages[start : start + size])
            rows, columns, features, is_grounded, stances = retrieve(said, asked, weights)
            with torch.no_grad():
                relations = self.judge.net(features)
            relations[~is_grounded, :-1] *= _UNGROUNDED_SHARE
            kept = relations[:, -1] < _SURELY_UNRELATED
            parts.append((rows[kept] + start, columns[kept], relations[kept], stances))
            if progress:
                progress(start + len(said.passages), len(passages))
        own = Judged(*map(torch.cat, zip(*parts, strict=True)))
        return _mean(own, self.partner.relate(passages, requirements)) if self.partner else own

    def relevance(self, texts: Sequence[str], catalogue: Catalogue) -> Tensor:
        """The probability that each text is about each requirement, whatever it says of it."""
        reading = read_texts(self.net, texts)
        if not catalogue.is_iec:
            return blended(self.likenesses(texts, reading, catalogue), torch.tensor(self.blend))
        logits = reading.requirements
        behind = logits - logits.max(1, keepdim=True).values
        relevance = (logits + _LOGIT_BONUS).sigmoid() * (_RIVAL_PENALTY * behind).exp()
        _favour_named(relevance, texts, catalogue)
        return relevance

    def rank(
        self, texts: Sequence[str], catalogue: Catalogue, top: int
    ) -> Iterator[dict[str, float]]:
        """Yield for each text the scores of its best requirements by their ids, best first."""
        ids = [each.id for each in catalogue.requirements]
        for start in range(0, len(texts), CHUNK):
            relevance = self.relevance(texts[start : start + CHUNK], catalogue)
            best = relevance.topk(min(top, len(ids)))
            for scores, columns in zip(best.values.tolist(), best.indices.tolist(), strict=True):
                pairs = zip(columns, scores, strict=True)
                yield {ids[column]: round(score, SCORE_DIGITS) for column, score in pairs}

    def likenesses(self, texts: Sequence[str], reading: Reading, catalogue: Catalogue) -> Tensor:
        """Compare texts with requirements in six ways, as (texts, requirements, 6).

        Four are topics, meaning, words, and the IEC requirement that each would fall under. A text
        about an enhancement bears on its control too, but seldom the other way, so the last two
        are the lead of the best in the control's family, and whether this is an enhancement.
        """
        requirements = catalogue.requirements
        required, index = self._read_catalogue(requirements)
        meanings = reading.vectors @ required.vectors.T
        words = torch.from_numpy(index.scores(texts)).sqrt()
        topics = _spread(reading.topics) @ _spread(required.topics).T
        iec = _spread(reading.requirements) @ _spread(required.requirements).T
        columns = {each.id: column for column, each in enumerate(requirements)}
        families = torch.tensor(
            [columns.get(each.enhances or "", columns[each.id]) for each in requirements]
        )
        best = meanings.scatter_reduce(1, families.expand_as(meanings), meanings, "amax")
        enhances = (families != torch.arange(len(families))).float().expand_as(meanings)
        lead = best[:, families] - meanings
        return torch.stack([topics, meanings, words, iec, lead, enhances], 2)

    def _read_catalogue(self, requirements: Sequence[Requirement]) -> tuple[Reading, Bm25]:
        wordings = tuple(each.wording for each in requirements)
        if wordings not in self._last_catalogue:
            self._last_catalogue = {wordings: (read_texts(self.net, wordings), Bm25(wordings))}
        return self._last_catalogue[wordings]


def _mean(first: Judged, second: Judged) -> Judged:
    rows, columns, relations, _ = map(torch.cat, zip(first, second, strict=True))
    places, owners = torch.stack([rows, columns]).unique(dim=1, return_inverse=True)
    sums = torch.zeros(places.shape[1], relations.shape[1]).index_add(0, owners, relations)
    return Judged(places[0], places[1], sums / 2, (first.stances + second.stances) / 2)


def read_passages(net: MatchingNet, passages: Sequence[Passage]) -> Said:
    # An answered question reads as a statement.
    own = [each.text.removesuffix("?") if each.answer else each.text for each in passages]
    headings = [each.quote.heading or "" for each in passages]
    lead_ins = [each.quote.lead_in or "" for each in passages]
    thirds = zip(
        *(each.chunk(3) for each in read_texts(net, own + headings + lead_ins)), strict=True
    )
    return Said(passages, *(Reading(*each) for each in thirds))


def read_texts(net: MatchingNet, texts: Sequence[str]) -> Reading:
    texts = list(map(without_bars, texts))
    distinct = sorted(dict.fromkeys(texts), key=len)
    batches = []
    net.eval()
    with torch.no_grad():
        for start in range(0, len(distinct), _BATCH):
            batches.append(net(distinct[start : start + _BATCH]))
    rows = {text: row for row, text in enumerate(distinct)}
    order = [rows[text] for text in texts]
    return Reading(*(torch.cat(parts).cpu()[order] for parts in zip(*batches, strict=True)))


def blended(likenesses: Tensor, blend: Tensor) -> Tensor:
    """Turn likenesses into probabilities that depend little on the catalogue's size.

    A text's best requirement gets a probability of its own, and the others a share of it.
    """
    weights, bias, rival_penalty = blend[:-2], blend[-2], blend[-1]
    logits = likenesses @ weights + bias
    best = logits.max(1, keepdim=True).values
    return best.sigmoid() * (rival_penalty * (logits - best)).exp()


def _favour_named(relevance: Tensor, texts: Sequence[str], catalogue: Catalogue) -> None:
    """Give full relevance to a requirement that a text names, as "CR 1.11: Yes" does."""
    columns = {each.id: column for column, each in enumerate(catalogue.requirements)}
    for row, text in enumerate(texts):
        numbers = IEC_REQUIREMENT.findall(text)
        if names := {f"CR {number}" for number in numbers} & columns.keys():
            relevance[row] /= 2
            relevance[row, [columns[name] for name in names]] = 1


def _spread(logits: Tensor) -> Tensor:
    """Give vectors over a head's outputs, shorter than 1 where none of those fits."""
    fits = logits.sigmoid()
    return (fits / fits.sum(1, keepdim=True).clamp(min=1)).sqrt()
