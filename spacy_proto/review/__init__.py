"""Picks rows for people to label, and merges their labels."""
