"""The `export` command: one document in, one source file out."""

from ._messages import fail


def export() -> None:
    """Write a parser or a fuzzer for a document's messages."""
    fail("export is not available yet", status=2)
