"""Summaries: the candidate sentences, the choice among them, and the text that a model writes."""
