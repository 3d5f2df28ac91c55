"""Writes a matcher in the forms that `vet` loads."""

from pathlib import Path
from typing import Any

from spacy_proto.ml.adapters import extract_changes
from spacy_proto.ml.matching import MatchingNet, SentenceEncoder
from spacy_proto.ml.transformer import quiet_loading
from spacy_proto.ml.weights import describe_base, pop_part, read_weights, write_weights
from spacy_proto.vetting.matcher import Matcher
from spacy_proto.vetting.matcher_files import (
    FORMAT,
    JUDGE,
    TRANSFORMER,
    load_matcher,
    read_settings,
)

from ..project import write_json


def save_net(net: MatchingNet, settings: dict[str, Any], folder: Path) -> None:
    """Save a trained network, as a matcher that is yet to be calibrated."""
    saved = {"format": FORMAT, "encoder": settings["encoder"], "blend": []}
    weights = dict(net.state_dict())
    pop_part(weights, TRANSFORMER)
    if isinstance(net.encoder, SentenceEncoder):
        saved["base"] = describe_base(settings["name"])
        base = SentenceEncoder(settings["name"], **settings["encoder"]).transformer.state_dict()
        trained = {key: each.cpu() for key, each in net.encoder.transformer.state_dict().items()}
        changes = extract_changes(trained, base, settings["adapter_rank"])
        weights |= {TRANSFORMER + key: change for key, change in changes.items()}
    write_json(folder / "matcher.json", saved)
    write_weights(weights, folder)


def save_fitted(matcher: Matcher, settings: dict[str, Any], score: float, folder: Path) -> None:
    """Add to a saved network its blend, its judge and its validation score."""
    judge = matcher.judge
    assert judge
    weights = read_weights(folder) | judge.net.state_dict(prefix=JUDGE)
    shape = {"features": judge.net.features, **settings["judge"]}
    saved = {"net": shape, "thresholds": judge.thresholds, "word_weights": judge.word_weights}
    fitted = {"blend": matcher.blend, "validation_score": score, "judge": saved}
    write_json(folder / "matcher.json", read_settings(folder) | fitted)
    write_weights(weights, folder)


def bundle(source: Path, folder: Path) -> None:
    """Copy a matcher with its whole encoder, in float16, so that it needs no download."""
    net, saved = load_matcher(source).net, read_settings(source)
    if isinstance(net.encoder, SentenceEncoder):
        saved["base"] = "bundled"
        transformer = net.encoder.transformer
        halved = {key: each.half() for key, each in transformer.state_dict().items()}
        with quiet_loading():
            transformer.save_pretrained(folder / "encoder", state_dict=halved)
        net.encoder.tokenizer.save_pretrained(folder / "encoder")
    write_json(folder / "matcher.json", saved)
    weights = read_weights(source)
    pop_part(weights, TRANSFORMER)
    write_weights(weights, folder)
