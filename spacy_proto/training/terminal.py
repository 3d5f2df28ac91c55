"""What the commands share on the terminal: the option --gpu, and a progress bar on stderr."""

from collections.abc import Iterable, Sequence
from typing import Annotated, TypeVar

import rich.progress
import typer
from rich.console import Console

from spacy_proto.ml.gpu import use_gpu

T = TypeVar("T")


def _select_gpu(number: int) -> int:
    if number >= 0:
        use_gpu(number, "--gpu")
    return number


# The GPU is selected as the option is read, so a command need only accept it.
Gpu = Annotated[int, typer.Option(help="A GPU's number, or -1 for the CPU.", callback=_select_gpu)]


def track(items: Sequence[T], description: str) -> Iterable[T]:
    console = Console(stderr=True)
    return rich.progress.track(
        items, description, console=console, transient=True, disable=not console.is_terminal
    )
