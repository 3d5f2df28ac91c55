"""Requirement catalogues, the matcher and the tally."""
