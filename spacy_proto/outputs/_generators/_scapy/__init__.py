"""Writes a module of Scapy `Packet` classes."""

from ._classes import write

__all__ = ["write"]
