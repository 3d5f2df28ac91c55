"""Loads the pipeline that the options name, and fits it and the process for a command's run."""

from __future__ import annotations

import atexit
import gc
from collections.abc import Container, Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from typing import TYPE_CHECKING, Any

from spacy_proto.api import load
from spacy_proto.cli.messages import fail
from spacy_proto.errors import ModelError, UnknownModelError

if TYPE_CHECKING:
    from spacy.language import Language

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
# About 25 MB, or what a hundred RFCs bring.
_MOST_WORDS = 50_000


def collect_garbage_seldom() -> None:
    """PyTorch and spaCy bring half a million objects, which each full collection goes through."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def load_model(name: str, device: str, needed: str, unused: Container[str] = ()) -> Language:
    """`needed` is the factory that the command cannot do without. The `unused` ones do not run."""
    import spacy

    if device == "cuda" and not spacy.prefer_gpu():
        fail("--device cuda needs a CUDA GPU and CuPy, which the extra 'gpu' installs", status=2)
    try:
        with _own_factories_only() if name == "sm" else nullcontext():
            nlp = load(name)
    except ModelError as error:
        fail(str(error), status=2 if isinstance(error, UnknownModelError) else 1)
    if needed not in nlp.pipe_factories.values():
        fail(f'the pipeline "{name}" has no {needed}', status=2)
    for pipe, factory in nlp.pipe_factories.items():
        if factory in unused:
            nlp.disable_pipe(pipe)
    return nlp


@contextmanager
def _own_factories_only() -> Iterator[None]:
    """A new pipeline imports every installed plugin, and spacy-transformers takes over a second."""
    from spacy.util import registry

    import_module("_spacy_proto_factories")
    plugins = registry._entry_point_factories
    plugins.entry_points = False
    try:
        yield
    finally:
        plugins.entry_points = True


def encoders(nlp: Language) -> list[Any]:
    return [pipe for name, pipe in nlp.pipeline if nlp.pipe_factories[name] == "proto_encoder"]


def on_gpu(nlp: Language) -> bool:
    return any(encoder._on_gpu for encoder in encoders(nlp))


def warm_up(nlp: Language) -> None:
    """Otherwise a transformer would build its graph on the first document's clock."""
    for encoder in encoders(nlp):
        encoder.model.predict(["Ready."])


def bound_vocabulary(nlp: Language) -> None:
    """spaCy keeps every word that it has seen. Our components need none of them; others may."""
    from spacy_proto.pipeline.tokenizer import forget_words

    is_ours = all(factory.startswith("proto_") for factory in nlp.pipe_factories.values())
    if is_ours and len(nlp.vocab) > _MOST_WORDS:
        forget_words(nlp)
