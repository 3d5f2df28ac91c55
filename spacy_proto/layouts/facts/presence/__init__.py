"""Which fields may be absent, and under what condition."""

from .read import read_presence

__all__ = ["read_presence"]
