"""Extractive summaries: the candidate sentences, their features, and the choice among them."""
