"""What a parser needs beyond names and widths, whichever notation a layout came from."""

from .add import add_facts

__all__ = ["add_facts"]
