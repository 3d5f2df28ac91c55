"""Writes a Wireshark plugin in Lua."""

from ._dissectors import write

__all__ = ["write"]
