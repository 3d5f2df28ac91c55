"""Decides which structures are special cases of which, and on which values."""
