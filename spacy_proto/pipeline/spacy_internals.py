"""The only code that goes past spaCy's public API, where that is over a tenth slower.

pyproject.toml pins spaCy's minor version for it. Run its tests before lifting the pin.
"""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import numpy
from spacy.tokens import Doc, Token
from spacy.util import registry

# With fewer, the memory is not worth a search through all objects.
_MANY_TOKENS = 500_000


@contextmanager
def without_other_plugins() -> Iterator[None]:
    """Keep a new pipeline from importing every plugin: spacy-transformers takes over a second."""
    import_module("_spacy_proto_factories")
    plugins = registry._entry_point_factories
    plugins.entry_points = False
    try:
        yield
    finally:
        plugins.entry_points = True


def split_in_one_pass(doc: Doc, pieces: Mapping[int, Sequence[str]]) -> None:
    """Split the tokens of a Doc that has no annotations, by initialising it again.

    `doc.retokenize` goes through the whole Doc several times for each split.
    """
    counts = numpy.ones(len(doc), dtype="int64")
    counts[list(pieces)] = list(map(len, pieces.values()))
    ends = counts.cumsum()[list(pieces)].tolist()
    columns: Any = (doc.to_array(name).repeat(counts) for name in ("ORTH", "SPACY", "NORM"))
    words, spaces, norms = columns
    for end, parts in zip(ends, pieces.values(), strict=True):
        start = end - len(parts)
        words[start:end] = [doc.vocab.strings.add(part) for part in parts]
        spaces[start : end - 1] = 0
        norms[start:end] = 0
    # A Token that someone still holds points into the old memory, which is otherwise freed first.
    is_held = len(doc) < _MANY_TOKENS or Token in map(type, gc.get_referrers(doc))
    memory, kept = doc.mem if is_held else None, (doc.cats, doc.sentiment)
    Doc.__init__(doc, doc.vocab, words.data, spaces.data, user_data=doc.user_data)
    doc.from_array(["NORM"], norms)
    doc.cats, doc.sentiment = kept
    doc.mem.refs.append(memory)
