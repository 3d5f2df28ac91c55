"""Finds which field holds which structure, and how each list and each of its items ends."""
