"""Scores sentences against the requirements of any catalogue."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor

from spacy_proto.ml.matching import STANCES, MatchingNet, Reading
from spacy_proto.model.tables import without_bars
from spacy_proto.text.answer_patterns import IEC_REQUIREMENT

from .bm25 import Bm25
from .requirement import Catalogue

SCORE_DIGITS = 4
# Texts that are matched at once. Each takes memory for every requirement.
CHUNK = 4096
_BATCH = 32
# Labels name only some of the requirements that fit, so the network is too unsure of a text's best
# one. A bonus for all and a penalty for its rivals give a third more evidence at equal precision.
_LOGIT_BONUS, _RIVAL_PENALTY = 1.0, 0.3
ShowProgress = Callable[[int, int], None]


class Matches(NamedTuple):
    """Probabilities that texts are about requirements, and say the product has or lacks a thing."""

    relevance: Tensor  # (texts, requirements)
    has: Tensor
    lacks: Tensor


@dataclass
class Matcher:
    """The network, with the weights that `blend` its `likenesses` for a user's catalogue.

    `thresholds` are the least scores of evidence, for the built-in catalogue and for others.
    """

    net: MatchingNet
    blend: Sequence[float]
    thresholds: dict[str, dict[str, float]]
    # Kept because every chunk of texts and every product needs it again.
    _last_catalogue: dict[tuple[str, ...], tuple[Reading, Bm25]] = field(default_factory=dict)

    def match(
        self, texts: Sequence[str], catalogue: Catalogue, progress: ShowProgress | None = None
    ) -> Matches:
        reading = read_texts(self.net, texts, progress)
        if catalogue.is_iec:
            logits = reading.requirements
            behind = logits - logits.max(1, keepdim=True).values
            relevance = (logits + _LOGIT_BONUS).sigmoid() * (_RIVAL_PENALTY * behind).exp()
            _favour_named(relevance, texts, catalogue)
        else:
            likenesses = self.likenesses(texts, reading, catalogue)
            relevance = blended(likenesses, torch.tensor(self.blend))
        stances = dict(zip(STANCES, reading.stances.softmax(1).T, strict=True))
        return Matches(relevance, stances["has"], stances["lacks"])

    def rank(
        self, texts: Sequence[str], catalogue: Catalogue, top: int
    ) -> Iterator[dict[str, float]]:
        """Yield for each text the scores of its best requirements by their ids, best first."""
        ids = [each.id for each in catalogue.requirements]
        for start in range(0, len(texts), CHUNK):
            relevance = self.match(texts[start : start + CHUNK], catalogue).relevance
            best = relevance.topk(min(top, len(ids)))
            for scores, columns in zip(best.values.tolist(), best.indices.tolist(), strict=True):
                pairs = zip(columns, scores, strict=True)
                yield {ids[column]: round(score, SCORE_DIGITS) for column, score in pairs}

    def likenesses(self, texts: Sequence[str], reading: Reading, catalogue: Catalogue) -> Tensor:
        """Compare texts with requirements in five ways, as (texts, requirements, 5).

        Three are meaning, words, and the built-in requirement that each would fall under. A text
        about an enhancement bears on its control too, but seldom the other way, so the last two
        are the lead of the best in the control's family, and whether this is an enhancement.
        """
        requirements = catalogue.requirements
        wordings = tuple(each.wording for each in requirements)
        if wordings not in self._last_catalogue:
            self._last_catalogue = {wordings: (read_texts(self.net, wordings), Bm25(wordings))}
        required, index = self._last_catalogue[wordings]
        meanings = reading.vectors @ required.vectors.T
        words = torch.from_numpy(index.scores(texts)).sqrt()
        topics = _topics(reading) @ _topics(required).T
        columns = {each.id: column for column, each in enumerate(requirements)}
        families = torch.tensor(
            [columns.get(each.enhances or "", columns[each.id]) for each in requirements]
        )
        best = meanings.scatter_reduce(1, families.expand_as(meanings), meanings, "amax")
        enhances = (families != torch.arange(len(families))).float().expand_as(meanings)
        return torch.stack([meanings, words, topics, best[:, families] - meanings, enhances], 2)


def read_texts(
    net: MatchingNet, texts: Sequence[str], progress: ShowProgress | None = None
) -> Reading:
    texts = list(map(without_bars, texts))
    distinct = sorted(dict.fromkeys(texts), key=len)
    batches = []
    net.eval()
    with torch.no_grad():
        for start in range(0, len(distinct), _BATCH):
            batches.append(net(distinct[start : start + _BATCH]))
            if progress:
                progress(min(start + _BATCH, len(distinct)), len(distinct))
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


def _topics(reading: Reading) -> Tensor:
    """Give vectors over the built-in requirements, shorter than 1 where none of those fits."""
    fits = reading.requirements.sigmoid()
    return (fits / fits.sum(1, keepdim=True).clamp(min=1)).sqrt()
