"""Writes a module of Scapy `Packet` classes."""

from .classes import write

__all__ = ["write"]
