"""Smith's range test: the rate grows with each batch, and the loss shows which rates learn."""

from itertools import chain, count
from typing import Any

import numpy

from .fit import Trainer

_DIVERGED = 4
_JUMP = 1.25
# The loss lags behind the rate, so the rate at its lowest point is already too high.
_MARGIN = 5
# One batch's loss is mostly noise, so each is averaged over this many powers of ten.
_SMOOTHING_DECADES = 0.3


def range_test(trainer: Trainer, lowest: float, highest: float, steps: int) -> dict[str, Any]:
    """Gives the `rates`, their smoothed `losses`, and the rate `chosen`. It spoils the weights."""
    rates = numpy.geomspace(lowest, highest, steps).tolist()
    batches = chain.from_iterable(trainer.batches() for _ in count())
    losses: list[float] = []
    for rate, batch in zip(rates, batches, strict=False):
        loss = trainer.step(batch, rate)
        if losses and not loss < _DIVERGED * losses[0]:
            break
        losses.append(loss)
    return steepest_descent(rates[: len(losses)], losses)


def steepest_descent(rates: list[float], losses: list[float]) -> dict[str, Any]:
    decades = numpy.log10(rates)
    weights = numpy.exp(-(((decades[:, None] - decades) / _SMOOTHING_DECADES) ** 2) / 2)
    smooth = weights @ losses / weights.sum(1)
    # A fall that comes after a jump is only the recovery from it.
    is_steady = numpy.logical_and.accumulate(smooth <= _JUMP * numpy.minimum.accumulate(smooth))
    lowest = smooth[is_steady].argmin()
    steepest = numpy.diff(smooth[: lowest + 1], prepend=smooth[0]).argmin()
    chosen = float(f"{min(rates[steepest], rates[lowest] / _MARGIN):.1e}")
    return {"rates": rates, "losses": smooth.round(4).tolist(), "chosen": chosen}
