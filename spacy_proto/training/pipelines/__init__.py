"""The steps around `spacy train`: calibrating, distilling, packaging and shipping a pipeline."""
