"""Labelled rows: their tasks, their files, and Docs made from them."""
