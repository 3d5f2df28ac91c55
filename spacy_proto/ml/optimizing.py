"""The pieces that the training loops share."""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor


def rate_share(step: int, steps: int, warm_up: float) -> float:
    """The share of the peak rate: it rises over the share `warm_up` of the steps, then falls."""
    return min((step + 1) / (warm_up * steps), 1 - step / steps)


def take_step(loss: Tensor, parameters: Iterable[Tensor], schedule: Any) -> None:
    """Backpropagate, clip the gradient, and step the schedule and its optimizer."""
    loss.backward()
    torch.nn.utils.clip_grad_norm_(parameters, 1.0)
    schedule.optimizer.step()
    schedule.optimizer.zero_grad()
    schedule.step()


def minimize(loss: Callable[[], Tensor], parameters: list[Tensor], **options: Any) -> None:
    """Fit the parameters in place by L-BFGS."""
    optimizer = torch.optim.LBFGS(parameters, line_search_fn="strong_wolfe", **options)

    def evaluate() -> Tensor:
        optimizer.zero_grad()
        total = loss()
        total.backward()
        return total

    optimizer.step(evaluate)
