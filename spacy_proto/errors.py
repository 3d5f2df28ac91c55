"""The errors that a caller can act on."""

from collections.abc import Iterator
from contextlib import contextmanager


class ReadError(ValueError):
    """A file cannot be read. The message is one line and gives the cause."""


class MissingColumnError(ReadError):
    """The rows do not have the column that was asked for."""


class ModelError(OSError):
    """A pipeline cannot be found, downloaded or loaded."""


class UnknownModelError(ModelError):
    """No pipeline has the name, which is its only argument."""

    def __str__(self) -> str:
        return f'"{self.args[0]}" is not "sm", "trf", "lg", an installed package or a folder.'


class UnknownCatalogueError(ReadError):
    """No catalogue or file has the name."""


class RunError(Exception):
    """A command cannot go on. The message is one line and gives the cause."""


class UsageError(RunError):
    """A command's options or arguments are wrong."""


USAGE_ERRORS = (UsageError, UnknownModelError, UnknownCatalogueError)


def os_cause(error: OSError) -> str:
    """The system's words for an error, without its number and path: "permission denied"."""
    return (error.strerror or str(error)).lower()


@contextmanager
def naming(source: object) -> Iterator[None]:
    """Put the source's name before the message of a `ReadError`."""
    try:
        yield
    except ReadError as error:
        error.args = (f"{source}: {error}",)
        raise


def check_format(what: object, saved: int, newest: int, kind: type[Exception] = ModelError) -> None:
    """Refuse what a later release has saved."""
    if saved > newest:
        raise kind(
            f"{what} was saved in format {saved}, and this version of spacy-proto "
            f"reads up to {newest}. Upgrade spacy-proto."
        )
