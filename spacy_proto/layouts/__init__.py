"""Blocks to message layouts, by pure functions."""
