"""The errors that a caller can act on."""


class ReadError(ValueError):
    """A file cannot be read. The message is one line and gives the cause."""


class ModelError(OSError):
    """A pipeline cannot be found, downloaded or loaded."""


class UnknownModelError(ModelError):
    """No pipeline has the name."""


class UnknownCatalogueError(ReadError):
    """No catalogue or file has the name."""
