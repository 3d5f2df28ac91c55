"""Miller's extractive summariser, which SPEC5G uses: a sentence for each cluster of vectors."""

from typing import Any

import numpy

_ROUNDS = 20
_REPEAT_COSINE = 0.95


def representatives(vectors: Any, wanted: int) -> list[int]:
    """Pick up to `wanted` rows of (sentences, width) that are no near repeats, in order.

    The first row is one, as in Miller's program. The others are nearest to the centres of k-means.
    """
    units = vectors / numpy.maximum(numpy.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    is_repeat = numpy.tril(units @ units.T > _REPEAT_COSINE, -1).any(1)
    (distinct,) = numpy.nonzero(~is_repeat)
    if len(distinct) <= wanted:
        return list(map(int, distinct))
    chosen, others = [0], units[distinct[1:]]
    for centre in _centres(others, wanted - 1) if wanted > 1 else ():
        nearest = distinct[1:][numpy.argsort(-others @ centre, kind="stable")]
        chosen.append(next(int(index) for index in nearest if index not in chosen))
    return sorted(chosen)


def _centres(units: Any, count: int) -> Any:
    """Run k-means from equal stretches of the text, so that the result needs no seed."""
    centres = numpy.array([part.mean(0) for part in numpy.array_split(units, count)])
    for _ in range(_ROUNDS):
        owners = ((centres**2).sum(1) - 2 * units @ centres.T).argmin(1)
        for cluster in set(owners):
            centres[cluster] = units[owners == cluster].mean(0)
    return centres
