"""Loads the pipeline that the options name, and tunes it and the process for a run."""

from __future__ import annotations

import atexit
import gc
from collections.abc import Container
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from spacy_proto.api import load
from spacy_proto.errors import UsageError

if TYPE_CHECKING:
    from spacy.language import Language

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
# About 25 MB, or what a hundred RFCs bring.
_MOST_WORDS = 50_000


def collect_garbage_seldom() -> None:
    """Spare most collections, each of which visits PyTorch's and spaCy's half a million objects."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def load_model(name: str, device: str, needed: str, unused: Container[str] = ()) -> Language:
    """Load a pipeline that has the factory `needed`, and disable those that are `unused`.

    Not where it has a component of the user's, which may need them.
    """
    from spacy_proto.ml.gpu import use_gpu
    from spacy_proto.pipeline.spacy_internals import without_other_plugins

    if device == "cuda":
        use_gpu(0, "--device cuda")
    with without_other_plugins() if name == "sm" else nullcontext():
        nlp = load(name)
    if not pipe_names(nlp, needed):
        raise UsageError(f'the pipeline "{name}" has no {needed}')
    for pipe, factory in nlp.pipe_factories.items():
        if factory in unused and _is_ours(nlp):
            nlp.disable_pipe(pipe)
    return nlp


def _is_ours(nlp: Language) -> bool:
    return all(factory.startswith("proto_") for factory in nlp.pipe_factories.values())


def pipe_names(nlp: Language, factory: str) -> list[str]:
    """The names of a factory's components, enabled or not."""
    return [name for name, own in nlp.pipe_factories.items() if own == factory]


def encoders(nlp: Language) -> list[Any]:
    return [pipe for name, pipe in nlp.pipeline if nlp.pipe_factories[name] == "proto_encoder"]


def on_gpu(nlp: Language) -> bool:
    return any(encoder.on_gpu for encoder in encoders(nlp))


def warm_up(nlp: Language) -> None:
    """Have a transformer build its graph, which must not count against a document's timeout."""
    for encoder in encoders(nlp):
        encoder.model.predict(["Ready."])


def bound_vocabulary(nlp: Language) -> None:
    """Empty a vocabulary that has grown large, unless a component of the user's may need it."""
    from spacy_proto.pipeline.tokenizer import forget_words

    if _is_ours(nlp) and len(nlp.vocab) > _MOST_WORDS:
        forget_words(nlp)
