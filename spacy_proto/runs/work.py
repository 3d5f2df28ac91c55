"""What a pool and its workers say to each other."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Protocol


class Work(Protocol):
    def start(self) -> Callable[[Any], Any]:
        """Does the slow loading, and gives the function for each task. May raise `RunError`."""


class Failure(NamedTuple):
    """Stands for a task's result. An "error" is cheap to meet again, and the other two are not."""

    message: str
    type: Literal["error", "crash", "timeout"] = "error"


class Reply(NamedTuple):
    """`printed` is what the work wrote to stderr meanwhile, which the parent shows in its turn."""

    result: Any
    printed: str = ""


class RunError(Exception):
    """Ends the run, with a message of one line and an exit status."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message, status)
        self.message, self.status = message, status


class WorkerLostError(Exception):
    """The worker has gone with its machine, or been closed. Another may take its task."""


class Worker(Protocol):
    def start(self) -> str:
        """Waits until the work is loaded, and gives what that printed. Quick once it is."""

    def do(self, task: Any) -> Reply: ...

    def close(self) -> None:
        """From any thread. A call that is waiting raises `WorkerLostError`."""
