"""Trains the pair model, on texts that the matcher's encoder has not learnt from."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from math import log
from typing import NamedTuple

import torch
from thinc.api import fix_random_seed
from torch import Tensor
from torch.nn.functional import cross_entropy

from spacy_proto.ml.matching import RELATIONS, MatchingNet, PairNet
from spacy_proto.ml.optimizing import rate_share, take_step
from spacy_proto.model.results import Evidence
from spacy_proto.vetting.catalogues import BUILT_IN, load_catalogue
from spacy_proto.vetting.matcher import Judge, read_passages, read_texts
from spacy_proto.vetting.pairs import WordWeights, describe_asked, retrieve
from spacy_proto.vetting.passages import Passage
from spacy_proto.vetting.requirement import Requirement
from spacy_proto.vetting.topics import term_words, topics

from ..corpus.references import Row
from .train import Settings

_COMMON_WORDS = 2500
_BATCH = 512
_FEATURE_WORDS = 6
_NAMES = {"has": "meets", "violates": "lacks", "partial": "hints"}


class LabelledPairs(NamedTuple):
    features: Tensor
    relations: Tensor
    weights: Tensor


def train_judge(
    net: MatchingNet, rows: Sequence[Row], unlabelled: Sequence[Row], settings: Settings
) -> Judge:
    """Make a judge that has no thresholds yet."""
    fix_random_seed(settings["seed"])
    asked = [row["text"] for row in rows if row["set"] == "asked"]
    weights = word_weights([row["text"] for row in unlabelled], asked)
    held = [row for row in rows if row.get("is_for_judge")]
    sets = list(labelled_pairs(net, held, weights))
    return Judge(
        fit_pairs(LabelledPairs(*map(torch.cat, zip(*sets, strict=True))), settings), weights, {}
    )


def word_weights(passages: Sequence[str], requirements: Sequence[str]) -> WordWeights:
    """Weigh the words that are common in either kind of text from 0 to 1. All others weigh 1."""
    shares: dict[str, float] = {}
    for texts in (passages, requirements):
        for word, count in Counter(w for text in texts for w in set(term_words(text))).items():
            if count > 2:
                shares[word] = max(shares.get(word, 0), count / len(texts))
    common = Counter(shares).most_common(_COMMON_WORDS)
    return {word: round((log(share) / log(common[-1][1])) ** 2, 2) for word, share in common}


def labelled_pairs(
    net: MatchingNet, rows: Sequence[Row], weights: WordWeights
) -> Iterator[LabelledPairs]:
    """Yield the pairs of three sets: labelled as pairs, by requirement, and by topic."""
    pairs = [row for row in rows if "relation" in row]
    relations: dict[str, dict[str, str]] = defaultdict(dict)
    for row in pairs:
        relations[row["text"]][_requirement_of(row).wording] = row["relation"]
    wanted = {each.wording: each for each in map(_requirement_of, pairs)}
    distinct = list({row["text"]: row for row in pairs}.values())
    describe = partial(_describe, net, weights)
    yield describe(
        distinct, wanted.values(), lambda row, each: relations[row["text"]].get(each.wording), 1
    )

    real = [row for row in rows if row["set"] == "evidence"]
    yield describe(real, load_catalogue().basic.requirements, _by_requirement, 1)
    answered = list(_answered(real))
    yield describe(answered, load_catalogue().basic.requirements, _by_requirement, 0.3)
    real += answered

    listed = [
        each for name in BUILT_IN for each in load_catalogue(name).requirements if each.topics
    ]
    yield describe(real, listed, lambda row, each: _by_topic(row, each.topics), 0.2)
    written = {
        row["text"]: row["topics"]
        for row in rows
        if row["set"] == "asked" and row["stances"] == ["has"]
    }
    free = [Requirement("", text) for text in written]
    yield describe(real, free, lambda row, each: _by_topic(row, written[each.text]), 0.1)


def _answered(rows: Sequence[Row]) -> Iterator[Row]:
    """Put a yes and a no beside short features, as a table does. Few real texts tell of a lack."""
    for row in rows:
        if row["stance"] in ("has", "hints") and len(row["text"].split()) <= _FEATURE_WORDS:
            yield row | {"answer": "yes", "stance": "has"}
            # To lack a feature contradicts only the requirement that is nearest to it.
            nearest = {key: row[key][:1] for key in ("requirements", "topics")}
            yield row | nearest | {"answer": "no", "stance": "lacks"}


def _requirement_of(row: Row) -> Requirement:
    return Requirement("", row["requirement"], topics=tuple(row.get("requirement_topics", ())))


def _by_requirement(row: Row, requirement: Requirement) -> str:
    if "requirements" in row:
        return row["stance"] if requirement.id in row["requirements"] else "unrelated"
    return _by_topic(row, [each.id for each in topics() if requirement.id in each.iec])


def _by_topic(row: Row, wanted: Sequence[str]) -> str:
    return "unrelated" if set(row["topics"]).isdisjoint(wanted) else row["stance"]


def _describe(
    net: MatchingNet,
    weights: WordWeights,
    rows: Sequence[Row],
    wanted: Iterable[Requirement],
    relation: Callable[[Row, Requirement], str | None],
    weight: float,
) -> LabelledPairs:
    """Describe the pairs that are retrieved, and whose relation is known."""
    requirements = list(wanted)
    asked = describe_asked(
        requirements, read_texts(net, [each.wording for each in requirements]), weights
    )
    features, numbers = [], []
    for start in range(0, len(rows), _BATCH):
        batch = rows[start : start + _BATCH]
        found = retrieve(read_passages(net, list(map(passage_of, batch))), asked, weights)
        places = zip(found.rows.tolist(), found.columns.tolist(), strict=True)
        names = [relation(batch[row], requirements[column]) for row, column in places]
        features.append(found.features[[name is not None for name in names]])
        numbers += [RELATIONS.index(_NAMES.get(name, name)) for name in names if name]
    return LabelledPairs(
        torch.cat(features), torch.tensor(numbers), torch.full((len(numbers),), weight)
    )


def passage_of(row: Row) -> Passage:
    around: Row = {key: row.get(key) for key in ("heading", "lead_in", "feature")}
    context = " > ".join(filter(None, [row.get("heading"), row.get("lead_in")]))
    quote = Evidence(row["text"], 0.0, **around)
    return Passage(quote, row["text"], context, row.get("kind", "paragraph"), row.get("answer"))


def fit_pairs(pairs: LabelledPairs, settings: Settings) -> PairNet:
    net = PairNet(pairs.features.shape[1], **settings["judge"])
    mean, spread = pairs.features.mean(0), pairs.features.std(0).clamp(min=0.1)
    features = (pairs.features - mean) / spread
    for member in net.members:
        orders = (torch.randperm(len(features)) for _ in range(settings["judge_epochs"]))
        batches = [batch for order in orders for batch in order.split(_BATCH)]
        optimizer = torch.optim.AdamW(member.parameters(), settings["judge_rate"], weight_decay=0.1)
        shares = partial(rate_share, steps=len(batches), warm_up=0.05)
        schedule = torch.optim.lr_scheduler.LambdaLR(optimizer, shares)
        for batch in batches:
            losses = cross_entropy(
                member(features[batch]), pairs.relations[batch], reduction="none"
            )
            take_step((losses * pairs.weights[batch]).mean(), member.parameters(), schedule)
        with torch.no_grad():  # so that it takes the features as they come
            weight, bias, *_ = member.parameters()
            weight.div_(spread)
            bias.sub_(weight @ mean)
    return net
