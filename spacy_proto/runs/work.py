"""What passes between a pool and its workers, none of which knows what the work is."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Protocol

from spacy_proto.errors import ModelError, RunError

# A worker that meets one of these as it starts hands it to the parent, which raises it.
FATAL_ERRORS = (RunError, ModelError)


class Work(Protocol):
    def start(self) -> Callable[[Any], Any]:
        """Do the slow loading, and give the function that does one task."""


class Failure(NamedTuple):
    """The result of a task that failed. Only the type "error" is cheap to try again."""

    message: str
    type: Literal["error", "crash", "timeout"] = "error"


class Reply(NamedTuple):
    """A task's result, and what a worker wrote to stderr meanwhile, for the parent to show."""

    result: Any
    printed: str = ""


class WorkerLostError(Exception):
    """The worker has gone with its machine, or been closed. Another may take its task."""


class Worker(Protocol):
    def start(self) -> str:
        """Load the work unless it is loaded, and give what that printed."""

    def do(self, task: Any) -> Reply: ...

    def close(self) -> None:
        """Stop the worker, from any thread. A call that is waiting raises `WorkerLostError`."""
