"""Scores pipelines, layouts and baselines against the labels."""
