"""Loads the pipeline that the options name."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

from .._api import load
from .._errors import ModelError, UnknownModelError
from ._messages import fail

if TYPE_CHECKING:
    from spacy.language import Language


def load_model(name: str, device: str, needed: str, unused: Container[str] = ()) -> Language:
    """`needed` is the factory that the command cannot do without. The `unused` ones do not run."""
    import spacy

    if device == "cuda" and not spacy.prefer_gpu():
        fail("--device cuda needs a CUDA GPU and CuPy, which the extra 'gpu' installs", status=2)
    try:
        nlp = load(name)
    except ModelError as error:
        fail(str(error), status=2 if isinstance(error, UnknownModelError) else 1)
    if needed not in nlp.pipe_factories.values():
        fail(f'the pipeline "{name}" has no {needed}', status=2)
    for pipe, factory in nlp.pipe_factories.items():
        if factory in unused:
            nlp.disable_pipe(pipe)
    return nlp
