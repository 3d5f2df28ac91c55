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
from spacy_proto.ml.matching import MatchingNet, SentenceEncoder, SmallEncoder
from spacy_proto.ml.weights import pop_part, read_weights, verified_base
from spacy_proto.paths import DATA
from spacy_proto.pipeline.components.encoder import Encoder

from .catalogues import load_catalogue
from .matcher import Matcher

FORMAT = 1
SHIPPED = DATA / "matchers"
TRANSFORMER = "encoder.transformer."
# In a wheel, which must need no network, this folder holds the matcher with its whole encoder.
BUNDLED = "matcher"


def matcher_for(nlp: Language) -> Matcher:
    if nlp.path and (nlp.path / BUNDLED).is_dir():
        return load_matcher(nlp.path / BUNDLED)
    return load_matcher(shipped_matcher(nlp))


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
    net = MatchingNet(encoder, len(load_catalogue().basic.requirements))
    net.load_state_dict(net.state_dict() | weights)
    return Matcher(net.to(get_torch_default_device()), saved["blend"], saved["thresholds"])


def read_settings(folder: Path) -> dict[str, Any]:
    saved: dict[str, Any] = json.loads((folder / "matcher.json").read_bytes())
    check_format(folder, saved["format"], FORMAT)
    return saved
