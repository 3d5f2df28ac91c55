"""Writes a module of boofuzz requests."""
