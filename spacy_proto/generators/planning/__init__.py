"""Decides how each layout is read and built, whatever the target."""
