"""A progress bar on stderr for the long steps."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import rich.progress
from rich.console import Console

T = TypeVar("T")


def track(items: Sequence[T], description: str) -> Iterable[T]:
    console = Console(stderr=True)
    return rich.progress.track(
        items, description, console=console, transient=True, disable=not console.is_terminal
    )
