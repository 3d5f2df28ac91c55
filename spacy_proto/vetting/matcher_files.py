"""Finds and loads a pipeline's matcher.

A matcher is a folder with `matcher.json` and `weights.safetensors` (float16). That of `trf` holds
only what training changed in the pretrained encoder, whose vectors, unlike those of the pipeline's
own encoder, still tell what a sentence is about.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from spacy.language import Language
from thinc.api import get_torch_default_device

from spacy_proto.errors import check_format
from spacy_proto.ml.adapters import apply_changes
from spacy_proto.ml.matching import MatchingNet, PairNet, SentenceEncoder, SmallEncoder
from spacy_proto.ml.weights import pop_part, read_weights, verified_base
from spacy_proto.paths import DATA
from spacy_proto.pipeline.components.encoder import Encoder

from .matcher import Judge, Matcher
from .pairs import iec_numbers
from .topics import topics

FORMAT = 2
SHIPPED = DATA / "matchers"
TRANSFORMER, JUDGE = "encoder.transformer.", "judge."
# In a wheel, which must need no network, this folder holds the matcher with its whole encoder.
BUNDLED = "matcher"


def matcher_for(nlp: Language) -> Matcher:
    if nlp.path and (nlp.path / BUNDLED).is_dir():
        return load_matcher(nlp.path / BUNDLED)
    return load_matcher(shipped_matcher(nlp))


def vetting_matcher(nlp: Language) -> Matcher:
    """A pipeline's matcher or, if that has no pair model, the one that needs no download."""
    matcher = matcher_for(nlp)
    return matcher if matcher.judge else load_matcher(SHIPPED / "sm")


def shipped_matcher(nlp: Language) -> Path:
    encoders = (pipe for _, pipe in nlp.pipeline if isinstance(pipe, Encoder))
    return SHIPPED / next((encoder.family for encoder in encoders), "sm")


@cache
def load_matcher(folder: Path) -> Matcher:
    saved = read_settings(folder)
    weights = read_weights(folder)
    encoder: SentenceEncoder | SmallEncoder
    if base := saved.get("base"):
        source = folder / "encoder" if base == "bundled" else verified_base(**base)
        encoder = SentenceEncoder(source, **saved["encoder"])
        apply_changes(encoder.transformer, pop_part(weights, TRANSFORMER))
    else:
        encoder = SmallEncoder(**saved["encoder"])
    if saved["format"] == 1:  # it has other stances, and knows no topics
        pop_part(weights, "stances.")
        saved["blend"] = [0.0, *saved["blend"]]
    judge, judge_weights = None, pop_part(weights, JUDGE)
    if settings := saved.get("judge"):
        judge = Judge(PairNet(**settings["net"]), settings["word_weights"], settings["thresholds"])
        judge.net.load_state_dict(judge_weights)
    net = MatchingNet(encoder, len(iec_numbers()), len(topics()))
    net.load_state_dict(net.state_dict() | weights)
    # The two encoders err differently, and the small one costs little beside a transformer.
    partner = load_matcher(SHIPPED / "sm") if base else None
    return Matcher(net.to(get_torch_default_device()), saved["blend"], judge, partner)


def read_settings(folder: Path) -> dict[str, Any]:
    saved: dict[str, Any] = json.loads((folder / "matcher.json").read_bytes())
    check_format(folder, saved["format"], FORMAT)
    return saved
