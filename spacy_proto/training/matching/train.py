"""Trains a matcher's network: `trf` on the labels, and `sm` on those and on what `trf` says."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

import torch
from spacy.util import minibatch
from thinc.api import fix_random_seed, get_torch_default_device
from torch import Tensor
from torch.nn.functional import (
    binary_cross_entropy_with_logits,
    cosine_similarity,
    cross_entropy,
    normalize,
)

from spacy_proto.ml.matching import STANCES, MatchingNet, Reading, SentenceEncoder, SmallEncoder
from spacy_proto.ml.optimizing import rate_share, take_step
from spacy_proto.ml.transformer import bfloat16_autocast, prepare_training
from spacy_proto.vetting.matcher import read_texts
from spacy_proto.vetting.pairs import iec_numbers
from spacy_proto.vetting.patterns import NEGATION
from spacy_proto.vetting.topics import term_hits, topics

from ..corpus.references import Row

Settings = dict[str, Any]

# A row's first requirement is its best, and gets this much more of its weight than the others.
_FIRST_BONUS = 0.5
# How far a label is trusted that only follows from others.
_PARTLY = 0.5
_RICH_SETS = ("evidence", "pairs", "asked")
_WARM_UP = 0.06
# Batches of like length are drawn from this many batches' worth of rows.
_SORTED_BATCHES = 24


class _Targets(NamedTuple):
    """What each text should give. `ranks` add up to the weight of its ranking, which may be 0.

    `fits` are for the IEC requirements and then the topics, each known as far as `trust` says.
    `stances` add up to 1, or are 1 for each of several that the labels allow.
    """

    vectors: Tensor
    fits: Tensor
    trust: Tensor
    ranks: Tensor
    stances: Tensor


def train_transformer(rows: Sequence[Row], settings: Settings) -> MatchingNet:
    fix_random_seed(settings["seed"])
    rows = _thinned(rows, settings["unrelated_rows"], settings["seed"])
    texts = [row["text"] for row in rows]
    encoder = SentenceEncoder(settings["name"], **settings["encoder"])
    net = _new_net(encoder)
    # Its vectors are held near the pretrained ones, on which subjects outside the topics depend.
    targets = _targets(rows, read_texts(net, texts).vectors)
    prepare_training(encoder.transformer, settings["adapter_rank"], dropout=0.0)
    # The older sets say less of each text, and are dealt out over the epochs.
    count, lesser = settings["epochs"], [row["set"] not in _RICH_SETS for row in rows]
    epochs = [
        [index for index, is_lesser in enumerate(lesser) if not is_lesser or index % count == each]
        for each in range(count)
    ]
    return _fit(net, texts, targets, [*epochs, *_negation_epochs(rows, settings)], settings)


def train_small(
    rows: Sequence[Row], unlabelled: Sequence[Row], teacher: MatchingNet, settings: Settings
) -> MatchingNet:
    fix_random_seed(settings["seed"])
    rows = _thinned(rows, settings["unrelated_rows"], settings["seed"])
    share = torch.full((len(rows), 1), settings["gold_share"])
    drawn = Random(settings["seed"]).sample(
        unlabelled, min(settings["unlabelled_rows"], len(unlabelled))
    )
    rows += [{**row, "stances": STANCES} for row in drawn]
    share = torch.cat([share, torch.zeros(len(drawn), 1)])
    texts = [row["text"] for row in rows]
    net = _new_net(SmallEncoder(**settings["encoder"]))
    taught = read_texts(teacher, texts)
    axes = torch.linalg.svd(taught.vectors, full_matrices=False).Vh[: net.encoder.width]
    gold = _targets(rows, taught.vectors @ axes.T)
    fits = torch.cat([taught.requirements, taught.topics], 1).sigmoid()
    ranks = taught.requirements.softmax(1) * taught.requirements.sigmoid().amax(1, keepdim=True)
    stances = taught.stances.softmax(1)
    targets = _Targets(
        gold.vectors,
        fits.lerp(gold.fits, share * gold.trust),
        torch.ones_like(fits),
        ranks.lerp(gold.ranks, share * gold.ranks.sum(1, keepdim=True)),
        stances.lerp(normalize(stances * gold.stances, p=1), share.sqrt()),
    )
    epoch = [*range(len(rows)), *(index for index, row in enumerate(rows) if _is_hard(row))]
    return _fit(net, texts, targets, [epoch] * settings["epochs"], settings)


def _negation_epochs(rows: Sequence[Row], settings: Settings) -> Iterator[list[int]]:
    """Negations are few and hard, so the last epochs have all of them, with a draw of the rest."""
    drawn = Random(settings["seed"])
    hard = [index for index, row in enumerate(rows) if _is_hard(row)]
    for _ in range(settings["negation_epochs"]):
        yield hard + drawn.sample(range(len(rows)), min(len(hard) * 2 // 3, len(rows)))


def _is_hard(row: Row) -> bool:
    is_negated = row["stances"] == ["has"] and bool(NEGATION.search(row["text"]))
    return is_negated or row["stances"] == ["lacks"] or "for" in row


def _new_net(encoder: SentenceEncoder | SmallEncoder) -> MatchingNet:
    net = MatchingNet(encoder, len(iec_numbers()), len(topics()))
    for head in (net.requirements, net.topics):
        torch.nn.init.constant_(head.bias, float(torch.tensor(1 / head.out_features).logit()))
    return net.to(get_torch_default_device())


def _thinned(rows: Sequence[Row], unrelated: int, seed: int) -> list[Row]:
    """Keep the encoder's rows, with only so many of those that are unrelated to security."""
    rows = [row for row in rows if not row.get("is_for_judge")]
    others = [row for row in rows if _is_unrelated(row)]
    drawn = Random(seed).sample(others, min(unrelated, len(others)))
    return [row for row in rows if not _is_unrelated(row)] + drawn


def _is_unrelated(row: Row) -> bool:
    return row.get("label", "cybersecurity") != "cybersecurity" and not row.get("requirements")


def _targets(rows: Sequence[Row], vectors: Tensor) -> _Targets:
    numbers, names = iec_numbers(), [topic.id for topic in topics()]
    bears = torch.tensor([[name in topic.iec for name in numbers] for topic in topics()]).float()

    def marks(key: str, among: Iterable[str]) -> Tensor:
        return torch.tensor([[name in row.get(key, ()) for name in among] for row in rows]).float()

    iec, named = marks("requirements", numbers), marks("topics", names)
    has_iec, has_topics = iec.amax(1, keepdim=True), named.amax(1, keepdim=True)
    is_complete = torch.tensor([[row.get("is_complete", False)] for row in rows]).float()
    hits = torch.from_numpy(term_hits([row["text"] for row in rows])).sign()
    firsts = [numbers[row["requirements"][0]] if row.get("requirements") else 0 for row in rows]
    ranks = normalize(iec + has_iec * _FIRST_BONUS * torch.eye(len(numbers))[firsts], p=1)
    # Where labels name only requirements or only topics, each tells something of the other.
    near_topics, near_iec = (iec @ bears.T).sign(), (named @ bears).sign()
    named = named.lerp(hits * near_topics, 1 - has_topics.maximum(is_complete))
    iec = iec.lerp(near_iec, torch.tensor([[float("requirements" not in row)] for row in rows]))
    is_unrelated = torch.tensor([[_is_unrelated(row)] for row in rows])
    says_what = _PARTLY * (has_iec + has_topics + is_unrelated).sign()
    far_topics = (1 - hits) * (1 - near_topics) * says_what
    far_iec = (1 - ((hits + named) @ bears).sign()) * says_what
    topic_trust = (named + far_topics + marks("not_topics", names) + is_complete).clamp(max=1)
    iec_trust = (iec * (_PARTLY + has_iec) + far_iec + is_complete).clamp(max=1)
    fits, trust = torch.cat([iec, named], 1), torch.cat([iec_trust, topic_trust], 1)
    return _Targets(vectors, fits, trust, ranks, marks("stances", STANCES))


def _fit(
    net: MatchingNet,
    texts: Sequence[str],
    targets: _Targets,
    chosen: Sequence[Sequence[int]],
    settings: Settings,
) -> MatchingNet:
    """Train for an epoch on each of the `chosen` lists of rows."""
    device = get_torch_default_device()
    heads = [*net.requirements.parameters(), *net.topics.parameters(), *net.stances.parameters()]
    body = [each for each in net.encoder.parameters() if each.requires_grad]
    groups = [{"params": heads, "lr": settings["head_rate"]}, {"params": body}]
    optimizer = torch.optim.AdamW(groups, settings["rate"], fused=True)
    shuffler = Random(settings["seed"])
    epochs = [_batches(texts, each, settings["batch_size"], shuffler) for each in chosen]
    shares = partial(rate_share, steps=sum(map(len, epochs)), warm_up=_WARM_UP)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, shares)
    net.train()
    for number, batches in enumerate(epochs, 1):
        total = 0.0
        for batch in batches:
            with bfloat16_autocast(isinstance(net.encoder, SentenceEncoder)):
                reading = net([texts[index] for index in batch])
            wanted = _Targets(*(each[batch].to(device) for each in targets))
            loss = _loss(Reading(*(each.float() for each in reading)), wanted, settings)
            take_step(loss, heads + body, schedule)
            total += loss.item()
        print(f"epoch {number} of {len(epochs)}: loss {total / len(batches):.3f}", flush=True)
    return net


def _loss(reading: Reading, targets: _Targets, settings: Settings) -> Tensor:
    """The softmax ranks the requirements, and the sigmoids say which of them and the topics fit."""
    logits = torch.cat([reading.requirements, reading.topics], 1)
    misfits = binary_cross_entropy_with_logits(
        logits, targets.fits, targets.trust, reduction="none"
    )
    # Where several stances are allowed, the network's own view divides the target among them.
    own = normalize(reading.stances.detach().softmax(1) * targets.stances, p=1)
    stances = torch.where(targets.stances.sum(1, keepdim=True) > 1.5, own, targets.stances)
    drift = 1 - cosine_similarity(reading.vectors, targets.vectors)
    return (
        settings["rank_weight"] * cross_entropy(reading.requirements, targets.ranks)
        + settings["fit_weight"] * misfits.sum(1).mean()
        + settings["stance_weight"] * cross_entropy(reading.stances, stances)
        + settings["vector_weight"] * drift.mean()
    )


def _batches(
    texts: Sequence[str], chosen: Sequence[int], size: int, shuffler: Random
) -> list[list[int]]:
    """Draw one epoch of batches, each with the indexes of texts of like length."""
    batches = []
    for drawn in minibatch(shuffler.sample(chosen, len(chosen)), size * _SORTED_BATCHES):
        batches += minibatch(sorted(drawn, key=lambda index: len(texts[index])), size)
    return shuffler.sample(batches, len(batches))
