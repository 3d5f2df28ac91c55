"""The errors that a caller can act on."""


class ReadError(ValueError):
    """A file cannot be read. The message is one line and gives the cause."""


class ModelError(OSError):
    """A pipeline cannot be found, downloaded or loaded."""


class UnknownModelError(ModelError):
    """No pipeline has the name, which is its only argument."""

    def __str__(self) -> str:
        return f'"{self.args[0]}" is not "sm", "trf", an installed package or a folder.'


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
