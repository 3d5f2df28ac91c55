"""Trains a matcher's network: `trf` on the labels, and `sm` on those and on what `trf` says."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

import torch
from spacy.util import minibatch
from thinc.api import fix_random_seed, get_torch_default_device
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity, cross_entropy

from spacy_proto.ml.matching import STANCES, MatchingNet, Reading, SentenceEncoder, SmallEncoder
from spacy_proto.ml.optimizing import rate_share, take_step
from spacy_proto.ml.transformer import bfloat16_autocast, prepare_training
from spacy_proto.vetting.catalogues import load_catalogue
from spacy_proto.vetting.matcher import read_texts

from ..corpus.references import Row

Settings = dict[str, Any]

# A row's first requirement is its best, and gets this much more of its weight than the others.
_FIRST_WEIGHT = 1.5
_WARM_UP = 0.06
# Batches of like length are drawn from this many batches' worth of rows.
_SORTED_BATCHES = 24


class _Targets(NamedTuple):
    """What each text should give. `ranks` add up to the weight of its ranking, which may be 0."""

    vectors: Tensor
    fits: Tensor
    ranks: Tensor
    has_fits: Tensor
    stances: Tensor


def train_transformer(rows: Sequence[Row], settings: Settings) -> MatchingNet:
    fix_random_seed(settings["seed"])
    rows = _thinned(rows, settings["unrelated_rows"], settings["seed"])
    texts = [row["text"] for row in rows]
    encoder = SentenceEncoder(settings["name"], **settings["encoder"])
    net = _new_net(encoder)
    # Its vectors are held near the pretrained ones, on which other catalogues depend.
    targets = _targets(rows, read_texts(net, texts).vectors)
    prepare_training(encoder.transformer, settings["adapter_rank"], dropout=0.0)
    return _fit(net, texts, targets, settings)


def train_small(rows: Sequence[Row], teacher: MatchingNet, settings: Settings) -> MatchingNet:
    fix_random_seed(settings["seed"])
    rows = _thinned(rows, settings["unrelated_rows"], settings["seed"])
    texts = [row["text"] for row in rows]
    net = _new_net(SmallEncoder(**settings["encoder"]))
    taught = read_texts(teacher, texts)
    axes = torch.linalg.svd(taught.vectors, full_matrices=False).Vh[: net.encoder.width]
    gold = _targets(rows, taught.vectors @ axes.T)
    fits = taught.requirements.sigmoid()
    share = settings["gold_share"] * gold.has_fits[:, None]
    ranks = taught.requirements.softmax(1) * fits.max(1, keepdim=True).values
    targets = _Targets(
        gold.vectors,
        fits.lerp(gold.fits, share),
        ranks.lerp(gold.ranks, share),
        torch.ones(len(rows)),
        taught.stances.softmax(1).lerp(gold.stances, settings["gold_share"]),
    )
    return _fit(net, texts, targets, settings)


def _new_net(encoder: SentenceEncoder | SmallEncoder) -> MatchingNet:
    count = len(load_catalogue().basic.requirements)
    net = MatchingNet(encoder, count)
    torch.nn.init.constant_(net.requirements.bias, float(torch.tensor(1 / count).logit()))
    return net.to(get_torch_default_device())


def _thinned(rows: Sequence[Row], unrelated: int, seed: int) -> list[Row]:
    """Keep only so many of the rows that are unrelated to security: they teach as much as all."""
    is_wanted = [row["stance"] != "neither" or "label" not in row for row in rows]
    others = [index for index, wanted in enumerate(is_wanted) if not wanted]
    drawn = set(Random(seed).sample(others, min(unrelated, len(others))))
    return [row for index, row in enumerate(rows) if is_wanted[index] or index in drawn]


def _targets(rows: Sequence[Row], vectors: Tensor) -> _Targets:
    columns = {each.id: column for column, each in enumerate(load_catalogue().basic.requirements)}
    weights = torch.zeros(len(rows), len(columns))
    for index, row in enumerate(rows):
        for rank, name in enumerate(row.get("requirements", ())):
            weights[index, columns[name]] = 1.0 if rank else _FIRST_WEIGHT
    has_fits = torch.tensor([row["stance"] != "neither" and "requirements" in row for row in rows])
    stances = torch.eye(len(STANCES))[[STANCES.index(row["stance"]) for row in rows]]
    ranks = weights / weights.sum(1, keepdim=True).clamp(min=1)
    return _Targets(vectors, (weights > 0).float(), ranks, has_fits.float(), stances)


def _fit(
    net: MatchingNet, texts: Sequence[str], targets: _Targets, settings: Settings
) -> MatchingNet:
    device = get_torch_default_device()
    heads = [*net.requirements.parameters(), *net.stances.parameters()]
    body = [each for each in net.encoder.parameters() if each.requires_grad]
    groups = [{"params": heads, "lr": settings["head_rate"]}, {"params": body}]
    optimizer = torch.optim.AdamW(groups, settings["rate"], fused=True)
    shuffler = Random(settings["seed"])
    epochs = [_batches(texts, settings["batch_size"], shuffler) for _ in range(settings["epochs"])]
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
    """The softmax ranks the requirements, and the sigmoids say whether any of them fits."""
    logits = reading.requirements
    misfits = binary_cross_entropy_with_logits(logits, targets.fits, reduction="none").sum(1)
    drift = 1 - cosine_similarity(reading.vectors, targets.vectors)
    return (
        cross_entropy(logits, targets.ranks)
        + settings["fit_weight"] * (misfits * targets.has_fits).mean()
        + settings["stance_weight"] * cross_entropy(reading.stances, targets.stances)
        + settings["vector_weight"] * drift.mean()
    )


def _batches(texts: Sequence[str], size: int, shuffler: Random) -> list[list[int]]:
    """Draw one epoch of batches, each with the indexes of texts of like length."""
    batches = []
    for drawn in minibatch(shuffler.sample(range(len(texts)), len(texts)), size * _SORTED_BATCHES):
        batches += minibatch(sorted(drawn, key=lambda index: len(texts[index])), size)
    return shuffler.sample(batches, len(batches))
