"""Writes a Wireshark plugin in Lua."""

from .dissectors import write

__all__ = ["write"]
